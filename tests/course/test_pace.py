"""The opening's promises to a newcomer, by the course's own estimate of reading time."""

from tests.bundled import COURSE
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.steps import FixStep, question_of


def minutes_through(wanted):
    """From the first screen to the end of the first step that is `wanted`."""
    played = []
    for scene in COURSE.scenes.values():
        for step in scene.steps:
            played.append(scene.model_copy(update={"steps": (step,)}))
            if wanted(step):
                return length.minutes(played, COURSE.traps)
    raise AssertionError("the story has no such step")


def test_the_first_prediction_is_on_screen_within_thirty_seconds():
    opening = next(iter(COURSE.scenes.values()))
    first = next(number for number, step in enumerate(opening.steps) if question_of(step))
    said = [line.words for step in opening.steps[: first + 1] for line in step.talk]
    words = " ".join([*said, question_of(opening.steps[first]).stem]).split()
    assert len(words) / length.WORDS_A_MINUTE < 0.5


def test_the_learner_blocks_a_refund_within_five_minutes():
    def blocks(step):
        return isinstance(step, FixStep) and step.claim.expect.get("layer") == "hook"

    assert minutes_through(blocks) < 5
