"""One conversation of a run: its opening message, and the calls that the scripted model makes."""

from typing import Any

from whiteboard_tui.content import Model


class ScriptedCall(Model):
    """A call that the scripted model makes. `{project}` in its input becomes the temporary project folder."""

    tool: str
    input: dict[str, Any] = {}
    batched: bool = False
    """Sent in the same reply as the call before it."""
    calls: tuple["ScriptedCall", ...] = ()
    """For the Agent tool: what the subagent calls."""


class Conversation(Model):
    message: str
    """The opening message, as sent to the model."""
    shown: str = ""
    """What the trace shows in its place, if that differs."""
    calls: tuple[ScriptedCall, ...] = ()
    follow_ups: tuple[str, ...] = ()
    """Further messages, each sent when the model has answered the one before."""
