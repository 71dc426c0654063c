"""A chat step: the learner types to Blob as the customer."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from whiteboard_tui.course.story.steps import ChatStep
from whiteboard_tui.scenarios.support.setup import with_customers
from whiteboard_tui.scenarios.support.typed import MAX_TURNS
from whiteboard_tui.ui.story.run_steps import StepRunView
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.chat_line import ChatLine
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay


class ChatView(StepView[ChatStep]):
    DEFAULT_CSS = "ChatView .suggestions { margin: 1 0; }"

    def compose_task(self) -> ComposeResult:
        self._goal = Static(classes="goal")
        self._suggestions = Static(self._suggested(), classes="suggestions")
        self._run_view = StepRunView(self.step, self.app.course.templates)
        self._line = ChatLine(self.step.claim.say)
        self._typing = not self.attempt.settled
        yield from (self._goal, self._suggestions, self._run_view, self._line)

    def _suggested(self) -> Content:
        intro = inline("Use your own words, or press `↓` for one of these. It may take a few messages.")
        return Content("\n").join([intro, *(plain(f"  “{s}”", "$text-muted") for s in self.step.claim.say)])

    def show_task(self) -> None:
        attempt = self.attempt
        if attempt.revealed:
            label = plain("One way: ", "bold")
        else:
            label = plain(
                *(("✓ Done: ", "bold $text-success") if attempt.settled else ("Your turn: ", "bold"))
            )
        self._goal.update(label + inline(self.step.goal))
        self._suggestions.display = not attempt.said
        self._line.play(with_customers(self.step.saying(attempt.said).to_setup(self.app.course.templates)))
        self._run_view.show(self.walkthrough.showing)

    def show_talk(self) -> None:
        super().show_talk()
        if self.attempt.said and self.screen.has_class("-compact"):
            self._opening.display = False  # the conversation needs those rows

    def wants_focus(self) -> Widget:
        return self._line if self._typing else self

    def start_typing(self) -> None:
        self._typing = True
        self.acted()

    async def on_chat_line_sent(self, event: ChatLine.Sent) -> None:
        event.stop()
        if not self.current:
            return
        if not event.words:
            await self.run_action("screen.next")
        elif len(self.attempt.said) >= MAX_TURNS:
            self.notify(f"A conversation has at most {MAX_TURNS} messages. Press ctrl+n to start over.")
        else:
            self._line.clear()
            self._say((*self.attempt.said, event.words))

    def on_chat_line_started_over(self, event: ChatLine.StartedOver) -> None:
        event.stop()
        if self.current:
            self._say(())

    def on_chat_line_left(self, event: ChatLine.Left) -> None:
        event.stop()
        self._typing = False
        self.acted()

    def _say(self, said: tuple[str, ...]) -> None:
        self.walkthrough.say(said)
        self.start_typing()

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        unsettled = self.current and not self.attempt.settled
        if unsettled and self.walkthrough.judge(event.outcome, self.app.course.templates):
            self.acted()
