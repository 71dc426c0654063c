"""When a question should come back: FSRS, graded from right or wrong alone."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler

MAX_INTERVAL_DAYS = 21
# The schedule is replayed from the log, not stored. Older days hardly move an interval that is capped.
DAYS_REPLAYED = 8

_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=MAX_INTERVAL_DAYS, enable_fuzzing=False
)


def next_review(results: Mapping[date, bool], exam: date | None = None) -> date:
    """`results` holds the first answer of each day: a repeat minutes after the reveal shows no recall.

    Ahead of an exam, no interval takes more than half of the days that are left.
    """
    card = Card(card_id=1)  # without an id, fsrs sleeps for a millisecond
    days = sorted(results)[-DAYS_REPLAYED:]
    for day in days:
        rating = Rating.Good if results[day] else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, datetime.combine(day, time(), UTC))
    interval = (card.due.date() - days[-1]).days
    if exam and exam > days[-1]:
        interval = min(interval, max(1, (exam - days[-1]).days // 2))
    return days[-1] + timedelta(days=interval)
