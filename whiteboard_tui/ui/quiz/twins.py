"""Two questions with the same options, side by side, with the words that differ marked."""

from itertools import zip_longest
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.twins import Phrase, compare
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, heading, note, padded, wrapped

GAP = 3
CHANGED = "bold underline $text-warning"


class TwinComparison(ReflowText):
    def __init__(self, question: Question, twin: Question) -> None:
        super().__init__(self._lines)
        self._pair = question, twin

    def _lines(self, width: int) -> Lines:
        column = (width - GAP) // 2
        stems = compare(*(question.stem for question in self._pair))
        left, right = (
            _blocks(title, question, stem, column)
            for title, question, stem in zip(("This question", "Its twin"), self._pair, stems, strict=True)
        )
        yield from note("The options are the same. The underlined words change the answer.", width)
        for ours, theirs in zip(left, right, strict=True):
            yield BLANK
            for first, second in zip_longest(ours, theirs, fillvalue=BLANK):
                yield padded(first, column) + " " * GAP + second


def _blocks(title: str, question: Question, stem: list[Phrase], width: int) -> list[list[Content]]:
    tick = plain("✓ ", "bold $text-success")
    answers = [inline(option.text) for option in question.options if option.correct]
    return [
        [heading(title, width), *wrapped(_marked(stem), width)],
        [line for answer in answers for line in hanging(tick, answer, width)],
        wrapped(inline(question.rule or "").stylize_before("$text-muted"), width),
    ]


def _marked(stem: list[Phrase]) -> Content:
    """Backticks are dropped, because a change may begin inside a pair of them."""
    return Content(" ").join(plain(each.text.replace("`", ""), CHANGED * each.changed) for each in stem)


class TwinScreen(BaseScreen):
    HELP = "One changed fact makes another option right. Find that fact in the underlined words. ↑ ↓ scroll."
    BREADCRUMBS = ("Quiz", "Twins")
    CSS_PATH = "quiz.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [keys.VIEW.bind("twin", "back", show=False)]

    def __init__(self, question: Question, twin: Question) -> None:
        super().__init__()
        self._pair = question, twin

    def action_twin(self) -> None:
        self.action_leave()

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(TwinComparison(*self._pair), classes="content")
