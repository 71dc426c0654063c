"""Which quiz a class's hand-ins answer, and where its questions are to be found."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from whiteboard_tui import whole_files
from whiteboard_tui.classroom.homework.hand_in import ID_LENGTH, PREFIX
from whiteboard_tui.classroom.homework.homework import MAX_QUESTIONS, Homework, whole_bank
from whiteboard_tui.classroom.homework.inbox import MAX_BYTES, Inbox
from whiteboard_tui.classroom.homework.page import homework_in, read_record
from whiteboard_tui.classroom.homework.positions import decode_positions
from whiteboard_tui.content import placed, read_text
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.files import read_quiz
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import data_folder

_ID = re.compile(f"[A-Za-z2-7]{{{ID_LENGTH}}}")
_POSITIONS_TRIED = 10
_LISTED = 10


def remember(homework: Homework) -> None:
    """So that `collect` knows the quiz after its file has changed. The page holds the same record."""
    with suppress(OSError):
        _record_path(homework.id).parent.mkdir(parents=True, exist_ok=True)
        whole_files.replace(_record_path(homework.id), homework.record().encode())


def recognize(inbox: Inbox, course: Course, given: str | None = None) -> Homework:
    """`given` is a page, a file of questions or a quiz's id. Without it, the most students decide."""
    students = dict.fromkeys((each.hand_in.quiz, each.hand_in.student) for each in inbox.received)
    ids = [id for id, _ in Counter(id for id, _ in students).most_common()]
    if given and not (_ID.fullmatch(given) and not Path(given).exists()):
        return _from_file(Path(given), ids, inbox, course)
    if not (given or ids):
        problems = "".join(f"\n  {problem}" for problem in inbox.not_counted[:_LISTED])
        raise InputError(f"No whole hand-in was found. Each is a line that starts with {PREFIX}-.{problems}")
    paged = {page.id for page in inbox.pages}
    wanted = given.upper() if given else next((id for id in ids if id in paged), ids[0])
    if homework := next(_known(wanted, inbox, course), None):
        return homework
    others = ", ".join([id for id in ids if id != wanted][:_LISTED])
    raise InputError(
        f"Quiz {wanted} was not exported here, and it is not from this release's bank. "
        "Give its page or its file of questions with --quiz."
        + (f" For another quiz in these hand-ins, give its id: {others}." if others else "")
    )


def _known(id: str, inbox: Inbox, course: Course) -> Iterator[Homework]:
    yield from (page for page in inbox.pages if page.id == id)
    with suppress(InputError):
        if (remembered := read_record(read_text(_record_path(id), MAX_BYTES))).id == id:
            yield remembered
    yield from _drawn_from(whole_bank(course), "Homework", id, inbox)


def _from_file(path: Path, ids: Sequence[str], inbox: Inbox, course: Course) -> Homework:
    if path.suffix.lower() in (".html", ".htm"):
        text = read_text(path, MAX_BYTES)
        with placed(path):
            if page := homework_in(text):
                return page
            raise InputError("this is not a page from `whiteboard quiz export --format html`.")
    questions = read_quiz(path, course)
    whole = [Homework.of(path.stem, questions, questions)] if len(questions) <= MAX_QUESTIONS else []
    for id in ids[:_LISTED]:
        for homework in (*whole, *_drawn_from(questions, path.stem, id, inbox)):
            if homework.id == id:
                return homework
    raise InputError(
        f"{path}: no hand-in is for these questions. If they changed after the export, give the page instead."
    )


def _drawn_from(source: Sequence[Question], title: str, id: str, inbox: Inbox) -> Iterator[Homework]:
    """A hand-in says which questions it answers. The id shows whether the source still has them."""
    codes = Counter(each.hand_in.positions for each in inbox.received if each.hand_in.quiz == id)
    for code, _ in codes.most_common(_POSITIONS_TRIED):
        questions = [source[position] for position in decode_positions(code, len(source))]
        if 0 < len(questions) <= MAX_QUESTIONS and (found := Homework.of(title, questions, source)).id == id:
            yield found


def _record_path(id: str) -> Path:
    return data_folder() / "homework" / f"{id}.json"
