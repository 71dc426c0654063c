"""Divides the time that a learner has among a diagnostic, scenes, labs, questions and the sheet."""

from collections import Counter
from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

from whiteboard_tui.course.quiz.sitting import QUESTIONS
from whiteboard_tui.course.quiz.tasks import Tasks

MINUTES_A_QUESTION = 1.5  # with its reasons
MINUTES_FOR_THE_SHEET = 5
MINUTES_FOR_THE_MOCK = 2 * QUESTIONS
MOCK_FROM_MINUTES = 360
DIAGNOSTIC_SHARE = 0.25
LESSON_SHARE = 0.6  # of what the diagnostic, the mock and the sheet leave
SCENE_SHARE = 0.3  # of the lessons: the story teaches a few tasks, so it never takes the labs' time
MOST_ON_A_TASK = 4


class TimePlan(NamedTuple):
    diagnostic: list[str]
    """A task for each question, as in `questions`."""
    scenes: list[str]
    labs: list[str]
    questions: list[str]
    mock: bool
    minutes: float

    @property
    def tasks(self) -> set[str]:
        return {*self.diagnostic, *self.labs, *self.questions}


def diagnostic_tasks(minutes: int, tasks: Tasks, seed: str) -> list[str]:
    """One from every domain, then by weight, and no task twice. With more time, the list only grows."""
    wanted = max(len(tasks.domains), int(minutes * DIAGNOSTIC_SHARE / MINUTES_A_QUESTION))
    places = []
    for number, domain in tasks.domains.items():
        own = tasks.in_domain(number)
        Random(f"{seed}:{number}").shuffle(own)
        places += [(index and (index + 0.5) / domain.weight, task) for index, task in enumerate(own)]
    return [task for _, task in sorted(places)[:wanted]]


def plan_time(
    minutes: int,
    diagnostic: list[str],
    needs: Mapping[str, float],
    scenes: Mapping[str, float],
    labs: Mapping[str, float],
) -> TimePlan:
    """`scenes` (in order, by id) and `labs` (by task) give their minutes. `needs` is greatest first."""
    mock = minutes >= MOCK_FROM_MINUTES
    fixed = len(diagnostic) * MINUTES_A_QUESTION + MINUTES_FOR_THE_SHEET + mock * MINUTES_FOR_THE_MOCK
    left = max(0.0, minutes - fixed)
    lessons = left * LESSON_SHARE
    chosen_scenes = _that_fit(scenes, lessons * SCENE_SHARE)
    for_labs = lessons - sum(chosen_scenes.values())
    chosen_labs = _that_fit({task: labs[task] for task in needs if task in labs}, for_labs)
    spent = sum(chosen_labs.values()) + sum(chosen_scenes.values())
    questions = _question_tasks(int((left - spent) / MINUTES_A_QUESTION), needs, {*diagnostic, *chosen_labs})
    total = fixed + spent + len(questions) * MINUTES_A_QUESTION
    return TimePlan(diagnostic, list(chosen_scenes), list(chosen_labs), questions, mock, total)


def _that_fit(lengths: Mapping[str, float], minutes: float) -> dict[str, float]:
    """From the start, with no gaps: a later scene may build on an earlier one."""
    chosen = {}
    for name, length in lengths.items():
        if (minutes := minutes - length) < 0:
            break
        chosen[name] = length
    return chosen


def _question_tasks(count: int, needs: Mapping[str, float], covered: Collection[str]) -> list[str]:
    """In proportion to need. A task that nothing else covers is favored for its first question."""
    asked: Counter[str] = Counter()
    tasks = []
    for _ in range(min(count, MOST_ON_A_TASK * len(needs))):
        task = max(
            (task for task in needs if asked[task] < MOST_ON_A_TASK),
            key=lambda task: needs[task] / (asked[task] + (1 if asked[task] or task in covered else 0.7)),
        )
        asked[task] += 1
        tasks.append(task)
    return tasks
