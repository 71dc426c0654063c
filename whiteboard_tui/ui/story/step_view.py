"""What every kind of step has on screen: its opening lines, its task, and its closing lines."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from textual import events, getters
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widget import Widget

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.steps import Step, after_of, needs_action
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.course.story.walkthrough import Walkthrough
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.story.dialogue import DialogueView
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

S = TypeVar("S", bound=Step)

EXTRA_RUN_ROWS = 10


class StepView(VerticalScroll, Backdrop, Generic[S]):
    """Built for the step that the walkthrough is on. `show` brings it up to date with the attempt."""

    ALLOW_MAXIMIZE = False

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    class Acted(Message):
        """The learner, or a run's result, changed the attempt."""

    class Opened(Message):
        """A remembered run finishes as the step opens, and Textual stops that news at the step."""

    def __init__(self, walkthrough: Walkthrough) -> None:
        super().__init__()
        self.walkthrough = walkthrough
        self.step = cast(S, walkthrough.step)
        self.attempt = walkthrough.attempt
        self._opening = DialogueView(classes="opening")
        self._ending = DialogueView(classes="closing")

    @property
    def current(self) -> bool:
        """False once the walkthrough has moved on, when a late key or result must change nothing."""
        return self.attempt is self.walkthrough.attempt

    @property
    def outcomes(self) -> Sequence[BaseOutcome | None]:
        """The runs on show, with None for one in flight."""
        run_display = self.query_one_optional(RunDisplay)
        return [run_display.outcome] if run_display and self.walkthrough.showing else ()

    def compose(self) -> ComposeResult:
        yield self._opening
        yield from self.compose_task()
        yield self._ending

    def compose_task(self) -> ComposeResult:
        yield from ()

    def show_task(self) -> None:
        """Bring the widgets of `compose_task` up to date."""

    def rows_needed(self) -> int:
        return length.rows(self.step, self.app.course.traps)

    def wants_focus(self) -> Widget:
        return self

    def one_key_away(self) -> list[Claim]:
        """Runs that the learner's next key may ask for, beyond the step's own."""
        return []

    def closing_talk(self) -> Talk:
        return after_of(self.step)

    def on_mount(self) -> None:
        self.show()
        self.post_message(self.Opened())

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it, and Textual would restyle every panel just as the run appears."""

    def on_resize(self, event: events.Resize) -> None:
        self.show_talk()

    def show(self) -> None:
        if not self.current:
            return
        self.show_talk()
        self.show_task()
        self.screen.set_focus(self.wants_focus(), scroll_visible=False)

    def acted(self) -> None:
        self.show()
        self.post_message(self.Acted())

    def follow(self, line: int) -> None:
        """Dim the opening lines that the whiteboard has not come to yet."""
        self._opening.dim_after(line)

    def show_talk(self) -> None:
        settled = self.attempt.settled
        opening = () if settled and needs_action(self.step) else self.step.talk
        closing = self.closing_talk() if settled else ()
        lines = max(len(self.step.talk), len(self.closing_talk()))
        rows = self.rows_needed()
        needed = rows + 2 * lines + EXTRA_RUN_ROWS * bool(self.step.claims)
        room = self.parent.size.height if isinstance(self.parent, Widget) else 0
        portraits = needed <= (room or self.app.size.height - 4)
        self._opening.say(opening, portraits)
        self._ending.say(closing, portraits)
