"""What the Exam soon screen says about its plan."""

from textual.content import Content

from whiteboard_tui.course.quiz.tasks import Tasks
from whiteboard_tui.progress.advice import count
from whiteboard_tui.progress.short_path import DIAGNOSTIC, ShortPath
from whiteboard_tui.ui.text import plain

MOST_NAMED = 8


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(count(n, unit) for n, unit in ((hours, "hour"), (rest, "minute")) if n)


def left_out(path: ShortPath, tasks: Tasks) -> Content:
    plan = path.plan
    missed = sorted({answer.task for answer in path.answers(DIAGNOSTIC) if not answer.correct})
    unplanned = {"lab": len(path.labs) - len(plan.labs), "key scene": len(path.scenes) - len(plan.scenes)}
    lines = {
        "You missed": ", ".join(missed),
        "Left out for lack of time": ", ".join(
            [count(number, noun) for noun, number in unplanned.items() if number]
            + ["the full mock"] * (not plan.mock)
        ),
        "Skipped, because you know the rules": count(len(path.route.skipped), "scene")
        * bool(path.route.skipped),
        "No question or lab, but a rule on the sheet": _listed(
            [task for task in tasks if task not in plan.tasks], tasks
        ),
    }
    return Content("\n").join(
        plain(f"{label}: ", "bold") + plain(text) for label, text in lines.items() if text
    )


def _listed(numbers: list[str], tasks: Tasks) -> str:
    return ", ".join(map(tasks.title, numbers) if len(numbers) <= MOST_NAMED else numbers)
