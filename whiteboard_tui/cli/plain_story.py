"""`whiteboard story --plain`: scenes as plain lines of text, with each drawing's alt text."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from textwrap import indent

from click import echo

from whiteboard_tui.cli import plain_text
from whiteboard_tui.cli.plain_input import choice, read
from whiteboard_tui.cli.quiz.plain import BlockingEngine
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.story import steps
from whiteboard_tui.course.story.artifact_steps import ARITHMETIC, JUDGMENT
from whiteboard_tui.course.story.listing import listing
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.talk import Talk


class _Quit(Exception):
    """The learner typed q, or the input ended."""


def play(course: Course, scenes: Iterable[Scene]) -> None:
    echo("Press enter to go on, or type q to stop. Your place is not saved.")
    with closing(BlockingEngine(course)) as runtime:
        player = _Player(course, runtime)
        try:
            for scene in scenes:
                echo(f"\nScene: {scene.title}. Track: {scene.track}.")
                for step in scene.steps:
                    player.play(step)
                    _wait("Next")
        except _Quit:
            return
    echo("That was the last scene.")


class _Player:
    def __init__(self, course: Course, runtime: BlockingEngine) -> None:
        self._course, self._runtime = course, runtime
        self._described = ""

    def play(self, step: steps.Step) -> None:
        _say(step.talk)
        if step.diagram:
            self._describe(step.diagram.title, step.diagram.unanswered().description)
        if question := steps.question_of(step):
            _ask(question)
        self._show(step)
        _say(steps.after_of(step))
        if step.diagram:
            self._describe(step.diagram.title, step.diagram.description)

    def _describe(self, title: str, description: str) -> None:
        if description != self._described:
            self._described = description
            stop = "" if title.endswith((".", "?", "!")) else "."
            echo(f"Drawing: {title}{stop} {description}")

    def _show(self, step: steps.Step) -> None:
        match step:
            case steps.PageStep():
                echo(step.markdown.strip())
            case steps.RulesStep():
                echo("\n".join(f"Rule: {rule}" for rule in step.texts(self._course.traps)))
            case steps.ContrastStep():
                echo(f"The exam says: {step.exam}\nThe runtime does: {step.runtime}")
                self._runtime.show(step.claim)
            case steps.BuildStep():
                _build(step)
            case steps.CalculateStep():
                _calculate(step)
            case steps.CodeStep():
                for excerpt in listing(step, self._course.templates):
                    echo(f"Code:\n{indent(excerpt.code, '    ')}\nEnd of code.")
                    echo(" ".join(line.plain for line in excerpt.lines if line.plain))
            case steps.SortStep():
                for rule in step.rules:
                    _wait(f"{rule.text.rstrip('.')}. Prompt or code? Decide, then press enter")
                    echo(f"Answer: {rule.home}. One slip costs: {rule.cost}")
            case steps.FixStep():
                self._runtime.show(step.broken)
                _wait(f"{step.goal} Decide how to set {' and '.join(step.toggles)}, then press enter")
                self._runtime.show(step.claim)
            case steps.ChatStep():
                echo("\n".join(f"Customer: {words}" for words in step.claim.say))
                self._runtime.show(step.claim)
                echo("To use your own words: whiteboard run --say TEXT")
            case steps.CompareStep() | steps.ChooseStep():
                for run in step.runs:
                    echo(f"{run.label}:")
                    self._runtime.show(run.claim)
                    _say(run.after)
            case _:
                for claim in step.claims:
                    self._runtime.show(claim)


def _say(talk: Talk) -> None:
    for line in talk:
        echo(f"{line.speaker}: {line.words.replace('**', '')}")


def _wait(prompt: str) -> str:
    if (typed := read(prompt)) == "q":
        raise _Quit
    return typed


def _ask(question: Question) -> None:
    echo("\n".join([question.stem, *(f"  {n}. {o.text}" for n, o in enumerate(question.options, 1))]))
    while (chosen := choice(question, _wait("Your answer"))) is None:
        echo(plain_text.how_to_answer(question))
    echo("Right." if question.is_right(chosen) else "Not quite.")
    for number, option in enumerate(question.options, 1):
        echo(f"  {number} is {'right' if option.correct else 'wrong'}: {option.why.replace('**', '')}")


def _pick(prompt: str, count: int) -> int | None:
    """The position of the option whose number was typed, or None for an empty line."""
    numbers = [str(number) for number in range(1, count + 1)]
    while (typed := _wait(prompt)) and typed not in numbers:
        echo(f"Type a number from 1 to {count}, or only press enter.")
    return numbers.index(typed) if typed else None


def _numbered(texts: Iterable[str]) -> str:
    return "\n".join(f"  {n}. {indent(text, '     ').strip()}" for n, text in enumerate(texts, 1))


def _build(step: steps.BuildStep) -> None:
    echo(f"Build: {step.title}. {JUDGMENT}")
    for part in step.parts:
        if part.text:
            echo(indent(part.text, "    "))
            continue
        echo(f"{part.ask}\n{_numbered(option.text for option in part.option)}")
        while (picked := _pick("Your answer, or enter to see it", len(part.option))) not in (
            None,
            part.answer,
        ):
            echo(f"Try again. {part.option[picked or 0].why.replace('**', '')}")
        verdict = f"The answer is {part.answer + 1}." if picked is None else "Right."
        echo(f"{verdict} {part.option[part.answer].why.replace('**', '')}")
    echo("\n".join([f"Finished: {step.title}", *(indent(part.finished, "    ") for part in step.parts)]))


def _calculate(step: steps.CalculateStep) -> None:
    def show(values: Mapping[str, object]) -> bool:
        chosen = step.controls.values(values)
        echo("; ".join(f"{toggle.label}: {toggle.label_of(chosen[toggle.key])}" for toggle in step.toggles))
        (headings, *rows), result, solved = step.table(values)
        for row in rows:
            echo("  " + "; ".join(f"{heading}: {cell}" for heading, cell in zip(headings, row, strict=True)))
        echo(f"{'Solved' if solved else 'Not solved'}. {result}")
        return solved

    echo(f"Your turn: {step.goal} {ARITHMETIC}")
    values = step.controls.values({})
    while not show(values):
        picks = {}
        for toggle in step.toggles:
            echo(f"{toggle.label}:\n{_numbered(each.label for each in toggle.choices)}")
            prompt = f"A number, or enter to keep {toggle.label_of(values[toggle.key])}"
            if (picked := _pick(prompt, len(toggle.choices))) is not None:
                picks[toggle.key] = toggle.choices[picked].value
        if not picks:
            echo("You changed nothing, so here is an answer.")
        values = step.controls.values(values | picks if picks else step.solution)
