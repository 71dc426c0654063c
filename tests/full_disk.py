"""A disk with no room, for this process alone."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

resource = pytest.importorskip("resource")


@contextmanager
def room_for(size):
    """No file may grow past `size` bytes, or be written past there. Keep printing out of the block."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        # Python would keep a cut-off .pyc for any module imported now, and fail on it ever after.
        with patch("sys.dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
