import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.course import customer_audit
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.customer_file import faults
from whiteboard_tui.scenarios.templates import Templates

pytestmark = pytest.mark.quick


def test_the_bundled_customers_have_no_problems():
    assert customer_audit.problems(TEMPLATES) == []


def test_a_repeated_id_and_a_misspelt_blank_are_named():
    people = [
        Customer(id="cake", label="cake", says=says) for says in ("{amount}, please", "{amont}, please")
    ]
    repeated, misspelt = faults(people)
    assert "2 customers have the id 'cake'" in repeated
    assert "cake says {amont}" in misspelt


def test_a_file_that_no_setup_lists_is_named(tmp_path):
    (tmp_path / "customers").mkdir()
    (tmp_path / "customers" / "new.toml").touch()
    (problem,) = customer_audit.problems(Templates(tmp_path))
    assert "new.toml: nothing uses it" in problem
