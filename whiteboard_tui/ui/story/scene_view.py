"""The walkthrough's current step, drawn and playable."""

from typing import TYPE_CHECKING, Any

from textual import events, getters, on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message

from whiteboard_tui.claims.claim import renderable
from whiteboard_tui.course.story.steps import ChatStep
from whiteboard_tui.course.story.walkthrough import Walkthrough
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.story.chat_view import ChatView
from whiteboard_tui.ui.story.compare_view import CompareView
from whiteboard_tui.ui.story.comparison import Comparison
from whiteboard_tui.ui.story.lab_steps import BuildView, CalculateView, ContrastView
from whiteboard_tui.ui.story.question_steps import QuestionStepView, SortView
from whiteboard_tui.ui.story.run_steps import ChooseView, FixView, PredictView, WatchView
from whiteboard_tui.ui.story.setup_error_view import SetupErrorView, setup_error
from whiteboard_tui.ui.story.step_board import StepBoard, placement
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.story.text_steps import CodeView, PageView, RulesView
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

VIEWS: dict[str, type[StepView[Any]]] = {
    "talk": StepView,
    "page": PageView,
    "rules": RulesView,
    "code": CodeView,
    "watch": WatchView,
    "predict": PredictView,
    "why": QuestionStepView,
    "fix": FixView,
    "chat": ChatView,
    "compare": CompareView,
    "choose": ChooseView,
    "sort": SortView,
    "contrast": ContrastView,
    "build": BuildView,
    "calculate": CalculateView,
}


class SceneView(Vertical, Backdrop):
    """Move the walkthrough, then call `show`."""

    ALLOW_MAXIMIZE = False
    DEFAULT_CSS = """
    SceneView {
        StepView { height: 1fr; }
        .opening, .sorted { margin-bottom: 1; }
        .closing { margin-top: 1; }
        .ask { margin-bottom: 1; }
        .plain { text-style: italic; }
        Markdown { padding: 0; max-width: 88; background: transparent; }
        MarkdownH1, MarkdownH2 { margin: 0 0 1 0; content-align: left middle; text-style: bold; }
        ChoiceList { height: auto; background: transparent; }
        StepRunView { height: 1fr; min-height: 9; max-height: 34; }
        StepRunView RunDisplay { height: 1fr; }
        &.-beside { layout: horizontal; }
        &.-beside > StepView { width: 1fr; margin-right: 2; }
        &.-beside > StepBoard { width: 49%; height: 1fr; max-height: 44; }
        &.-below > StepView { height: auto; max-height: 100%; }
        &.-below > StepBoard { height: 1fr; max-height: 33; }
    }
    """

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    class Changed(Message):
        """Something was done at this step, which may have settled it."""

    def __init__(self, walkthrough: Walkthrough) -> None:
        super().__init__()
        self.walkthrough = walkthrough
        self._view: StepView[Any] | None = None
        self.board: StepBoard | None = None

    def compose(self) -> ComposeResult:
        if error := setup_error(self.walkthrough.step, self.app.course.templates):
            self._view = SetupErrorView(self.walkthrough, error)
        else:
            self._view = VIEWS[self.walkthrough.step.kind](self.walkthrough)
        yield self._view
        self.board = StepBoard(self._view) if self.walkthrough.step.diagram else None
        self.set_classes(placement(self._view, self.app.size))
        if self.board:
            yield self.board

    @property
    def run_display(self) -> RunDisplay | None:
        # A node caches `query_one` results, so query the step, which is removed along with them.
        return self._view.query_one_optional(RunDisplay) if self._view else None

    def show(self) -> None:
        if self._view and self._view.current and self._view.is_mounted:
            self._view.show()
            self.update_board()
        else:
            self.refresh(recompose=True)

    def on_step_view_acted(self, event: StepView.Acted) -> None:
        event.stop()
        self.update_board()
        self.post_message(self.Changed())
        self._run_ahead_after_paint()

    @on(events.Resize)
    @on(StepView.Opened)
    @on(RunDisplay.Finished)
    @on(RunDisplay.Failed)
    @on(Comparison.Advanced)
    def update_board(self) -> None:
        if self.board and self.board.is_mounted and self._view and self._view.current:
            self.set_classes(placement(self._view, self.app.size))
            self.board.update()

    @on(StepView.Opened)
    @on(Controls.Moved)
    def _run_ahead_after_paint(self) -> None:
        self.query_ancestor(BaseScreen).call_after_paint(self._run_ahead)

    def _run_ahead(self) -> None:
        step, templates = self.walkthrough.step, self.app.course.templates
        typed_into = renderable(step.claims if isinstance(step, ChatStep) else (), templates)
        near = self._view.one_key_away() if self._view and self._view.current else []
        upcoming = renderable([*near, *self.walkthrough.next_claims()], templates)
        self.app.engine.run_ahead(upcoming, next(iter(typed_into), None))
