"""The reference: a glossary, and tables whose rows open in the sandbox."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.course.reference import ReferencePage, ReferenceRow
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import Lines, ReflowText, clickable, hanging, padded, wrapped

TERM_COLUMNS = 19
SCROLLBAR = 1


class EntryList(OptionList):
    """A page's terms or rows, laid out in columns for the width that there is."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "cursor_down", "move", key_display="↑↓")]

    def __init__(self, page: ReferencePage, entry: int) -> None:
        super().__init__(compact=True)
        self.page = page
        self._first = entry

    def switch_to(self, page: ReferencePage) -> None:
        self.page = page
        self._fill(0)

    def on_resize(self, event: events.Resize) -> None:
        self._fill(self._first if self.highlighted is None else self.highlighted)

    def _fill(self, entry: int) -> None:
        width = max(self.size.width - SCROLLBAR, 40)
        terms = [_term(term, meaning, width) for term, meaning in self.page.terms.items()]
        rows = [_row(self.page, row, width) for row in self.page.rows]
        self.set_options(Content("\n").join(lines) for lines in (*terms, *rows))
        self.highlighted = entry
        self.call_after_refresh(self.scroll_to_highlight)


class ReferenceScreen(BaseScreen):
    CSS_PATH = "reference.tcss"
    BREADCRUMBS = ("Reference",)
    HELP = """
    **The reference.** Every result in these tables is a claim that `whiteboard verify` checks on the
    real runtime. Open a row to watch it happen. A `!` marks a result that tends to surprise.

    To look up a word, press `:` and type it.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "turn(1)", "page", key_display="←→", tooltip="Next page", priority=True),
        Binding("left", "turn(-1)", show=False, priority=True),
        keys.SANDBOX.bind("try_row", "sandbox", "Open this row in the sandbox (also enter)"),
        *(Binding(str(number), f"page({number - 1})", show=False) for number in range(1, 10)),
    ]

    def __init__(self, page: int = 0, entry: int = 0) -> None:
        super().__init__()
        self.number = page
        self.entries = EntryList(self.app.course.reference[page], entry)

    @property
    def row(self) -> ReferenceRow | None:
        rows, index = self.entries.page.rows, self.entries.highlighted
        return rows[index] if index is not None and index < len(rows) else None

    def compose_body(self) -> ComposeResult:
        with Vertical(id="page"):
            yield ReflowText(self._draw_top)
            with Vertical(classes="box"):
                yield ReflowText(self._draw_headings)
                yield self.entries
            yield Static(id="note")

    def _draw_top(self, width: int) -> Lines:
        tabs = (
            clickable(
                plain(f" {page.title} ", "bold reverse $text-primary" if n == self.number else ""), str(n)
            )
            for n, page in enumerate(self.app.course.reference)
        )
        yield from wrapped(Content(" ").join(tabs), width)
        yield from hanging(Content(" "), inline(self.entries.page.intro).stylize_before("$text-muted"), width)

    def _draw_headings(self, width: int) -> Lines:
        page = self.entries.page
        if page.rows:
            cells = [plain(column.title) for column in page.columns]
            yield from (
                line.stylize("bold") for line in _across(page, plain(page.subject), cells, width - SCROLLBAR)
            )

    def on_option_list_option_highlighted(self) -> None:
        note = self.query_one("#note", Static)
        note.display = self.row is not None
        note.update(inline(self.row.note if self.row else ""))
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        self.action_try_row()

    def on_reflow_text_picked(self, event: ReflowText.Picked) -> None:
        self.action_page(int(event.value))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "try_row" or self.row is not None

    def action_turn(self, by: int) -> None:
        self.action_page((self.number + by) % len(self.app.course.reference))

    def action_page(self, number: int) -> None:
        if number < len(self.app.course.reference):
            self.number = number
            self.entries.switch_to(self.app.course.reference[number])
            for reflow_text in self.query(ReflowText):
                reflow_text.redraw()

    def action_try_row(self) -> None:
        if self.row and self.is_active:
            self.app.go("sandbox", claim=self.entries.page.claim(self.row))


def _term(term: str, meaning: str, width: int) -> Lines:
    yield from hanging(padded(plain(term, "bold"), TERM_COLUMNS), inline(meaning).without_spans, width)


def _row(page: ReferencePage, row: ReferenceRow, width: int) -> Lines:
    cells = [
        plain(f"! {word}", "bold") if page.results[word].danger else plain(f"  {word}")
        for word in row.results
    ]
    yield from _across(page, inline(row.when).without_spans, cells, width)


def _across(page: ReferencePage, subject: Content, cells: list[Content], width: int) -> Lines:
    longest = max(len(word) for word in page.results) + 2
    widths = [max(longest, len(column.title)) + 2 for column in page.columns]
    room = width - sum(widths)
    first, *rest = wrapped(subject, room - 2)
    yield padded(first, room) + Content("").join(map(padded, cells, widths))
    yield from (Content("  ") + line for line in rest)
