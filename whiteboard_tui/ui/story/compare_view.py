"""A compare step: its question, if it has one, and then its runs."""

from collections.abc import Sequence

from textual.app import ComposeResult

from whiteboard_tui.course.story.steps import CompareStep
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui.story.comparison import Comparison
from whiteboard_tui.ui.story.question_steps import QuestionStepView


class CompareView(QuestionStepView[CompareStep]):
    def compose_task(self) -> ComposeResult:
        yield from super().compose_task()
        self._comparison = Comparison(self.step, self.app.course.templates)
        self._comparison.display = False
        yield self._comparison

    def show_task(self) -> None:
        super().show_task()
        if self.attempt.settled and not self._comparison.display:
            self._comparison.display = True
            self._comparison.start()

    @property
    def outcomes(self) -> Sequence[BaseOutcome | None]:
        return self._comparison.outcomes if self.attempt.settled else ()

    def closing_talk(self) -> Talk:
        """The closing dialogue waits until the runs have finished."""
        return self.step.after if self._comparison.done else ()

    def on_comparison_done(self, event: Comparison.Done) -> None:
        event.stop()
        self.show_talk()
        self.post_message(self.Acted())
