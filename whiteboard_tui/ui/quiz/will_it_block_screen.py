""" "Will it block?": generated setups, each with an answer that comes from a real run."""

from textual import work
from textual.message import Message
from textual.widgets import Static

from whiteboard_tui.course.quiz.predictions import Predictions
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.progress.practice import TITLES
from whiteboard_tui.ui.quiz.screen import QuizScreen
from whiteboard_tui.ui.quiz.widgets import PageHolder
from whiteboard_tui.ui.text import plain


class WillItBlockScreen(QuizScreen):
    HELP = """
    The code is generated, and nobody wrote an answer key. The call is scripted; what happens to it is
    whatever the real runtime did with that code a moment ago.

    After answering, `s` opens the setup in the sandbox, where you can change it.
    """

    class Prepared(Message):
        def __init__(self, result: Question | WhiteboardError) -> None:
            super().__init__()
            self.result = result

    def __init__(self, seed: int | None = None, count: int | None = None) -> None:
        super().__init__(QuizRound(TITLES["block"], [], "block"))
        self._predictions = Predictions(
            self.app.engine, self.app.course.recipes, self.app.course.templates, seed
        )
        self._count = count
        self._preparing = False

    async def go(self, position: int) -> None:
        await super().go(position)
        self._keep_one_ahead()

    def _keep_one_ahead(self) -> None:
        ready = len(self.round.questions)
        if not self._preparing and ready <= self.position + 1 and ready != self._count:
            self._preparing = True
            self._prepare(ready)

    @work
    async def _prepare(self, number: int) -> None:
        try:
            self.post_message(self.Prepared(await self._predictions.question(number)))
        except WhiteboardError as error:
            self.post_message(self.Prepared(error))

    async def on_will_it_block_screen_prepared(self, event: Prepared) -> None:
        self._preparing = False
        waiting = self.position == len(self.round.questions)
        if isinstance(event.result, Question):
            self.round.questions.append(event.result)
            if waiting:
                await self.go(self.position)
            self.update_frame()
        elif waiting:
            text = f"✗ {event.result}\n\nEvery other way to practice works without the runtime."
            await self.query_one(PageHolder).switch_to(Static(plain(text)))

    async def show_the_end(self) -> None:
        if self.position == self._count:
            await super().show_the_end()
        else:
            await self.query_one(PageHolder).switch_to(
                Static("Trying a setup on the real runtime…", classes="muted")
            )

    def action_leave(self) -> None:
        """An endless round ends when the learner says so, and it still gets its score."""
        answered = len(self.round.chosen)
        if self.is_active and answered and answered != self._count:
            del self.round.questions[answered:]
            self.app.switch_screen(QuizScreen(self.round))
        else:
            super().action_leave()

    def where(self) -> str:
        score = self.round.score
        if self.position == self._count:
            return super().where()
        so_far = f"{score.right} of {score.total} right" if score.total else ""
        return " · ".join(filter(None, [f"setup {self.position + 1}", so_far]))
