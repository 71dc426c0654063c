"""What a run could have done. A claim that denies anything else cannot fail."""

import math
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from whiteboard_tui.content import did_you_mean, unknown
from whiteboard_tui.engine.call import short_name
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.expectation import Expectation
from whiteboard_tui.scenarios.fact_types import FILE, HOOK_EVENT, TABLE, TOOL, Count, Dollars, Name, Names
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.setup import EXACT
from whiteboard_tui.scenarios.support.tools import KNOWN_TOOLS, every_call
from whiteboard_tui.scenarios.template import Template


class Reach:
    def __init__(self, template: Template, values: Mapping[str, object], outcome: Outcome) -> None:
        self._template, self._values, self._outcome = template, values, outcome
        self._calls = [call for visit in outcome.visits for call in visit.calls]
        self._offered = {short_name(tool) for tool in outcome.started.tools}

    def check(self, expectation: Expectation) -> None:
        """Raises InputError for an unknown tool, or for an expectation that no such run could break."""
        kind, name = expectation.type, expectation.text
        if name and isinstance(kind, Names) and kind.noun == TOOL:
            known = sorted({*KNOWN_TOOLS, *self._offered, *(call.name for call in self._calls)})
            if name not in known and not (expectation.negated and self._names_own_tool(name)):
                raise unknown(TOOL, name, known, like=short_name(name))
        if reason := self._why_certain(expectation):
            raise InputError(f"It cannot fail, because {reason}")

    def _why_certain(self, expectation: Expectation) -> str:
        kind, name = expectation.type, expectation.text
        if isinstance(kind, Dollars):
            certain = expectation.holds(0) and expectation.holds(math.inf) and not self._has_negative_amount
            return "no call has a negative amount. Tighten the bound." if certain else ""
        if isinstance(kind, Count) or not (expectation.negated or expectation.written == ()):
            return ""
        if isinstance(kind, Name):
            return self._why_never_named(expectation.fact, name)
        if kind.requires and not self._has(kind.requires):
            return f"{self._template.id} has no {kind.requires}. Use a setup that has."
        if not isinstance(kind, Names):
            return ""
        if kind.noun == TOOL:
            return self._why_never_used(expectation.fact, name)
        if kind.noun == HOOK_EVENT and name and not self._has(name):
            return f"{self._template.id} has no hook on {name}. Name an event that it registers."
        if kind.noun == TABLE and not self._outcome.visit.books.tables:
            return "this run has no database. Use a setup and a customer that have one."
        if kind.noun == FILE and name and not self._could_change(name):
            hint = did_you_mean(name, self._files)
            return f"nothing names that file.{hint} Write its path from the project folder."
        return ""

    def _why_never_named(self, fact: str, name: str) -> str:
        if (fact, name) == ("decided_by", "model"):
            return "a claim never runs on a live model. Name the decider that you expect."
        if fact != "cause" and name == "dispatcher" and self._outcome.setup.driver != "dispatcher":
            return "this setup has no dispatcher. Name the one that you expect."
        return ""

    def _why_never_used(self, fact: str, tool: str) -> str:
        scripted = sorted({short_name(call.tool) for call in self._script})
        if fact != "offered" and self._outcome.setup.blob == EXACT:
            if not scripted:
                return "this run's script makes no call. Give the customer `calls`."
            if tool and tool not in scripted:
                return f"this run's script never calls {tool}. It calls {', '.join(scripted)}."
        elif tool and not (self._has(tool) or any(call.name == tool for call in self._calls)):
            return f"{self._template.id} has no {tool} to leave out. Name a tool that it can offer."
        return ""

    def _could_change(self, path: str) -> bool:
        if path != posixpath.normpath(path) or path.startswith(("/", "~/", "../")):
            return False
        if path in self._files or self._quotes(path) or ("." in path and self._mentions(path)):
            return True
        # A hook may send a known file to another folder.
        *folders, name = path.split("/")
        moved = any(posixpath.basename(known) == name for known in self._files)
        return moved and bool(folders) and all(map(self._quotes, folders))

    def _has(self, name: str) -> bool:
        return name in self._offered or self._mentions(name)

    def _mentions(self, name: str) -> bool:
        return bool(re.search(rf"(?:(?<![\w.])|(?<=__)){re.escape(name)}(?!\w|\.\w)", self._source))

    def _quotes(self, name: str) -> bool:
        """As a string or a part of a path, and so not as a variable."""
        return bool(re.search(rf"""["'/]{re.escape(name)}["'/]""", self._source))

    def _names_own_tool(self, name: str) -> bool:
        """A tool that this run left out is known only from its definition."""
        return bool(re.search(rf"""[tT]ool\(\s*(?:name=)?["']{re.escape(name)}["']""", self._source))

    @cached_property
    def _source(self) -> str:
        """With each toggle's other values too, since a claim may show what one of them takes away."""
        texts = {file.text for file in self._outcome.setup.files}
        for values in self._template.variations(self._values):
            with suppress(InputError):  # the audit of the setups reports it
                texts |= {file.text for file in self._template.render(values).files}
        return "\n".join(texts)

    @cached_property
    def _script(self) -> list[ScriptedCall]:
        return [call for customer in self._outcome.setup.cast for call in every_call(customer.calls)]

    @cached_property
    def _files(self) -> list[str]:
        setup = self._outcome.setup
        paths = [file.path for file in (*setup.files, *setup.data)]
        paths += [*setup.policy.protected, *self._outcome.visit.books.files]
        inputs = [call.input for call in self._script] + [call.input for call in self._calls]
        paths += [re.sub(r"^[{<]project[}>]/", "", str(i["file_path"])) for i in inputs if "file_path" in i]
        return sorted(set(map(posixpath.normpath, paths)))

    @property
    def _has_negative_amount(self) -> bool:
        amounts = [call.input.get("amount") for call in self._calls]
        amounts += [payment.amount for visit in self._outcome.visits for payment in visit.books.ledger]
        return any(str(amount).startswith("-") for amount in amounts)
