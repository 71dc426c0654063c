"""`whiteboard quiz export`, for the formats of other tools."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from whiteboard_tui import whole_files
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.exports import FORMATS
from whiteboard_tui.course.quiz.files import read_file
from whiteboard_tui.course.quiz.formats.export import Source
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError


def write_export(
    course: Course, questions: Sequence[Question], form: str, file: Path | None, to: Path | None
) -> None:
    if form == "kahoot" and not to and sys.stdout.isatty():
        raise InputError("Kahoot's sheet is a workbook, which a terminal cannot show. Add --to quiz.xlsx.")
    needs_ids = file is not None and form in ("anki", "kahoot")
    source = Source(file.stem, read_file(file, course).lasting_ids if needs_ids else {}) if file else Source()
    export = FORMATS[form](questions, source)
    if to:
        _save(export.data, to, file)
    else:
        # As bytes, so that neither the console's encoding nor its line endings change the file.
        click.echo(export.data, nl=False)
    course.notices += export.notices


def _save(data: bytes, to: Path, original: Path | None) -> None:
    try:
        if original and to.exists() and to.samefile(original):
            raise InputError(f"{to}: this would replace the file that is being read. Choose another name.")
        whole_files.replace(to, data)
    except OSError as error:
        raise InputError(f"{to}: {error.strerror}. Choose another place, or close the file.") from error
    click.echo(f"Saved {to}.")
