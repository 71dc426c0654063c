"""The end of a chapter: its drawing, the learner's predictions, its rules and what comes next.

It is a screen of its own and not a step, because bookmarks and saved classes store positions.
"""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.steps import RulesStep
from whiteboard_tui.progress.predictions import predictions_in
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, heading, note
from whiteboard_tui.ui.widgets.run_panels.panel import FRAME_ROWS
from whiteboard_tui.ui.widgets.run_panels.whiteboard import BESIDE_COLUMNS, BESIDE_ROWS, TitledWhiteboard
from whiteboard_tui.ui.widgets.track import track_label

BOARD_ROWS = range(12, 25)
BOARD_MARGIN = 5  # its frame, the padding and a scroll bar


class ChapterEndScreen(BaseScreen):
    """Dismisses with True to go on, and with nothing to go back."""

    CSS_PATH = "ending.tcss"
    AUTO_FOCUS = "#review"
    HELP = """
    The chapter on one page. ↑ ↓ scroll.

    Your predictions are your first answers. They were guesses, so they do not count in your progress.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right,enter", "next", "continue", tooltip="Go on"),
        Binding("pagedown", "read_on", "more", key_display="pgdn", priority=True, tooltip="Scroll down"),
        Binding("left,backspace", "leave", "previous", show=False),
    ]

    def __init__(self, chapter: Chapter, following: Chapter | None) -> None:
        """`following` is the next chapter on the learner's track."""
        super().__init__()
        self.chapter = chapter
        self._following = following
        self._predictions = predictions_in(self.app.store, chapter.scenes)

    def compose_body(self) -> ComposeResult:
        self.breadcrumbs = ("Story", self.chapter.heading)
        self.status = "lab summary" if self.chapter.lab else "chapter summary"
        stacked = self.app.size.width < BESIDE_COLUMNS or self.app.size.height < BESIDE_ROWS
        self.set_class(stacked, "-stacked")
        boards = [TitledWhiteboard()] if self.chapter.main_drawing else []
        with Container(id="body"):
            yield from () if stacked else boards
            with VerticalScroll(id="review"):
                yield from boards if stacked else ()
                yield ReflowText(self._prediction_lines)
                yield ReflowText(self._rule_lines)
        yield Static(self._what_comes_next(), id="next")

    def _prediction_lines(self, width: int) -> Lines:
        made = self._predictions
        score = f": {sum(each.right for _, each in made)} of {len(made)} right" if made else ""
        yield heading(f"Your predictions{score}", width).stylize_before("$text-primary")
        if not made:
            yield from note("You have not answered a question in this chapter.", width)
        for scene, each in made:
            sign = plain("✓ ", "bold $text-success") if each.right else plain("✗ ", "bold $text-error")
            said = plain("You said: ") + inline(each.picked).stylize("bold" if each.right else "")
            if not each.right:
                said += plain("\nAnswer: ") + inline(each.answer).stylize("bold")
            asked = plain(f"{scene.title} · ") + inline(each.question)
            yield from hanging(sign, asked.stylize_before("$text-muted") + "\n" + said, width)
        yield BLANK

    def _rule_lines(self, width: int) -> Lines:
        yield heading("Rules to remember", width).stylize_before("$text-primary")
        for trap in self.app.course.traps.values():
            if trap.chapter == self.chapter.number:
                yield from hanging(plain("• ", "$text-primary"), plain(trap.rule), width)
        steps = (step for scene in self.chapter.scenes for step in scene.steps)
        for rule in (rule for step in steps if isinstance(step, RulesStep) for rule in step.rules):
            yield from hanging(plain("• ", "$text-primary"), inline(rule), width)

    def _what_comes_next(self) -> Content:
        label, after = plain("Next: ", "bold $text-primary"), self._following
        if self.chapter.lab:
            return label + "another lab from the chapter list, or the Quiz on the home screen."
        if after is None:
            return label + "the Quiz, on the home screen. It shows which rules you remember."
        text = label + plain(f"{after.number}. {after.title}  ", "bold")
        text += Content("  ").join(map(track_label, after.tracks)) + "\n" + inline(after.summary)
        between = range(self.chapter.number + 1, after.number)
        if skipped := [str(each.number) for each in self.app.course.chapters if each.number in between]:
            which = f"chapter{'s' * (len(skipped) > 1)} {' and '.join(skipped)}"
            text += plain(f"\nYour track skips {which}. The chapter list has every scene.", "$text-muted")
        return text

    def on_mount(self) -> None:
        for board in self.query(TitledWhiteboard):
            board.draw_diagram(self.chapter.main_drawing)
            if self.has_class("-stacked"):
                width = self.app.size.width - BOARD_MARGIN
                fits = (rows for rows in BOARD_ROWS if board.view.has_room(width, rows))
                board.styles.height = next(fits, BOARD_ROWS[-1]) + FRAME_ROWS
        self.watch(self.query_one("#review"), "show_vertical_scrollbar", self.refresh_bindings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "read_on" or any(each.show_vertical_scrollbar for each in self.query("#review"))

    def action_read_on(self) -> None:
        self.query_one("#review").scroll_page_down(animate=False)

    def action_next(self) -> None:
        if self.is_active:
            self.dismiss(True)
