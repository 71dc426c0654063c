"""Each export is read back by that format's own rules, and must give the text that went in."""

import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from openpyxl import load_workbook

from tests.bundled import COURSE
from tests.quiz.samples import banks, marked, question
from whiteboard_tui.course.quiz.exports import FORMATS, to_json
from whiteboard_tui.course.quiz.formats.export import Source
from whiteboard_tui.course.quiz.formats.spreadsheet import to_csv
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick


class Shown(HTMLParser):
    """What a browser would show, as the text of each block."""

    def __init__(self, source):
        super().__init__()
        self.blocks = [""]
        self.feed(source)
        self.close()
        self.blocks = [block for block in self.blocks if block]

    def handle_starttag(self, tag, attrs):
        assert tag in ("p", "pre", "ol", "li", "br", "code", "b", "i")
        if tag in ("p", "pre", "li"):
            self.blocks.append("")
        self.blocks[-1] += {"br": "\n", "code": "`"}.get(tag, "")

    def handle_endtag(self, tag):
        self.blocks[-1] += "`" if tag == "code" else ""

    def handle_data(self, data):
        self.blocks[-1] += data


def stem_blocks(asked):
    return [
        text for text in (asked.stem, asked.code, f"Pick {asked.pick}." if asked.pick > 1 else "") if text
    ]


def export(form, questions, name=""):
    return FORMATS[form](questions, Source(name))


def to_gift(questions):
    return re.sub(r"(?m)^\$CATEGORY: .*\n\n", "", export("gift", questions).data.decode())


@given(banks)
def test_json_reads_back(questions):
    exported = json.loads(to_json(questions))
    assert [Question.model_validate(entry) for entry in exported] == questions
    assert {"id", "stem", "task", "traps", "options"} <= exported[0].keys()
    assert exported[0]["options"][0].keys() == {"text", "correct", "why"}


@given(banks)
def test_csv_reads_back_and_holds_no_formula(load, questions):
    text = to_csv(questions)
    assert load(text, "bank.csv").questions == questions
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


def test_the_whole_bank_reads_back_from_csv(load):
    everything = (*COURSE.questions, *COURSE.cards)
    assert tuple(load(to_csv(everything), "bank.csv").questions) == everything


TEXT = r"((?:[^\\~=#{}:\n]|\\[~=#{}:])*)"  # no control character unless escaped


def from_gift(text):
    return Shown(re.sub(r"\\(.)", r"\1", text or "")).blocks


@given(banks)
def test_gift_reads_back(questions):
    for asked, block in zip(questions, to_gift(questions).split("\n\n"), strict=True):
        head, *lines, end = block.rstrip("\n").split("\n")
        name, stem = re.fullmatch(rf"::{TEXT}::\[html\]{TEXT}\{{", head).groups()
        assert (from_gift(name), from_gift(stem), end) == ([asked.id], stem_blocks(asked), "}")
        weights = []
        for option, line in zip(asked.options, lines, strict=True):
            found = re.fullmatch(rf"\t(=|~)(?:%(-?\d\d?\.?\d*)%)?\[html\]{TEXT}(?:#\[html\]{TEXT})?", line)
            assert ("".join(from_gift(found[3])), "".join(from_gift(found[4]))) == (option.text, option.why)
            weights.append(100 if found[1] == "=" else float(found[2] or 0))
        assert {n for n, weight in enumerate(weights) if weight > 0} == asked.answer
        assert sum(weight for weight in weights if weight > 0) == pytest.approx(100, abs=0.001)


def test_gift_takes_marks_off_for_ticking_every_box():
    weights = re.findall(r"~%(.*?)%", to_gift([question(correct=(0, 1), options="abcde")]))
    assert weights == ["50", "50", "-33.33333", "-33.33333", "-33.33333"]


@given(banks)
def test_anki_reads_back(questions):
    lines = export("anki", questions).data.decode().removesuffix("\n").split("\n")
    assert lines[:2] == ["#separator:Tab", "#html:true"]
    rows = csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t")
    for asked, (front, back, tags, _) in zip((q.shuffled(0) for q in questions), rows, strict=True):
        assert Shown(front).blocks == [*stem_blocks(asked), *(option.text for option in asked.options)]
        assert Shown(back).blocks == [
            f"{'✓' if o.correct else '✗'} {o.text}\n{o.why}".rstrip() for o in asked.options
        ]
        assert len(tags.split()) == len(asked.traps) + bool(asked.task)
        assert "[" not in front + back


def test_an_anki_note_keeps_its_guid_when_an_option_is_edited_or_a_row_is_added(load):
    def guids(rows, name="week"):
        reading = load("id,question,A,B,correct\n" + rows, f"{name}.csv")
        text = FORMATS["anki"](reading.questions, Source(name, reading.lasting_ids)).data.decode()
        assert "#guid column:4\n" in text
        return [row[3] for row in csv.reader(text.splitlines(), delimiter="\t") if len(row) > 1]

    rows = ",Which?,x,y,A\n,Which?,v,w,A\nq1,Why?,x,y,A\n"
    before = guids(rows)
    assert len(set(before)) == 3
    assert guids(",New?,x,y,A\n" + rows.replace(",y,", ",z,").replace("Why", "How"))[1:] == before
    assert set(before).isdisjoint(guids(rows, "other"))


def kept_by_gift(asked):
    return asked.id, asked.stem, asked.code, asked.options, asked.chapter


@given(banks)
def test_our_own_reader_takes_gift_back(load, questions):
    found = load(export("gift", questions).data, "bank.gift").questions
    assert list(map(kept_by_gift, found)) == list(map(kept_by_gift, questions))


def test_the_whole_bank_reads_back_from_gift_under_its_categories(load):
    everything = (*COURSE.questions, *COURSE.cards)
    data = export("gift", everything).data
    reading = load(data, "bank.txt")
    assert list(map(kept_by_gift, reading.questions)) == list(map(kept_by_gift, everything))
    assert not reading.notices
    assert data.startswith(b"$CATEGORY: Whiteboard/Chapter 1\n\n::")


@given(banks)
def test_kahoot_reads_back_and_holds_no_formula(load, questions):
    plain = [
        question(each.id, options=[option.text for option in each.options[:4]], stem=f"{each.stem}{number}")
        for number, each in enumerate(questions)
    ]
    data = export("kahoot", plain).data
    assert list(map(marked, load(data, "bank.xlsx").questions)) == [
        marked(each.shuffled(0)) for each in plain
    ]
    assert {cell.data_type for row in load_workbook(io.BytesIO(data)).active for cell in row} <= {"s", "n"}


def test_kahoot_says_which_questions_do_not_fit_and_why(load):
    fits = question("fits", stem="x" * 120, options=("y" * 75, "z", "Both A and B"))
    misfits = {
        "the question has 121 characters (limit 120)": question("stem", stem="x" * 121),
        "an option has 76 characters (limit 75)": question("option", options=("y" * 76, "z")),
        "it has 5 options (limit 4)": question("five", options="vwxyz"),
        "no place for its code listing": question("code", code="pass"),
    }
    sheet = export("kahoot", [fits, *misfits.values()])
    assert list(map(marked, load(sheet.data, "quiz.xlsx").questions)) == [marked(fits)]
    for (reason, asked), notice in zip(misfits.items(), sheet.notices, strict=False):
        assert notice.startswith(f"Left out {asked.id} ")
        assert reason in notice
    assert "1 of 5" in sheet.notices[4]
    with pytest.raises(InputError, match="No question fits"):
        export("kahoot", list(misfits.values()))
