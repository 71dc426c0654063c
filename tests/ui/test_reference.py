import pytest

from tests.bundled import COURSE, TEMPLATES
from tests.ui.helpers import SMALL, open_app, screen_text, settle
from whiteboard_tui.content import validate
from whiteboard_tui.course import reference
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import outcome_of


def page_named(title):
    return next(page for page in COURSE.reference if page.title == title)


def test_every_cell_is_a_claim_on_a_setup_that_renders():
    claims = [claim for _, claim in reference.claims(COURSE)]
    assert len(claims) == sum(len(row.results) for page in COURSE.reference for row in page.rows)
    assert all(claim.to_setup(TEMPLATES).files for claim in claims)
    assert reference.problems(COURSE) == []


async def test_a_wrong_word_in_a_table_is_a_false_claim(engine):
    page = page_named("Exit codes")
    row = next(row for row in page.rows if row.when == "exits 1")
    outcome = await outcome_of(engine, page.claim(row).to_setup(TEMPLATES))
    assert page.claim(row).mismatches(outcome) == []
    assert page.claim(row.model_copy(update={"results": ("blocked", "blocked")})).mismatches(outcome)


def test_a_row_with_an_unknown_result_is_refused():
    table = page_named("Matchers").model_dump(by_alias=True)
    table["row"][0]["results"] = ["sometimes"]
    with pytest.raises(InputError, match="never fires"):
        validate(reference.ReferencePage, table, "matchers.toml")


async def test_a_row_opens_in_the_sandbox_and_escape_returns_to_it(engine):
    async with open_app("reference", engine=engine, size=SMALL) as pilot:
        await pilot.press("right", "down", "down", "enter")
        await settle(pilot)
        assert pilot.app.screen.controls.values["exit_code"] == "1"
        assert pilot.app.screen.run_display.outcome.refunded == 2000
        await pilot.press("escape")
        assert pilot.app.screen.row.when == "exits 1"
        assert "non-blocking error" in screen_text(pilot.app)
