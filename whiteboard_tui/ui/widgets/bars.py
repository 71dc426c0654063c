"""The line at the top of every screen, and the keys at the bottom."""

from functools import lru_cache

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style

from whiteboard_tui.ui.keys import ActiveKey, described_keys
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.one_line import OneLine

_ALWAYS_SHOWN = ("leave", "app.help", "app.quit")


def spread(left: Content, right: Content, width: int) -> Content:
    return left + " " * max(0, width - left.cell_length - right.cell_length) + right


class TitleBar(OneLine):
    """Breadcrumbs, and on the right a status that is hidden when it does not fit."""

    ALLOW_SELECT = False

    breadcrumbs: reactive[tuple[str, ...]] = reactive(())
    status = reactive("")

    def render(self) -> Content:
        width = self.size.width
        names = [plain(name, "bold" if name is self.breadcrumbs[-1] else "") for name in self.breadcrumbs]
        separator = Content.styled(" › ", "$text-muted")
        status = plain(self.status, "$text-muted")
        full = separator.join([Content.styled("Whiteboard", "bold $text-primary"), *names])
        for left in (full, separator.join(names)):
            if left.cell_length + status.cell_length + 2 <= width:
                return spread(left, status, width)
        return full.truncate(width, ellipsis=True)


class KeyBar(OneLine):
    """As many of the active keys as fit. The help key and the back or quit key always show."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        keys = [key for key in described_keys(self.screen) if key.binding.show]
        roomy = sum(_label(key).cell_length + 3 for key in keys) <= self.size.width
        gap = Content("   " if roomy else "  ")
        always = [key for key in keys if key.binding.action in _ALWAYS_SHOWN][: 3 if roomy else 2]
        right = gap.join(map(_label, always))
        left = Content()
        for key in keys:
            longer = left + _label(key) + gap
            fits = longer.cell_length + right.cell_length <= self.size.width
            if fits and key.binding.action not in _ALWAYS_SHOWN:
                left = longer
        return spread(left, right, self.size.width)

    async def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _label(key: ActiveKey) -> Content:
    return _clickable_label(key.label, key.binding.description, key.binding.key)


@lru_cache(maxsize=64)
def _clickable_label(name: str, description: str, key: str) -> Content:
    label = Content.assemble((name, "bold $text-primary"), " ", description)
    return label.stylize(Style.from_meta({"key": key}))
