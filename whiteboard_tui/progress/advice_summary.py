"""The home screen's advice, kept beside the store so that a launch reads neither the log nor the questions.

The file is only a cache. It names the state of the store and of the content that it was made from, and
is rebuilt from the log when either has changed, or when it is missing or damaged.
"""

import json
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from zlib import crc32

from whiteboard_tui import whole_files
from whiteboard_tui.course.course import Course
from whiteboard_tui.progress.store import Store

DAYS_AHEAD = 14


def suggestion(course: Course, store: Store) -> str:
    """The text of today's advice. It is empty if that is to start the story."""
    if (kept := kept_suggestion(course, store)) is not None:
        return kept
    # Taken first, so that a write by another window during the replay makes the summary out of date.
    source = _source(course, store)
    days = _from_the_log(course, store)
    if source and not store.unreadable:
        with suppress(OSError):
            whole_files.replace(_path(store), json.dumps({"source": source, "days": days}).encode())
    return days.get(date.today().isoformat(), "")


def kept_suggestion(course: Course, store: Store) -> str | None:
    """Fast enough for the first frame. None if it would take a replay of the log."""
    if not (store.outline()[0] or store.get("exam")):
        return ""
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(_path(store).read_bytes()):
            case {"source": str(source), "days": dict(days)} if source == _source(course, store):
                if isinstance(text := days.get(date.today().isoformat()), str):
                    return text
    return None


def _path(store: Store) -> Path:
    return store.path.with_name(f"{store.path.name}.advice")


def _source(course: Course, store: Store) -> str | None:
    """None if the file does not hold all that the store knows."""
    if store.waiting or store.unreadable:
        return None
    try:
        files = [store.path, *Path(__file__).parent.glob("*.py"), *course.quizzes_folder.rglob("*.toml")]
        stamps = sorted((status.st_mtime_ns, status.st_size) for status in map(Path.stat, files))
        return str(crc32(repr((stamps, store.outline())).encode()))
    except OSError:
        return None


def _from_the_log(course: Course, store: Store) -> dict[str, str]:
    """The advice for today, and for each coming day on which only the count of due reviews can differ."""
    from whiteboard_tui.progress.advice import advise
    from whiteboard_tui.progress.practice import review_dates
    from whiteboard_tui.progress.stats import LearnerStats
    from whiteboard_tui.progress.track import exam_date

    today, exam = date.today(), exam_date(store)
    stats = LearnerStats(store.answers(), course.traps)
    dates = review_dates(course, store, stats).values()
    days = {}
    # Ahead of an exam, the advice may depend on the days that are left.
    for ahead in range(1 if exam and exam >= today else DAYS_AHEAD + 1):
        day = today + timedelta(days=ahead)
        if (due := sum(each <= day for each in dates)) or not ahead:
            advice = advise(course, store, stats, due)
            days[day.isoformat()] = "" if advice.command == "whiteboard story" else advice.text
    return days
