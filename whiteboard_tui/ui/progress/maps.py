"""The rows of the two maps on the progress screen: the exam's tasks, and the story's traps."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from rich.table import Table
from rich.text import Text
from textual.content import Content
from textual.widgets.option_list import Option

from whiteboard_tui.course.course import Course
from whiteboard_tui.progress.exam_map import ExamMap
from whiteboard_tui.progress.stats import STATES, LearnerStats, State, TrapRecord
from whiteboard_tui.ui.text import plain

SIGNS: dict[State, tuple[str, str]] = {
    "mastered": ("●", "text-success"),
    "shaky": ("◐", "text-warning"),
    "unseen": ("○", "text-muted"),
}


def legend(name: str, records: Iterable[TrapRecord]) -> Content:
    states = [record.state for record in records]
    return plain(
        f"{name}  " + "  ".join(f"{SIGNS[state][0]} {states.count(state)} {state}" for state in STATES)
    )


def task_rows(course: Course, exam: ExamMap, colors: Mapping[str, str]) -> Iterator[Option]:
    for number, domain in course.tasks.domains.items():
        tally = exam.domain_tally(number)
        title = Text.assemble((f"Domain {domain.title}", "bold"), f" · {domain.weight}% of the exam")
        yield Option(_grid(title, f"{tally.percent}% right" if tally.total else ""), disabled=True)
        for task in course.tasks.in_domain(number):
            yield _row(task, course.tasks.title(task), exam.tasks[task], colors)


def trap_rows(course: Course, stats: LearnerStats, colors: Mapping[str, str]) -> Iterator[Option]:
    titles = {chapter.number: chapter.title for chapter in course.chapters}
    for number, group in groupby(course.traps.values(), key=lambda trap: trap.chapter):
        yield Option(plain(f"Chapter {number}  {titles.get(number, '')}", "bold"), disabled=True)
        for trap in group:
            yield _row(trap.id, trap.rule, stats.traps[trap.id], colors)


def _row(id: str, text: str, record: TrapRecord, colors: Mapping[str, str]) -> Option:
    tally, (sign, color) = record.tally, SIGNS[record.state]
    state = Text(f"{sign} {record.state}", colors.get(color, ""))
    return Option(_grid(Text(text), f"{tally.right}/{tally.total}" if tally.total else "", state), id=id)


def _grid(text: Text, score: str, state: Text | None = None) -> Table:
    row = Table.grid(padding=(0, 1), expand=True)
    if state:
        row.add_column(width=10)
    row.add_column(ratio=1)
    row.add_column(justify="right", no_wrap=True)
    row.add_row(*([state] if state else []), text, Text(score))
    return row
