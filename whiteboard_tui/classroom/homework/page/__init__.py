"""The homework page: one file that holds its questions, its styles and its script, and loads nothing."""

import hashlib
from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from pydantic import ValidationError

from whiteboard_tui.classroom.homework import hand_in
from whiteboard_tui.classroom.homework.drawings import drawing_for, phone_svg
from whiteboard_tui.classroom.homework.homework import PRACTICE_NOTICE, Homework, letters_for, option_bits
from whiteboard_tui.classroom.homework.runs import Recordings
from whiteboard_tui.classroom.inline_html import inline_html
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.selection import draw
from whiteboard_tui.diagram.svg import svg
from whiteboard_tui.errors import InputError

_RECORD_TAG = '<script type="application/json" id="whiteboard-homework">'


def homework_page(homework: Homework, course: Course, recordings: Recordings, seed: int = 0) -> str:
    """`seed` orders the questions and their options."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"inline": inline_html, "bits": option_bits, "letters": letters_for}
    environment.filters |= {"svg": svg, "phone_svg": phone_svg}
    drawing_of = {question.id: drawing_for(question, course) for question in homework.questions}
    style, script = _source("page.css"), _source("hand_in.js") + _source("saved.js") + _source("page.js")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # With no `<`, no text can end the element.
    record = homework.record().replace("<", r"\u003c")
    return environment.from_string(_source("page.html")).render(
        homework=homework,
        questions=draw(homework.questions, len(homework.questions), seed),
        slots={homework.questions[position].id: slot for slot, position in enumerate(homework.slots)},
        drawing_of=drawing_of,
        drawings=list(dict.fromkeys(filter(None, drawing_of.values()))),
        recordings=recordings,
        traps=course.traps,
        notice=PRACTICE_NOTICE,
        prefix=hand_in.PREFIX,
        max_name=hand_in.MAX_NAME,
        policy=policy,
        style=Markup(style),
        script=Markup(script),
        record=Markup(f"{_RECORD_TAG}{record}</script>"),
    )


def homework_in(text: str) -> Homework | None:
    """The quiz of an exported page. None if `text` is not one."""
    _, tag, rest = text.partition(_RECORD_TAG)
    return read_record(rest.partition("</script>")[0]) if tag else None


def read_record(text: str) -> Homework:
    try:
        return Homework.model_validate_json(text)
    except ValidationError as error:
        raise InputError(
            "this homework page is damaged, or from a newer release. Export it again, or upgrade Whiteboard."
        ) from error


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
