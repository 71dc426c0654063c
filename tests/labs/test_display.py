"""How a workspace run reads on the screen."""

from itertools import pairwise

import pytest

from tests.bundled import TEMPLATES
from tests.diagram.samples import make
from tests.labs.test_workspace import workspace
from whiteboard_tui.diagram.lighting import light
from whiteboard_tui.engine import events
from whiteboard_tui.marked_text import spans
from whiteboard_tui.scenarios.expectation import Expectation, expectations
from whiteboard_tui.scenarios.scenario import outcome_from, run_to_end
from whiteboard_tui.scenarios.workspace.sentences import LISTS, sentence
from whiteboard_tui.scenarios.workspace.setup import Marker
from whiteboard_tui.scenarios.workspace.transcript import transcript
from whiteboard_tui.scenarios.workspace.worker.sources import HOOK, split
from whiteboard_tui.ui.story.comparison import _fact
from whiteboard_tui.ui.widgets.run_panels.sent import SentPanel

pytestmark = pytest.mark.quick

GO = {"user": "Go."}


def test_the_goals_request_comes_first_and_alone_says_what_is_missing():
    setup = workspace([GO], subagents=[{"name": "writer", "match": "Write"}])
    goal = setup.script.goal.model_copy(update={"expect": {"sent_writer": "url"}})
    script = setup.script.model_copy(update={"goal": goal})
    markers = {key: Marker(text="words", label=f"the {key}") for key in ("url", "date")}
    parts = (events.SentPart(source="the conversation", is_file=False, size=9, markers=("date",)),)
    sent = [events.Sent(agent=agent, turn=1, parts=parts) for agent in ("lead", "writer")]
    setup = setup.model_copy(update={"script": script, "markers": markers})
    outcome = outcome_from(setup, (*sent, events.Ended(reason="completed")))
    first, second, *rest = (line.plain for line in SentPanel.draw(None, outcome, 70))
    assert first.startswith("writer") and "not here: the url" in second
    assert "Blob" in " ".join(rest) and "not here" not in " ".join(rest)
    assert _fact("sent_last", outcome).plain == "the date"


def test_separate_sessions_are_not_called_turns():
    script = workspace([GO, GO | {"session": "fork"}, GO | {"session": "resume", "of_turn": 1}]).script
    assert list(map(script.turn_name, (1, 2, 3))) == ["session 1, turn 1", "session 2", "session 1, turn 2"]
    assert workspace([GO, GO | {"session": "resume"}]).scopes["turn_2"] == "turn 2's request"


@pytest.mark.parametrize("around", ["{}", "\n{}", "# Environment\n\n{}\n\nToday's date is 2026-01-01."])
def test_a_hooks_context_is_its_own_source_and_the_size_is_whole(around):
    text = around.format("UserPromptSubmit hook additional context: Facts\n\nADDED")
    markers = {"added": Marker(text="ADDED", label="a"), "date": Marker(text="Today's", label="d")}
    parts = split({"messages": [{"role": "system", "content": text}]}, markers, {})
    assert (parts[0].source, parts[0].markers) == (HOOK, ("added",))
    assert sum(part.size for part in parts) == len(text)


@pytest.mark.parametrize("fact", LISTS)
def test_an_empty_list_reads_plainly(fact):
    outcome = outcome_from(workspace([GO]), ())
    said = sentence(Expectation(fact, (), outcome.fact_types), outcome.facts, outcome.setup, {})
    assert said.startswith("No ") and "never" not in said


def test_the_conversation_shows_records_and_searches_and_no_address():
    trace = (
        events.Proposed(call="a", tool="StructuredOutput", input={"due": None}),
        events.Proposed(call="b", tool="ToolSearch", input={}),
        events.Returned(call="b", text=""),
        events.Proposed(call="c", tool="Agent", input={}),
        events.Returned(call="c", text="check your inference gateway (127.0.0.1:38289).", is_error=True),
    )
    outcome = outcome_from(workspace([GO]), trace)
    record, _, found, _, error = (line.text for line in transcript(outcome))
    assert '{"due": null}' in record and "references" in found and error.endswith("(<local address>).")
    assert "38289" in outcome.facts["model_saw"]


def test_code_is_read_inside_bold():
    assert spans("**Set `a` now**", emphasis=True) == [("bold", "Set "), ("code", "a"), ("bold", " now")]


async def lab_run(engine, setup, **values):
    return await run_to_end(engine, TEMPLATES.get(setup).render(values))


async def test_a_stop_reason_follows_its_own_reply(engine):
    lines = list(transcript(await lab_run(engine, "loop-exit", exit="reason", history="all")))
    reasons = [(before.kind, line.text) for before, line in pairwise(lines) if line.kind == "note"]
    assert set(reasons[:-1]) == {("call", "stop_reason: tool_use")}
    assert reasons[-1] == ("model", "stop_reason: end_turn")


async def test_a_file_is_shown_without_the_runtimes_line_numbers(engine):
    results = [line.text.strip() for line in transcript(await lab_run(engine, "session-return"))]
    assert "TOKEN_MINUTES = 60" in results


async def test_a_run_with_a_new_failure_is_not_called_the_same(engine):
    last, now = [await lab_run(engine, "loop-exit", exit="cap", history=kept) for kept in ("all", "newest")]
    assert last.headline == now.headline and now.since(last).endswith("with other details.")
    assert last.since(last) == "Last run: the same verdict."


async def test_no_solid_arrow_leaves_text_that_was_not_sent(engine):
    outcome = await lab_run(engine, "loop-exit", exit="cap", history="newest")
    nodes = [{"id": "log", "label": "the log", "fact": "sent:log@last"}, {"id": "blob", "label": "Blob"}]
    assert [arrow.state for arrow in light(make(*nodes), [outcome]).arrows] == ["skipped"]


async def test_a_verdict_speaks_of_no_changed_files_or_lead_where_there_are_none(engine):
    outcome = await lab_run(engine, "session-return")
    wanted = expectations({"written": "x", "lead_saw": "x"}, outcome.fact_types)
    said = [
        sentence(each, outcome.facts | {"changed": []}, outcome.setup, outcome.requests) for each in wanted
    ]
    assert said[0] == "No file changed." and said[1].startswith("The tool results")
