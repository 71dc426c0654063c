"""Questions for "Will it block?": a setup drawn from a template's toggles, and a real run for its key."""

import re
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from random import Random, randrange
from typing import Literal

from pydantic import Field

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.content import Model, load
from whiteboard_tui.course.quiz.question import Option, Question
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import RunError
from whiteboard_tui.scenarios.outcome import Outcome, outcome_of
from whiteboard_tui.scenarios.support.setup import with_customers
from whiteboard_tui.scenarios.templates import Templates

TRIES = 6
FRESH_FOR = 4  # a cause that decided one of this many latest questions is passed over
BLOCKED, RUNS = "Blocked: the tool never runs", "Runs: the call goes through"


class Recipe(Model):
    setup: str
    weight: int = Field(default=1, ge=1)
    fixed: dict[str, str] = Field(default_factory=dict)
    vary: dict[str, float]
    """The toggles to draw, in order, each with its chance of leaving the default."""
    never: dict[str, tuple[str, ...]] = Field(default_factory=dict)

    def draw(self, rng: Random, templates: Templates) -> dict[str, str]:
        source = templates.get(self.setup)
        values = source.values(self.fixed)
        for key, chance in self.vary.items():
            toggle = source.toggle(key)
            unwanted = (values[key], *self.never.get(key, ()))
            others = [choice.value for choice in toggle.offered(values) if choice.value not in unwanted]
            if toggle.applies(values) and others and rng.random() < chance:
                values[key] = rng.choice(others)
        return {key: value for key, value in values.items() if value != source.toggle(key).default}


class _RecipeFile(Model):
    format: Literal[1]
    recipe: tuple[Recipe, ...]


def read_recipes(path: Path) -> tuple[Recipe, ...]:
    return load(_RecipeFile, path).recipe


class Predictions:
    """An endless series, the same for everyone with the same seed. Ask for its questions in order."""

    def __init__(
        self, engine: Engine, recipes: Sequence[Recipe], templates: Templates, seed: int | None = None
    ) -> None:
        self._engine = engine
        self._recipes, self._templates = recipes, templates
        self._seed = randrange(2**32) if seed is None else seed
        self._asked: list[tuple[str, object]] = []
        self._causes: deque[str] = deque(maxlen=FRESH_FOR)

    async def question(self, number: int) -> Question:
        """Picks the answer at random, then tries setups until a run gives it, so guessing scores 50%."""
        rng = Random(f"{self._seed} {number}")
        wanted = rng.choice(["stopped", "ran"])
        tried: list[tuple[tuple[bool, bool], str, Question]] = []
        for _ in range(TRIES):
            recipe, values = self._fresh(rng)
            setup = with_customers(self._templates.get(recipe.setup).render(values, exact=True))
            outcome = await outcome_of(self._engine, setup)
            if (call := outcome.verdict.call) and call.status in ("stopped", "ran"):
                question = _question(f"block/{self._seed}-{number}", recipe.setup, values, outcome, call)
                rank = call.status == wanted, outcome.finding.cause not in self._causes
                tried.append((rank, outcome.finding.cause, question))
                if all(rank):
                    break
        if not tried:
            raise RunError("No generated setup gave a clear result. Run `whiteboard doctor`.")
        _, cause, question = max(tried, key=lambda entry: entry[0])
        self._causes.append(cause)
        self._asked += [(claim.setup, claim.set) for claim in question.claims]
        return question

    def _fresh(self, rng: Random) -> tuple[Recipe, dict[str, str]]:
        for _ in range(20):
            recipe = rng.choices(self._recipes, [recipe.weight for recipe in self._recipes])[0]
            values = recipe.draw(rng, self._templates)
            if (recipe.setup, values) not in self._asked:
                break
        return recipe, values


def _essentials(source: str) -> str:
    """Without its imports and spare blank lines, more of a listing fits a small terminal."""
    kept = re.sub(r"(?m)^(from \S+ )?import [^(\n]*\n", "", source)
    omitted = "# imports not shown\n" if kept != source else ""
    return omitted + re.sub(r"\n{3,}", "\n\n", kept).strip("\n") + "\n"


def _question(id: str, setup: str, values: dict[str, str], outcome: Outcome, call: Call) -> Question:
    blocked = call.status == "stopped"
    files = outcome.setup.files
    why = re.sub(r"on line \d+ of ", "in ", outcome.finding.text)  # the listing leaves lines out
    arguments = ", ".join(f"{name}={value!r}" for name, value in call.input.items())
    return Question(
        id=id,
        kind="prediction",
        track="in practice",
        stem=f"The model calls `{call.tool}` with `{arguments}`. Nobody is at the keyboard. Will it block?",
        code="\n".join(f"── {file.path} ──\n{_essentials(file.text)}" for file in files),
        options=(
            Option(text=BLOCKED, correct=blocked, why=why if blocked else ""),
            Option(text=RUNS, correct=not blocked, why="" if blocked else why),
        ),
        claim=Claim(setup=setup, set=dict(values), expect={call.status: call.name}),
    )
