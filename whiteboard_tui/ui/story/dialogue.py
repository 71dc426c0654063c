"""Lines of dialogue beside their speakers' faces."""

from itertools import zip_longest

from textual.content import Content

from whiteboard_tui.course.story.talk import DialogueLine, Talk
from whiteboard_tui.ui.story.faces import CHARACTERS, face
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, padded, wrapped

MARGIN = 12
READABLE_COLUMNS = 88


class DialogueView(ReflowText):
    def __init__(self, talk: Talk = (), classes: str = "") -> None:
        super().__init__(self._lines, classes)
        self.talk = talk
        self.portraits = False
        self._spoken: int | None = None
        self.display = bool(talk)

    def say(self, talk: Talk, portraits: bool) -> None:
        if (talk, portraits) != (self.talk, self.portraits):
            self.talk, self.portraits = talk, portraits
            self.redraw()
        self.display = bool(talk)

    def dim_after(self, count: int) -> None:
        if (spoken := count if count < len(self.talk) else None) != self._spoken:
            self._spoken = spoken
            self.redraw()

    def _lines(self, width: int) -> Lines:
        width = min(width, READABLE_COLUMNS)
        for index, line in enumerate(self.talk):
            if index:
                yield BLANK
            if line.speaker == "Narrator":
                rows = wrapped(inline(line.words).stylize_before("italic $text-muted"), width)
            else:
                rows = list((_with_portrait if self.portraits else _with_face)(line, width))
            waiting = self._spoken is not None and index >= self._spoken
            yield from (row.stylize("$line") if waiting else row for row in rows)


def _name(line: DialogueLine) -> Content:
    return plain(line.speaker, f"bold {CHARACTERS[line.speaker].color}")


def _with_face(line: DialogueLine, width: int) -> Lines:
    drawn = plain(face(line, portrait=False) + " ", CHARACTERS[line.speaker].color)
    label = _name(line) if line.speaker == "Customer" else drawn + _name(line)
    return hanging(padded(label, MARGIN), inline(line.words), width)


def _with_portrait(line: DialogueLine, width: int) -> Lines:
    drawn = [plain(row, CHARACTERS[line.speaker].color) for row in face(line, portrait=True).splitlines()]
    speech = [_name(line), *wrapped(inline(line.words), width - MARGIN)]
    for left, right in zip_longest(drawn, speech, fillvalue=BLANK):
        yield padded(left, MARGIN - 2) + right
