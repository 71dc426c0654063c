"""A learner's Exam soon plan. It is worked out again from their answers each time, and never stored."""

import time
from collections import Counter
from collections.abc import Sequence
from random import randrange

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.selection import draw
from whiteboard_tui.course.review_sheet import ReviewSheet
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.task_labs import lab_scenes
from whiteboard_tui.course.time_plan import diagnostic_tasks, plan_time
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.progress.exam_map import ExamMap
from whiteboard_tui.progress.mock import times_met
from whiteboard_tui.progress.stats import is_test
from whiteboard_tui.progress.store import Store

DIAGNOSTIC = "diagnostic"
FRESH = "exam-soon"
SETTINGS = "exam-soon.plan"
SHEET_READ = "exam-soon.read"
USUAL_MINUTES = 60


def _settings(store: Store) -> tuple[int, float, list[object]] | None:
    match store.get(SETTINGS):
        case {"minutes": int(minutes), "since": float(since), "played": list(played)}:
            return minutes, since, played
    return None


def has_begun(store: Store) -> bool:
    return _settings(store) is not None


def set_minutes(store: Store, minutes: int, afresh: bool = False) -> None:
    """What has been done on the plan still counts, unless it starts `afresh`."""
    if not afresh and (kept := _settings(store)):
        store.set(SETTINGS, {"minutes": minutes, "since": kept[1], "played": kept[2]})
    else:
        new = {"minutes": minutes, "since": time.time(), "played": sorted(Bookmark(store).finished)}
        store.save(values={SETTINGS: new, SHEET_READ: None})


class ShortPath:
    """Only the diagnostic and what came before it shape the plan, so that following it does not move it."""

    def __init__(self, course: Course, store: Store) -> None:
        self._course, self._store = course, store
        self.minutes, since, played = _settings(store) or (USUAL_MINUTES, time.time(), [])
        log = [answer for answer in store.answers() if is_test(answer)]
        self._since = [answer for answer in log if answer.at >= since]
        evidence = [answer for answer in log if answer.at < since] + self.answers(DIAGNOSTIC)
        self.route = course.exam_soon.route(*self._known_and_missed(evidence))
        self.scenes = {scene.id: scene for scene in self.route.scenes if scene.id not in played}
        labs = {task: [s for s in lab_scenes(course, task) if s.id not in played] for task in course.tasks}
        # A task that the story teaches has its key scenes in place of a lab.
        in_story = {scene.id for scene in course.exam_soon.scenes}
        self.labs = {
            task: scenes
            for task, scenes in labs.items()
            if scenes and in_story.isdisjoint(s.id for s in scenes)
        }
        self.plan = plan_time(
            self.minutes,
            diagnostic_tasks(self.minutes, course.tasks, str(since)),
            ExamMap(evidence, course.tasks).needs,
            {id: self.length([scene]) for id, scene in self.scenes.items()},
            {task: self.length(scenes) for task, scenes in self.labs.items()},
        )

    def length(self, scenes: Sequence[Scene]) -> float:
        return length.minutes(scenes, self._course.traps)

    def answers(self, mode: str) -> list[Answer]:
        return [answer for answer in self._since if answer.mode == mode]

    def remaining(self, mode: str) -> list[str]:
        """The tasks of the questions that are still to ask."""
        planned = self.plan.diagnostic if mode == DIAGNOSTIC else self.plan.questions
        answered, left = Counter(answer.task for answer in self.answers(mode)), []
        for task in planned:
            answered[task] -= 1
            left += [task] * (answered[task] < 0)
        return left[: max(0, len(planned) - len(self.answers(mode)))]

    def questions(self, mode: str) -> list[Question]:
        """Unseen ones first, in the exam's form where there are any."""
        met, seed = times_met(self._store), randrange(2**32)
        pool = [q for q in self._course.bank if q.track == "exam guide" and not q.code]
        order = draw(pool, len(pool), seed, lambda q: 2 * met[q.id] + (q.scenario is None))
        asked: dict[str, Question] = {}
        for task in self.remaining(mode):
            if question := next((q for q in order if q.task == task and q.pair not in asked), None):
                asked[question.pair] = question
        return list(asked.values())

    def sheet(self) -> ReviewSheet:
        missed = {answer.question: answer for answer in self._since if not answer.correct}
        rules = [q.rule for q in self._course.exam_questions if q.id in missed and q.rule] if missed else []
        sheet = self._course.exam_soon.sheet({trap for answer in missed.values() for trap in answer.traps})
        tasks = self._course.tasks
        return sheet._replace(
            missed=[*dict.fromkeys(rules), *sheet.missed],
            by_task=[f"{tasks.title(task)}. {rule}" for task, rule in tasks.rules.items()],
        )

    def _known_and_missed(self, evidence: list[Answer]) -> tuple[set[str], set[str]]:
        """Traps, by the latest answer to each question. A miss on a task stands for its traps."""
        latest = {answer.question: answer for answer in evidence}.values()
        # A right answer shows the trap that its question is about, and not those that it only touches.
        known = {trap for answer in latest if answer.correct for trap in answer.traps[:1]}
        misses = [answer for answer in latest if not answer.correct]
        tasks = {answer.task for answer in misses if not answer.traps}
        missed = {
            trap
            for question in self._course.questions
            if question.task in tasks
            for trap in question.traps[:1]
        }
        return known, missed.union(*(answer.traps for answer in misses))
