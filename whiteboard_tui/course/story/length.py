"""How much screen and how much time a step takes."""

from collections.abc import Iterable
from textwrap import wrap

from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import (
    BuildStep,
    CalculateStep,
    ChatStep,
    ChooseStep,
    CodeStep,
    CompareStep,
    ContrastStep,
    FixStep,
    PageStep,
    RulesStep,
    RunStep,
    SortStep,
    Step,
    after_of,
    needs_action,
    question_of,
)
from whiteboard_tui.course.story.talk import Talk

# What an 80x24 terminal leaves for a step, and for words beside a face.
ROWS = 20
COLUMNS = 78
SPEECH_COLUMNS = 66
OPTION_COLUMNS = 70
RUN_ROWS = 12
CHAT_LINE_ROWS = 3

WORDS_A_MINUTE = 220
MINUTES_TO_ACT = 0.15
TRIES_AT_A_TABLE = 4
MINUTES_TO_READ_A_RUN = 0.15


def rows(step: Step, traps: Traps) -> int:
    """The rows that the step needs on the smallest screen, before or after the learner acts."""
    if isinstance(step, BuildStep | CalculateStep):
        return _artifact_rows(step)
    before = _talk_rows(step.talk) + sum(_rows(text) for text in _task(step, traps))
    after = _talk_rows(after_of(step))
    if isinstance(step, ContrastStep):
        before = _talk_rows(step.talk) + 1 + max(_rows(text, COLUMNS // 2 - 1) for text in _task(step, traps))
    if isinstance(step, ChooseStep):
        after += max(_talk_rows(run.after) for run in step.runs)
    if question := question_of(step):
        before += 3
        after += _brief_rows(question) if step.claims else _revealed_rows(question)
    if isinstance(step, RunStep | CompareStep):
        after += RUN_ROWS
    if isinstance(step, ChatStep):
        return max(before + RUN_ROWS, after + _rows(step.goal)) + CHAT_LINE_ROWS
    if isinstance(step, FixStep):
        return max(before + RUN_ROWS + 1, after + 2)
    return max(before, after) if needs_action(step) else before + after


def _artifact_rows(step: BuildStep | CalculateStep) -> int:
    talk, after = _talk_rows(step.talk), _talk_rows(step.after)
    if isinstance(step, CalculateStep):
        return max(talk, after) + _rows(f"Your turn: {step.goal}") + len(step.toggles) + len(step.rows) + 6
    artifact = 1 + sum(_rows(line, COLUMNS - 2) for part in step.parts for line in part.finished.splitlines())
    reason = max(_rows(f"✗ Try again. {option.why}") for gap in step.gaps for option in gap.option)
    asking = max(_rows(gap.ask) + sum(_rows(o.text, OPTION_COLUMNS) for o in gap.option) for gap in step.gaps)
    return artifact + reason + max(talk + asking, after)


def code_rows(step: CodeStep, lines: int) -> int:
    """With every meaning beside its line."""
    return _talk_rows(step.talk) + lines


def minutes(scenes: Iterable[Scene], traps: Traps) -> float:
    """An estimate from the words to read, the things to do and the runs to look at."""
    return sum(_minutes(step, traps) for scene in scenes for step in scene.steps)


def _minutes(step: Step, traps: Traps) -> float:
    texts = [line.words for line in step.talk + after_of(step)] + _task(step, traps)
    if question := question_of(step):
        texts += [question.options[index].why for index in question.answer]
    if isinstance(step, ChatStep):
        texts += step.claim.say
    reading = len(" ".join(texts).split()) / WORDS_A_MINUTE
    actions = len(step.gaps) if isinstance(step, BuildStep) else needs_action(step)
    if isinstance(step, CalculateStep):
        actions = TRIES_AT_A_TABLE
    return reading + MINUTES_TO_ACT * actions + MINUTES_TO_READ_A_RUN * bool(step.claims)


def _task(step: Step, traps: Traps) -> list[str]:
    """The step's own text, dialogue aside."""
    if question := question_of(step):
        return [question.stem, *(option.text for option in question.options)]
    match step:
        case PageStep():
            return step.markdown.splitlines()
        case CodeStep():
            return [text for pair in step.plain.items() for text in pair]
        case RulesStep():
            return [text for rule in step.texts(traps) for text in ("", f"✓ {rule}")]
        case ContrastStep():
            return [step.exam, step.runtime]
        case BuildStep():
            asked = (text for gap in step.gaps for text in (gap.ask, gap.option[gap.answer].why))
            return [
                *asked,
                *(option.text for gap in step.gaps for option in gap.option),
                *(p.text for p in step.parts),
            ]
        case CalculateStep():
            return [step.goal, *(" ".join(f"{cell}" for cell in row.values()) for row in step.rows)]
        case FixStep() | ChatStep():
            return [step.goal]
        case ChooseStep():
            return [step.ask, *(run.label for run in step.runs)]
        case SortStep():
            return [text for each in step.rules for text in (each.text, each.cost)]
    return []


def _brief_rows(question: Question) -> int:
    answer = " + ".join(question.options[index].text for index in question.answer)
    return max(_rows(f"✗ Not quite. {option.why} Answer: {answer}.") for option in question.options)


def _revealed_rows(question: Question) -> int:
    texts = (text for option in question.options for text in (option.text, option.why))
    return _rows(question.stem) + 2 + sum(_rows(text, OPTION_COLUMNS) for text in texts)


def _talk_rows(talk: Talk) -> int:
    return sum(_rows(line.words, SPEECH_COLUMNS) + 1 for line in talk)


def _rows(text: str, columns: int = COLUMNS) -> int:
    return max(1, len(wrap(text, columns)))
