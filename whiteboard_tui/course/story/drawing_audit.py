"""What `whiteboard verify` checks in a chapter's drawings."""

from collections.abc import Iterator

from whiteboard_tui.claims.claim import renderable
from whiteboard_tui.content import did_you_mean
from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.drawings import FILE, Moment
from whiteboard_tui.course.story.steps import FixStep, Step, after_of, needs_action
from whiteboard_tui.diagram.facts import FACTS, split
from whiteboard_tui.diagram.layout import SIDE_BOARD, SMALL_BOARD, boxed
from whiteboard_tui.diagram.model import Diagram, Part
from whiteboard_tui.diagram.workspace_lights import WORKSPACE_FACTS
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.fact_types import HOOK_EVENTS
from whiteboard_tui.scenarios.support.tools import KNOWN_TOOLS
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup

SCREENS = {"80x24": SMALL_BOARD, "120x40": SIDE_BOARD}


def drawing_faults(chapter: Chapter, templates: Templates) -> Iterator[str]:
    steps = {(s.id, number): step for s in chapter.scenes for number, step in enumerate(s.steps, 1)}
    if not chapter.drawings.by_name:
        yield f"has no drawing. Add {FILE} to its folder, and give a step `drawing`."
    for name, diagram in chapter.drawings.by_name.items():
        users = [step for step in steps.values() if step.drawing == name]
        faults = [*_size_faults(diagram, users)]
        faults += [] if users else [f'no step shows it. Give one `drawing = "{name}"`, or delete it.']
        for part in diagram.parts:
            faults += [*_moment_faults(part, name, steps), *_fact_faults(part, users, templates)]
        yield from (f"{FILE}, {name}: {fault}" for fault in dict.fromkeys(faults))


def _size_faults(diagram: Diagram, users: list[Step]) -> Iterator[str]:
    forms = [step.diagram for step in users if step.diagram]
    forms += [step.diagram.unanswered() for step in users if step.diagram and needs_action(step)]
    for screen, size in SCREENS.items():
        if not all(boxed(form, *size) for form in (diagram, *forms)):
            yield f"does not fit a terminal of {screen}. Shorten its labels, or use fewer rows or columns."


def _moment_faults(part: Part, name: str, steps: dict[tuple[str, int], Step]) -> Iterator[str]:
    if not part.at:
        return
    moment = Moment.read(part.at)
    step = steps.get((moment.scene, moment.step))
    if step is None or step.drawing != name:
        yield f"{part.at!r} is not a step that shows this drawing. Correct the scene or the step."
    elif (moment.talk or 0) > len(step.talk):
        yield f"{part.at!r}: that step's `talk` has {len(step.talk)} lines. Name one of them, or 0."
    elif moment.after > len(after_of(step)):
        yield f"{part.at!r}: that step's `after` has {len(after_of(step))} lines. Name one of them."
    elif moment.talk is None and not moment.after and not needs_action(step):
        yield f"{part.at!r}: that step asks nothing. Name a line of its talk."


def _fact_faults(part: Part, users: list[Step], templates: Templates) -> Iterator[str]:
    if not part.fact:
        return
    if part.run > max((1 if isinstance(s, FixStep) else len(s.claims) for s in users), default=part.run):
        yield f"no step that shows it has a run {part.run} to light {part.fact!r}. Correct `run` or `fact`."
    name, subject = split(part.fact)
    setups = list(renderable((claim for step in users for claim in step.claims), templates))
    workspaces = [setup for setup in setups if isinstance(setup, WorkspaceSetup)]
    if setups and workspaces == setups and name not in WORKSPACE_FACTS:
        yield f"a workspace run cannot light {name!r}. Use one of {', '.join(WORKSPACE_FACTS)}."
    if name == "sent":
        marker, _, scope = subject.partition("@")
        if setups and not any(marker in each.markers and scope in ("", *each.scopes) for each in workspaces):
            yield f"{part.fact!r}: its steps' setups have no such marker or request."
        return
    known = {"tool": KNOWN_TOOLS, "hook event": HOOK_EVENTS}.get(FACTS[name].subject)
    if not subject or subject in (known or ()) or name == "exit":
        return
    if (text := _setups_text(users, templates)) and (known is HOOK_EVENTS or subject not in text):
        hint = did_you_mean(subject, known or ())
        yield f"{part.fact!r}: its steps' setups have no {FACTS[name].subject} {subject!r}.{hint}"


def _setups_text(users: list[Step], templates: Templates) -> str:
    """Their files, customers and expectations. A name that is nowhere in them is a typing mistake."""
    try:
        claims = [claim for step in users for claim in step.claims]
        return " ".join(f"{claim.to_setup(templates).model_dump_json()} {claim.expect}" for claim in claims)
    except InputError:
        return ""  # the claim's own check reports it
