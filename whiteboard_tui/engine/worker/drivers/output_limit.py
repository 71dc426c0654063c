"""Limits what a command hook prints, separately from the size of the call that it is given."""

import json

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.json_text import as_list, as_object
from whiteboard_tui.errors import CodeError

MAX_HOOK_OUTPUT = 1_000_000
MAX_MESSAGE = 48_000_000
"""One line from the runtime. It may hold a call of 2 MB several times, and escaped twice."""
TOO_MUCH = "A hook gave more than 1 MB of output, which ends the run. Look for a print in a loop."


class OutputLimit:
    def __init__(self) -> None:
        self._largest_input = 0

    def check(self, message: Json) -> None:
        if message.get("type") == "assistant":
            for block in as_list(as_object(message.get("message")).get("content")):
                self._largest_input = max(self._largest_input, len(json.dumps(block.get("input"))))
        elif message.get("subtype") in ("hook_progress", "hook_response"):
            printed = sum(len(message.get(stream) or "") for stream in ("stdout", "stderr"))
            # A hook that rewrites a call has to print all of it.
            if printed > MAX_HOOK_OUTPUT + self._largest_input:
                raise CodeError(TOO_MUCH)


def too_much_output(error: Exception) -> CodeError | None:
    """The SDK passes on only the text of an error that was raised while it read."""
    if TOO_MUCH in str(error):
        return CodeError(TOO_MUCH)
    if "maximum buffer size" in str(error):
        return CodeError(
            f"A hook or a tool gave more output than fits in one message of {MAX_MESSAGE // 10**6} MB, "
            "which ends the run. Look for a print in a loop."
        )
    return None
