"""Exact mode: make every scripted call, so that a model's refusal cannot hide a broken hook."""

import json
from itertools import takewhile
from pathlib import Path

from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.worker.model.view import Reply, View


def act(view: View, script: tuple[ScriptedCall, ...], project: Path | None) -> Reply:
    if not (left := script[len(view.steps) :]):
        refused = sum(step.is_error for step in view.steps)
        return Reply(
            f"I could not do {'that' if refused == len(script) else 'all of that'}." if refused else "Done."
        )
    alone = view.tool_choice.get("disable_parallel_tool_use")
    batch = [left[0], *takewhile(lambda call: call.batched and not alone, left[1:])]
    folder = json.dumps(project.as_posix())[1:-1] if project else "{project}"
    return Reply(
        calls=[(call.tool, json.loads(json.dumps(call.input).replace("{project}", folder))) for call in batch]
    )
