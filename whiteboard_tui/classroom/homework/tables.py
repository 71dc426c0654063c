"""A cohort as text, as CSV and as JSON."""

from collections.abc import Iterator
from textwrap import fill

from whiteboard_tui.classroom.homework.cohort import Cohort, Group, Student
from whiteboard_tui.classroom.homework.hand_in import printable
from whiteboard_tui.classroom.homework.homework import PRACTICE_NOTICE
from whiteboard_tui.classroom.homework.inbox import Reason
from whiteboard_tui.classroom.report import csv_text
from whiteboard_tui.course.quiz.round import Score
from whiteboard_tui.explain.finding import first_line

WIDTH = 100
HEADINGS: dict[Reason, str] = {
    "duplicate": "Duplicates",
    "damaged": "Damaged",
    "other_quiz": "For another quiz (--quiz ID shows it)",
    "unread": "Not read",
}


def as_text(cohort: Cohort) -> str:
    homework, students = cohort.homework, cohort.students
    lines = [
        f"{homework.title} (quiz {homework.id})",
        f"{_counted(len(students), 'student')}, {_counted(len(homework.questions), 'question')}. "
        + PRACTICE_NOTICE,
    ]
    if students:
        lines += ["", "Students, lowest score first"]
        lines += map(_student_line, sorted(students, key=lambda student: student.score.right))
        # A question that names no trap would otherwise be in no table, or only within a whole task.
        untagged = {question.id for question in homework.questions if not question.traps}
        lines += _section("By trap, under its true rule", cohort.traps)
        lines += _section("By task", cohort.tasks)
        lines += _section("Questions with no trap", [g for g in cohort.questions if g.id in untagged])
    return "\n".join([*lines, *not_counted_lines(cohort)])


def not_counted_lines(cohort: Cohort) -> Iterator[str]:
    for reason, heading in HEADINGS.items():
        if entries := [f"  {entry}" for entry in cohort.not_counted if entry.reason == reason]:
            yield from ("", heading, *entries)


def as_csv(cohort: Cohort, sheet: str) -> str:
    """Scores are percentages, because a spreadsheet reads 2/3 as a date."""
    if sheet == "students":
        kinds = {"task": cohort.tasks, "trap": cohort.traps}
        columns = {f"{kind} {g.id}": g for kind in kinds for g in sorted(kinds[kind], key=lambda g: g.id)}
        header = ["name", "right", "answered", "questions", "right_percent", *columns]
        rows: list[list[str | int]] = [
            [
                *(s.name, s.score.right, len(s.round.chosen), s.score.total, s.score.percent),
                *(_percent(group.scores[s.name]) for group in columns.values()),
            ]
            for s in cohort.students
        ]
    else:
        groups = {"traps": cohort.traps, "tasks": cohort.tasks, "questions": cohort.questions}[sheet]
        header = [sheet.removesuffix("s"), "text", "questions", "class_percent"]
        header += [student.name for student in cohort.students]
        rows = [[g.id, g.text, g.questions, *map(_percent, [g.score, *g.scores.values()])] for g in groups]
    return csv_text(header, rows)


def as_json(cohort: Cohort) -> dict[str, object]:
    homework = cohort.homework
    return {
        "quiz": {"id": homework.id, "title": homework.title, "questions": len(homework.questions)},
        "notice": PRACTICE_NOTICE,
        "students": [
            {
                "name": student.name,
                "place": student.place,
                "right": student.score.right,
                "answered": len(student.round.chosen),
                "traps": {group.id: _tally(group.scores[student.name]) for group in cohort.traps},
                "tasks": {group.id: _tally(group.scores[student.name]) for group in cohort.tasks},
            }
            for student in cohort.students
        ],
        "traps": list(map(_group_json, cohort.traps)),
        "tasks": list(map(_group_json, cohort.tasks)),
        "questions": list(map(_group_json, cohort.questions)),
        "not_counted": [entry._asdict() for entry in cohort.not_counted],
    }


def _student_line(student: Student) -> str:
    # The name comes last, so that its width and direction move no column.
    score, blank = student.score, student.score.total - len(student.round.chosen)
    line = f"{score.percent:4}%  {score.right:{len(str(score.total))}} of {score.total}  {student.name}"
    return f"{line} ({blank} not answered)" if blank else line


def _section(heading: str, groups: list[Group]) -> Iterator[str]:
    margin = " " * 7
    yield from ("", heading) if groups else ()
    for group in groups:
        share = f"{group.score.percent:4}%" if group.score.total else "    -"
        text = group.id if group.text == group.id else f"{group.id}: {first_line(group.text, 240)}"
        yield fill(printable(text), WIDTH, initial_indent=f"{share}  ", subsequent_indent=margin)
        if names := [_with_score(name, group) for name in group.missed_by]:
            yield fill(
                ", ".join(names), WIDTH, initial_indent=f"{margin}Missed by ", subsequent_indent=margin
            )


def _with_score(name: str, group: Group) -> str:
    score = group.scores[name]
    return f"{name} ({score.right} of {score.total} right)" if group.questions > 1 else name


def _group_json(group: Group) -> dict[str, object]:
    named = {"id": group.id, "text": group.text, "questions": group.questions}
    return {**named, **_tally(group.score), "missed_by": group.missed_by}


def _tally(score: Score) -> dict[str, int]:
    return {"right": score.right, "answered": score.total}


def _percent(score: Score) -> str | int:
    return score.percent if score.total else ""


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
