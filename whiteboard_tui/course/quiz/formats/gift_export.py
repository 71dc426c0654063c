"""Writes Moodle's GIFT format."""

import html
import re
from collections.abc import Sequence
from itertools import groupby

from whiteboard_tui.course.quiz.formats.export import Export, Source, brief
from whiteboard_tui.course.quiz.formats.markup import stem_html, to_html
from whiteboard_tui.course.quiz.question import Option, Question


def to_gift(questions: Sequence[Question], source: Source) -> Export:
    blocks = []
    for category, group in groupby(questions, lambda question: _category(question, source)):
        blocks += [f"$CATEGORY: {category}\n", *map(_question, group)]
    notices = [
        f'In Moodle, turn off "Shuffle the choices" for {brief(question.stem)}: an option names others.'
        for question in questions
        if question.names_other_options
    ]
    return Export("\n".join(blocks).encode(errors="replace"), notices)


def _category(question: Question, source: Source) -> str:
    path = ["Whiteboard", source.name]
    if question.kind == "card":
        path.append("Trap cards")
    if question.chapter is not None:
        path.append(f"Chapter {question.chapter}")
    elif question.task:
        path.append(f"Task {question.task}")
    return "/".join(" ".join(name.split()).replace("/", "//") for name in path if name)


def _question(question: Question) -> str:
    """Every part is marked as HTML, so none can pass for a format or a weight."""
    lines = [f"::{_escape(html.escape(question.id))}::[html]{_escape(stem_html(question))}{{"]
    for option in question.options:
        why = f"#[html]{_escape(to_html(option.why))}" if option.why else ""
        lines.append(f"\t{_mark(question, option)}[html]{_escape(to_html(option.text))}{why}")
    return "\n".join([*lines, "}\n"])


def _escape(text: str) -> str:
    # A backslash goes as an entity, which no GIFT reader can take for the start of an escape.
    return re.sub(r"[~=#{}:]", r"\\\g<0>", text.replace("\\", "&#92;"))


def _mark(question: Question, option: Option) -> str:
    if question.pick == 1:
        return "=" if option.correct else "~"
    # Wrong options cost points, or checking every box would get full credit. GIFT has no -100.
    wrong = len(question.options) - question.pick
    weight = 100 / question.pick if option.correct else -100 / max(wrong, 2)
    return f"~%{round(weight, 5):.7g}%"
