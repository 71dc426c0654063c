"""A teacher's own quiz file. It is data: its claims can name our setups and toggles, and nothing else."""

from pathlib import Path

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.bank import read_questions
from whiteboard_tui.course.quiz.formats.spreadsheet import read_csv
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError


def read_quiz(path: Path, course: Course) -> tuple[Question, ...]:
    if (suffix := path.suffix.lower()) not in (".toml", ".csv", ".tsv"):
        raise InputError(
            f"{path}: a quiz file ends in .toml, .csv or .tsv. From a spreadsheet, save as CSV UTF-8."
        )
    questions = read_questions(path, course.traps) if suffix == ".toml" else read_csv(path)
    if not questions:
        raise InputError(
            f"{path}: it holds no questions. `whiteboard quiz export --format csv` shows the layout."
        )
    for question in questions:
        try:
            for claim in question.claims:
                claim.to_setup(course.templates)
        except InputError as error:
            raise InputError(f"{path}, the claim of question {question.id}: {error}") from error
    return questions
