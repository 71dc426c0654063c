"""The score of a round, in words alone."""

from collections.abc import Iterator

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import SCORE_NOTICE, QuestionResult, QuizRound, Score
from whiteboard_tui.course.quiz.twins import Phrase, compare
from whiteboard_tui.course.task_labs import lab_command, lab_scenes


def report(round: QuizRound, course: Course) -> str:
    if not round.chosen:
        return "Nothing was answered."
    tasks, timed = course.tasks, round.mode in ("mock", "exam")
    lines = ["", f"You scored {round.score}.", *([] if round.own else [SCORE_NOTICE])]
    if round.mode == "exam":
        lines += _section("By domain", {tasks.domain_title(n): each for n, each in round.by_domain.items()})
    if round.shows_tasks:
        lines += _section("By task", {tasks.title(task): each for task, each in round.by_task.items()})
    lines += _section("By trap", {course.traps.rule(trap): each for trap, each in round.by_trap.items()})
    for miss in round.misses if timed else ():
        lines += _explained(miss, course)
    return "\n".join(lines)


def twins(question: Question, twin: Question) -> str:
    ours, theirs = compare(question.stem, twin.stem)
    return "\n".join(
        [
            "  Its twin has the same options. The words that differ are in [brackets].",
            f"    This question: {_marked(ours)}",
            f"    Its twin: {_marked(theirs)}",
            *(f"    The twin's answer: {option.text}" for option in twin.options if option.correct),
        ]
    )


def _marked(phrases: list[Phrase]) -> str:
    return " ".join(f"[{phrase.text}]" if phrase.changed else phrase.text for phrase in phrases)


def _section(heading: str, tallies: dict[str, Score]) -> list[str]:
    lines = [f"  {tally}: {name}" for name, tally in tallies.items()]
    return ["", f"{heading}:", *lines] if lines else []


def _explained(miss: QuestionResult, course: Course) -> Iterator[str]:
    question = miss.question
    yield f"\n{'Missed' if miss.chosen else 'Left blank'}, question {miss.number}: {question.stem}"
    for label, option in miss.explanations():
        yield f"  {label}: {option.text} {option.why}".rstrip()
    if question.rule:
        yield f"  Remember: {question.rule}"
    if question.scenario and (task := question.task) and lab_scenes(course, task):
        yield f"  Lab {course.tasks.title(task)}: {lab_command(task)}"
    # After a blank, the twin would give away a second question to someone who tried neither.
    if miss.chosen and (twin := course.twin_of(question)):
        yield twins(question, twin)
