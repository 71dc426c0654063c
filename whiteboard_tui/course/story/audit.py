"""What `whiteboard verify` checks in the lessons: their claims, and the rules of good scenes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from whiteboard_tui.claims.claim import Claim, Expected, renderable
from whiteboard_tui.content import pick
from whiteboard_tui.course import exam_soon
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.origin import Origin
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story import drawings, length
from whiteboard_tui.course.story.chapters import Chapter, chapter_folders, read_chapter, scene_files
from whiteboard_tui.course.story.code_audit import code_faults
from whiteboard_tui.course.story.drawing_audit import drawing_faults
from whiteboard_tui.course.story.lab_audit import calculation_faults, lab_faults
from whiteboard_tui.course.story.labs import LABS, lab_folders
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import (
    CalculateStep,
    CompareStep,
    FixStep,
    PageStep,
    RulesStep,
    Step,
    needs_action,
    question_of,
)
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.expectation import BOUND, Expectation
from whiteboard_tui.scenarios.scenario import outcome_from
from whiteboard_tui.scenarios.templates import Templates

MAX_IDLE_SCREENS = 2
MAX_GUESSABLE = 0.6
OTHER_CONTENT = ("reference", "plans", LABS, exam_soon.FILE)


def claims(course: Course) -> Iterator[tuple[Origin, Claim]]:
    """A fix step gives two: that its start goes wrong as it says, and that its solution holds."""
    for chapter in _read(course)[0]:
        for origin, step in _steps(chapter):
            for number, claim in enumerate(step.claims, 1):
                run = f", run {number}" if len(step.claims) > 1 else ""
                yield replace(origin, detail=origin.detail + run), claim


def places_by_task(course: Course) -> dict[str, set[str]]:
    """The folders that teach each exam task."""
    found: dict[str, set[str]] = {}
    for chapter in _read(course)[0]:
        for task in chapter.tasks:
            found.setdefault(task, set()).add(f"{_name(chapter.folder)}/")
    return found


def problems(course: Course) -> list[str]:
    chapters, found = _read(course)
    if found:
        return found  # with a chapter missing, the other errors would hide the cause
    for chapter in chapters:
        scenes = (scene for scene in chapter.scenes for _ in scene.steps)
        found += [
            f"{origin.place}: {fault}"
            for (origin, step), scene in zip(_steps(chapter), scenes, strict=True)
            for fault in _step_faults(step, scene, course)
        ]
        found += _idle_stretches(chapter)
        if chapter.lab:
            found += [f"{_name(chapter.folder)}: {fault}" for fault in lab_faults(chapter, course.traps)]
        found += [f"{_name(chapter.folder)}: {fault}" for fault in _chapter_faults(chapter)]
        found += [f"{_name(chapter.folder)}: {fault}" for fault in drawing_faults(chapter, course.templates)]
    found += _exam_soon_faults(course)
    found += _trap_faults(chapters, course.traps)
    return [*found, *_repeated_ids(chapters), *_stray_files(course.lessons_folder, chapters)]


def _read(course: Course) -> tuple[list[Chapter], list[str]]:
    chapters, errors = [], []
    for folder in (*chapter_folders(course.lessons_folder), *lab_folders(course.lessons_folder)):
        try:
            chapters.append(read_chapter(folder, course.traps))
        except InputError as error:
            errors.append(str(error))
    return chapters, errors


def _name(path: Path) -> str:
    return f"lessons/{f'{LABS}/' * (path.parent.name == LABS)}{path.name}"


def _steps(chapter: Chapter) -> Iterator[tuple[Origin, Step]]:
    for path, scene in zip(scene_files(chapter.folder), chapter.scenes, strict=True):
        file = f"{_name(chapter.folder)}/{path.name}"
        for number, step in enumerate(scene.steps, 1):
            yield (
                Origin(
                    file, f" ({scene.id}), step {number}", {"scene": scene.id, "lab": chapter.lab or None}
                ),
                step,
            )


def _step_faults(step: Step, scene: Scene, course: Course) -> Iterator[str]:
    if (rows := length.rows(step, course.traps)) > length.ROWS:
        yield f"needs {rows} rows, and a small screen has {length.ROWS}. Cut it or split it."
    if (question := question_of(step)) and not all(option.why for option in question.options):
        yield "an option has no `why`. Give each one its reason."
    if isinstance(step, RulesStep):
        yield from (_unknown_trap(trap) for trap in step.traps if trap not in course.traps)
    try:
        yield from code_faults(step, scene, course.templates)
        if isinstance(step, CompareStep):
            for setup in renderable(step.claims, course.templates):
                for fact in step.facts:
                    pick("fact", fact, outcome_from(setup).fact_types)
        if isinstance(step, CalculateStep):
            yield from calculation_faults(step)
        if isinstance(step, FixStep):
            yield from _fix_faults(step, course.templates)
    except InputError as error:
        yield str(error)


def _fix_faults(step: FixStep, templates: Templates) -> Iterator[str]:
    goal = step.claim.expect
    # The start's own claim is run, so a fact on which the two disagree proves that it misses the goal.
    if not any(_contradict(goal[fact], start) for fact, start in step.start.expect.items() if fact in goal):
        yield 'its start may already meet its goal. Expect different numbers of a fact, or "x" and "!x".'
    setup = step.controls(templates)
    for key, offered in step.offer.items():
        if key not in step.toggles:
            yield f"`offer` names {key!r}, which the learner does not get. Add it to `start.set`."
        elif not {str(step.start.set[key]), str(step.claim.set.get(key))} <= set(offered):
            yield f"`offer` for {key!r} must hold both its start and its solution."
            return
    on_show = {toggle.key for toggle in setup.visible(setup.values(step.claim.set))}
    for key in step.toggles:
        if key not in step.claim.set:
            yield f"its solution does not set {key!r}. Add it to `claim.set`."
        elif key not in on_show:
            yield f"the other values hide the toggle {key!r}. See its `when` in the setup."


def _contradict(one: Expected, other: Expected) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return one != other
    for number, bound in ((one, other), (other, one)):
        if isinstance(number, float) and isinstance(bound, str) and BOUND.fullmatch(bound):
            return not Expectation("", bound).holds(number)
    ones, others = (each if isinstance(each, tuple) else (each,) for each in (one, other))
    return any(f"!{a}" == b or a == f"!{b}" for a in ones for b in others)


def _idle_stretches(chapter: Chapter) -> Iterator[str]:
    idle = 0
    for origin, step in _steps(chapter):
        idle = 0 if needs_action(step) else idle + 1
        if idle == MAX_IDLE_SCREENS + 1:
            remedy = "Add a question, or merge two."
            yield f"{origin.place}: the third screen in a row with nothing to do. {remedy}"


def _chapter_faults(chapter: Chapter) -> Iterator[str]:
    closing = {type(step) for scene in chapter.scenes[-1:] for step in scene.steps}
    if not chapter.lab and not {RulesStep, PageStep} <= closing:
        yield (
            "has no closing. Its highest-numbered scene needs a `page` from outside the shop and a `rules` "
            "step, so number a new scene below that one."
        )
    asked = [question for _, step in _steps(chapter) if (question := question_of(step))]
    guesses = Counter(f"option {min(question.answer) + 1}" for question in asked)
    guesses["the longest option"] = sum(
        max(question.options, key=lambda option: len(option.text)).correct for question in asked
    )
    for guess, wins in guesses.items():
        if len(asked) >= 4 and wins / len(asked) > MAX_GUESSABLE:
            yield f"{guess} is right in {wins} of {len(asked)} questions. Reorder or reword some."


def _exam_soon_faults(course: Course) -> Iterator[str]:
    try:
        path = course.exam_soon
    except InputError as error:
        yield str(error)
        return
    for trap in (trap for table in path.settings.tables for trap in table.traps if trap not in course.traps):
        yield f"lessons/{exam_soon.FILE}: {_unknown_trap(trap)}"
    if path.minutes > path.settings.most_minutes:
        yield (
            f"lessons/{exam_soon.FILE}: the key scenes take about {path.minutes:.0f} minutes. The limit is "
            f"{path.settings.most_minutes}. Shorten a scene, or give one `exam_soon = false`."
        )


def _unknown_trap(trap: str) -> str:
    return f"there is no trap {trap!r}. Use an id from quizzes/traps.toml."


def _trap_faults(chapters: list[Chapter], traps: Traps) -> Iterator[str]:
    covered = {trap: scene for chapter in chapters for scene in chapter.scenes for trap in scene.traps}
    for trap, scene in covered.items():
        if trap not in traps:
            yield f"scene {scene.id!r}: {_unknown_trap(trap)}"
    for known in traps.values():
        if known.id not in covered:
            yield f"no scene covers the trap {known.id!r}. Add it to a scene of chapter {known.chapter}."


def _repeated_ids(chapters: list[Chapter]) -> Iterator[str]:
    for id, count in Counter(scene.id for chapter in chapters for scene in chapter.scenes).items():
        if count > 1:
            yield f"{count} scenes have the id {id!r}. Give each its own."
    for number, count in Counter(chapter.number for chapter in chapters).items():
        if count > 1:
            yield f"{count} folders are chapter {number}. Give each its own number."


def _stray_files(root: Path, chapters: list[Chapter]) -> Iterator[str]:
    used = {*chapter_folders(root), *lab_folders(root), *(root / name for name in OTHER_CONTENT)}
    present = {*root.iterdir(), *(root / LABS).glob("*")}
    for chapter in chapters:
        pages = (step.file for _, step in _steps(chapter) if isinstance(step, PageStep))
        used |= {
            *scene_files(chapter.folder),
            *(chapter.folder / name for name in ("chapter.toml", drawings.FILE, *pages)),
        }
        present |= set(chapter.folder.iterdir())
    for path in sorted(present - used):
        if not path.name.startswith("."):
            name = path.relative_to(root).as_posix()
            yield f"lessons/{name}: nothing uses it. Number it with two digits (01-first), or delete it."
