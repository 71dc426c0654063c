"""Builds a lesson's slides by stepping through its walkthrough."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.additions import PlacedSlide, with_additions
from whiteboard_tui.classroom.lesson.board import BoardState, with_boards
from whiteboard_tui.classroom.lesson.drawing_slides import DrawingsMet
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.lesson.slides import Slide
from whiteboard_tui.classroom.poll import CARD_OPENING, Poll, PollOption
from whiteboard_tui.content import pick
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.story import steps
from whiteboard_tui.course.story.artifact_steps import ARITHMETIC, JUDGMENT, ArtifactPart
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.course.story.walkthrough import Walkthrough
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.templates import Templates


class DeckEntry(NamedTuple):
    """A slide and its position. A saved class stores the id."""

    id: str
    part: int
    slide: Slide
    detour_part: LessonPart | None = None
    """The scene that it belongs to, when that is not in the plan."""
    board: BoardState | None = None


def deck(lesson: Lesson, course: Course) -> list[DeckEntry]:
    met = DrawingsMet(course.scenes)
    deck_entries = [
        DeckEntry(f"{number}/{position}", number, slide, board=board)
        for number, part in enumerate(lesson.parts)
        # The room may never see an optional part, so later parts do not count on it.
        for position, slide, board in _placed_slides(part, course, met.copy() if part.optional else met)
    ]
    return [*_numbered(deck_entries), DeckEntry("end", len(lesson.parts) - 1, slides.EndSlide())]


def detour(scene: Scene, origin: DeckEntry, course: Course) -> list[DeckEntry]:
    """A scene from outside the plan. Its minutes count against the part that it interrupts."""
    part = LessonPart(title=scene.title, scene=scene.id)
    return [
        DeckEntry(f"{scene.id}+{position}", origin.part, slide, part, board)
        for position, slide, board in _placed_slides(part, course, DrawingsMet(course.scenes))
    ]


def scene_of(part: LessonPart, scenes: Mapping[str, Scene]) -> Scene | None:
    return pick("scene", part.scene, scenes) if part.scene else None


def poll_from(question: Question, scene: Scene | None = None, claim: Claim | None = None) -> Poll:
    right = {question.options[position].why for position in question.answer}
    return Poll(
        id=question.id,
        stem=f"{CARD_OPENING}{question.stem}" if question.kind == "card" else question.stem,
        options=tuple(
            # A story's wrong option may repeat the right one's reason, for a learner who sees only their own.
            PollOption(text=o.text, correct=o.correct, why=o.why if o.correct or o.why not in right else "")
            for o in question.options
        ),
        code=question.code,
        language=question.language,
        traps=scene.traps if scene else question.traps,
        scene=scene.id if scene else "",
        emphasis=question.emphasis,
        point=scene.notes.point if scene else "",
        claim=claim or question.claim,
    )


def scene_slides(scene: Scene, templates: Templates) -> Iterator[Slide]:
    return (slide for slide, _ in _illustrated_slides(scene, templates))


def _illustrated_slides(scene: Scene, templates: Templates) -> Iterator[tuple[Slide, BoardState | None]]:
    walkthrough = Walkthrough([scene])
    for step in scene.steps:
        yield from with_boards(step, _step_slides(walkthrough, templates))
        walkthrough.next()


def _placed_slides(part: LessonPart, course: Course, met: DrawingsMet) -> Iterator[PlacedSlide]:
    return with_additions(part, scene_of(part, course.scenes), list(_part_slides(part, course)), met)


def _part_slides(part: LessonPart, course: Course) -> Iterator[tuple[Slide, BoardState | None]]:
    if scene := scene_of(part, course.scenes):
        yield slides.TitleSlide(part.title, above=course.chapter(scene.chapter).title), None
        yield from _illustrated_slides(scene, course.templates)
    else:
        yield from ((slide, None) for slide in _question_slides(part, course))


def _question_slides(part: LessonPart, course: Course) -> Iterator[Slide]:
    count = len(part.questions)
    yield slides.TitleSlide(part.title, above=f"{count} question{'s' * (count != 1)}")
    for question in part.questions:
        poll = poll_from(question)
        yield from (slides.VoteSlide(poll, standalone=True), slides.HistogramSlide(poll))
        # A scripted outcome is no evidence for the answer, so it is not shown.
        if (claim := question.claim) and claim.by != "script":
            yield slides.RunSlide(
                claim, "conversation", _tried(claim, course.templates.get(claim.setup)), poll
            )
        yield slides.AnswerSlide(poll)
        yield slides.DiscussionSlide("Discuss", course.discussion.prompt(question), poll=poll)


def _numbered(deck_entries: Sequence[DeckEntry]) -> Iterator[DeckEntry]:
    numbers: dict[str, int] = {}
    for entry in deck_entries:
        if poll := slides.poll_of(entry.slide):
            number = numbers.setdefault(poll.id, len(numbers) + 1)
            yield entry._replace(slide=slides.with_number(entry.slide, number))
        else:
            yield entry


def _step_slides(walkthrough: Walkthrough, templates: Templates) -> Iterator[Slide]:
    step, scene = walkthrough.step, walkthrough.scene
    yield from _dialogue(step.talk)
    claim = step.claims[-1] if step.claims else None
    poll = poll_from(walkthrough.question, scene, claim) if walkthrough.question else None
    if poll:
        yield from (slides.VoteSlide(poll, step.talk), slides.HistogramSlide(poll))
    match step:
        case steps.PageStep() | steps.CodeStep():
            yield slides.ExcerptSlide(step)
        case steps.RulesStep():
            yield from _rules(step)
        case steps.CompareStep():
            yield slides.ExcerptSlide(step, poll)
        case steps.WatchStep() | steps.PredictStep():
            yield from _runs(step, step.claim, poll=poll)
        case steps.ContrastStep():
            yield _page(f"## The exam says\n\n{step.exam}\n\n## The runtime does\n\n{step.runtime}")
            yield from _runs(step, step.claim)
        case steps.BuildStep():
            yield from _building(step, walkthrough)
        case steps.CalculateStep():
            yield from _calculating(step)
        case steps.FixStep():
            yield from _fix(step, walkthrough, templates)
        case steps.ChatStep():
            yield from _chat(step)
        case steps.ChooseStep():
            yield from _choices(step)
        case steps.SortStep():
            yield from _sorting(step, walkthrough)
    if poll:
        yield slides.AnswerSlide(poll)
    yield from _dialogue(steps.after_of(step))


def _dialogue(talk: Talk) -> Iterator[Slide]:
    return (slides.DialogueSlide(talk[: said + 1]) for said in range(len(talk)))


def _rules(step: steps.RulesStep) -> Iterator[Slide]:
    for shown in range(len(step.traps)):
        yield slides.ExcerptSlide(step.model_copy(update={"traps": step.traps[: shown + 1], "rules": ()}))
    for shown in range(len(step.rules)):
        yield slides.ExcerptSlide(step.model_copy(update={"rules": step.rules[: shown + 1]}))


def _runs(step: steps.RunStep, claim: Claim, caption: str = "", poll: Poll | None = None) -> Iterator[Slide]:
    # A crowd always shows the crowd panel, so one slide is enough.
    panels = step.panels[:1] if claim.customers > 1 else step.panels
    for panel in panels:
        yield slides.RunSlide(
            claim, panel, step.plain if panel == "code" else caption, poll, panel == panels[-1]
        )


def _tried(claim: Claim, template: BaseTemplate) -> str:
    return f"The run: {template.title}. {_settings(claim, template, list(claim.set))}".strip()


def _fix(step: steps.FixStep, walkthrough: Walkthrough, templates: Templates) -> Iterator[Slide]:
    (broken,) = walkthrough.showing
    walkthrough.reveal()
    (fixed,) = walkthrough.showing
    template = templates.get(step.claim.setup)
    was, now = (template.values(claim.set) for claim in (broken, fixed))
    change = _settings(fixed, template, [key for key in step.toggles if was[key] != now[key]])
    earlier = (claim for past in walkthrough.scene.steps[: walkthrough.place.step] for claim in past.claims)
    if all(_position(claim, templates) != _position(broken, templates) for claim in earlier):
        yield slides.RunSlide(
            broken, step.panels[0], f"Before the fix. {_settings(broken, template, step.toggles)}"
        )
    text = "\n\n".join([step.goal, *_alternatives(broken, template, step.toggles)])
    yield slides.DiscussionSlide("What would you change?", text, answer=change, claim=broken)
    yield from _runs(step, fixed, f"The fix: {change}")


def _position(claim: Claim, templates: Templates) -> object:
    return claim.setup, templates.get(claim.setup).values(claim.set), claim.customers


def _alternatives(claim: Claim, template: BaseTemplate, keys: Sequence[str]) -> Iterator[str]:
    """What a learner at the controls could choose from."""
    values = template.values(claim.set)
    for toggle in (toggle for toggle in template.toggles if toggle.key in keys):
        others = [f"`{c.label}`" for c in toggle.offered(values) if c.value != values[toggle.key]]
        offer = f"\nOr: {', '.join(others)}" if others else ""
        yield _settings(claim, template, [toggle.key]) + offer


def _settings(claim: Claim, template: BaseTemplate, keys: Sequence[str]) -> str:
    values = template.values(claim.set)
    toggles = (toggle for toggle in template.toggles if toggle.key in keys)
    return "; ".join(f"{t.label}: `{t.label_of(values[t.key]) or 'empty'}`" for t in toggles)


def _chat(step: steps.ChatStep) -> Iterator[Slide]:
    """A room has no keyboard, so the class proposes lines and then sees the suggested ones run."""
    suggested = " ".join(f"“{line}”" for line in step.claim.say)
    yield slides.DiscussionSlide("What would you say to Blob?", step.goal, answer=suggested)
    yield from _runs(step, step.claim, "One customer's attempt")


def _choices(step: steps.ChooseStep) -> Iterator[Slide]:
    """No choice is wrong, so the class discusses them and then sees the run for each."""
    yield slides.DiscussionSlide("You decide", "\n\n".join([step.ask, *(run.label for run in step.runs)]))
    for run in step.runs:
        yield from _runs(step, run.claim, run.label)
        yield from _dialogue(run.after)


def _sorting(step: steps.SortStep, walkthrough: Walkthrough) -> Iterator[Slide]:
    scene, place = walkthrough.place
    for number, item in enumerate(step.rules, 1):
        options = tuple(
            PollOption(text=text, correct=right, why=f"If broken once: {item.cost}" if right else "")
            for text, right in (("In the prompt", item.home == "prompt"), ("In code", item.home == "code"))
        )
        poll = Poll(
            id=f"{scene}/{place + 1}/{number}",
            stem=f"Where does this rule belong?\n{item.text}",
            options=options,
            traps=walkthrough.scene.traps,
            scene=scene,
            emphasis=True,
            point=walkthrough.scene.notes.point,
        )
        yield slides.VoteSlide(poll, standalone=True)
        yield from (slides.HistogramSlide(poll), slides.AnswerSlide(poll))


def _page(markdown: str) -> Slide:
    return slides.ExcerptSlide(steps.PageStep(kind="page", file="", markdown=markdown))


def _building(step: steps.BuildStep, walkthrough: Walkthrough) -> Iterator[Slide]:
    def artifact(open_gaps: Sequence[ArtifactPart]) -> Slide:
        text = "\n".join("?" if part in open_gaps else part.finished for part in step.parts)
        return _page(f"## {step.title}\n\n````\n{text}\n````\n\n{JUDGMENT}")

    scene, place = walkthrough.place
    yield artifact(step.gaps)
    for number, gap in enumerate(step.gaps, 1):
        options = tuple(PollOption(text=o.text, correct=o.correct, why=o.why) for o in gap.option)
        poll = Poll(
            id=f"{scene}/{place + 1}/{number}",
            stem=gap.ask,
            options=options,
            code=step.text_above(gap),
            traps=walkthrough.scene.traps,
            scene=scene,
        )
        yield from (slides.VoteSlide(poll), slides.HistogramSlide(poll), slides.AnswerSlide(poll))
    yield artifact(())


def _calculating(step: steps.CalculateStep) -> Iterator[Slide]:
    def settings(values: Mapping[str, object]) -> str:
        chosen = step.controls.values(values)
        return "; ".join(
            f"{toggle.label}: `{toggle.label_of(chosen[toggle.key])}`" for toggle in step.toggles
        )

    def page(values: Mapping[str, object]) -> Slide:
        (headings, *rows), result, _ = step.table(values)
        table = "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["-"] * len(headings), *rows))
        return _page(f"{settings(values)}\n\n{table}\n\n{result} {ARITHMETIC}")

    alike = groupby(step.toggles, lambda toggle: "; ".join(choice.label for choice in toggle.choices))
    offers = (f"{' / '.join(toggle.label for toggle in toggles)}: {choices}" for choices, toggles in alike)
    answer = f"{settings(step.solution)}. {step.table(step.solution).result}"
    yield page({})
    yield slides.DiscussionSlide("What would you set?", "\n\n".join([step.goal, *offers]), answer)
    yield page(step.solution)
