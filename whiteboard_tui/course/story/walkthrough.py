"""The current position in a sequence of scenes, and what the learner has done there.

It has no UI or storage, and starts no runs: the caller runs `showing`, and reports
a fix's outcome to `judge`. So a learner alone and a teacher at a projector share it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.story.artifact_steps import PartOption
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import (
    BuildStep,
    CalculateStep,
    ChatStep,
    ChooseStep,
    FixStep,
    RuleLocation,
    SortStep,
    Step,
    Values,
    needs_action,
    question_of,
)
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.templates import Templates

STEPS_AHEAD = 3


class StepPosition(NamedTuple):
    """Stable enough to store: a scene's id, and a step in it from 0."""

    scene: str
    step: int = 0


@dataclass
class Attempt:
    """What has been done at one step."""

    settled: bool = False
    revealed: bool = False  # settled by showing the answer, not by finding it
    chosen: frozenset[int] = frozenset()
    values: Values = field(default_factory=dict)
    said: tuple[str, ...] = ()
    hinted: bool = False
    placed: list[RuleLocation | None] = field(default_factory=list)  # None where the answer was shown
    filled: int = 0  # gaps of an artifact
    picked: PartOption | None = None

    @property
    def acted(self) -> bool:
        return bool(self.revealed or self.chosen or self.values or self.placed or self.said or self.picked)


class Walkthrough:
    def __init__(self, scenes: Iterable[Scene]) -> None:
        self.scenes: Sequence[Scene] = tuple(scenes)
        self._steps = [(scene, index) for scene in self.scenes for index in range(len(scene.steps))]
        if not self._steps:
            raise ValueError("a walkthrough needs a scene")
        self._position = 0
        self._attempts: dict[int, Attempt] = {}
        self.skipped: Collection[str] = ()
        """The ids of scenes that paging passes over. `go` still reaches them."""

    @property
    def scene(self) -> Scene:
        return self._steps[self._position][0]

    @property
    def place(self) -> StepPosition:
        return StepPosition(self.scene.id, self._steps[self._position][1])

    @property
    def step(self) -> Step:
        return self.scene.steps[self.place.step]

    @property
    def attempt(self) -> Attempt:
        return self._attempts.setdefault(self._position, Attempt(settled=not needs_action(self.step)))

    @property
    def question(self) -> Question | None:
        return question_of(self.step)

    @property
    def ends_scene(self) -> bool:
        return self.place.step == len(self.scene.steps) - 1

    @property
    def upcoming(self) -> list[Step]:
        """The steps after this one."""
        later = self._steps[self._position + 1 :]
        return [scene.steps[index] for scene, index in later if self._plays(scene)]

    @property
    def following_scene(self) -> Scene | None:
        later = (scene for scene, _ in self._steps[self._position :] if scene is not self.scene)
        return next(filter(self._plays, later), None)

    @property
    def starts_chapter(self) -> bool:
        earlier = (scene for scene, _ in self._steps[: self._position] if self._plays(scene))
        return all(scene.chapter != self.scene.chapter for scene in earlier)

    def attempts(self) -> Iterator[tuple[Scene, Step, Attempt]]:
        for position, attempt in self._attempts.items():
            scene, index = self._steps[position]
            yield scene, scene.steps[index], attempt

    @property
    def showing(self) -> tuple[Claim, ...]:
        """The runs now shown. A prediction's run is hidden until the question is answered."""
        step, attempt = self.step, self.attempt
        if isinstance(step, FixStep):
            return (step.trying(attempt.values),)
        if isinstance(step, ChatStep):
            return (step.saying(attempt.said),) if attempt.said else ()
        if not attempt.settled:
            return ()
        if isinstance(step, ChooseStep):
            return tuple(step.runs[index].claim for index in attempt.chosen)
        return step.claims

    @property
    def nearest_claim(self) -> Claim | None:
        """What to open in the sandbox: the run now shown, or else the chapter's closest one."""
        if self.showing:
            return self.showing[-1]
        by_distance = sorted(enumerate(self.scene.steps), key=lambda each: abs(each[0] - self.place.step))
        if claim := next((step.claims[0] for _, step in by_distance if step.claims), None):
            return claim
        if earlier := self._claims_in_this_chapter(self._steps[: self._position]):
            return earlier[-1]
        return next(iter(self._claims_in_this_chapter(self._steps[self._position :])), None)

    def _claims_in_this_chapter(self, steps: Iterable[tuple[Scene, int]]) -> list[Claim]:
        own = (scene.steps[index] for scene, index in steps if scene.chapter == self.scene.chapter)
        return [claim for step in own for claim in step.claims]

    def next_claims(self) -> list[Claim]:
        """The runs to start now, so that each is ready when its step shows it. Nearest first."""
        with_runs = [step for step in (self.step, *self.upcoming) if step.claims]
        return [
            claim
            for step in with_runs[:STEPS_AHEAD]
            for claim in sorted(step.claims, key=lambda claim: claim.customers)
        ]

    def next(self) -> bool:
        """Move on, settled or not. False at the end."""
        return self._page(self._position + 1, 1)

    def next_scene(self) -> bool:
        return self._page(self._position + len(self.scene.steps) - self.place.step, 1)

    def back(self) -> bool:
        return self._page(self._position - 1, -1)

    def go(self, place: StepPosition) -> bool:
        """False if the scene is not here. If the step was removed, goes to the scene's last step."""
        positions = [position for position, (scene, _) in enumerate(self._steps) if scene.id == place.scene]
        return bool(positions) and self._move(positions[max(0, min(place.step, len(positions) - 1))])

    def replay(self) -> None:
        """Forget what was done at this step."""
        self._attempts.pop(self._position, None)

    def answer(self, chosen: Iterable[int]) -> None:
        """Answer the question, once; or take one of a choose step's runs, as often as you like."""
        if isinstance(self.step, ChooseStep) or (self.question and not self.attempt.settled):
            self.attempt.chosen = frozenset(chosen)
            self.attempt.settled = True

    def place_rule(self, home: RuleLocation | None) -> None:
        """Sort the next rule. None shows its answer."""
        if isinstance(self.step, SortStep) and not self.attempt.settled:
            self.attempt.placed.append(home)
            self.attempt.settled = len(self.attempt.placed) == len(self.step.rules)

    def fill(self, option: int) -> None:
        """Try an option in the next gap of an artifact. A wrong one leaves the gap open."""
        if isinstance(self.step, BuildStep) and not (attempt := self.attempt).settled:
            attempt.picked = self.step.gaps[attempt.filled].option[option]
            attempt.filled += attempt.picked.correct
            attempt.settled = attempt.filled == len(self.step.gaps)

    def toggle(self, key: str, value: str) -> None:
        """Try a value at a fix step. It stays unsettled until `judge` has seen the run."""
        if isinstance(self.step, FixStep) and key in self.step.toggles:
            self.attempt.values[key] = value
            self.attempt.settled = self.attempt.revealed = False
        if isinstance(self.step, CalculateStep):
            self.attempt.values[key] = value
            self.attempt.settled = self.step.table(self.attempt.values).solved

    def say(self, said: tuple[str, ...]) -> None:
        """Replace the conversation at a chat step. A goal that was met stays met."""
        if isinstance(self.step, ChatStep):
            self.attempt.said = said

    def judge(self, outcome: BaseOutcome, templates: Templates) -> bool:
        """Settle a fix or chat step if its present run meets the goal, however it got there."""
        if isinstance(self.step, FixStep | ChatStep) and self.showing and outcome.finished:
            (tried,) = self.showing
            if outcome.setup.key == tried.to_setup(templates).key and not tried.mismatches(outcome):
                self.attempt.settled = True
        return self.attempt.settled

    def hint(self) -> None:
        self.attempt.hinted = True

    def reveal(self) -> None:
        """Show the answer: the right option, the fix, the first choice or where the next rule belongs."""
        step, attempt = self.step, self.attempt
        if attempt.settled:
            return
        if isinstance(step, SortStep):
            self.place_rule(None)
            return
        if isinstance(step, BuildStep):
            self.fill(step.gaps[attempt.filled].answer)
            return
        if isinstance(step, CalculateStep):
            attempt.values = dict(step.solution)
        if isinstance(step, FixStep):
            attempt.values = {key: step.claim.set[key] for key in step.toggles}
        if isinstance(step, ChatStep):
            attempt.said = step.claim.say
        if isinstance(step, ChooseStep):
            attempt.chosen = frozenset({0})
        attempt.settled = attempt.revealed = True

    def _plays(self, scene: Scene) -> bool:
        return scene is self.scene or scene.id not in self.skipped

    def _page(self, position: int, direction: int) -> bool:
        while 0 <= position < len(self._steps) and not self._plays(self._steps[position][0]):
            position += direction
        return self._move(position)

    def _move(self, position: int) -> bool:
        if not 0 <= position < len(self._steps):
            return False
        self._position = position
        return True
