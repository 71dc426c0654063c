"""Writes Anki's text import: front, back, tags and the note's id."""

import csv
import io
from collections.abc import Sequence
from hashlib import sha256

from whiteboard_tui.course.quiz.formats.export import Export, Source
from whiteboard_tui.course.quiz.formats.markup import stem_html, to_html
from whiteboard_tui.course.quiz.question import Option, Question


def to_anki(questions: Sequence[Question], source: Source) -> Export:
    """Anki cannot shuffle, so the options are shuffled here."""
    out = io.StringIO()
    out.write(
        "#separator:Tab\n#html:true\n#notetype:Basic\n#deck:Whiteboard\n#tags column:3\n#guid column:4\n"
    )
    writer = csv.writer(out, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for question in (question.shuffled(0) for question in questions):
        front = stem_html(question) + _list(question, [to_html(option.text) for option in question.options])
        back = _list(question, [_verdict(option) for option in question.options])
        back += f"<p>Remember: {to_html(question.rule)}</p>" if question.rule else ""
        groups = {"task": [question.task] if question.task else [], "trap": question.traps}
        tags = [f"{group}::{'-'.join(name.split())}" for group, names in groups.items() for name in names]
        # [sound:...] and the like are Anki's own markup.
        sides = [side.replace("[", "&#91;") for side in (front, back)]
        writer.writerow([*sides, " ".join(tags), _guid(question, source)])
    return Export(out.getvalue().encode())


def _guid(question: Question, source: Source) -> str:
    """Anki updates the note that has this id, so `q1` in one file must differ from `q1` in another."""
    name = f"{source.name}/{source.lasting_ids.get(question.id, question.id)}"
    return "whiteboard-" + sha256(name.encode(errors="replace")).hexdigest()[:16]


def _list(question: Question, items: list[str]) -> str:
    labels = ' type="A"' if question.names_letters else ""
    return f'<ol{labels} style="text-align: left">' + "".join(f"<li>{item}</li>" for item in items) + "</ol>"


def _verdict(option: Option) -> str:
    text = f"<b>✓ {to_html(option.text)}</b>" if option.correct else f"✗ {to_html(option.text)}"
    return f"{text}<br><i>{to_html(option.why)}</i>" if option.why else text
