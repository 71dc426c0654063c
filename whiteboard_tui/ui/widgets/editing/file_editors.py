"""The learner's files on screen: an editor for each, synchronized with the disk."""

from dataclasses import dataclass
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message
from textual.timer import Timer

from whiteboard_tui.course.editable_files import EditableFiles
from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.widgets.editing.draft import Draft, texts_left_unsaved
from whiteboard_tui.ui.widgets.editing.editor import Editor

SAVE_AFTER_SECONDS = 0.4


class FileEditors(Container, can_focus=True):
    """While this container has the focus, the code scrolls and single-letter shortcuts work."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "submit", "run", key_display="ctrl+s", tooltip="Save and run the code"),
        Binding("enter", "screen.edit", show=False),
        Binding("up", "scroll_code(-1)", show=False),
        Binding("down", "scroll_code(1)", show=False),
        Binding("pageup", "scroll_code(-12)", show=False),
        Binding("pagedown", "scroll_code(12)", show=False),
    ]

    @dataclass
    class Edited(Message):
        """The code on screen has changed."""

    class Submitted(Message):
        """The learner wants the code to run."""

    def __init__(self, learner_files: EditableFiles) -> None:
        super().__init__(classes="box")
        self.learner_files = learner_files
        self.read_error = ""
        """Why the files on the disk cannot be read. Nothing can be typed until they can."""
        self._unsaved = cast(BaseApp, self.app).unsaved
        self._drafts: dict[str, Draft] = {}
        left = texts_left_unsaved(self._unsaved, learner_files)
        try:
            self._saved = learner_files.read()
        except InputError as error:
            self._saved, self.read_error = dict.fromkeys(learner_files.starter, ""), str(error)
        self.own = [
            Editor(path, learner_files.name(path), text, read_only=bool(self.read_error))
            for path, text in (self._saved | left).items()
        ]
        for path, text in left.items():
            self._keep(path, text)
        self.editors = self.own + [
            Editor(path, learner_files.name(path), text, read_only=True)
            for path, text in learner_files.fixed.items()
        ]
        self.front = self.editors[0]
        self._timer: Timer | None = None
        self._warned = ""

    @property
    def files(self) -> dict[str, str]:
        return {editor.path: editor.text for editor in self.own}

    def compose(self) -> ComposeResult:
        for editor in self.editors:
            editor.display = editor is self.front
            yield editor

    def on_mount(self) -> None:
        self._unsaved.writes[self] = self.save
        try:
            self.learner_files.copy_starter()
        except InputError as error:
            self._warn(error)

    def on_unmount(self) -> None:
        self._unsaved.writes.pop(self, None)
        self.save()

    def bring(self, front: Editor) -> None:
        self.front = front
        for editor in self.editors:
            editor.display = editor is front

    def action_submit(self) -> None:
        self.post_message(self.Submitted())

    def action_scroll_code(self, rows: int) -> None:
        self.front.scroll_relative(y=rows, animate=False)

    def on_text_area_changed(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(SAVE_AFTER_SECONDS, self.save)
        self.post_message(self.Edited())

    def save(self) -> None:
        """Write what was typed. What cannot be written stays on screen, and can still run."""
        for path, text in self.files.items():
            if text != self._saved[path]:
                try:
                    backup = self.learner_files.save(path, text)
                except InputError as error:
                    self._keep(path, text)
                    self._warn(error)
                    continue
                self._saved[path] = text
                if backup:
                    self.notify(
                        f"Another program had changed this file. Its version is now {backup.name}.",
                        markup=False,
                    )
            if draft := self._drafts.pop(path, None):
                draft.forget()

    def _keep(self, path: str, text: str) -> None:
        self._drafts[path] = Draft(self._unsaved, self.learner_files, path, text)

    def sync(self) -> None:
        """Save what was typed here, and load what was saved elsewhere."""
        self.save()
        if self._drafts:
            return
        try:
            on_disk, self.read_error = self.learner_files.read(), ""
        except InputError as error:
            on_disk, self.read_error = self._saved, str(error)
        for editor in self.own:
            if on_disk[editor.path] != self._saved[editor.path]:
                editor.put(on_disk[editor.path])
            editor.read_only = bool(self.read_error)
        self._saved = on_disk

    def reset(self) -> None:
        self.save()
        if self._drafts:
            self.notify(f"Nothing was reset. {self._warned}", severity="error", markup=False)
            return
        try:
            kept = self.learner_files.reset()
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        self.sync()
        if kept:
            self.notify(f"Your version is kept as {' and '.join(file.name for file in kept)}.", markup=False)

    def _warn(self, error: InputError) -> None:
        if str(error) != self._warned:
            self._warned = str(error)
            self.notify(self._warned, severity="error", timeout=12, markup=False)
