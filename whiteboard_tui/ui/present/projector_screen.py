"""The projector: one slide at a time, driven by a clicker."""

import gc
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from whiteboard_tui.claims.claim import renderable
from whiteboard_tui.classroom.chat.count import count_chat
from whiteboard_tui.classroom.chat.prompt import for_chat
from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.jump_targets import jump_targets
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.poll import Choice
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.report import ClassReport
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.present.chat_dialog import ChatDialog
from whiteboard_tui.ui.present.join import JoinDialog
from whiteboard_tui.ui.present.notices import notify_on_error, notify_saved
from whiteboard_tui.ui.present.slide_board import SlideBoard
from whiteboard_tui.ui.present.slide_view import SlideView
from whiteboard_tui.ui.present.status_line import status_line
from whiteboard_tui.ui.present.tally_dialogs import CopyDialog, TallyDialog
from whiteboard_tui.ui.story.comparison import Comparison
from whiteboard_tui.ui.text import inline
from whiteboard_tui.ui.themes import next_theme
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Chooser, MenuEntry
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay
from whiteboard_tui.ui.widgets.run_panels.whiteboard import WHITEBOARD_KEY, WhiteboardDialog

RUNS_AHEAD = 6
TICK_SECONDS = 0.25
UNSAVED = "! not being saved"


class ProjectorScreen(BaseScreen):
    CSS_PATH = "projector.tcss"
    AUTO_FOCUS = ""
    ESCAPE_TO_MINIMIZE = False
    HELP = (
        "A clicker's two buttons run the whole class. An answer stays hidden until you step past its vote. "
        "For your notes and the answers, run `whiteboard present notes` in a second terminal."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,pagedown", "next", "next", priority=True, tooltip="Show the next step"),
        Binding("left,pageup", "back", "previous", priority=True, tooltip="Go back a step"),
        Binding("down,enter", "next", show=False),
        Binding("up,backspace", "back", show=False),
        keys.ANSWER.bind("answer", "answer", "Show the answer now"),
        keys.RUN.bind("vote_again", "revote", "Talk in pairs, then vote again"),
        keys.TYPE.bind("tally", "tally", "Type in a show of hands or a chat's votes"),
        keys.COPY.bind("copy", "copy", "Copy the question for a chat", show=False),
        keys.EXPORT.bind("export", "export", "Save the report as CSV, by question and by trap"),
        keys.ZOOM.bind("zoom", "zoom", "Fill the screen with the panel"),
        WHITEBOARD_KEY,
        keys.NEXT_PANEL,
        keys.SANDBOX.bind("sandbox", "sandbox", "Try a what-if on this question or run, then come back"),
        keys.GO_TO.bind("go_to", "go to", "Jump to a scene"),
        keys.NETWORK.bind("join", "network", "Show the QR code, or change the network"),
        keys.BLANK.bind("blank", "blank", "Blank the screen", show=False),
        Binding("full_stop", "blank", show=False),
        keys.THEME.bind("theme", "theme", "Switch between light, high-contrast and dark", show=False),
    ]

    def __init__(self, classroom: Classroom, presentation: Presentation) -> None:
        super().__init__()
        self.classroom = classroom
        self.presentation = presentation
        presentation.resume()
        self._view = SlideView(presentation)
        self._board = SlideBoard(presentation)
        self._status_line = Static(id="status-line")
        self._counted: object = None

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="slide"):
            yield self._view
            yield self._board
        yield self._status_line

    def on_mount(self) -> None:
        self._moved()
        # Votes are read on a timer, not as each arrives, so that 300 of them cost a few frames.
        self.set_interval(TICK_SECONDS, self._tick)
        # Many requests trigger full garbage collections, and one over the whole app takes 0.2 s.
        gc.freeze()

    def on_unmount(self) -> None:
        gc.unfreeze()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        presentation = self.presentation
        match action:
            case "answer" | "vote_again" | "copy":
                return presentation.unrevealed is not None
            case "tally":
                return presentation.room.current is not None
            case "export":
                return isinstance(presentation.slide, slides.EndSlide)
            case "zoom":
                return isinstance(presentation.slide, slides.RunSlide)
            case "whiteboard":
                return presentation.entry.board is not None
            case "next_tab":
                run_display = self._view.run_display
                return isinstance(presentation.slide, slides.RunSlide) and bool(
                    run_display and run_display.tabs
                )
            case "sandbox":
                return presentation.unrevealed is None or presentation.setup is not None
        return True

    def action_next(self) -> None:
        if (box := self._view.unread) and not self.has_class("-blank"):
            box.scroll_relative(y=max(1, box.size.height - 2), animate=False, immediate=True)
            self._tick()
        else:
            self._move(self.presentation.next)

    def action_back(self) -> None:
        if self.has_class("-blank") or not self._view.rewind():
            self._move(self.presentation.back)

    def action_answer(self) -> None:
        self._move(self.presentation.show_answer)

    def action_vote_again(self) -> None:
        self._move(self.presentation.vote_again)

    def action_tally(self) -> None:
        def count(counts: Counter[Choice] | str | None) -> None:
            if isinstance(counts, str):
                self._review_chat(counts)
            elif counts is not None:
                self.presentation.type_tally(counts)
                self._view.show()
                self._moved()

        if ballot := self.presentation.room.current:
            self.app.push_screen(TallyDialog(ballot), count)

    def on_paste(self, event: events.Paste) -> None:
        self._review_chat(event.text)

    def _review_chat(self, text: str) -> None:
        def count(votes: dict[str, Choice] | None) -> None:
            if votes:
                self.presentation.count_chat(votes)
                self._view.show()
                self._moved()

        if ballot := self.presentation.room.current:
            with notify_on_error(self):
                self.app.push_screen(ChatDialog(count_chat(text, ballot), ballot), count)

    def action_copy(self) -> None:
        if ballot := self.presentation.unrevealed:
            self.app.push_screen(CopyDialog(for_chat(ballot)))

    def action_export(self) -> None:
        with notify_on_error(self):
            notify_saved(self, ClassReport(self.presentation.room, self.app.course).save(Path.cwd()))

    def action_whiteboard(self) -> None:
        self.app.push_screen(WhiteboardDialog(self._board.view))

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        self._board.record([event.outcome])

    def on_comparison_advanced(self, event: Comparison.Advanced) -> None:
        self._board.record(event.outcomes)

    def on_resize(self, event: events.Resize) -> None:
        self._board.update()

    def action_zoom(self) -> None:
        self._view.zoom()
        self.refresh_bindings()

    def action_next_tab(self) -> None:
        if run_display := self._view.run_display:
            run_display.next_tab()

    def action_leave(self) -> None:
        if self.maximized:
            self.action_zoom()
        else:
            super().action_leave()

    def action_sandbox(self) -> None:
        self.app.go("sandbox", claim=self.presentation.setup)

    def action_go_to(self) -> None:
        found = jump_targets(self.presentation)

        def jump(index: int | None) -> None:
            if index is not None:
                self.remove_class("-blank")
                self._move(found[index].go)

        entries = [MenuEntry(stop.label) for stop in found]
        self.app.push_screen(Chooser("Go to", entries, self.presentation.entry.part), jump)

    def action_join(self) -> None:
        self.app.push_screen(JoinDialog(self.classroom))

    def action_blank(self) -> None:
        if self.maximized:
            self.action_zoom()
        self.toggle_class("-blank")

    def action_theme(self) -> None:
        self.app.theme = next_theme(self.app.theme)

    def _move(self, move: Callable[[], None]) -> None:
        """The first key only unblanks the screen, so that no slide is skipped."""
        if self.has_class("-blank"):
            self.remove_class("-blank")
            return
        self.minimize()
        self.set_focus(None)
        move()
        self._view.show()
        self._moved()

    def _moved(self) -> None:
        self._board.update()
        presentation = self.presentation
        ended = isinstance(presentation.slide, slides.EndSlide)
        self.breadcrumbs = ("What the class missed" if ended else presentation.part.title,)
        self.refresh_bindings()
        self._tick()
        self.call_after_refresh(self._run_ahead)

    def _tick(self) -> None:
        presentation, room = self.presentation, self.presentation.room
        line = status_line(presentation, self.classroom)
        if self._view.unread:
            line = inline("`→` **more below**   ") + line
        if line != self._status_line.content:
            self._status_line.update(line, layout=False)
        if room.unsaved and self.status != UNSAVED:
            advice = f"The class continues, but cannot be saved ({room.unsaved}). Free some space to save it."
            self.notify(advice, severity="warning", timeout=12, markup=False)
        self.status = UNSAVED if room.unsaved else presentation.progress
        self._view.show_count(room.current.rounds[-1].voters if room.current else 0)
        tally = (
            room.current.final
            if room.current and isinstance(presentation.slide, slides.HistogramSlide)
            else None
        )
        if tally != self._counted:
            self._counted = tally
            self._view.redraw()

    def _run_ahead(self) -> None:
        if claims := self.presentation.upcoming_runs[:RUNS_AHEAD]:
            self.app.engine.run_ahead(renderable(claims, self.app.course.templates))
