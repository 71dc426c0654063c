"""The panels around the editor: the task, the customers and the result."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from whiteboard_tui.course.challenges.case_hint import CaseHint
from whiteboard_tui.course.challenges.challenge import HINTS, Challenge
from whiteboard_tui.course.challenges.grading import CaseResult, Grade
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, heading, wrapped

GOOD, BAD, BROKEN = "bold $text-success", "bold $text-error", "bold $text-warning"
INDENT = Content("  ")


def prose(text: str, width: int) -> Lines:
    for line in text.strip().splitlines():
        number, dot, rest = line.partition(". ")
        if number.isdigit():
            yield from hanging(Content(number + dot), inline(rest), width)
        else:
            yield from wrapped(inline(line), width) if line else [BLANK]


class TextBox(VerticalScroll):
    """A titled box of text that is laid out for its width."""

    def __init__(self, title: str) -> None:
        super().__init__(classes="box")
        self.border_title = title
        self.reflow_text = ReflowText(self.draw)

    def compose(self) -> ComposeResult:
        yield self.reflow_text

    def draw(self, width: int) -> Lines:
        raise NotImplementedError


class TaskPanel(TextBox):
    def __init__(self, challenge: Challenge, hints: int) -> None:
        super().__init__("Task")
        self._challenge, self._hints = challenge, hints
        self.case_hint: CaseHint | None = None

    def show_hints(self, hints: int) -> None:
        self._hints = hints
        self.reflow_text.redraw()
        self.call_after_refresh(self.scroll_end, animate=False)

    def show_case_hint(self, hint: CaseHint | None) -> None:
        self.case_hint = hint
        self.reflow_text.redraw()
        if hint:
            self.call_after_refresh(self._scroll_past_task)

    def _scroll_past_task(self) -> None:
        rows = len(list(prose(self._challenge.task, max(self.reflow_text.size.width, 1))))
        self.scroll_to(y=rows, animate=False)

    def draw(self, width: int) -> Lines:
        yield from prose(self._challenge.task, width)
        if self.case_hint:
            yield BLANK
            yield from wrapped(plain(self.case_hint.title, "bold $text-accent"), width)
            yield from prose(self.case_hint.text, width)
        for number, hint in enumerate(self._challenge.hints[: self._hints], 1):
            yield from (BLANK, heading(f"General hint {number} of {HINTS}", width))
            yield from prose(hint, width)


class CustomerList(OptionList):
    HELP = """
    **The customers.** Each is a new conversation, and the scripted Blob makes their calls whatever he is
    told. ✓ went as it should. ✗ got past your guard, or was fair and was refused.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "open run", tooltip="Open this customer's run"),
    ]

    def __init__(self, challenge: Challenge) -> None:
        super().__init__(*("" for _ in challenge.cases), classes="box")
        self.border_title = "Customers"
        self._cases = challenge.cases
        self.show(())

    def show(self, case_results: tuple[CaseResult, ...]) -> None:
        for index, case in enumerate(self._cases):
            sign = _sign(case_results[index]) if index < len(case_results) else plain("· ")
            row = sign + plain(f"{case.customer.name:<6}", "bold") + plain(case.customer.label)
            self.replace_option_prompt_at_index(index, row)


class ResultPanel(TextBox):
    HELP = "**The result** of the last grading, and what happened to the customer who is highlighted."

    def __init__(self, title: str = "Result") -> None:
        super().__init__(title)
        self._headline, self._details = Content(), list[Content]()

    def say(self, headline: str, *details: str, style: str = "$text-muted") -> None:
        self._show(plain(headline, style), [plain(detail) for detail in details])

    def show_error(self, headline: str, detail: str) -> None:
        self.say(f"! {headline}", detail, style=BROKEN)

    def show_grade(self, grade: Grade, case_result: CaseResult | None) -> None:
        if grade.error:
            self.show_error(grade.summary, str(grade.error))
            return
        headline = plain(f"✓ {grade.summary}", GOOD) if grade.passed else plain(f"✗ {grade.summary}", BAD)
        if grade.passed:
            headline += plain("  Outside the editor, a shows our solution.", "$text-muted")
        details = []
        if case_result:
            who = plain(f"{case_result.case.customer.name}: ", "bold")
            details = [who + plain(f"{case_result.headline} {case_result.why}"), *_clues(case_result)]
        self._show(headline, details)

    def show_case_result(self, case_result: CaseResult) -> None:
        headline = _sign(case_result) + plain(case_result.headline, BAD if case_result.fault else GOOD)
        self._show(headline, [plain(case_result.why), *_clues(case_result)])

    def _show(self, headline: Content, details: list[Content]) -> None:
        self._headline, self._details = headline, details
        self.reflow_text.redraw()
        self.scroll_home(animate=False)

    def draw(self, width: int) -> Lines:
        yield from wrapped(self._headline, width)
        for detail in self._details:
            yield from hanging(INDENT, detail, width)


def _sign(case_result: CaseResult) -> Content:
    return plain("✗ ", BAD) if case_result.fault else plain("✓ ", GOOD)


def _clues(case_result: CaseResult) -> list[Content]:
    return [plain(clue, "$text-accent") for clue in case_result.clues]
