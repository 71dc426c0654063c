"""One question on screen: its stem, its code, its options and, once revealed, the reason for each."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from whiteboard_tui.course.quiz.question import MAX_OPTIONS, Option, Question
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.highlight import highlighted
from whiteboard_tui.ui.widgets.reflow import ReflowText, hanging
from whiteboard_tui.ui.widgets.track import track_label

MARK_COLUMNS = 8


class OptionRow(ReflowText):
    """A line that the cursor can rest on: an option, or the confirmation after the options."""

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, index: int, classes: str = "") -> None:
        super().__init__(lambda width: hanging(self._mark, self._text, width), classes=classes)
        self.index = index
        self._mark = self._text = Content()

    def show(self, mark: str, text: Content, color: str = "") -> None:
        self._mark, self._text = plain(f"{mark:<{MARK_COLUMNS}}", f"bold {color}".strip()), text
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.index))


class QuestionView(VerticalScroll, Backdrop):
    """Shows the options in the order given: shuffle the question first.

    With `feedback`, a complete answer is final: it is revealed and `Answered` is posted once. Without it,
    the choice stays open and every change posts `Answered`, until the owner calls `reveal`.
    `confirm_label` then labels a row after a complete answer, and choosing it posts `Confirmed`.
    A `takeaway` follows the reasons, and a `label` takes the place of the track above the stem.

    There is no cursor until the learner moves or picks, so the enter that turned the page answers nothing.
    """

    HELP = (
        "Press an option's number, click it, or move with ↑ ↓ and press enter. When a question asks for "
        "several, pick that many and confirm. Page Up and Page Down scroll a long question."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("1", "pick(0)", "pick", key_display="1-9", tooltip="Pick an option by its number"),
        *(Binding(str(n + 1), f"pick({n})", show=False) for n in range(1, MAX_OPTIONS)),
        Binding("enter", "choose", "choose", show=False, tooltip="Pick the option under the cursor"),
        Binding("pagedown", "read_on", "more", key_display="pgdn", tooltip="Scroll down; Page Up goes back"),
    ]
    DEFAULT_CSS = """
    QuestionView {
        height: auto;
        max-height: 100%;
        scrollbar-size-vertical: 1;
        & > .stem { margin-bottom: 1; }
        & > .code { margin-bottom: 1; padding: 0 1; background: $surface; }
        & > .takeaway { padding-left: 1; border-left: outer $primary; }
        .verdict { text-style: bold; }
        .verdict.-right { color: $text-success; }
        .verdict.-wrong { color: $text-error; }
        OptionRow.-open:hover { background: $boost; }
        OptionRow.-cursor { background: $boost; }
        &:focus OptionRow.-cursor { background: $primary 25%; }
        OptionRow.confirm { text-style: bold; }
    }
    """

    @dataclass
    class Answered(Message):
        question: Question
        chosen: frozenset[int]

    class Confirmed(Message):
        pass

    def __init__(
        self,
        question: Question,
        *,
        feedback: bool = True,
        confirm_label: str = "",
        takeaway: str = "",
        label: str = "",
        chosen: Iterable[int] = (),
        revealed: bool = False,
    ) -> None:
        super().__init__()
        self.question = question
        self.feedback = feedback
        self._confirm_label = confirm_label
        self._takeaway = takeaway
        self._label = label
        self._remember = Static(
            plain("Remember: ", "bold $text-primary") + inline(takeaway, question.emphasis),
            classes="takeaway",
        )
        self.chosen = frozenset(chosen)
        self.revealed = revealed
        self._verdict = Static(classes="verdict")
        self._rows = [OptionRow(index) for index in range(len(question.options))]
        self._confirm = OptionRow(len(self._rows), classes="confirm")
        self.cursor = self._confirm.index if self._can_confirm else None

    def compose(self) -> ComposeResult:
        self._show()
        if self._label:
            yield Static(plain(self._label, "$text-muted"), classes="track")
        elif track := self.question.track:
            yield Static(track_label(track), classes="track")
        yield Static(inline(self.question.stem, self.question.emphasis), classes="stem")
        if code := self.question.code:
            yield Static(highlighted(code, self.question.language), classes="code")
        yield VerticalGroup(self._verdict, *self._rows, self._confirm, classes="options")
        yield self._remember

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Only the cursor shows the focus, and Textual would restyle every row."""
        if self.cursor is not None:
            [*self._rows, self._confirm][self.cursor].update_node_styles()

    def reveal(self, chosen: Iterable[int] | None = None) -> None:
        """Show the key and the reasons, and take no more picks."""
        if chosen is not None:
            self.chosen = frozenset(chosen)
        self.revealed = True
        self._show()
        self.refresh_bindings()
        self.call_after_refresh(self.scroll_to_widget, self._verdict, top=True, animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "read_on":
            return self.show_vertical_scrollbar
        if action == "choose" and self.cursor is None:
            return False
        return not (self.revealed and action in ("choose", "pick"))

    def watch_show_vertical_scrollbar(self) -> None:
        self.refresh_bindings()

    def action_read_on(self) -> None:
        """A page is what is in sight, which is less than the height when the options are docked."""
        self.scroll_relative(y=self._page, animate=False)

    def action_page_up(self) -> None:
        self.scroll_relative(y=-self._page, animate=False)

    @property
    def _page(self) -> int:
        return max(1, self.size.height - self.dock_gutter.height - 1)

    def action_move(self, step: int) -> None:
        last = len(self._rows) - 1 + self._can_confirm
        # Under a long listing the options start out of sight, and jumping to them would skip the code.
        below = step > 0 and self._rows[0].region.y >= self.region.bottom
        target = (0 if step > 0 else last) if self.cursor is None else self.cursor + step
        above = step < 0 and self.cursor is None and self.scroll_y > 0
        if self.revealed or below or above or not 0 <= target <= last:
            self.scroll_relative(y=step * 2, animate=False)
        else:
            self._move_to(target)

    def action_choose(self) -> None:
        if self.cursor is None:
            return
        if self.cursor != self._confirm.index:
            self.action_pick(self.cursor)
        elif self.feedback:
            self._submit()
        else:
            self.post_message(self.Confirmed())

    def action_pick(self, index: int) -> None:
        if index >= len(self._rows):
            return
        if self.question.pick == 1:
            self.chosen = frozenset({index})
        elif index in self.chosen or len(self.chosen) < self.question.pick:
            self.chosen ^= {index}
        else:
            self.notify(f"Pick {self.question.pick}. Take one back first, by picking it again.")
            return
        if self.feedback and self.question.pick == 1:
            self._submit()
            return
        self._move_to(self._confirm.index if self._can_confirm else index)
        if not self.feedback:
            self._submit()

    def on_option_row_clicked(self, event: OptionRow.Clicked) -> None:
        event.stop()
        if not self.revealed and (event.index < len(self._rows) or self._can_confirm):
            self.cursor = event.index
            self.action_choose()

    @property
    def _can_confirm(self) -> bool:
        offered = self.question.pick > 1 if self.feedback else bool(self._confirm_label)
        return offered and not self.revealed and len(self.chosen) == self.question.pick

    def _submit(self) -> None:
        if self.feedback:
            self.reveal()
        self.post_message(self.Answered(self.question, self.chosen))

    def _move_to(self, index: int) -> None:
        self.cursor = index
        self._show()
        if not self.revealed:
            self.call_after_refresh([*self._rows, self._confirm][index].scroll_visible, animate=False)

    def _show(self) -> None:
        self._show_verdict()
        self._remember.display = self.revealed and bool(self._takeaway)
        for row, option in zip(self._rows, self.question.options, strict=True):
            self._show_option(row, option)
        self._confirm.display = self._can_confirm
        self._confirm.show(self._pointer(self._confirm), Content(self._confirm_label or "Confirm my answer"))
        self._style_row(self._confirm)

    def _style_row(self, row: OptionRow) -> None:
        is_open = not self.revealed
        cursor = is_open and row.index == self.cursor
        row.update_classes({"-open": is_open, "-cursor": cursor}, update=row.is_attached)

    def _show_verdict(self) -> None:
        right = self.question.is_right(self.chosen)
        if self.revealed:
            text = "✓ Right" if right else "✗ Not quite" if self.chosen else "The answer"
        else:
            text = f"Pick {self.question.pick}" if self.question.pick > 1 else ""
        self._verdict.update(text)
        self._verdict.display = bool(text)
        self._verdict.set_class(self.revealed and right, "-right")
        self._verdict.set_class(self.revealed and bool(self.chosen) and not right, "-wrong")

    def _show_option(self, row: OptionRow, option: Option) -> None:
        picked = row.index in self.chosen
        text = inline(self.question.numbered_text(row.index), self.question.emphasis)
        why = inline(option.why, self.question.emphasis)
        if self.revealed:
            sign = " ✓ " if option.correct else " ✗ " if picked else "   "
            text = text.stylize("bold") if option.correct or picked else text
            text += Content.styled("  (your pick)", "italic") if picked else ""
            text += Content("\n") + why.stylize_before("$text-muted") if why else ""
        elif self.question.pick > 1:
            sign = "[x]" if picked else "[ ]"
        else:
            sign = "(•)" if picked else "( )"
        color = "$text-success" if option.correct else "$text-error" if picked else ""
        row.show(f"{self._pointer(row)} {row.index + 1} {sign}", text, color if self.revealed else "")
        self._style_row(row)

    def _pointer(self, row: OptionRow) -> str:
        return "›" if row.index == self.cursor and not self.revealed else " "
