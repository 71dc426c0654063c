import io
from datetime import date, time
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.quiz.samples import marked
from whiteboard_tui.course.quiz.formats.cell_text import cell_text
from whiteboard_tui.course.quiz.formats.kahoot import HEADER as KAHOOT_HEADER
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

HEADER = ["Question", "Option A", "Option B", "Correct"]
ROW = ["Which?", "x", "y", "B"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def edited(data, edit, part=SHEET):
    with ZipFile(io.BytesIO(data)) as old, ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def test_every_visible_sheet_with_a_header_is_read(load):
    data = workbook(
        Notes=[["Read me first"]],
        One=[["Hooks quiz"], [], ["id", *HEADER], [1, *ROW]],
        Empty=[],
        Two=[[None, "id", "Statement", "Answer"], [None, 1, "It runs.", False]],
        Hidden=[HEADER, ["Old?", "x", "y", "A"]],
    )
    reading = load(data, "quiz.XLSX")
    assert list(map(marked, reading.questions)) == [["Which?", "x", "*y"], ["It runs.", "True", "*False"]]
    notes, hidden = reading.notices
    assert "sheet 'Notes': skipped" in notes
    assert "sheet 'Hidden': hidden" in hidden


def test_in_kahoots_template_a_number_is_a_position_and_unused_rows_are_skipped(load):
    rows = [[None, "Quiz template"], [None, *KAHOOT_HEADER], [1, "Which code?", 2, 1, 0, None, 20, 1]]
    rows += [[2, "Which two?", "x", "y", "z", None, 20, 1.3], ["=A4+1", None, None, None, None, None, 20]]
    reading = load(workbook(Sheet1=rows), "quiz.xlsx")
    assert list(map(marked, reading.questions)) == [
        ["Which code?", "*2", "1", "0"],
        ["Which two?", "*x", "y", "*z"],
    ]
    assert not reading.notices


def test_typed_cells_become_text(load):
    rows = [["question", *"ABCDE", "correct"], [404, 0, 2.5, True, date(2031, 3, 4), time(9, 30), "C"]]
    [asked] = load(workbook(S=rows), "quiz.xlsx").questions
    assert marked(asked) == ["404", "0", "2.5", "*True", "2031-03-04", "09:30"]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (2.0, "General", "2"),
        (0.125, "0%", "13%"),
        (0.025, "0.0%", "2.5%"),
        (2000, '"$"#,##0.00_);\\("$"#,##0.00\\)', "$2,000.00"),
        (-2000, "#,##0\\ [$€-407]", "-2,000 €"),
        (500, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "$500"),
        (1.5, "0.0#", "1.5"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (1500, "0.00E+00", "1500"),
    ],
)
def test_a_number_is_shown_in_its_cells_format(value, number_format, shown):
    assert cell_text(value, number_format) == shown


@given(st.floats() | st.integers(), st.text('0#,.%?/"\\[]$_*;E', max_size=12))
def test_any_number_in_any_format_gives_text(value, number_format):
    assert cell_text(value, number_format)


def test_a_formula_gives_its_saved_result_or_is_refused(load):
    data = workbook(S=[HEADER, ["Which?", "=1+1", "y", "A"]])
    with pytest.raises(InputError, match="sheet 'S', row 2: cell B2 is a formula with no saved result"):
        load(data, "quiz.xlsx")
    computed = edited(
        data, lambda xml: xml.replace(b"</f><v></v>", b"</f><v />").replace(b"<v />", b"<v>2</v>")
    )
    assert marked(load(computed, "quiz.xlsx").questions[0]) == ["Which?", "*2", "y"]


def test_a_wrongly_recorded_size_hides_no_rows(load):
    data = edited(workbook(S=[HEADER, ROW]), lambda xml: xml.replace(b'ref="A1:D2"', b'ref="A1:A1"'))
    assert len(load(data, "quiz.xlsx").questions) == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(S=[HEADER, ["Which?", "#REF!", "y", "B"]]), "row 2: cell B2 shows the error"),
        (
            lambda: workbook(S=[HEADER, ROW], T=[HEADER, ROW]),
            "sheet 'T', row 2: the same .* sheet 'S', row 2",
        ),
        (lambda: workbook(S=[ROW]), "sheet 'S': .*no header"),
        (lambda: workbook(S=[HEADER + ["c"] * 300]), "limit of 256 columns"),
        (lambda: workbook(**{f"S{n}": [] for n in range(101)}), "limit of 100 sheets"),
        (lambda: edited(workbook(S=[ROW]), lambda xml: xml + b" " * 10_000_000), "unpacks to more than"),
        (
            lambda: edited(workbook(S=[ROW]), lambda xml: xml.replace(b'r="1"', b'r="999999999"')),
            "2,000,000 cells",
        ),
        (lambda: edited(workbook(S=[HEADER, ROW]), lambda xml: xml[:-200]), "may be damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_workbook_is_refused_with_its_place(load, make, message):
    with pytest.raises(InputError, match=rf"quiz\.xlsx.*{message}"):
        load(make(), "quiz.xlsx")
