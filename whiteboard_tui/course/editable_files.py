"""Files that the learner edits, in a folder. Nothing that they wrote is lost to an update or a reset."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from whiteboard_tui import whole_files
from whiteboard_tui.content import read_text
from whiteboard_tui.errors import InputError

MAX_BYTES = 100_000
_NOT_IN_SOURCE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f]")


class EditableFiles:
    def __init__(
        self, folder: Path, starter: Mapping[str, str], fixed: Mapping[str, str] | None = None
    ) -> None:
        """`starter` and `fixed` hold text by its path in the project. The learner only reads `fixed`."""
        self.folder = folder.absolute()
        self.starter, self.fixed = starter, fixed or {}
        self._seen: dict[str, bytes | None] = {}

    def name(self, path: str) -> str:
        """The file's own name, unless an earlier file has it: a user's and a project's settings do."""
        name = PurePosixPath(path).name
        same = [each for each in self.starter if PurePosixPath(each).name == name]
        if path not in same[1:]:
            return name
        return "-".join(part.lstrip(".") for part in PurePosixPath(path.replace("~/", "home/")).parts)

    def file(self, path: str) -> Path:
        return self.folder / self.name(path)

    @property
    def begun(self) -> bool:
        try:
            return self.read() != self.starter
        except InputError:
            return True

    def copy_starter(self) -> None:
        """Copy the starter for each file that is not there yet."""
        for path, text in self.starter.items():
            with _as_input_error(self.file(path)):
                if not self.file(path).exists():
                    self._write(path, text)

    def read(self) -> dict[str, str]:
        """What is on the disk, with the starter for a file that is not."""
        self._seen = {path: self._bytes(path) for path in self.starter}
        return {path: self._on_disk(path) for path in self.starter}

    def changed(self) -> bool:
        """Another program has saved since we last read or wrote."""
        return any(self._changed(path) for path in self.starter)

    def save(self, path: str, text: str) -> Path | None:
        """Returns the backup's path, if another program had changed the file."""
        with _as_input_error(self.file(path)):
            return self._write_over(path, text, back_up=self._changed(path))

    def reset(self) -> list[Path]:
        """Restore the starter. Returns the paths of the backups."""
        kept = []
        for path, text in self.starter.items():
            with _as_input_error(self.file(path)):
                kept.append(self._write_over(path, text, back_up=self._differs(path, text)))
        return [path for path in kept if path]

    def remove_if(self, unedited: Mapping[str, str]) -> None:
        """Delete the copies that hold none of the learner's work, so that a reset does not back them up."""
        for path, text in unedited.items():
            with suppress(OSError):
                if not self._differs(path, text):
                    self.file(path).unlink()

    async def saves(self) -> AsyncIterator[None]:
        """Yields whenever another program has saved one of the files."""
        from watchfiles import awatch

        # The folder is watched, because many editors save by renaming a new file over the old one.
        # The timeout finds the saves that raise no event: under WSL, or before the watch began.
        stop = asyncio.Event()
        events = awatch(
            self.folder,
            watch_filter=None,
            step=100,
            rust_timeout=1000,
            yield_on_timeout=True,
            stop_event=stop,
        )
        try:
            # Without the shield, a cancellation would wait for that timeout, and so would quitting.
            while await asyncio.shield(anext(events, None)) is not None:
                if self.changed():
                    yield
        finally:
            stop.set()

    def _on_disk(self, path: str) -> str:
        file = self.file(path)
        with _as_input_error(file, "read"):
            if not file.exists():
                return self.starter[path]
        text = re.sub("\r\n?", "\n", read_text(file, MAX_BYTES))
        if control := _NOT_IN_SOURCE.search(text):
            line = text.count("\n", 0, control.start()) + 1
            raise InputError(
                f"{file}, line {line}: there is a control character here. Save it as plain UTF-8 text."
            )
        return text

    def _differs(self, path: str, text: str) -> bool:
        try:
            return self._on_disk(path) != text
        except InputError:
            return True

    def _bytes(self, path: str) -> bytes | None:
        try:
            with self.file(path).open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError:
            return None

    def _changed(self, path: str) -> bool:
        return self._bytes(path) != self._seen.get(path)

    def _write(self, path: str, text: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        data = text.encode(errors="replace")
        whole_files.replace(self.file(path), data)
        self._seen[path] = data[: MAX_BYTES + 1]

    def _write_over(self, path: str, text: str, back_up: bool) -> Path | None:
        backup = self._back_up(path) if back_up else None
        try:
            self._write(path, text)
        except OSError:
            if backup:
                backup.rename(self.file(path))
            raise
        return backup

    def _back_up(self, path: str) -> Path | None:
        file = self.file(path)
        if not file.exists():
            return None
        names = (file.with_name(f"{file.name}.{number}.bak") for number in count(1))
        return file.rename(next(name for name in names if not name.exists()))


def folder_beside(store: Path, kind: str) -> Path:
    """Each profile has a store of its own, and so a folder of its own beside it."""
    name = store.stem.replace("progress", kind, 1)
    # Windows drops a folder's last dot, which would give "Sam J." the files of "Sam J".
    return store.with_name(f"{name}+" if name.endswith(".") else name)


@contextmanager
def _as_input_error(file: Path, verb: str = "saved") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{file} cannot be {verb}: {error.strerror}. Check the folder, or set WHITEBOARD_HOME to another."
        ) from error
