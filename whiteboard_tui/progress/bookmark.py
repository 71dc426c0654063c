"""A learner's position in a sequence of scenes, and the scenes that they have finished."""

from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.progress.store import Store

FINISHED = "story.finished"


class Bookmark:
    """The story and the Exam soon path each save their own position, and share finished scenes."""

    def __init__(self, store: Store, path: str = "story") -> None:
        self._store = store
        self._key = f"{path}.place"

    @property
    def place(self) -> StepPosition | None:
        match self._store.get(self._key):
            case {"scene": str(scene), "step": int(step)}:
                return StepPosition(scene, step)
        return None

    @property
    def finished(self) -> set[str]:
        kept = self._store.get(FINISHED)
        return {id for id in kept if isinstance(id, str)} if isinstance(kept, list) else set()

    def save(self, place: StepPosition, label: str) -> None:
        """`label` lets the home screen name the place without loading the lessons."""
        self._store.set(self._key, place._asdict() | {"label": label})

    def clear(self) -> None:
        self._store.set(self._key, None)

    def finish(self, scene: str) -> None:
        self._store.set(FINISHED, sorted(self.finished | {scene}))
