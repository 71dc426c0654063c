"""What a workspace run could have done. A claim that denies anything else cannot fail."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import get_args

from whiteboard_tui.content import unknown
from whiteboard_tui.engine.call import short_name
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.expectation import Expectation
from whiteboard_tui.scenarios.fact_types import FILE, TOOL, Names, Prose
from whiteboard_tui.scenarios.workspace.fact_types import CALL_FACTS, LOADED_FILE, MARKER
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome
from whiteboard_tui.scenarios.workspace.setup import BuiltIn, WorkspaceSetup


class WorkspaceReach:
    def __init__(
        self, template: BaseTemplate, values: Mapping[str, object], outcome: WorkspaceOutcome
    ) -> None:
        self._template, self._values, self._outcome = template, values, outcome

    def check(self, expectation: Expectation) -> None:
        family, _, scope = expectation.fact.partition("_")
        if family in ("sent", "offered", "size") and scope and scope not in self._outcome.requests:
            raise InputError("The run made no such request. Check the turn, or the subagent's `match`.")
        denies = expectation.negated or expectation.written == ()
        if family == "copies" and expectation.holds(0):
            reason = self._why_never_sent(scope)
        else:
            reason = self._why_certain(expectation) if denies else ""
        if reason:
            raise InputError(f"It cannot fail, because {reason}")

    def _why_certain(self, expectation: Expectation) -> str:
        kind, name, setup = expectation.type, expectation.text, self._outcome.setup
        if isinstance(kind, Prose):
            empty = not str(self._outcome.facts[expectation.fact]).strip()
            return "this run has no such text. Claim a count or a list instead." if empty else ""
        if not isinstance(kind, Names):
            return ""
        if kind.noun == MARKER:
            return self._why_never_sent(name) if name else "" if setup.markers else "there is no marker."
        if kind.noun == LOADED_FILE and name:
            paths = sorted({file.path for each in self._setups for file in (*each.files, *each.data)})
            if name not in paths:
                raise unknown("file", name, paths)
        scripted = {short_name(call.tool) for call in setup.script.calls}
        if expectation.fact in CALL_FACTS and not (name in scripted if name else scripted):
            return f"this run's script never calls {name or 'a tool'}."
        if kind.noun == TOOL and name and expectation.fact not in CALL_FACTS:
            built_in = name in (*get_args(BuiltIn), "Bash")
            if not (name in setup.needs.tools if built_in else name in self._text):
                return f"{self._template.id} has no {name} to leave out."
        if kind.noun == FILE and not any(name in f"{c.input}{c.json_input}" for c in setup.script.calls):
            return f"no call in this run's script names {name or 'a file'}."
        return ""

    def _why_never_sent(self, marker: str) -> str:
        words = " ".join(self._outcome.setup.markers[marker].text.split())
        return "" if words in self._text else f"no file or line of the script holds {words!r}."

    @cached_property
    def _setups(self) -> list[WorkspaceSetup]:
        """With each toggle's other values too, since a claim may show what one of them takes away."""
        found = [self._outcome.setup]
        for values in self._template.variations(self._values):
            with suppress(InputError):  # the audit of the setups reports it
                if isinstance(setup := self._template.render(values), WorkspaceSetup):
                    found.append(setup)
        return found

    @cached_property
    def _text(self) -> str:
        texts = {file.text for each in self._setups for file in (*each.files, *each.data)}
        texts |= {each.script.model_dump_json(exclude={"goal"}).replace('\\"', '"') for each in self._setups}
        return " ".join(" ".join(texts).split())
