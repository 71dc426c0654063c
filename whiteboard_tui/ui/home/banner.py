"""The name, the idea in one line and, when there is room, the idea as a sketch."""

from textual.content import Content

from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, centered

LOGO = """\
╻ ╻╻ ╻╻╺┳╸┏━╸┏┓ ┏━┓┏━┓┏━┓╺┳┓
┃╻┃┣━┫┃ ┃ ┣╸ ┣┻┓┃ ┃┣━┫┣┳┛ ┃┃
┗┻┛╹ ╹╹ ╹ ┗━╸┗━┛┗━┛╹ ╹╹┗╸╺┻┛"""

TAGLINE = "A prompt asks. A hook makes sure. Learn which one a rule needs."

_HOOK, _MUTED = ("┃", "$text-primary"), "$text-muted"
SKETCH = (
    Content.assemble(("╭─────╮", "$blob"), " " * 21, _HOOK, " " * 15, ("╭─────╮", _MUTED)),
    Content.assemble(
        ("│ o‿o │", "$blob"),
        " ── refund $2,000 ─▶ ",
        _HOOK,
        (" ╌╌╌╌╌╌╌╌╌╌╌╌▷ ", "$line"),
        ("│ $ $ │", _MUTED),
    ),
    Content.assemble(("╰─────╯", "$blob"), " " * 21, _HOOK, " " * 15, ("╰─────╯", _MUTED)),
    plain(" agent                  your hook            money ", _MUTED),
)


class Banner(ReflowText):
    def __init__(self) -> None:
        super().__init__(self._lines)

    def _lines(self, width: int) -> Lines:
        yield from centered(plain(LOGO, "$text-primary"), width)
        yield from (*centered(plain(TAGLINE), width), BLANK)
        if not self.screen.has_class("-compact"):
            yield BLANK
            yield from centered(Content("\n").join(SKETCH), width)
            yield from (BLANK, BLANK)
