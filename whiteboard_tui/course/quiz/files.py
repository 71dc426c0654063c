"""A teacher's own quiz file. It is data: its claims can name our setups and toggles, and nothing else."""

from pathlib import Path

from whiteboard_tui.content import read_text
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.bank import read_questions
from whiteboard_tui.course.quiz.formats import aiken, gift, spreadsheet
from whiteboard_tui.course.quiz.formats.reading import Reading
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError

_AS_UTF_8 = (
    'Save the file as UTF-8. In Excel, choose Save As, then "CSV UTF-8" or "Excel Workbook". '
    'In Notepad, choose Save As, then the encoding "UTF-8".'
)


def read_quiz(path: Path, course: Course) -> tuple[Question, ...]:
    return tuple(read_file(path, course).questions)


def read_file(path: Path, course: Course) -> Reading:
    """What the file's reader left out joins `course.notices`."""
    reading = Reading(path)
    if (suffix := path.suffix.lower()) == ".toml":
        reading.questions += read_questions(path, course.traps)
    elif suffix in (".xlsx", ".xlsm"):
        from whiteboard_tui.course.quiz.formats.workbook import read_workbook

        read_workbook(reading)
    elif suffix in _TEXT_READERS:
        _TEXT_READERS[suffix](reading, read_text(path, remedy=_AS_UTF_8))
    else:
        raise InputError(
            f"{path}: a quiz file ends in .xlsx, .csv, .tsv, .gift, .aiken, .txt or .toml. "
            "From a spreadsheet, save as .xlsx or CSV UTF-8. From Moodle, export as GIFT or Aiken."
        )
    if not reading.questions:
        empty = f"{path}: it holds no questions. `whiteboard quiz export --format csv` shows the layout."
        raise InputError("\n".join([empty, *reading.notices]))
    for question in reading.questions:
        try:
            for claim in question.claims:
                claim.to_setup(course.templates)
        except InputError as error:
            raise InputError(f"{path}, the claim of question {question.id}: {error}") from error
    course.notices += [notice for notice in reading.notices if notice not in course.notices]
    return reading


def _read_txt(reading: Reading, text: str) -> None:
    """Moodle and Excel both save as .txt. Aiken is tried before GIFT, since its questions may hold braces."""
    if spreadsheet.find_table(reading, text):
        spreadsheet.read_csv(reading, text)
    elif aiken.has_answer_line(text) and aiken.has_options(text):
        aiken.read_aiken(reading, text)
    elif gift.looks_like_gift(text):
        gift.read_gift(reading, text)
    elif aiken.has_answer_line(text) or aiken.has_options(text):
        aiken.read_aiken(reading, text)
    else:
        raise InputError(
            f"{reading.path}: no questions were recognized. Save UTF-8 text as GIFT (answers in {{ }}), "
            "as Aiken (options A. and B., then ANSWER: A), or as a table headed "
            "question, option A, option B, correct."
        )


_TEXT_READERS = {
    ".csv": spreadsheet.read_csv,
    ".tsv": spreadsheet.read_csv,
    ".gift": gift.read_gift,
    ".aiken": aiken.read_aiken,
    ".txt": _read_txt,
}
