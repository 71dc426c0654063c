"""The labs: a folder under lessons/labs/ for each exam task, read like a chapter."""

from pathlib import Path

LABS = "labs"


def lab_folders(lessons: Path) -> list[Path]:
    return sorted(path for path in (lessons / LABS).glob("[1-5].[1-9]-*") if path.is_dir())
