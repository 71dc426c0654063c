"""Each export is read back by that format's own rules, and must give the text that went in."""

import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given

from tests.bundled import COURSE
from tests.quiz.samples import banks, question
from whiteboard_tui.course.quiz.exports import to_anki, to_gift, to_json
from whiteboard_tui.course.quiz.formats.spreadsheet import read_csv, to_csv
from whiteboard_tui.course.quiz.question import Question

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


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return tmp_path_factory.mktemp("exports") / "bank.csv"


@given(banks)
def test_json_reads_back(questions):
    exported = json.loads(to_json(questions))
    assert [Question.model_validate(entry) for entry in exported] == questions
    assert {"id", "stem", "task", "traps", "options"} <= exported[0].keys()
    assert exported[0]["options"][0].keys() == {"text", "correct", "why"}


@given(banks)
def test_csv_reads_back_and_holds_no_formula(sheet, questions):
    text = to_csv(questions)
    sheet.write_bytes(text.encode())
    assert list(read_csv(sheet)) == questions
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


def test_the_whole_bank_reads_back_from_csv(sheet):
    everything = (*COURSE.questions, *COURSE.cards)
    sheet.write_bytes(to_csv(everything).encode())
    assert read_csv(sheet) == everything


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
    lines = to_anki(questions).removesuffix("\n").split("\n")
    assert lines[:2] == ["#separator:Tab", "#html:true"]
    rows = csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t")
    for asked, (front, back, tags) in zip((q.shuffled(0) for q in questions), rows, strict=True):
        assert Shown(front).blocks == [*stem_blocks(asked), *(option.text for option in asked.options)]
        assert Shown(back).blocks == [
            f"{'✓' if o.correct else '✗'} {o.text}\n{o.why}".rstrip() for o in asked.options
        ]
        assert len(tags.split()) == len(asked.traps) + bool(asked.task)
        assert "[" not in front + back
