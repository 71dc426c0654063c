"""The one way that Whiteboard writes a file: whole, or not at all. Failures are OSErrors."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path


def create(path: Path, data: bytes) -> None:
    """Raises FileExistsError if anything has that name, even if it appeared during the write."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    with _draft(path, data) as draft:
        try:
            os.link(draft, path)
        except FileExistsError:
            raise
        except OSError:
            # FAT and some shared folders have no hard links, so an empty file claims the name.
            path.touch(exist_ok=False)
            with _removed_on_failure([path]):
                draft.replace(path)


def create_all(files: Mapping[Path, bytes]) -> None:
    """Files that belong together: if one cannot be created, none is left."""
    with _removed_on_failure([]) as created:
        for path, data in files.items():
            create(path, data)
            created.append(path)


def create_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """A new folder. `files` are named by their paths in it."""
    folder.mkdir(parents=True)
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            create(folder / name, data)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def replace(path: Path, data: bytes) -> None:
    """Create the file or replace it. After a failure, it holds what it held before."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device, such as /dev/stdout
        return
    path = Path(os.path.realpath(path))  # so that a link stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with _draft(path, data) as draft:
        with suppress(OSError):
            shutil.copymode(path, draft)
        try:
            draft.replace(path)
        except PermissionError:
            # Windows will not replace a file that is held open. The draft has shown that there is room.
            draft.unlink()
            path.write_bytes(data)


@contextmanager
def _draft(path: Path, data: bytes) -> Iterator[Path]:
    draft = path.parent / f".whiteboard-{os.urandom(6).hex()}.saving"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # some file systems report a full disk only now
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _removed_on_failure(paths: list[Path]) -> Iterator[list[Path]]:
    try:
        yield paths
    except BaseException:
        for path in paths:
            with suppress(OSError):
                path.unlink()
        raise
