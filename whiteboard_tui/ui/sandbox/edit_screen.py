"""Editing the code that the controls made, with its run beside it."""

from dataclasses import replace
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container

from whiteboard_tui.course.challenges.clues import clues, place_named
from whiteboard_tui.course.editable_files import EditableFiles
from whiteboard_tui.errors import CodeError
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.sandbox.state import UndoHistory
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.editing.editor import Editor
from whiteboard_tui.ui.widgets.editing.file_editors import FileEditors
from whiteboard_tui.ui.widgets.editing.own_editor import PathsDialog, open_in_editor
from whiteboard_tui.ui.widgets.reflow import tab_titles
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay


class EditScreen(BaseScreen):
    """Each version that is run, and the last, becomes a step in the sandbox's undo history."""

    CSS_PATH = "edit.tcss"
    HELP = """
    **Modify the code.** It runs for real, on this machine, as you. Blob is scripted on this screen.

    In the editor, `ctrl+s` runs, `ctrl+z` undoes, and `esc` stops typing so that the letter keys work again.
    A second `esc` returns to the sandbox, which then runs, exports and sends crowds through your code.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.EDIT.bind("edit", "modify", "Type in the code"),
        keys.RUN.bind("run", "run", "Run the code"),
        keys.NEXT_PANEL,
        keys.OWN_EDITOR.bind("own_editor", "own editor", "Use your own editor"),
        keys.INSPECT.bind("inspect", "inspect", "Step through the call, with its raw payloads"),
    ]
    AUTO_FOCUS = ""

    def __init__(self, history: UndoHistory, files: EditableFiles, own_editor: bool = False) -> None:
        super().__init__()
        self._history, self._files, self._own_editor = history, files, own_editor
        self.breadcrumbs = ("Sandbox", history.now.template.title, "Modify the code")
        self.status = "scripted Blob"
        self.file_editors = FileEditors(files)
        self.run_display = RunDisplay(("verdict",), suggest_fix=True)
        self.run_display.verdict.when_empty = "Change the code, then press ctrl+s to run it."
        self._ran: dict[str, str] | None = None

    def compose_body(self) -> ComposeResult:
        yield Container(self.file_editors, self.run_display, id="panes")

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self.app.engine.keep_spare()
        self.watch(self, "compact", self._arrange)
        self._bring(self.file_editors.front, typing=True)
        self._follow_saves()
        if self._history.now.edits:
            self.action_run()
        if self._own_editor:
            self.call_after_refresh(self.action_own_editor)

    def _arrange(self) -> None:
        self.run_display.set_panels(("verdict",) if self.compact else ("conversation", "verdict"))

    def _bring(self, editor: Editor, typing: bool) -> None:
        self.file_editors.bring(editor)
        self.file_editors.border_title = tab_titles(self._editors(), editor.label)
        self.set_focus(editor if typing else self.file_editors)

    def _editors(self) -> dict[str, Editor]:
        return {editor.label: editor for editor in self.file_editors.editors}

    def on_click(self, event: events.Click) -> None:
        if editor := self._editors().get(event.style.meta.get("pick", "")):
            self._bring(editor, typing=False)

    def on_file_editors_edited(self) -> None:
        stale = self._ran is not None and self.file_editors.files != self._ran
        self.file_editors.border_subtitle = "changed since the last run" if stale else ""

    def on_file_editors_submitted(self) -> None:
        self.action_run()

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        if isinstance(event.outcome, Outcome) and len(event.outcome.setup.cast) == 1:
            self._point_at(" ".join(clues(event.outcome)))

    def on_run_display_failed(self, event: RunDisplay.Failed) -> None:
        if isinstance(event.error, CodeError):
            self._point_at(str(event.error))

    def _point_at(self, message: str) -> None:
        name, line = place_named(message) or ("", 0)
        named = [each for each in self.file_editors.editors if each.path.rpartition("/")[2] == name]
        if len(named) == 1 and self.file_editors.files == self._ran:
            self._bring(named[0], typing=isinstance(self.focused, Editor))
            named[0].go_to_line(line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_tab" or len(self.file_editors.editors) > 1

    def action_next_tab(self) -> None:
        editors = self.file_editors.editors
        self._bring(editors[(editors.index(self.file_editors.front) + 1) % len(editors)], typing=False)

    def action_edit(self) -> None:
        self._bring(self.file_editors.front, typing=True)

    def action_stop_typing(self) -> None:
        self.file_editors.save()
        self.set_focus(self.file_editors)

    def action_inspect(self) -> None:
        self.run_display.inspect()

    def action_run(self) -> None:
        self._keep()
        self._ran = self.file_editors.files
        self.on_file_editors_edited()
        self.run_display.run_rendered(replace(self._history.now, customers=1).render, again=True)

    def action_own_editor(self) -> None:
        self.file_editors.save()
        if problem := open_in_editor(self.app, self._files.file(self.file_editors.front.path)):
            self.app.push_screen(PathsDialog(self._files, problem))
        # The app was suspended, so a run in progress may have timed out.
        elif self._files.changed() or self.run_display.running:
            self.action_run()

    @work(group="watch")
    async def _follow_saves(self) -> None:
        try:
            async for _ in self._files.saves():
                self.action_run()
        except OSError:
            self.notify("Saves from another editor cannot be seen here. Press r to run them.")

    def _keep(self) -> None:
        self.file_editors.sync()
        if self.file_editors.read_error:
            self.notify(self.file_editors.read_error, severity="error", markup=False)
        self._history.go(self._history.now.edited(self.file_editors.files))

    def action_leave(self) -> None:
        if self.is_active:
            self._keep()
            if not self._history.now.edits:
                self.workers.cancel_group(self, "watch")
                self._files.remove_if(self.file_editors.files)
            self.dismiss()
