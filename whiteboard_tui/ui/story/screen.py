"""The story, one step to a screen."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import ChatStep, FixStep
from whiteboard_tui.course.story.walkthrough import StepPosition, Walkthrough
from whiteboard_tui.progress import predictions
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.story.chat_view import ChatView
from whiteboard_tui.ui.story.heading_and_hint import NextActionHint, SceneHeading
from whiteboard_tui.ui.story.scene_view import SceneView
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.highlight import highlighted
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay
from whiteboard_tui.ui.widgets.run_panels.whiteboard import WHITEBOARD_HELP, WHITEBOARD_KEY, WhiteboardDialog


class ScenesScreen(BaseScreen):
    """Plays any sequence of scenes, and saves the learner's position in it."""

    CSS_PATH = "story.tcss"
    HELP = f"""
    Read, predict, and watch the run. A wrong guess costs nothing, and your place is kept.

    Hooks and permissions run on the real Agent SDK runtime. Blob is a scripted model: what
    he chooses to do illustrates, and proves nothing.
    {WHITEBOARD_HELP}"""
    # The hint line names the hidden keys, which leaves room for the rest in a small key bar.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right,enter", "next", "next", show=False, tooltip="Go on to the next step"),
        keys.HINT.bind("hint", "hint", "Get a hint", show=False),
        keys.ANSWER.bind("skip", "answer", "Show the answer", show=False),
        keys.TYPE.bind("type", "talk", "Be the customer: type to Blob"),
        Binding("left,backspace", "back", "previous", tooltip="Go back a step (also backspace)"),
        WHITEBOARD_KEY,
        keys.GO_TO.bind("chapters", "chapters", "List the chapters and their scenes"),
        keys.NEXT_PANEL,
        keys.RUN.bind("replay", "replay", "Do this step again"),
        keys.SANDBOX.bind("sandbox", "sandbox", "Open this scene in the sandbox"),
        keys.JUMP.bind("next_scene", "next scene", "Skip to the next scene"),
        keys.INSPECT.bind("inspect", "inspect", "Step through the call, with its raw payloads"),
        keys.ZOOM.bind("zoom", "zoom", "Fill the screen with the run, or go back"),
    ]
    AUTO_FOCUS = ""
    HAS_CHAPTERS: ClassVar[bool] = False

    def __init__(self, scenes: Iterable[Scene], path: str, start: StepPosition | None = None) -> None:
        super().__init__()
        self.walkthrough = Walkthrough(scenes)
        self._path = path
        self.bookmark = Bookmark(self.app.store, path)
        if place := start or self.bookmark.place:
            self.walkthrough.go(place)

    def compose_body(self) -> ComposeResult:
        yield SceneHeading(self.walkthrough)
        yield SceneView(self.walkthrough)
        yield NextActionHint(self.walkthrough)

    def on_mount(self) -> None:
        self._enter_step()
        # Loading the lexer takes longer than a step does, so do it while the first one is read.
        self.call_after_paint(lambda: highlighted("", "python"))

    def go(self, place: StepPosition) -> None:
        if self.walkthrough.go(place):
            self._enter_step()

    def finish(self) -> None:
        """The last scene is over."""
        self.action_leave()

    @property
    def _run_display(self) -> RunDisplay | None:
        view = self.query_one_optional(SceneView)
        return view.run_display if view and self.walkthrough.showing else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        walkthrough = self.walkthrough
        step, attempt = walkthrough.step, walkthrough.attempt
        conditions: dict[str, Callable[[], object]] = {
            "hint": lambda: isinstance(step, FixStep) and not attempt.settled,
            "type": lambda: isinstance(step, ChatStep),
            "skip": lambda: not attempt.settled,
            "replay": lambda: attempt.settled and (step.claims or attempt.acted),
            "sandbox": lambda: walkthrough.nearest_claim,
            "chapters": lambda: self.HAS_CHAPTERS,
            "next_tab": lambda: (run_display := self._run_display) and run_display.tabs,
            "inspect": lambda: self._run_display,
            "zoom": lambda: self._run_display,
            "whiteboard": lambda: step.diagram,
        }
        return action not in conditions or bool(conditions[action]())

    def action_next(self) -> None:
        if not self.walkthrough.attempt.settled:
            self.query_one(NextActionHint).highlight()
            return
        if self.walkthrough.ends_scene:
            self.bookmark.finish(self.walkthrough.scene.id)
            self.leave_scene()
        else:
            self._move_on(self.walkthrough.next())

    def action_next_scene(self) -> None:
        self.leave_scene()

    def leave_scene(self) -> None:
        self._move_on(self.walkthrough.next_scene())

    def action_back(self) -> None:
        self.walkthrough.back()
        self._enter_step()

    def action_skip(self) -> None:
        self.walkthrough.reveal()
        self._show()

    def action_type(self) -> None:
        self.minimize()
        if view := self.query_one(SceneView).query(ChatView):
            view.first().start_typing()

    def action_hint(self) -> None:
        self.walkthrough.hint()
        self._show()

    def action_replay(self) -> None:
        self.walkthrough.replay()
        self._show()

    def action_sandbox(self) -> None:
        self.app.go("sandbox", claim=self.walkthrough.nearest_claim)

    def action_next_tab(self) -> None:
        if run_display := self._run_display:
            run_display.next_tab()

    def action_inspect(self) -> None:
        if run_display := self._run_display:
            run_display.inspect()

    def action_whiteboard(self) -> None:
        if board := self.query_one(SceneView).board:
            self.app.push_screen(WhiteboardDialog(board.view))

    def action_zoom(self) -> None:
        """The focus is rarely on a panel here, so maximize the whole run display."""
        if self.maximized is not None:
            self.minimize()
        elif run_display := self._run_display:
            self.maximize(run_display, container=False)

    def on_run_display_finished(self) -> None:
        self.refresh_bindings()

    def on_scene_view_changed(self) -> None:
        predictions.record(self.app.store, self.walkthrough.attempts())
        self._refresh_heading_and_hint()

    def _move_on(self, moved: bool) -> None:
        if moved:
            self._enter_step()
        elif self.is_active:
            self.bookmark.clear()
            self.finish()

    def _enter_step(self) -> None:
        chapter = self.app.course.chapter(self.walkthrough.scene.chapter)
        self.breadcrumbs = (*self.BREADCRUMBS, chapter.heading)
        self.bookmark = Bookmark(self.app.store, f"lab-{chapter.lab}" if chapter.lab else self._path)
        self.bookmark.save(self.walkthrough.place, f"{chapter.label}, {chapter.title}")
        self.status = self.position()
        if self.maximized is not None:
            self.minimize()
        self._show()

    def position(self) -> str:
        scenes = self.walkthrough.scenes
        return f"scene {scenes.index(self.walkthrough.scene) + 1} of {len(scenes)}"

    def _show(self) -> None:
        self.query_one(SceneView).show()
        self._refresh_heading_and_hint()

    def _refresh_heading_and_hint(self) -> None:
        self.query_one(SceneHeading).refresh()
        self.query_one(NextActionHint).clear_highlight()
        self.refresh_bindings()
