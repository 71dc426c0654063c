"""What release 0.1.0 promised to users and their programs.

These tests, and the files in released/, are not edited to suit a change: a failure means that the change
breaks someone. Anything may be added to the product, and its prose may be reworded.
"""

import pytest

from tests.contract.support import Learner, QuickLearner


@pytest.fixture
def learner(tmp_path):
    return Learner(tmp_path)


@pytest.fixture
def quick(tmp_path):
    """The same person and data folder as `learner`."""
    return QuickLearner(tmp_path)
