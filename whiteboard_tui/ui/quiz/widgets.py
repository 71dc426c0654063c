"""Small pieces that several quiz screens draw."""

from collections.abc import Sequence

from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from whiteboard_tui.course.quiz.round import Score


def bar(tally: Score, width: int) -> Content:
    filled = round(tally.share * width)
    return Content.assemble(("█" * filled, "$primary"), ("░" * (width - filled), "$line"))


def score_sign(tally: Score) -> Content:
    if tally.right == tally.total:
        return Content.styled("✓", "bold $text-success")
    return Content.styled("✗", "bold $text-error")


class PageHolder(Vertical):
    """Holds one widget at a time, and gives it the focus."""

    async def switch_to(self, widget: Widget) -> None:
        async with self.batch():
            await self.remove_children()
            await self.mount(widget)
            self.screen.set_focus(widget)


class QuestionStrip(Widget):
    """A symbol for each question, as many as fit around the current one. A click goes to it."""

    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    signs: reactive[Sequence[Content]] = reactive((), always_update=True)
    position = reactive(0)

    def render(self) -> Content:
        room = max(1, self.size.width // 3)
        start = max(0, min(self.position - room // 2, len(self.signs) - room))
        cells = []
        for position in range(start, min(start + room, len(self.signs))):
            left, right = "[]" if position == self.position else "  "
            cell = Content.assemble((left, "bold"), self.signs[position], (right, "bold"))
            cells.append(cell.stylize(Style.from_meta({"position": position})))
        return Content().join(cells)

    def on_click(self, event: events.Click) -> None:
        if (position := event.style.meta.get("position")) is not None:
            self.post_message(self.Clicked(position))
