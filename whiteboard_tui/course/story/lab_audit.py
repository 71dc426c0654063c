"""What `whiteboard verify` checks in a lab, beyond what it checks in every chapter."""

from collections.abc import Iterator
from itertools import product

from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.steps import BuildStep, CalculateStep, FixStep, RulesStep, question_of

MINUTES = (5, 8)
RUNTIME_CLAIMS = {"real": 5, "mixed": 1}


def lab_faults(lab: Chapter, traps: Traps) -> Iterator[str]:
    steps = [step for scene in lab.scenes for step in scene.steps]
    kinds = set(map(type, steps))
    if not lab.evidence:
        yield 'chapter.toml needs `evidence`: "real", "mixed", "scripted" or "arithmetic".'
    if not MINUTES[0] <= round(minutes := length.minutes(lab.scenes, traps)) <= MINUTES[1]:
        yield f"takes about {minutes:.1f} minutes. A lab takes {MINUTES[0]} to {MINUTES[1]}."
    if not (steps and steps[0].talk):
        yield "does not open with a problem. Give its first step `talk`."
    if needed := RUNTIME_CLAIMS.get(lab.evidence, 0):
        if not any(question_of(step) and step.claims for step in steps):
            yield "has no prediction of a run. Add a `predict` step."
        if FixStep not in kinds:
            yield "has no fix by toggle. Add a `fix` step."
        claims = {c.model_dump_json() for step in steps for c in step.claims if c.by == "runtime"}
        if len(claims) < needed:
            yield f"has {len(claims)} different claims that the runtime decides, and needs {needed}."
    else:
        if not any(map(question_of, steps)):
            yield "has no prediction. Add a `why` step."
        if not kinds & {BuildStep, CalculateStep}:
            yield "gives the learner nothing to work on. Add a `build` or a `calculate` step."
    if not any(isinstance(step, RulesStep) and step.texts(traps) for step in steps):
        yield "states no rule. Add a `rules` step."


def calculation_faults(step: CalculateStep) -> Iterator[str]:
    keys = [toggle.key for toggle in step.toggles]
    for values in product(*([choice.value for choice in toggle.choices] for toggle in step.toggles)):
        step.table(dict(zip(keys, values, strict=True)))
    if step.table({}).solved:
        yield "its defaults already meet its goal. Change a `default`."
    if not step.table(step.solution).solved:
        yield "its `solution` does not make `solved` true."
