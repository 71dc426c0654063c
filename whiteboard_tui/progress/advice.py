"""The one best thing to do next."""

from datetime import date
from typing import NamedTuple

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.selection import Topic, trap_tracks
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Practice, review_dates
from whiteboard_tui.progress.stats import LearnerStats
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import default_track


class Advice(NamedTuple):
    text: str
    practice: Practice | None
    """What to open with `app.go("quiz", practice=...)`. None means the story."""
    command: str


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def next_step(course: Course, store: Store) -> Advice:
    stats = LearnerStats(store.answers(), course.traps)
    return advise(course, store, stats, due_today(course, store, stats))


def due_today(course: Course, store: Store, stats: LearnerStats) -> int:
    return sum(day <= date.today() for day in review_dates(course, store, stats).values())


def advise(course: Course, store: Store, stats: LearnerStats, due: int) -> Advice:
    if mock := MockExam.resume(store):
        return Advice(f"Finish your mock: {mock.summary}", Practice("mock"), "whiteboard quiz --mock")
    if not stats.answers:
        return Advice("Start the story", None, "whiteboard story")
    if due:
        return Advice(
            f"Review {count(due, 'question')} due today", Practice("review"), "whiteboard quiz --review"
        )
    if weak := _not_yet_right_today(stats, stats.weak_spots):
        return Advice(
            f"Work on {count(len(weak), 'weak spot')}", Practice(weak=True), "whiteboard quiz --weak"
        )
    if unseen := stats.in_state("unseen"):
        return _quiz_on_chapter("Learn the traps of", unseen, course, store)
    if shaky := _not_yet_right_today(stats, stats.in_state("shaky")):
        return _quiz_on_chapter("Master the traps of", shaky, course, store)
    return Advice("Take a timed mock", Practice("mock"), "whiteboard quiz --mock")


def _not_yet_right_today(stats: LearnerStats, candidates: list[str]) -> list[str]:
    """Mastery needs a right answer on a second day, so skip traps already answered right today."""
    latest = {trap: stats.traps[trap].answers[-1] for trap in candidates}
    return [
        trap
        for trap, answer in latest.items()
        if not (answer.correct and answer.mode != "story" and answer.day == date.today().isoformat())
    ]


def _quiz_on_chapter(verb: str, traps: list[str], course: Course, store: Store) -> Advice:
    """Traps on the learner's track come first. A quiz on that track would never reach the others."""
    track, tracks = default_track(store), trap_tracks(course.questions)
    on_track = [trap for trap in traps if track in (None, tracks.get(trap))]
    chapter = course.traps[(on_track or traps)[0]].chapter
    practice = Practice(topic=Topic(chapters=(chapter,)), both_tracks=not on_track)
    command = f"whiteboard quiz --chapter {chapter}{'' if on_track else ' --track both'}"
    return Advice(f"{verb} chapter {chapter} in a quick quiz", practice, command)
