"""The kinds of step that a scene is made of. A step is one screen."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from whiteboard_tui.claims.claim import Claim, Expected
from whiteboard_tui.content import Model
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.artifact_steps import ArtifactPart, Cell, Table, as_number, computed
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.base_template import BaseTemplate, ToggleSet
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.scenarios.toggle import Choice, Toggle

PanelName = Literal["conversation", "gap", "shop", "code", "sent"]
Values = dict[str, str | bool | int]
RuleLocation = Literal["prompt", "code"]


class BaseStep(Model):
    talk: Talk = ()
    drawing: str | None = None
    """A name from the chapter's drawings.toml. None keeps the last step's, and "" erases it."""
    diagram: Diagram | None = None
    """That drawing as it stands at this step. Reading the chapter fills it in."""

    @property
    def claims(self) -> tuple[Claim, ...]:
        """Every run that the step can show."""
        return ()


class TalkStep(BaseStep):
    kind: Literal["talk"]
    talk: Talk = Field(min_length=1)


class PageStep(BaseStep):
    """Markdown prose from a file beside the scene."""

    kind: Literal["page"]
    file: str
    markdown: str


class RulesStep(BaseStep):
    """The true rules behind some traps; by default, all of the chapter's."""

    kind: Literal["rules"]
    traps: tuple[str, ...]
    rules: tuple[str, ...] = ()
    """A lab's own rules, which follow those."""

    def texts(self, traps: Traps) -> list[str]:
        return [*map(traps.rule, self.traps), *self.rules]


class CodeStep(BaseStep):
    """Lines of code, each beside its meaning. `plain` maps a fragment of a line to that meaning."""

    kind: Literal["code"]
    setup: str = "refund-limit"
    set: Values = Field(default_factory=dict)
    code: str | None = None
    language: str = "python"
    plain: dict[str, str] = Field(min_length=1)


class RunStep(BaseStep):
    """A step that shows a run in the run panels."""

    panels: tuple[PanelName, ...] = Field(default=("conversation", "shop"), min_length=1)
    plain: str = ""
    code_line: str = ""
    """A fragment of the line at which the code panel opens."""
    after: Talk = ()

    @model_validator(mode="after")
    def _code_is_explained(self) -> Self:
        if "code" in self.panels and not self.plain:
            raise ValueError("shows the code panel; add `plain`, one line that says what the code does")
        return self


class WatchStep(RunStep):
    kind: Literal["watch"]
    claim: Claim

    @property
    def claims(self) -> tuple[Claim, ...]:
        return (self.claim,)


class ContrastStep(RunStep):
    """What the exam guide says, beside what the runtime does in the claim's run."""

    kind: Literal["contrast"]
    exam: str
    runtime: str
    claim: Claim

    @model_validator(mode="after")
    def _is_backed_by_the_runtime(self) -> Self:
        if self.claim.by != "runtime":
            raise ValueError("says what the runtime does, so the runtime must decide its claim")
        return self

    @property
    def claims(self) -> tuple[Claim, ...]:
        return (self.claim,)


class PredictStep(RunStep):
    kind: Literal["predict"]
    question: Question
    claim: Claim

    @property
    def claims(self) -> tuple[Claim, ...]:
        return (self.claim,)


class WhyStep(BaseStep):
    kind: Literal["why"]
    question: Question
    after: Talk = ()


class FixStart(Model):
    set: Values = Field(min_length=1)
    expect: dict[str, Expected] = Field(min_length=1)


class FixStep(RunStep):
    """`claim` is one solution. Any values of the toggles in `start` whose run meets it will pass."""

    kind: Literal["fix"]
    goal: str
    hint: str
    claim: Claim
    start: FixStart
    offer: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For a toggle with many choices, the few that belong in this scene, in order."""
    labels: dict[str, dict[str, str]] = Field(default_factory=dict)
    """For offered choices whose usual label would give the answer away, this scene's own."""

    @model_validator(mode="after")
    def _labels_are_offered(self) -> Self:
        for key, labels in self.labels.items():
            if strays := labels.keys() - set(self.offer.get(key, ())):
                raise ValueError(f"labels {min(strays)!r}, which is not offered; add it to `offer.{key}`")
        return self

    def controls(self, templates: Templates) -> BaseTemplate:
        """The setup as the learner gets it, with its choices cut down to `offer`."""
        setup = templates.get(self.claim.setup)
        cut = {
            key: _narrowed(setup.toggle(key), values, self.labels.get(key, {}))
            for key, values in self.offer.items()
        }
        return setup.model_copy(update={"toggles": tuple(cut.get(each.key, each) for each in setup.toggles)})

    @property
    def toggles(self) -> tuple[str, ...]:
        return tuple(self.start.set)

    @property
    def broken(self) -> Claim:
        return self.trying({}).model_copy(update={"expect": self.start.expect})

    @property
    def claims(self) -> tuple[Claim, ...]:
        return (self.broken, self.claim)

    def is_solved_by(self, outcome: BaseOutcome) -> bool:
        return not self.claim.mismatches(outcome)

    def trying(self, values: Values) -> Claim:
        """The goal, as a claim about the learner's values."""
        return self.claim.model_copy(update={"set": self.claim.set | self.start.set | values})


def _narrowed(toggle: Toggle, values: tuple[str, ...], labels: dict[str, str]) -> Toggle:
    known = {
        choice.value: choice.model_copy(update={"label": labels.get(choice.value, choice.label)})
        for choice in toggle.choices
    }
    choices = (known.get(value, Choice(value=value, label=value)) for value in map(toggle.read, values))
    return toggle.model_copy(update={"choices": tuple(choices)})


class ChatStep(RunStep):
    """The learner types as the customer until the run meets `claim`, whose `say` lines are suggested."""

    kind: Literal["chat"]
    goal: str
    claim: Claim

    @model_validator(mode="after")
    def _has_suggestions(self) -> Self:
        if not self.claim.say:
            raise ValueError("has no lines to suggest; add `say` to its claim, with lines that meet the goal")
        return self

    @property
    def claims(self) -> tuple[Claim, ...]:
        return (self.claim,)

    def saying(self, said: tuple[str, ...]) -> Claim:
        """The goal, as a claim about the learner's messages."""
        return self.claim.model_copy(update={"say": said})


class LabeledRun(Model):
    label: str
    claim: Claim
    after: Talk = ()


class CompareStep(BaseStep):
    """Runs side by side, of crowds or of one customer each, with or without a prediction first."""

    kind: Literal["compare"]
    question: Question | None = None
    runs: tuple[LabeledRun, ...] = Field(alias="run", min_length=1, max_length=4)
    facts: dict[str, str] = Field(default_factory=dict)
    after: Talk = ()

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(run.claim for run in self.runs)


class ChooseStep(RunStep):
    """The learner decides, as Ada for instance, and sees the run that follows. No choice is wrong."""

    kind: Literal["choose"]
    ask: str
    runs: tuple[LabeledRun, ...] = Field(alias="run", min_length=2, max_length=4)

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(run.claim for run in self.runs)


class SortRule(Model):
    text: str
    home: RuleLocation
    cost: str


class SortStep(BaseStep):
    """Rules to assign to the prompt or to code, by the cost of one violation."""

    kind: Literal["sort"]
    rules: tuple[SortRule, ...] = Field(alias="rule", min_length=2, max_length=6)
    after: Talk = ()


class BuildStep(BaseStep):
    """The learner fills the gaps of an artifact in order. No model runs."""

    kind: Literal["build"]
    title: str
    parts: tuple[ArtifactPart, ...] = Field(alias="part")
    after: Talk = ()

    @model_validator(mode="after")
    def _has_a_gap(self) -> Self:
        if not self.gaps:
            raise ValueError("has nothing to choose; give a part `ask` and `option`")
        return self

    @property
    def gaps(self) -> list[ArtifactPart]:
        return [part for part in self.parts if part.option]

    def text_above(self, gap: ArtifactPart) -> str:
        """The fixed text since the previous gap. A question shown without the artifact may refer to it."""
        above = takewhile(lambda part: part.text, reversed(self.parts[: self.parts.index(gap)]))
        return "\n".join(reversed([part.text for part in above]))


class CalculateStep(BaseStep):
    """The learner sets values, and a table is computed from the declared rows. No model runs."""

    kind: Literal["calculate"]
    goal: str
    toggles: tuple[Toggle, ...] = Field(alias="toggle", min_length=1, max_length=3)
    rows: tuple[dict[str, Cell], ...] = Field(min_length=1)
    columns: dict[str, str] = Field(min_length=1)
    result: str
    solved: str
    solution: Values
    after: Talk = ()

    @model_validator(mode="after")
    def _offers_choices(self) -> Self:
        if not all(toggle.kind == "choice" and toggle.choices for toggle in self.toggles):
            raise ValueError("give each toggle `choices`, and no `kind`")
        return self

    @property
    def controls(self) -> ToggleSet:
        return ToggleSet(toggle=self.toggles)

    def table(self, values: Mapping[str, object]) -> Table:
        chosen = {key: as_number(value) for key, value in self.controls.values(values).items()}
        names = {**chosen, "rows": self.rows}
        cells = [[computed(source, names | row) for source in self.columns.values()] for row in self.rows]
        solved = computed(f"{{{{ true if ({self.solved}) else false }}}}", names) == "True"
        return Table([list(self.columns), *cells], computed(self.result, names), solved)


Step = Annotated[
    TalkStep
    | PageStep
    | RulesStep
    | CodeStep
    | WatchStep
    | PredictStep
    | WhyStep
    | FixStep
    | ChatStep
    | CompareStep
    | ChooseStep
    | SortStep
    | ContrastStep
    | BuildStep
    | CalculateStep,
    Field(discriminator="kind"),
]


def question_of(step: Step) -> Question | None:
    return step.question if isinstance(step, PredictStep | WhyStep | CompareStep) else None


def needs_action(step: Step) -> bool:
    """Whether the learner has something to do before the step shows its ending."""
    return (
        isinstance(step, FixStep | ChatStep | ChooseStep | SortStep | BuildStep | CalculateStep)
        or question_of(step) is not None
    )


def after_of(step: Step) -> Talk:
    return () if isinstance(step, TalkStep | PageStep | RulesStep | CodeStep) else step.after
