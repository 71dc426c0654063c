"""The engine runs a setup that names no scenario."""

import pytest

from whiteboard_tui.engine import events
from whiteboard_tui.engine.conversation import Conversation, ScriptedCall
from whiteboard_tui.engine.setup import Setup, SourceFile
from whiteboard_tui.errors import RunError

AGENT = """\
from claude_agent_sdk import ClaudeAgentOptions
options = ClaudeAgentOptions(tools=["Write"], allowed_tools=["Write"])
"""
WRITE = ScriptedCall(tool="Write", input={"file_path": "{project}/notes.txt", "content": "hello"})
PLAIN = Setup(
    title="Plain",
    files=(SourceFile(path="agent.py", text=AGENT),),
    conversations=(Conversation(message="Write a note.", calls=(WRITE,)),),
)


async def test_the_state_holds_only_changed_files(engine):
    [state] = [event for event in await engine.trace(PLAIN) if isinstance(event, events.StateReported)]
    assert state.model_dump() == {"customer": 0, "kind": "books", "files": {"notes.txt": "hello"}}


async def test_an_unknown_scenario_fails_its_run_and_not_the_worker(engine):
    await engine.warm()
    worker = engine.worker
    with pytest.raises(RunError, match="nonesuch"):
        await engine.trace(PLAIN.but(scenario="nonesuch"))
    assert worker.alive
