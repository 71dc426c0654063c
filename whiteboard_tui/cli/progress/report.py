"""A learner's progress, as JSON or as text."""

from typing import Any

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.round import SCORE_NOTICE, Score
from whiteboard_tui.course.quiz.tasks import domain_of
from whiteboard_tui.progress.advice import advise, due_today
from whiteboard_tui.progress.exam_map import ExamMap
from whiteboard_tui.progress.stats import STATES, TALLY_TITLES, LearnerStats
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import days_left, exam_date


def as_json(course: Course, store: Store) -> dict[str, Any]:
    stats = LearnerStats(store.answers(), course.traps)
    due = due_today(course, store, stats)
    advice, exam = advise(course, store, stats, due), exam_date(store)
    tasks, exam_map = course.tasks, ExamMap(stats.answers, course.tasks)
    return {
        "answers": len(stats.answers),
        **{state: len(stats.in_state(state)) for state in STATES},
        **{name: tally._asdict() for name, tally in stats.tallies.items()},
        "due": due,
        "exam_date": exam and exam.isoformat(),
        "days_left": days_left(store),
        "next": {"text": advice.text, "command": advice.command},
        "trend": [{"day": day, **tally._asdict()} for day, tally in stats.trend.items()],
        "traps": [
            {"id": trap, "rule": course.traps.rule(trap), "state": record.state, **record.tally._asdict()}
            for trap, record in stats.traps.items()
        ],
        "domains": [
            {**domain.model_dump(), **exam_map.domain_tally(number)._asdict()}
            for number, domain in tasks.domains.items()
        ],
        "tasks": [
            {
                "id": task,
                "name": tasks[task],
                "domain": domain_of(task),
                "state": record.state,
                **record.tally._asdict(),
            }
            for task, record in exam_map.tasks.items()
        ],
        "store": str(store.path),
        "problem": store.problem,
    }


def as_text(report: dict[str, Any]) -> str:
    def tally(entry: dict[str, Any]) -> Score:
        return Score(entry["right"], entry["total"])

    lines = [f"{'Traps':<16}" + ", ".join(f"{report[state]} {state}" for state in STATES)]
    lines += [f"{title:<16}{tally(report[name])}" for name, title in TALLY_TITLES.items()]
    if report["trend"]:
        lines.append(f"{'Day by day':<16}" + ", ".join(f"{tally(day).percent}%" for day in report["trend"]))
    if report["exam_date"]:
        lines.append(f"{'Exam date':<16}{report['exam_date']}")
    for domain in report["domains"]:
        title = f"Domain {domain['number']} {domain['name']}, {domain['weight']}% of the exam"
        lines += ["", f"{title}: {tally(domain)}"]
        lines += [
            f"  {task['state']:<9}{task['id']} {task['name']}" + f": {tally(task)}" * bool(task["total"])
            for task in report["tasks"]
            if task["domain"] == domain["number"]
        ]
    if shaky := [trap for trap in report["traps"] if trap["state"] == "shaky"]:
        shaky.sort(key=lambda trap: tally(trap).share)
        lines += [
            "",
            "Shaky traps, weakest first:",
            *(f"  {t['right']}/{t['total']}  {t['rule']}" for t in shaky),
        ]
    lines += ["", f"Next: {report['next']['text']} ({report['next']['command']})", "", SCORE_NOTICE]
    return "\n".join([*lines, report["problem"]] if report["problem"] else lines)
