"""What `whiteboard quiz --plain` prints. It uses no symbols or color, for screen readers."""

from collections.abc import Iterable
from textwrap import indent

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.scenarios.base_outcome import BaseOutcome


def question(asked: Question, number: int, total: int | None, note: str = "") -> str:
    track = f" Track: {asked.track}." if asked.track else ""
    lines = ["", f"Question {number}{f' of {total}' if total else ''}.{note}{track}", asked.stem]
    if asked.code:
        lines += ["Code:", indent(asked.code, "    "), "End of code."]
    if asked.pick > 1:
        lines.append(f"Pick {asked.pick}.")
    texts = (indent(asked.numbered_text(n), " " * 5).lstrip() for n in range(len(asked.options)))
    return "\n".join([*lines, *(f"  {n}. {text}" for n, text in enumerate(texts, 1))])


def how_to_answer(asked: Question) -> str:
    numbers = "one number" if asked.pick == 1 else f"{asked.pick} different numbers"
    return f"Type {numbers} from 1 to {len(asked.options)}, or q to stop."


def feedback(asked: Question, chosen: frozenset[int], saved: bool, traps: Traps) -> str:
    verdict = "Right." if asked.is_right(chosen) else "Not quite."
    lines = [f"{verdict} The answer is {_numbers(asked.answer)}. {'Saved' if saved else 'Not saved'}."]
    lines += [
        f"  {n} is {'right' if option.correct else 'wrong'}: {option.why}"
        for n, option in enumerate(asked.options, 1)
        if option.why
    ]
    takeaway = traps.takeaway(asked)
    return "\n".join([*lines, f"Remember: {takeaway}"] if takeaway else lines)


def run(claim: Claim, outcome: BaseOutcome) -> str:
    settings = ", ".join(f"{key}={value!r}" for key, value in claim.set.items()) or "its defaults"
    return (
        f"Ran {claim.setup} with {settings}.\n{outcome.headline} {outcome.why}\n"
        f"Decided by the {outcome.finding.by}. The model is scripted."
    )


def mock_question(mock: MockExam) -> str:
    state = mock.state
    notes = [f" {mock.clock} left."]
    if mock.mode == "exam":
        notes.append(f"Scenario {mock.question.scenario}.")
    if state.position in state.flagged:
        notes.append("Flagged.")
    if chosen := state.chosen.get(state.position):
        notes.append(f"You answered {_numbers(chosen)}.")
    return question(mock.question, state.position + 1, len(state.questions), " ".join(notes))


def mock_overview(mock: MockExam) -> str:
    return f"\n{mock.summary}. Open: {_numbers(mock.unanswered)}. Flagged: {_numbers(mock.state.flagged)}."


def _numbers(positions: Iterable[int]) -> str:
    return " and ".join(str(position + 1) for position in sorted(positions)) or "none"
