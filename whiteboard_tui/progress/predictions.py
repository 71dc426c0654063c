"""The learner's first answers in the story.

They are guesses made before the lesson, so they stay out of the answer log and never affect mastery.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import SortStep, Step, question_of
from whiteboard_tui.course.story.walkthrough import Attempt
from whiteboard_tui.progress.store import Store

PREFIX = "story.prediction."


class Prediction(NamedTuple):
    """It copies its words, so that editing the scene cannot change what the learner said."""

    question: str
    picked: str
    answer: str

    @property
    def right(self) -> bool:
        return self.picked == self.answer


def record(store: Store, attempts: Iterable[tuple[Scene, Step, Attempt]]) -> None:
    made = {key: each._asdict() for attempt in attempts for key, each in _made(*attempt)}
    kept = store.values() if made else {}
    if new := {key: value for key, value in made.items() if key not in kept}:
        store.save(values=new)


def predictions_in(store: Store, scenes: Iterable[Scene]) -> list[tuple[Scene, Prediction]]:
    kept, found = store.values(), []
    for scene in scenes:
        for key in (key for step in scene.steps for key in _keys(scene, step)):
            match kept.get(key):
                case {"question": str(question), "picked": str(picked), "answer": str(answer)}:
                    found.append((scene, Prediction(question, picked, answer)))
    return found


def _keys(scene: Scene, step: Step) -> list[str]:
    """One key for each answer, so that an import adds the answers that a store lacks."""
    if isinstance(step, SortStep):
        return [f"{PREFIX}{scene.id}/{rule.text[:80].strip()}" for rule in step.rules]
    return [PREFIX + question.id] if (question := question_of(step)) else []


def _made(scene: Scene, step: Step, attempt: Attempt) -> Iterator[tuple[str, Prediction]]:
    keys = _keys(scene, step)
    if isinstance(step, SortStep):
        for key, rule, home in zip(keys, step.rules, attempt.placed, strict=False):
            if home:
                yield key, Prediction(f"Prompt or code? {rule.text}", home, rule.home)
    elif (question := question_of(step)) and attempt.chosen:
        picked, answer = (
            " + ".join(question.options[index].text for index in sorted(indexes))
            for indexes in (attempt.chosen, question.answer)
        )
        yield keys[0], Prediction(question.stem, picked, answer)
