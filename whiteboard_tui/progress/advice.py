"""The one best thing to do next."""

from datetime import date, timedelta
from typing import NamedTuple

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.selection import Topic, trap_tracks
from whiteboard_tui.course.task_labs import lab_command, lab_scenes
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.progress.exam_map import ExamMap
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Mode, Practice, review_dates
from whiteboard_tui.progress.short_path import SHEET_READ
from whiteboard_tui.progress.stats import LearnerStats, TrapRecord
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import days_left, default_track

MOCKS: dict[Mode, str] = {"exam": "full mock", "mock": "mock"}
LAST_DAYS = 2  # too few for a lab on every task, so Exam soon divides the time
MOCK_WITHIN_DAYS = 14
DAYS_BETWEEN_MOCKS = 4  # so that the last two weeks need at most four, which repeat no question


class Advice(NamedTuple):
    text: str
    practice: Practice | None
    """What to open with `app.go("quiz", practice=...)`. None means the `lab`, or else the `destination`."""
    command: str
    lab: str | None = None
    destination: str = "story"


START = Advice("Start the story", None, "whiteboard story")
FULL_MOCK = Advice("Take the full mock exam", Practice("exam"), "whiteboard quiz --exam")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def next_step(course: Course, store: Store) -> Advice:
    stats = LearnerStats(store.answers(), course.traps)
    return advise(course, store, stats, due_today(course, store, stats))


def due_today(course: Course, store: Store, stats: LearnerStats) -> int:
    return sum(day <= date.today() for day in review_dates(course, store, stats).values())


def advise(course: Course, store: Store, stats: LearnerStats, due: int) -> Advice:
    for mode, name in MOCKS.items():
        if mock := MockExam.resume(store, mode):
            return Advice(f"Finish your {name}: {mock.summary}", Practice(mode), f"whiteboard quiz --{mode}")
    if not stats.answers:
        return START
    days = days_left(store)
    if days is not None and (urgent := _close_to_the_exam(days, store, stats)):
        return urgent
    if due:
        return Advice(
            f"Review {count(due, 'question')} due today", Practice("review"), "whiteboard quiz --review"
        )
    # The traps belong to a few of the tasks, so with an exam ahead the tasks come first.
    if days is not None and (task := _on_a_task(course, store, stats, days)):
        return task
    if weak := [trap for trap in stats.weak_spots if _open_today(stats.traps[trap])]:
        return Advice(
            f"Work on {count(len(weak), 'weak spot')}", Practice(weak=True), "whiteboard quiz --weak"
        )
    if task := _on_a_task(course, store, stats, days):
        return task
    if unseen := stats.in_state("unseen"):
        return _quiz_on_chapter("Learn the traps of", unseen, course, store)
    if shaky := [trap for trap in stats.in_state("shaky") if _open_today(stats.traps[trap])]:
        return _quiz_on_chapter("Master the traps of", shaky, course, store)
    return FULL_MOCK


def _close_to_the_exam(days: int, store: Store, stats: LearnerStats) -> Advice | None:
    when = f"Exam in {count(days, 'day')}" if days else "Exam today"
    if days <= LAST_DAYS:
        if store.get(SHEET_READ):
            return None
        text = f"{when}: plan the time that you have"
        return Advice(text, None, "whiteboard story --exam-soon", destination="exam-soon")
    since = (date.today() - timedelta(days=DAYS_BETWEEN_MOCKS)).isoformat()
    if days <= MOCK_WITHIN_DAYS and not any(a.mode == "exam" and a.day > since for a in stats.answers):
        return FULL_MOCK._replace(text=f"{when}: take the full mock exam")
    return None


def _on_a_task(course: Course, store: Store, stats: LearnerStats, days: int | None) -> Advice | None:
    """The task where most of the exam is at risk: its lab if there is time, and then its questions."""
    exam = ExamMap(stats.answers, course.tasks)
    task = next((task for task in exam.needs if _open_today(exam.tasks[task])), None)
    if task is None or default_track(store) == "in practice":
        return None
    title = course.tasks.title(task)
    has_time = days is None or days > LAST_DAYS
    if has_time and {scene.id for scene in lab_scenes(course, task)} - Bookmark(store).finished:
        return Advice(f"Play the lab on {title}", None, lab_command(task), lab=task)
    return Advice(f"Practice task {title}", Practice.on_task(task), f"whiteboard quiz --task {task}")


def _open_today(record: TrapRecord) -> bool:
    """Mastery needs a right answer on a second day, so what was last answered right today can wait."""
    if record.state != "shaky":
        return record.state == "unseen"
    latest = record.answers[-1]
    return not (latest.correct and latest.mode != "story" and latest.day == date.today().isoformat())


def _quiz_on_chapter(verb: str, traps: list[str], course: Course, store: Store) -> Advice:
    """Traps on the learner's track come first. A quiz on that track would never reach the others."""
    track, tracks = default_track(store), trap_tracks(course.questions)
    on_track = [trap for trap in traps if track in (None, tracks.get(trap))]
    chapter = course.traps[(on_track or traps)[0]].chapter
    practice = Practice(topic=Topic(chapters=(chapter,)), both_tracks=not on_track)
    command = f"whiteboard quiz --chapter {chapter}{'' if on_track else ' --track both'}"
    return Advice(f"{verb} chapter {chapter} in a quick quiz", practice, command)
