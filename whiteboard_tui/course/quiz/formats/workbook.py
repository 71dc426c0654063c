"""Questions from an Excel workbook: every visible sheet that has a header."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from whiteboard_tui.content import read_bytes
from whiteboard_tui.course.quiz.formats.cell_text import cell_text, is_guessed_date
from whiteboard_tui.course.quiz.formats.reading import Reading
from whiteboard_tui.course.quiz.formats.table import (
    HEADER_WITHIN_ROWS,
    NO_HEADER,
    Row,
    Unreadable,
    filled_rows,
    find_header,
    read_table,
)
from whiteboard_tui.errors import InputError

MAX_UNPACKED_BYTES = 10_000_000
MAX_SHEETS = 100
MAX_CELLS = 2_000_000
"""Empty ones count: a file of a few bytes can place a cell a million rows down."""


def read_workbook(reading: Reading) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl warns of each feature that it would not save
        _Workbook(reading).read()


class _Workbook:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._cells = 0
        data = read_bytes(reading.path)
        with self._damage():
            self._check_size(ZipFile(io.BytesIO(data)))
            # One view holds what Excel last computed. Only the other shows a formula that it never computed.
            self._values, self._formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
                for computed in (True, False)
            )

    def read(self) -> None:
        reading, tables = self._reading, 0
        for values, formulas in zip(self._values.worksheets, self._formulas.worksheets, strict=True):
            name = f"sheet {values.title[:40]!r}"
            if values.sheet_state != "visible":
                reading.note(name, "hidden, so skipped. Unhide it to use its questions.")
                continue
            rows = filled_rows(reading, self._rows(name, values, formulas), f"{name}, ")
            top = list(islice(rows, HEADER_WITHIN_ROWS))
            if (header := find_header(top, strict=True)) is None:
                header = find_header(top, strict=False)
            if header is not None:
                read_table(reading, chain(top[header:], rows), f"{name}, ")
                tables += 1
            elif top:
                reading.note(name, f"skipped, as it has {NO_HEADER}")
        if not tables and reading.notices:
            raise InputError("\n".join(reading.notices))

    def _check_size(self, archive: ZipFile) -> None:
        path, parts = self._reading.path, archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes. "
                "Copy the questions to a new workbook, or split it."
            )
        if (
            sum("worksheets/" in part.filename and part.filename.endswith(".xml") for part in parts)
            > MAX_SHEETS
        ):
            raise InputError(f"{path}: more than the limit of {MAX_SHEETS} sheets. Split the workbook.")

    def _rows(self, name: str, values: Any, formulas: Any) -> Iterator[Row]:
        with self._damage():
            for sheet in (values, formulas):
                sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
            both = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
            for number, (cells, typed) in enumerate(both, 1):
                self._cells += len(cells) or 1
                if self._cells > MAX_CELLS:
                    raise self._reading.error(
                        f"{name}, row {number}",
                        f"more than the limit of {MAX_CELLS:,} cells. Copy the questions to a new workbook.",
                    )
                if cells:
                    pairs = zip(cells, typed, strict=True)
                    yield number, ["" if entry is None else self._text(name, cell) for cell, entry in pairs]

    def _text(self, sheet: str, cell: Any) -> str:
        if cell.data_type == "e":
            return Unreadable(f"cell {cell.coordinate} shows the error {cell.value!r}. Correct it.")
        if cell.value is None and cell.data_type == "n":
            return Unreadable(
                f"cell {cell.coordinate} is a formula with no saved result. "
                "Open the workbook in Excel and save it, or format the cell as text and type it again."
            )
        number_format = "" if isinstance(cell.value, str) else cell.number_format or ""
        if is_guessed_date(cell.value, number_format):
            self._reading.note(
                f"{sheet}, cell {cell.coordinate}",
                "read as a date. If you typed something like 1/2, format the cell as text and type it again.",
            )
        return cell_text(cell.value, number_format)

    @contextmanager
    def _damage(self) -> Iterator[None]:
        """openpyxl has no error of its own: a damaged file raises whatever its parsers meet first."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"{self._reading.path}: not a readable workbook; it may be damaged or have a password. "
                "Open it in Excel and save it as .xlsx with no password, or save as CSV UTF-8."
            ) from error
