"""Text that is laid out again for each width, and helpers for laying it out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.strips import LinePainter, is_plain

Lines = Iterator[Content]

BLANK = Content()


class ReflowText(Widget):
    DEFAULT_CSS = "ReflowText { height: auto; text-wrap: nowrap; text-overflow: clip; }"

    @dataclass
    class Picked(Message):
        """Text made with `clickable` was clicked."""

        value: str

    def __init__(self, draw: Callable[[int], Iterable[Content]], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._draw = draw
        self._drawn: dict[int, list[Content]] = {}
        self._painted: LRUCache[object, Strip] = LRUCache(100)

    def lines(self, width: int) -> list[Content]:
        if width not in self._drawn:
            # A scroll bar changes the width by one, so layout asks about several widths in turn.
            self._drawn = dict([*self._drawn.items()][-2:])
            self._drawn[width] = list(self._draw(max(width, 12)))
        return self._drawn[width]

    def redraw(self) -> None:
        """Painting and layout cost far more than building the lines, so each runs only if needed."""
        if not self._drawn:
            return  # layout has not asked for the lines since the last change
        before, self._drawn = self._drawn.get(self.size.width), {}
        if before is None or len(before) != len(now := self.lines(self.size.width)):
            self.refresh(layout=True)
        elif not all(map(Content.is_same, before, now)):
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        if "pick" in event.style.meta:
            self.post_message(self.Picked(event.style.meta["pick"]))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(self.lines(self.size.width))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paints only the lines in view, and each once. Textual would paint them all after every change."""
        if not is_plain(self):
            return super().render_lines(crop)
        painter, (width, height) = LinePainter(self), self.size
        lines, top = self.lines(width)[:height], self.styles.padding.top
        strips = []
        for y in crop.line_range:
            line = lines[y - top] if 0 <= y - top < len(lines) else BLANK
            key = line.plain, tuple(line.spans), painter.key
            if (strip := self._painted.get(key)) is None:
                strip = self._painted[key] = painter.paint(line)
            strips.append(strip.crop(*crop.column_span))
        return strips


def clickable(text: Content, value: str) -> Content:
    return text.stylize(Style.from_meta({"pick": value}))


def wrapped(text: Content, width: int) -> list[Content]:
    return [line.rstrip() for line in text.wrap(max(width, 4))]


def centered(text: Content, width: int) -> Lines:
    yield from (line.pad_left((width - line.cell_length) // 2) for line in text.wrap(width))


def hanging(label: Content, text: Content, width: int) -> Lines:
    """`text` wrapped to the right of `label`."""
    indent = Content(" " * label.cell_length)
    for index, line in enumerate(wrapped(text, width - label.cell_length)):
        yield (indent if index else label) + line


def padded(text: Content, width: int) -> Content:
    return text.truncate(width, ellipsis=True, pad=True) if text.cell_length != width else text


def pairs(rows: Sequence[tuple[str, Content]], width: int) -> Lines:
    """Names down the left and their values beside them, or beneath them when that is too tight."""
    column = max((len(name) for name, _ in rows), default=0) + 2
    for name, value in rows:
        label = plain(name, "$text-muted")
        if width - column >= min(value.cell_length, 20):
            yield from hanging(padded(label, column), value, width)
        else:
            yield from wrapped(label, width)
            yield from hanging(Content("  "), value, width)


def heading(text: str, width: int) -> Content:
    rule = Content.styled(" " + "─" * width, "$line")
    return (plain(text, "bold") + rule).truncate(width)


def note(text: str, width: int) -> list[Content]:
    return wrapped(plain(text, "$text-muted"), width)


def tab_titles(names: Iterable[str], front: str) -> Content:
    """A border title that names each tab, and reports a click on one."""
    return Content("").join(
        clickable(Content.styled(f" {name} ", "bold reverse" if name == front else ""), name)
        for name in names
    )
