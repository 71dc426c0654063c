"""A plan: the small file that says which scenes and questions a class covers."""

from collections.abc import Iterator, Sequence
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, StrictBool, StrictInt, StringConstraints, field_validator, model_validator

from whiteboard_tui.classroom.lesson.continuity import gaps
from whiteboard_tui.classroom.lesson.lesson import FIXED_SEED, Lesson, LessonPart
from whiteboard_tui.classroom.lesson.timing import Schedule, scene_minutes
from whiteboard_tui.content import Model, load, unknown
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz import bank
from whiteboard_tui.course.quiz.files import read_quiz
from whiteboard_tui.course.quiz.question import Name, Question
from whiteboard_tui.course.quiz.selection import draw
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.errors import InputError

FORMAT = 1
MAX_PARTS = 100
MAX_QUESTIONS = 200
TIMER_SECONDS = (5, 600)

_SOURCES = ("scene", "chapter", "questions", "cards", "file")

ShortText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]


class _PlanPart(Model):
    scene: Name | None = None
    chapter: Name | None = None
    questions: list[Name] | None = Field(default=None, min_length=1, max_length=MAX_QUESTIONS)
    cards: StrictInt | None = Field(default=None, ge=1, le=MAX_QUESTIONS)
    file: Name | None = None
    title: Name | None = None
    minutes: float | None = Field(default=None, gt=0, le=600)
    extra_minutes: float = Field(default=0, ge=0, le=600)
    say: ShortText = ""
    recap: ShortText = ""
    optional: StrictBool = False
    sum_up: StrictBool = False

    @field_validator("chapter", mode="before")
    @classmethod
    def _may_be_a_number(cls, given: object) -> object:
        return str(given) if isinstance(given, int | float) else given

    @field_validator("questions", mode="before")
    @classmethod
    def _may_be_one(cls, given: object) -> object:
        return [given] if isinstance(given, str) else given

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(getattr(self, source) is not None for source in _SOURCES) != 1:
            raise ValueError(f"give it exactly one of {', '.join(_SOURCES)}")
        if self.sum_up and self.scene is None and self.chapter is None:
            raise ValueError("`sum_up` shows a scene's drawing; remove it from a part of questions")
        return self


class _PlanFile(Model):
    format: int = FORMAT
    title: Name
    summary: ShortText = ""
    minutes: float | None = Field(default=None, gt=0, le=6000)
    timer: int | None = Field(default=None, ge=TIMER_SECONDS[0], le=TIMER_SECONDS[1])
    part: list[_PlanPart] = Field(min_length=1, max_length=MAX_PARTS)

    @field_validator("part", mode="before")
    @classmethod
    def _is_a_list(cls, given: object) -> object:
        if not isinstance(given, list):
            raise ValueError("start each part with [[part]], in double brackets")
        return given

    @field_validator("format")
    @classmethod
    def _is_readable(cls, version: int) -> int:
        if version > FORMAT:
            raise ValueError(f"{version} is newer than this release reads; upgrade Whiteboard")
        return version


def find_plan(name: str, course: Course) -> Lesson:
    """A ready plan by its minutes, or the teacher's own by its path."""
    ready = course.plans
    if name.isdigit() and name not in ready and not Path(name).exists():
        raise InputError(f"{unknown('plan', name, ready)} Or give the path of your own.")
    return read_plan(ready.get(name) or Path(name), course)


def notices(lesson: Lesson, course: Course) -> list[str]:
    """What a teacher should know about a plan. None of it stops the class."""
    return [*Schedule(lesson, course).notices, *gaps(lesson, course)]


def problems(course: Course) -> list[str]:
    """For `whiteboard verify`: a ready plan must load, fit the minutes in its name, and have no notice."""
    found = []
    for name, path in course.plans.items():
        try:
            lesson = read_plan(path, course)
            if lesson.slot != int(name):
                found.append(f"{path}: give it `minutes = {name}`, as in its name.")
            found += [f"{path}: {notice}" for notice in notices(lesson, course)]
        except InputError as error:
            found.append(str(error))
    return found


def read_plan(path: Path, course: Course) -> Lesson:
    plan = load(_PlanFile, path)
    parts: list[LessonPart] = []
    for number, entry in enumerate(plan.part, 1):
        try:
            parts += list(_parts(entry, path.parent, parts, course))
            _check(parts)
        except InputError as error:
            raise InputError(f"{path}, part {number}: {error}") from error
    return Lesson(
        title=plan.title, summary=plan.summary, parts=tuple(parts), timer=plan.timer, slot=plan.minutes
    )


def _parts(
    entry: _PlanPart, folder: Path, earlier: Sequence[LessonPart], course: Course
) -> Iterator[LessonPart]:
    if entry.scene is None and entry.chapter is None:
        yield LessonPart(
            title=entry.title or ("Trap cards" if entry.cards else "Questions"),
            minutes=entry.minutes or 0,
            say=entry.say,
            questions=tuple(_questions(entry, folder, earlier, course)),
            extra_minutes=entry.extra_minutes,
            optional=entry.optional,
            recap=entry.recap,
        )
        return
    found = [_scene(entry.scene, course)] if entry.chapter is None else course.chapter(entry.chapter).scenes
    shares = [scene_minutes(scene, course) if entry.minutes else 1 for scene in found]
    for scene, share in zip(found, shares, strict=True):
        opens = scene is found[0]
        yield LessonPart(
            title=(opens and entry.title) or scene.title,
            minutes=(entry.minutes or 0) * share / sum(shares),
            say=entry.say if opens else "",
            scene=scene.id,
            extra_minutes=entry.extra_minutes if scene is found[-1] else 0,
            optional=entry.optional,
            recap=entry.recap if opens else "",
            sum_up=entry.sum_up,
        )


def _scene(id: str | None, course: Course) -> Scene:
    if id not in course.scenes:
        raise _unlisted("scene", id or "", list(course.scenes), "whiteboard present scenes")
    return course.scenes[id]


def _questions(
    entry: _PlanPart, folder: Path, earlier: Sequence[LessonPart], course: Course
) -> Sequence[Question]:
    if entry.cards:
        return _cards(entry.cards, earlier, course)
    if entry.file:
        path = folder / expanduser(entry.file)  # noqa: PTH111 - Path's version raises on an unknown user
        return [question.shuffled(FIXED_SEED) for question in read_quiz(path, course)]
    known = {question.id: question for question in (*course.questions, *course.cards)}
    if not known.keys() >= set(entry.questions or ()):
        known |= {question.id: question for question in course.exam_questions}
    if missing := [id for id in entry.questions or () if id not in known]:
        raise _unlisted("question", missing[0], list(known), "whiteboard quiz export --format csv")
    return [known[id].shuffled(FIXED_SEED) for id in entry.questions or ()]


def _cards(count: int, earlier: Sequence[LessonPart], course: Course) -> Sequence[Question]:
    """Cards not yet asked, on the traps of the scenes so far that will not be dropped; with none, on any."""
    scenes = [part for part in earlier if part.scene]
    kept = [part for part in scenes if not part.optional] or scenes
    taught = {trap for part in kept if part.scene for trap in course.scenes[part.scene].traps}
    asked = {question.id for part in earlier for question in part.questions}
    pool = [card for card in course.cards if card.id not in asked and (not taught or taught & {*card.traps})]
    if len(pool) < count:
        raise InputError(f"only {len(pool)} unused cards cover the scenes before it. Ask for fewer.")
    return draw(pool, count, FIXED_SEED)


def _unlisted(kind: str, name: str, known: list[str], command: str) -> InputError:
    """There are too many to print, so point to the command that lists them."""
    guess = str(unknown(kind, name, known)).partition(" Choose from:")[0]
    return InputError(f"{guess} `{command}` lists them.")


def _check(parts: Sequence[LessonPart]) -> None:
    asked = [question for part in parts for question in part.questions]
    if len(asked) > MAX_QUESTIONS:
        raise InputError(f"this passes the limit of {MAX_QUESTIONS} questions in a class. Split the plan.")
    shown = [part.scene for part in parts if part.scene]
    twice = [*bank.repeated_ids(asked), *(id for id in shown if shown.count(id) > 1)]
    if twice:
        raise InputError(f"{twice[0]!r} is already in the plan. Remove one of the two.")
