"""The teacher's second terminal. It follows the class by reading its log, so no route serves the notes."""

import time

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from whiteboard_tui.classroom.follower import LogFollower
from whiteboard_tui.classroom.notes import SpeakerNote, notes, pace
from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, padded

LABEL_COLUMNS = 12
_WAITING = SpeakerNote("Waiting", "Run `whiteboard present` in the projector's terminal and begin a lesson.")
_STYLES = {"Answer": "$text-success", "Now": "$text-muted", "Say": "$text-warning"}


class NotesScreen(BaseScreen):
    BREADCRUMBS = ("Notes",)
    CSS_PATH = "notes.tcss"
    HELP = "This follows the projector and shows the answers. Keep it on your own screen."

    def __init__(self) -> None:
        super().__init__()
        self._follower = LogFollower(self.app.course)
        self._notes: list[SpeakerNote] = []
        self._reflow_text = ReflowText(self._lines)

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(self._reflow_text)

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(0.25, self._follow)

    def on_unmount(self) -> None:
        self._follower.close()

    def _follow(self) -> None:
        try:
            presentation = self._follower.catch_up()
            latest = notes(presentation) if presentation else [_WAITING]
        except InputError as error:
            presentation, latest = None, [SpeakerNote("Problem", str(error))]
        self.breadcrumbs = ("Notes", presentation.part.title) if presentation else self.BREADCRUMBS
        self.status = pace(presentation, time.time()) if presentation else ""
        if latest != self._notes:
            self._notes = latest
            self._reflow_text.redraw()

    def _lines(self, width: int) -> Lines:
        for index, note in enumerate(self._notes):
            if index and (not self.compact or note.label in ("Answer", "Say", "The point")):
                yield BLANK
            label = padded(plain(note.label, "bold $text-primary"), LABEL_COLUMNS)
            text = inline(note.text, note.emphasis).stylize_before(_STYLES.get(note.label, ""))
            yield from hanging(label, text, width)
