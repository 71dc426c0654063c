"""The controls, built from whatever toggles a template declares."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, ClassVar

from textual import events, getters, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from whiteboard_tui.engine.call import short_name
from whiteboard_tui.errors import RunError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.base_template import ToggleSet
from whiteboard_tui.scenarios.support.matcher_probe import matched_tools
from whiteboard_tui.scenarios.toggle import Toggle
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, clickable, hanging, padded, wrapped
from whiteboard_tui.ui.widgets.run_panels.panel import FRAME_COLUMNS, FRAME_ROWS
from whiteboard_tui.ui.widgets.run_panels.toggle_dialog import ToggleDialog

MATCHER = "matcher"
CURSOR = "▸ "
ARROW_COLUMN = 45
EDITED = "This is your edited code."
EDITED_KEYS = "The controls that write code are off. `m` modifies it, and `x` goes back to the controls."


class Controls(VerticalScroll):
    DEFAULT_CSS = "Controls { height: auto; max-height: 100%; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "change(1)", "change", key_display="←→", tooltip="Change this control"),
        Binding("left", "change(-1)", show=False),
        Binding("down", "move(1)", "move", key_display="↑↓", show=False, tooltip="Move between the controls"),
        Binding("up", "move(-1)", show=False),
        Binding("enter", "type", "type", tooltip="Type a value, or pick a preset"),
        Binding("enter", "open", "list", show=False, tooltip="List this control's choices"),
    ]
    ALLOW_SELECT = False

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    @dataclass
    class Changed(Message):
        values: dict[str, str]
        key: str

    class Moved(Message):
        """The cursor is on another control, its list has opened, or the rows have changed."""

    def __init__(
        self,
        template: ToggleSet,
        values: Mapping[str, object],
        only: Sequence[str] = (),
        explain: bool = False,
        wrap: bool = True,
    ) -> None:
        """`only` limits the toggles on screen. `explain` adds the help of the one under the cursor.

        Without `wrap`, the arrows stop at the first choice and the last.
        """
        super().__init__(classes="box")
        self.border_title = "Controls"
        self.template = template
        self.values = template.values(values)
        self._only = only
        self._explain = explain
        self._left_by_edit: Sequence[str] | None = None
        self._wrap = wrap
        self._cursor = ""
        self._listing = False
        self._caught: dict[str, bool] = {}
        self._reflow_text = ReflowText(self._draw)

    def compose(self) -> ComposeResult:
        yield self._reflow_text

    @property
    def toggles(self) -> list[Toggle]:
        only = (self._only or None) if self._left_by_edit is None else self._left_by_edit
        return [t for t in self.template.visible(self.values) if only is None or t.key in only]

    @property
    def current(self) -> Toggle | None:
        toggles = self.toggles
        return next((t for t in toggles if t.key == self._cursor), toggles[0] if toggles else None)

    @property
    def help_text(self) -> str:
        return f"**{self.current.label}.** {self.current.help}" if self.current else ""

    def set_values(self, values: Mapping[str, object], template: ToggleSet | None = None) -> None:
        """Show these values, without posting `Changed`."""
        matcher = self.template.id, self.values.get(MATCHER)
        self.template = template or self.template
        self.values = self.template.values(values)
        if matcher != (self.template.id, self.values.get(MATCHER)):
            self.workers.cancel_node(self)
            self._caught = {}
        self._redraw()

    def show_edited(self, still_working: Sequence[str] | None) -> None:
        """Say that the code is edited, and keep only these toggles. None brings all of them back."""
        if still_working != self._left_by_edit:
            self._left_by_edit = still_working
            self.border_title = "Controls" if still_working is None else "Controls: code edited"
            self._redraw()

    def rows_wanted(self, width: int) -> int:
        """Enough for the longest help, so that moving the cursor moves nothing else."""
        inner = width - FRAME_COLUMNS
        if not (self._explain and self.current):
            return len(self._reflow_text.lines(inner)) + FRAME_ROWS
        longest = max(len(_help(toggle.help, inner)) for toggle in self.toggles)
        return (
            len(self._reflow_text.lines(inner)) - len(_help(self.current.help, inner)) + longest + FRAME_ROWS
        )

    def neighbors(self) -> list[dict[str, str]]:
        """The values that are one key press away: by → or ←, or in the list while it is open."""
        if (toggle := self.current) is None:
            return []
        near = [self._step(toggle, by) for by in (1, -1)]
        near += [choice.value for choice in toggle.offered(self.values)] if self._listing else []
        return [{**self.values, toggle.key: value} for value in dict.fromkeys(near) if value is not None]

    def point_at(self, key: str) -> None:
        self._cursor = key
        self._redraw()
        self.post_message(self.Moved())

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._scroll_to_cursor)

    def try_matcher(self, outcome: BaseOutcome) -> None:
        """Ask the runtime which of the shop's tools in `outcome` the matcher catches, and list them."""
        tools = [tool for tool in outcome.started.tools if tool.startswith("mcp__support__")]
        if tools and any(toggle.key == MATCHER for toggle in self.toggles):
            self._ask_runtime(self.values[MATCHER], tools)

    @work(exclusive=True)
    async def _ask_runtime(self, matcher: str, tools: list[str]) -> None:
        # The verdict reports a runtime that cannot run.
        with suppress(RunError):
            caught = await matched_tools(self.app.engine, matcher, tools)
            if self._caught != (found := {short_name(tool): tool in caught for tool in tools}):
                self._caught = found
                self._redraw()
                self.post_message(self.Moved())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "type" or (self.current is not None and self.current.kind != "choice")

    def action_type(self) -> None:
        self.action_open()

    def action_move(self, by: int) -> None:
        if toggle := self.current:
            toggles = self.toggles
            self.point_at(toggles[(toggles.index(toggle) + by) % len(toggles)].key)

    def action_change(self, by: int) -> None:
        if toggle := self.current:
            self._choose(toggle, self._step(toggle, by))

    def _step(self, toggle: Toggle, by: int) -> str | None:
        return toggle.beside(self.values, by, self._wrap)

    def action_open(self) -> None:
        if (toggle := self.current) and self.screen.is_active:
            self.app.push_screen(ToggleDialog(toggle, self.values), partial(self._list_closed, toggle))
            self._listing = True
            self.post_message(self.Moved())

    def _list_closed(self, toggle: Toggle, value: str | None) -> None:
        self._listing = False
        self._choose(toggle, value)

    def on_reflow_text_picked(self, event: ReflowText.Picked) -> None:
        event.stop()
        key, _, by = event.value.partition(" ")
        # Only the row under the cursor shows its arrows.
        on_an_arrow = by and self.current is not None and self.current.key == key
        self.point_at(key)
        if on_an_arrow:
            self.action_change(int(by))
        else:
            self.action_open()

    def _choose(self, toggle: Toggle, value: str | None) -> None:
        if value is not None and value != self.values[toggle.key]:
            self._cursor = toggle.key
            self.set_values({**self.values, toggle.key: value})
            self.post_message(self.Changed(self.values, toggle.key))

    def _redraw(self) -> None:
        self._reflow_text.redraw()
        self.refresh_bindings()
        self.call_after_refresh(self._scroll_to_cursor)

    def _scroll_to_cursor(self) -> None:
        lines = self._reflow_text.lines(self._reflow_text.size.width)
        row = next((n for n, line in enumerate(lines) if line.plain.startswith(CURSOR)), 0)
        self.scroll_to_region(Region(0, row, 1, 2), animate=False)

    def _draw(self, width: int) -> Lines:
        if self._left_by_edit is not None:
            yield from wrapped(plain(EDITED, "bold $text-warning"), width)
            yield from (*wrapped(inline(EDITED_KEYS), width), BLANK)
        yield from self._rows(width)
        if self.current and self._explain:
            yield from _help(self.current.help, width)

    def _rows(self, width: int) -> Lines:
        toggles, current = self.toggles, self.current
        column = max((len(toggle.label) for toggle in toggles), default=0) + len(CURSOR) + 1
        for toggle in toggles:
            yield from self._row(toggle, toggle is current, column, width)
            if toggle.key == MATCHER:
                yield from self._tools(width)

    def _row(self, toggle: Toggle, here: bool, column: int, width: int) -> Lines:
        label = plain(
            f"{CURSOR if here else '  '}{toggle.label} ", "bold $text-primary" if here else "$text-muted"
        )
        chosen = self.values[toggle.key]
        style = ("bold " if here else "") + ("" if chosen == toggle.default else "$text-accent")
        value = clickable(plain(toggle.label_of(chosen) or "(empty)", style.strip()), toggle.key)
        less, more = (self._arrow(toggle, sign, by, here) for sign, by in (("‹ ", -1), ("›", 1)))
        # A long value first takes the space after a short label, and only then a line of its own.
        start = min(column, width - value.cell_length - 3)
        if start < label.cell_length:
            yield clickable(label, toggle.key)
            label, start = BLANK, 4
        *lines, last = hanging(clickable(padded(label, start), toggle.key) + less, value, width - 1)
        yield from lines
        yield padded(last, min(max(last.cell_length + 1, ARROW_COLUMN), width - 1)) + more
        if toggle.kind == "text" and chosen and toggle.label_of(chosen) != chosen:
            yield from hanging(Content("    "), plain(chosen, "$text-muted"), width)

    def _arrow(self, toggle: Toggle, sign: str, by: int, here: bool) -> Content:
        shown = here and (self._wrap or self._step(toggle, by) is not None)
        arrow = Content.styled(sign if shown else " " * len(sign), "bold $text-primary")
        return clickable(arrow, f"{toggle.key} {by}")

    def _tools(self, width: int) -> Lines:
        signs = (
            plain(f"✓ {name}", "$text-success") if hit else plain(f"· {name}", "$text-muted")
            for name, hit in sorted(self._caught.items(), key=lambda item: (not item[1], len(item[0])))
        )
        line = Content("  ")
        for sign in signs:
            if line.cell_length + sign.cell_length + 2 > width:
                yield line
                line = Content("  ")
            line += Content("  ") + sign
        yield from [line] * bool(self._caught)


@lru_cache(maxsize=64)
def _help(text: str, width: int) -> list[Content]:
    lines = (line.stylize_before("$text-muted") for line in wrapped(inline(text), width))
    return [Content.styled("╌" * width, "$line"), *lines]
