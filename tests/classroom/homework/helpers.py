from click.testing import CliRunner

from tests.quiz.samples import question
from whiteboard_tui.classroom.homework.homework import Homework
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.quiz.round import QuizRound

QUESTIONS = (
    question("crash", traps=["crash-blocks"], task="1.5"),
    question("two", correct=(0, 2), traps=["crash-blocks", "nonzero-blocks"], task="1.4"),
    question("nine", correct=(8,), options=[*"abcdefgh", "right"], code="if x:\n\tdeny()"),
)
HOMEWORK = Homework.of("Week 1", QUESTIONS, QUESTIONS)


def wrong(asked):
    return frozenset((position + 1) % len(asked.options) for position in asked.answer)


def hand_in(name, marks, homework=HOMEWORK):
    """`marks` has a character for each question: + for right, - for wrong, and a space for blank."""
    questions = list(homework.questions)
    chosen = {
        n: asked.answer if mark == "+" else wrong(asked)
        for n, (asked, mark) in enumerate(zip(questions, marks, strict=True))
        if mark != " "
    }
    return homework.hand_in(name, QuizRound("", questions, "quick", chosen))


def whiteboard(*arguments, input=""):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
