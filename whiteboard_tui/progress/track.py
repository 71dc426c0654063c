"""The exam date, and the track that the story and the quizzes follow unless a flag names another."""

from datetime import date

from whiteboard_tui.course.quiz.question import Track
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import Store

EXAM_DATE = "exam-date"
TRACK = "track"
BOTH = "both"


def exam_date(store: Store) -> date | None:
    try:
        return date.fromisoformat(store.get(EXAM_DATE, ""))
    except (TypeError, ValueError):
        return None


def days_left(store: Store) -> int | None:
    """None with no exam date, or once it has passed."""
    day = exam_date(store)
    return (day - date.today()).days if day and day >= date.today() else None


def set_exam_date(store: Store, text: str) -> None:
    """Keep a date typed as YYYY-MM-DD. Nothing, or "none", clears it. The track goes back to its default."""
    if text.strip().lower() in ("", "none"):
        store.save(values={EXAM_DATE: None, TRACK: None})
        return
    try:
        day = date.fromisoformat(text.strip())
    except ValueError as error:
        raise InputError(
            f"{text[:40]!r} is not a date. Write the year, month and day: {date.today()}."
        ) from error
    if day < date.today():
        raise InputError(f"{day} has passed. Give a later exam date, or none.")
    store.save(values={EXAM_DATE: day.isoformat(), TRACK: None})


def default_track(store: Store) -> Track | None:
    """The learner's choice, or else the exam guide until the exam is over. None means both tracks."""
    match store.get(TRACK):
        case "exam guide":
            return "exam guide"
        case "in practice":
            return "in practice"
        case "both":
            return None
    return None if days_left(store) is None else "exam guide"


def choose_track(store: Store, track: str | None) -> None:
    store.set(TRACK, track or BOTH)
