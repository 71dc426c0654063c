"""The runs that a page records."""

from html import unescape

from tests.bundled import COURSE, TEMPLATES
from tests.quiz.samples import question
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom.homework.homework import Homework
from whiteboard_tui.classroom.homework.page import homework_page
from whiteboard_tui.classroom.homework.runs import record_runs
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import RunError
from whiteboard_tui.scenarios.outcome import outcome_of


def page_of(questions, recordings):
    return unescape(homework_page(Homework.of("t", questions, questions), COURSE, recordings))


async def test_the_page_shows_what_ran_and_not_what_was_claimed(engine):
    claim = Claim(set={"hook": "command", "exit_code": 1}, expect={"refunded": 0})
    questions = [question("mistaken", claim=claim), question("plain")]
    recordings = await record_runs(engine, TEMPLATES, questions, lambda: None)
    outcome = await outcome_of(engine, claim.to_setup(TEMPLATES, exact=True))
    page = page_of(questions, recordings)
    assert list(recordings.runs) == list(recordings.contradicted) == ["mistaken"]
    assert outcome.refunded == 2000 and outcome.headline in page and "Decided by the runtime" in page
    assert outcome.started.runtime and f"real runtime {outcome.started.runtime}" in page


async def test_a_dispatchers_run_is_not_credited_to_the_runtime(engine):
    asked = next(each for each in COURSE.questions if each.claim and each.claim.by == "dispatcher")
    (run,) = (await record_runs(engine, TEMPLATES, [asked], lambda: None)).runs.values()
    assert "with no runtime" in run.stamp and "Decided by the runtime" not in run.stamp


async def test_with_no_runtime_it_stops_trying_and_the_page_says_what_is_missing(monkeypatch):
    tried = []

    async def fail(_, setup):
        tried.append(setup)
        raise RunError("The runtime is missing.")

    monkeypatch.setattr(Engine, "trace", fail)
    questions = [question(f"q{n}", claim=Claim(expect={"refunded": 0})) for n in range(20)]
    recordings = await record_runs(Engine(), TEMPLATES, questions, lambda: None)
    assert len(tried) < 6 and list(recordings.left_out.values()) == ["The runtime is missing."] * 20
    page = page_of(questions, recordings)
    assert page.count("It was left out") == 20 and "Decided by" not in page
