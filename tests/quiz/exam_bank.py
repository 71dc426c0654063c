"""A made-up bank in the exam's form, with the supply that the bundled one is planned to have."""

from itertools import count, cycle
from random import Random

from tests.bundled import COURSE
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Option, Question

SUPPLY = {
    1: {1: 34, 3: 38, 4: 28},
    2: {1: 22, 3: 18, 4: 26},
    3: {2: 46, 4: 8, 5: 20},
    4: {5: 32, 6: 42},
    5: {1: 12, 2: 12, 3: 12, 6: 20},
}


def _bank():
    random, numbers = Random(1), count()

    def text(length):
        return " ".join(f"w{random.randrange(900):03}" for _ in range(length))

    for domain, cells in SUPPLY.items():
        tasks = cycle(COURSE.tasks.in_domain(domain))
        for scenario, supply in cells.items():
            pairs = round(supply * 0.85 / 2)
            for group in [("a", "b")] * pairs + [("a",)] * (supply - 2 * pairs):
                number, task, stem = next(numbers), next(tasks), text(60)
                pick = 2 if number % 6 == 0 else 1
                texts = [text(18) for _ in range(3 + pick)]
                for side, letter in enumerate(group):
                    yield Question(
                        id=f"q{number}{letter}",
                        stem=f"{stem} It is {('urgent', 'overnight')[side]} work.",
                        options=[
                            Option(text=each, correct=side <= n < side + pick, why="Because.")
                            for n, each in enumerate(texts)
                        ],
                        task=task,
                        scenario=scenario,
                        track="exam guide",
                        kind="design",
                        twin=f"q{number}{group[1 - side]}" if len(group) == 2 else None,
                        rule=f"Rule {number}{letter}.",
                    )


BANK = tuple(_bank())


def exam_course():
    course = Course()
    course.exam_questions = BANK
    return course


EXAM_COURSE = exam_course()
