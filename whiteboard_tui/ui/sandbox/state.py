"""The sandbox's state, and its undo history."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.setup import Setup, SourceFile
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.support.setup import DEFAULT_SLIP_RATE, with_customers
from whiteboard_tui.scenarios.support.typed import with_typed
from whiteboard_tui.scenarios.system_prompt import prompt_of, with_prompt
from whiteboard_tui.scenarios.templates import Templates

UNDO_STEPS = 200
EDITED_TIMEOUT_SECONDS = 15
"""For each customer. An infinite loop is reported after this long."""


@dataclass(frozen=True)
class SandboxState:
    template: BaseTemplate
    values: Mapping[str, str]
    customers: int = 1
    seed: int = 0
    slip_rate: float = DEFAULT_SLIP_RATE
    edits: tuple[SourceFile, ...] = ()
    """The learner's version of every file, in place of what `values` render."""
    say: tuple[str, ...] = ()
    """The learner's messages to scripted Blob. A crowd does not use them."""
    prompt: str | None = None
    """The learner's own system prompt."""

    @classmethod
    def of(cls, template: BaseTemplate, values: Mapping[str, object] | None = None) -> Self:
        return cls(template, template.values(values))

    @classmethod
    def of_claim(cls, claim: Claim, templates: Templates) -> Self:
        start = cls.of(templates.get(claim.setup), claim.set)
        slip_rate = start.slip_rate if claim.slip_rate is None else claim.slip_rate
        return cls(start.template, start.values, claim.customers, claim.seed, slip_rate, say=claim.say)

    def render(self) -> Setup:
        setup = self.template.render(self.values, self.customers, self.seed, self.slip_rate)
        if self.edits:
            setup = setup.but(files=self.edits, handwritten=True, timeout_seconds=EDITED_TIMEOUT_SECONDS)
        if self.prompt is not None:
            setup = with_prompt(with_customers(setup), self.prompt)
        if self.say and self.customers == 1:
            return with_typed(with_customers(setup), self.say)
        return setup.but(approval="refuses") if self.customers > 1 and self.asks_learner else setup

    def with_values(self, values: Mapping[str, str]) -> Self:
        """Another customer starts another conversation, and a toggle's prompt replaces the learner's."""
        say = self.say if values.get("customer") == self.values.get("customer") else ()
        keeps_prompt = self.prompt is not None and self._prompt_for(values) == self._prompt_for(self.values)
        return replace(self, values=values, say=say, prompt=self.prompt if keeps_prompt else None)

    def _prompt_for(self, values: Mapping[str, str]) -> str | None:
        try:
            return prompt_of(with_customers(self.template.render(values)))
        except InputError:
            return None

    def edited(self, texts: Mapping[str, str]) -> Self:
        """Code that is the same as what the controls make is not an edit."""
        files = tuple(
            SourceFile(path=path, text=text.encode(errors="replace").decode()) for path, text in texts.items()
        )
        return replace(self, edits=() if files == self.template.render(self.values).files else files)

    def toggles_outside_the_code(self) -> list[str]:
        """The keys of those, such as the customer, that still work when the code is edited."""
        return [
            toggle.key
            for toggle in self.template.visible(self.values)
            if toggle.kind == "choice"
            and all(self._same_code(toggle.key, choice.value) for choice in toggle.offered(self.values))
        ]

    def _same_code(self, key: str, value: str) -> bool:
        try:
            return (
                self.template.render({**self.values, key: value}).files
                == self.template.render(self.values).files
            )
        except InputError:
            return False

    @property
    def asks_learner(self) -> bool:
        """The learner answers as Ada, though not for a whole crowd."""
        return self.values.get("ada") == "you"

    def differences(self, other: "SandboxState") -> list[str]:
        """This state's value of each toggle that differs from `other` and affects a crowd."""
        code = "your edit" if self.edits else "from the controls"
        edited = [f"Prompt: {'as set' if self.prompt is None else 'edited'}"] * (self.prompt != other.prompt)
        return (
            [f"Code: {code}"] * (self.edits != other.edits)
            + edited
            + [
                f"{toggle.label}: {toggle.label_of(self.values[toggle.key])}"
                for toggle in self.template.visible(self.values)
                if toggle.key != "customer" and self.values[toggle.key] != other.values[toggle.key]
            ]
        )


class UndoHistory:
    def __init__(self, start: SandboxState) -> None:
        self.start = self.now = start
        self.past: deque[SandboxState] = deque(maxlen=UNDO_STEPS)
        self._last_crowd: SandboxState | None = None

    def go(self, state: SandboxState) -> None:
        if state != self.now:
            self.past.append(self.now)
            self.now = state

    def undo(self) -> None:
        if self.past:
            self.now = self.past.pop()

    def reset(self) -> None:
        """Back to how this setup was when it was opened. It can be undone."""
        opened_here = self.start.template is self.now.template
        self.go(self.start if opened_here else SandboxState.of(self.now.template))

    def comparison_baseline(self) -> SandboxState | None:
        """What to compare a crowd with: the last setup run with a crowd, else the last that differed."""
        earlier = (self._last_crowd, *reversed(self.past))
        self._last_crowd = self.now
        same_setup = (each for each in earlier if each and each.template is self.now.template)
        return next((each for each in same_setup if self.now.differences(each)), None)
