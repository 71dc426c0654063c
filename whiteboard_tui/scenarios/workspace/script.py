"""A workspace's script: each turn, what the scripted model replies, and the goal that the run is held to."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from whiteboard_tui.content import Model
from whiteboard_tui.engine.json_text import parsed
from whiteboard_tui.scenarios.expectation import Expected

LEAD, SUMMARIZER, UNSCRIPTED = "lead", "summarizer", "subagent"
NAME = r"^[a-z][a-z0-9_]*$"


class ToolCall(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    tool: str
    input: dict[str, Any] = {}
    json_input: str = Field(default="", alias="json")
    """The input as JSON, because TOML cannot write null."""

    @model_validator(mode="after")
    def _is_an_object(self) -> Self:
        if self.json_input and not isinstance(parsed(self.json_input), dict):
            raise ValueError("`json` must be a JSON object")
        return self


class ScriptedReply(Model):
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    stop_reason: Literal["", "max_tokens", "stop_sequence", "pause_turn", "refusal"] = ""
    error: int = Field(default=0, ge=0, le=599)
    """An HTTP status that the API gives in place of this reply and of every retry."""
    seconds: float = Field(default=0, ge=0, le=5)
    times: int = Field(default=1, ge=1, le=50)


class Speaker(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    replies: tuple[ScriptedReply, ...] = Field(default=(), alias="reply")

    def reply_at(self, position: int) -> ScriptedReply:
        replies = [reply for reply in self.replies for _ in range(reply.times)]
        failed = next((reply for reply in replies[:position] if reply.error), None)
        return failed or (replies[position] if position < len(replies) else ScriptedReply(text="Done."))


class Turn(Speaker):
    user: str = Field(min_length=1)
    session: Literal["same", "resume", "fork", "fresh"] = "same"
    of_turn: int = Field(default=0, ge=0)
    """The turn whose session is resumed or forked. 0 is the turn before."""
    options: str = "options"
    """The variable in agent.py that a new session starts with."""
    mode: Literal["", "default", "acceptEdits", "plan", "dontAsk"] = ""
    write: dict[str, str] = {}
    """Files that someone else changes before the turn."""
    summary: str = ""

    @property
    def compacts(self) -> bool:
        return self.user.split()[:1] == ["/compact"]


class Subagent(Speaker):
    name: str = Field(pattern=NAME)
    match: str = Field(min_length=1)
    """Words of its brief. Subagents' requests interleave, so their order cannot tell them apart."""


class Goal(Model):
    text: str
    expect: dict[str, Expected] = Field(min_length=1)
    by: Literal["runtime", "script"] = "runtime"


class Script(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    goal: Goal
    turns: tuple[Turn, ...] = Field(alias="turn", min_length=1, max_length=8)
    subagents: tuple[Subagent, ...] = Field(default=(), alias="subagent")

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for number, turn in enumerate(self.turns, 1):
            if turn.compacts != bool(turn.summary):
                raise ValueError(f"turn {number}: `summary` and a message of /compact go together")
            if turn.of_turn >= number or (number == 1 and turn.session != "same"):
                raise ValueError(f"turn {number}: only an earlier turn has a session to leave or return to")
            if number > 1 and turn.session == "same" and turn.options != "options":
                raise ValueError(f"turn {number}: other `options` need a new `session`")
        names = [LEAD, SUMMARIZER, UNSCRIPTED, "first", "last", *(each.name for each in self.subagents)]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the name {twice[0]!r} is taken; give the subagent another")
        return self

    def turn_name(self, number: int) -> str:
        """Such as "turn 2", or among separate sessions, "session 2" or "session 1, turn 2"."""
        sessions = [1]
        for turn in self.turns[1:]:
            returns_to = turn.of_turn if turn.session == "resume" else 0
            is_new = turn.session in ("fresh", "fork")
            sessions.append(max(sessions) + 1 if is_new else sessions[returns_to - 1])
        if max(sessions) == 1:
            return f"turn {number}"
        own = sessions[number - 1]
        return f"session {own}" + f", turn {sessions[:number].count(own)}" * (sessions.count(own) > 1)

    @property
    def calls(self) -> Iterator[ToolCall]:
        for speaker in (*self.turns, *self.subagents):
            yield from (call for reply in speaker.replies for call in reply.calls)
