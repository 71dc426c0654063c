"""Steps that ask: a question, its result in brief, and rules to sort."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.story.steps import CompareStep, PredictStep, RuleLocation, SortStep, WhyStep
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.question import QuestionView
from whiteboard_tui.ui.widgets.reflow import Lines, ReflowText, hanging

Q = TypeVar("Q", WhyStep, PredictStep, CompareStep)

LOCATIONS: dict[RuleLocation, str] = {"prompt": "In the prompt", "code": "In code"}


class QuestionStepView(StepView[Q]):
    """Once a prediction is answered, its question shrinks to a line or two, to make room for the run."""

    def compose_task(self) -> ComposeResult:
        self._result = Static(classes="result")
        self._asked = None
        if question := self.step.question:
            self._asked = QuestionView(question)
            yield self._asked
            yield self._result

    def show_task(self) -> None:
        if (asked := self._asked) is None:
            return
        brief = self.attempt.settled and bool(self.step.claims)
        asked.display, self._result.display = not brief, brief
        if brief:
            self._result.update(_in_brief(asked.question, self.attempt.chosen))
        elif self.attempt.settled and not asked.revealed:
            asked.reveal(self.attempt.chosen)

    def wants_focus(self) -> Widget:
        return self._asked if self._asked and self._asked.display else self

    def on_question_view_answered(self, event: QuestionView.Answered) -> None:
        event.stop()
        if self.current:
            self.walkthrough.answer(event.chosen)
            self.acted()


def _in_brief(question: Question, chosen: frozenset[int]) -> Content:
    options = question.options
    words = " + ".join(options[index].text.rstrip(".") for index in sorted(question.answer))
    answer = inline(words + (" " if words.endswith(("?", "!")) else ". "))
    why = inline(options[min(chosen - question.answer or question.answer)].why)
    if question.is_right(chosen):
        return plain("✓ Right: ", "bold $text-success") + answer.stylize("bold") + why
    answer = (plain("Answer: ") + answer).stylize("bold")
    # The reason is about the learner's pick, so it must not read as if it were about the answer.
    return plain("✗ Not quite. ", "bold $text-error") + why + " " + answer if chosen else answer + why


class ChoiceList(OptionList):
    """Enter takes only a choice that the learner moved to. Otherwise the screen gets it."""

    HELP = "Press a choice's number, click it, or move with ↑ ↓ and press enter."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(index + 1), f"pick({index})", show=False) for index in range(4)
    ]

    def __init__(self, labels: Iterable[str | Content]) -> None:
        numbered = (
            plain(f"{number}  ", "bold") + (inline(label) if isinstance(label, str) else label)
            for number, label in enumerate(labels, 1)
        )
        super().__init__(*numbered, compact=True)
        self.offer()

    def offer(self, taken: int | None = None) -> None:
        self._taken = self.highlighted = taken

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select" or self.highlighted not in (None, self._taken)

    def action_pick(self, index: int) -> None:
        if index < self.option_count:
            self.highlighted = index
            self.action_select()


class SortView(StepView[SortStep]):
    def compose_task(self) -> ComposeResult:
        self._sorted = ReflowText(self._sorted_lines)
        self._rule = Static(classes="ask")
        self._choices = ChoiceList(LOCATIONS.values())
        yield from (self._sorted, self._rule, self._choices)

    def show_task(self) -> None:
        done, rules = len(self.attempt.placed), self.step.rules
        self._sorted.redraw()
        self._sorted.set_class(done > 0, "sorted")
        self._rule.display = self._choices.display = done < len(rules)
        self._choices.offer()
        if done < len(rules):
            count = plain(f"Rule {done + 1} of {len(rules)}. Where does it belong?\n", "$text-muted")
            self._rule.update(count + inline(rules[done].text).stylize("bold"))

    def wants_focus(self) -> Widget:
        return self if self.attempt.settled else self._choices

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.current:
            self.walkthrough.place_rule(list(LOCATIONS)[event.option_index])
            self.acted()

    def _sorted_lines(self, width: int) -> Lines:
        for rule, home in zip(self.step.rules, self.attempt.placed, strict=False):
            label, correction = plain(f"  {rule.home:<8}", "bold"), plain("")
            if home == rule.home:
                label = plain("✓ ", "$text-success") + plain(f"{home:<8}", "bold")
            elif home:
                label = plain(f"✗ {home:<8}", "$text-error")
                correction = plain(f" It belongs {LOCATIONS[rule.home].lower()}.", "bold")
            cost = plain("\nIf broken once: ") + inline(rule.cost)
            yield from hanging(label, inline(rule.text) + correction + cost.stylize("$text-muted"), width)
