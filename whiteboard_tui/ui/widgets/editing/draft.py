"""Code that the disk refused. The app holds it, so that leaving the editor does not lose it."""

from whiteboard_tui.course.editable_files import EditableFiles
from whiteboard_tui.errors import InputError
from whiteboard_tui.unsaved import Unsaved


class Draft:
    def __init__(self, unsaved: Unsaved, files: EditableFiles, path: str, text: str) -> None:
        """It takes the place of any earlier draft of the same file."""
        self._unsaved, self._files, self._path, self.text = unsaved, files, path, text
        unsaved.writes[files.file(path)] = self

    def __call__(self) -> str | None:
        try:
            self._files.save(self._path, self.text)
        except InputError:
            return f"Not saved: your code. {self._files.file(self._path)} cannot be written."
        self.forget()
        return None

    def forget(self) -> None:
        if self._unsaved.writes.get(file := self._files.file(self._path)) is self:
            del self._unsaved.writes[file]


def texts_left_unsaved(unsaved: Unsaved, files: EditableFiles) -> dict[str, str]:
    """Tries again to write the drafts of these files, and returns those that still cannot be written."""
    drafts = {path: unsaved.writes.get(files.file(path)) for path in files.starter}
    return {path: draft.text for path, draft in drafts.items() if isinstance(draft, Draft) and draft()}
