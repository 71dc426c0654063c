"""Questions for other tools, each format escaped by its own rules."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Sequence

from whiteboard_tui.course.quiz.formats.spreadsheet import to_csv
from whiteboard_tui.course.quiz.question import Option, Question


def to_json(questions: Sequence[Question]) -> str:
    return json.dumps([q.model_dump(mode="json") for q in questions], indent=2, ensure_ascii=False) + "\n"


def to_gift(questions: Sequence[Question]) -> str:
    """Moodle's text format. Every part is marked as HTML, so none can pass for a format or a weight."""
    blocks = []
    for question in questions:
        lines = [f"::{_gift(html.escape(question.id))}::[html]{_gift(_stem(question))}{{"]
        for option in question.options:
            why = f"#[html]{_gift(_html(option.why))}" if option.why else ""
            lines.append(f"\t{_gift_mark(question, option)}[html]{_gift(_html(option.text))}{why}")
        blocks.append("\n".join([*lines, "}\n"]))
    return "\n".join(blocks)


def to_anki(questions: Sequence[Question]) -> str:
    """Anki's text import: front, back and tags. Anki cannot shuffle, so the options are shuffled here."""
    out = io.StringIO()
    out.write("#separator:Tab\n#html:true\n#notetype:Basic\n#deck:Whiteboard\n#tags column:3\n")
    writer = csv.writer(out, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for question in (question.shuffled(0) for question in questions):
        front = _stem(question) + _list([_html(option.text) for option in question.options])
        back = _list([_verdict(option) for option in question.options])
        groups = {"task": [question.task] if question.task else [], "trap": question.traps}
        tags = [f"{group}::{'-'.join(name.split())}" for group, names in groups.items() for name in names]
        # [sound:...] and the like are Anki's own markup.
        writer.writerow([front.replace("[", "&#91;"), back.replace("[", "&#91;"), " ".join(tags)])
    return out.getvalue()


FORMATS: dict[str, Callable[[Sequence[Question]], str]] = {
    "json": to_json,
    "csv": to_csv,
    "gift": to_gift,
    "anki": to_anki,
}


def _html(text: str) -> str:
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text)).replace("\n", "<br>")


def _stem(question: Question) -> str:
    code = html.escape(question.code).replace("\n", "<br>")
    return "".join(
        [
            f"<p>{_html(question.stem)}</p>",
            f'<pre style="text-align: left">{code}</pre>' if code else "",
            f"<p>Pick {question.pick}.</p>" if question.pick > 1 else "",
        ]
    )


def _list(items: list[str]) -> str:
    return '<ol style="text-align: left">' + "".join(f"<li>{item}</li>" for item in items) + "</ol>"


def _verdict(option: Option) -> str:
    text = f"<b>✓ {_html(option.text)}</b>" if option.correct else f"✗ {_html(option.text)}"
    return f"{text}<br><i>{_html(option.why)}</i>" if option.why else text


def _gift(text: str) -> str:
    # A backslash goes as an entity, which no GIFT reader can take for the start of an escape.
    return re.sub(r"[~=#{}:]", r"\\\g<0>", text.replace("\\", "&#92;"))


def _gift_mark(question: Question, option: Option) -> str:
    if question.pick == 1:
        return "=" if option.correct else "~"
    # Wrong options cost points, or checking every box would get full credit. GIFT has no -100.
    wrong = len(question.options) - question.pick
    weight = 100 / question.pick if option.correct else -100 / max(wrong, 2)
    return f"~%{round(weight, 5):.7g}%"
