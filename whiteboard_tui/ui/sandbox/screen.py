"""The sandbox, with what each of its keys and commands does."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from whiteboard_tui.course.editable_files import EditableFiles, folder_beside
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.export import export, unused_folder
from whiteboard_tui.scenarios.support.setup import with_customers
from whiteboard_tui.scenarios.system_prompt import prompt_of
from whiteboard_tui.scenarios.template import Template
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.command import Command
from whiteboard_tui.ui.sandbox.crowd_screen import CrowdScreen
from whiteboard_tui.ui.sandbox.edit_screen import EditScreen
from whiteboard_tui.ui.sandbox.prompt_dialog import PromptDialog
from whiteboard_tui.ui.sandbox.running_screen import RunningScreen
from whiteboard_tui.ui.sandbox.state import SandboxState
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Chooser, MenuEntry
from whiteboard_tui.ui.widgets.run_panels.whiteboard import WHITEBOARD_KEY, WhiteboardDialog

NEED_CONTROLS = (
    "crowd",
    "one_customer",
    "undo",
    "reset",
    "pick_setup",
    "type",
    "edit_prompt",
    "edit",
    "own_editor",
)


class SandboxScreen(RunningScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.TYPE.bind("type", "talk", "Be the customer: type to Blob"),
        keys.EDIT_PROMPT.bind("edit_prompt", "prompt", "Edit the system prompt"),
        keys.NEXT_PANEL,
        Binding("1", "one_customer", "one customer", tooltip="Follow one customer instead of the crowd"),
        keys.EDIT.bind("edit", "modify", "Modify the code, and run your version"),
        keys.OWN_EDITOR.bind("own_editor", "own editor", "Modify the code in your own editor", show=False),
        keys.OPEN.bind("pick_setup", "setups", "Open another setup"),
        keys.CROWD.bind("crowd", "crowd", "Send a crowd of customers through this setup"),
        keys.INSPECT.bind("inspect", "inspect", "Step through the call, with its raw payloads"),
        keys.UNDO.bind("undo", "undo", "Undo the last change"),
        keys.RESET.bind("reset", "reset", "Reset the controls"),
        keys.RESET.bind("drop_edit", "controls", "Go back to the code that the controls make"),
        keys.RUN.bind("run", "run", "Run again"),
        keys.EXPORT.bind("export", "export", "Export this setup as a folder that runs on its own"),
        keys.ZOOM.bind("zoom", "zoom", "Zoom in on a panel, or back out"),
        WHITEBOARD_KEY,
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.ready and action in NEED_CONTROLS:
            return False
        if action in ("crowd", "type") and not isinstance(self.history.now.template, Template):
            return False
        return {
            "edit_prompt": self.live_usage is not None,
            "next_tab": bool(self.run_display.tabs),
            "drop_edit": bool(self.history.now.edits),
            "reset": not self.history.now.edits,
            "one_customer": self.history.now.customers > 1,
        }.get(action, True)

    def commands(self) -> Iterator[Command]:
        if self.ready:
            return
        for toggle in self.controls.toggles:
            yield Command(f"Control: {toggle.label}", toggle.help, partial(self._open_control, toggle.key))
        for each in self._setups():
            yield Command(f"Setup: {each.template.title}", each.template.summary, partial(self._open, each))

    def _open_control(self, key: str) -> None:
        self.minimize()
        self.controls.focus()
        self.controls.point_at(key)
        self.controls.action_open()

    def action_type(self) -> None:
        self.minimize()
        if setup := self.run_display.rendered(lambda: self.setup):
            self.chat.open(with_customers(setup))

    def action_edit_prompt(self) -> None:
        def use(prompt: str | None) -> None:
            if prompt is not None and prompt != before:
                self.history.go(replace(self.history.now, prompt=prompt))
                self._run()
                self.run_display.reveal("code")

        try:
            before = prompt_of(with_customers(self.setup))
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
        else:
            if self.is_active:
                self.app.push_screen(PromptDialog(before), use)

    def action_run(self) -> None:
        self._run(again=True)

    def action_undo(self) -> None:
        if self.history.past:
            self.history.undo()
            self._show_state()

    def action_reset(self) -> None:
        self.history.reset()
        self._show_state()

    def action_edit(self, own_editor: bool = False) -> None:
        if not self.is_active:
            return
        try:
            files = EditableFiles(self._edit_folder, {file.path: file.text for file in self.setup.files})
            files.reset()
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        self.run_display.cancel()
        self.app.push_screen(EditScreen(self.history, files, own_editor), lambda _: self._show_state())

    def action_own_editor(self) -> None:
        self.action_edit(own_editor=True)

    @property
    def _edit_folder(self) -> Path:
        return folder_beside(self.app.store.path, "edits") / self.history.now.template.id

    def action_drop_edit(self) -> None:
        self.history.go(replace(self.history.now, edits=()))
        self._show_state()
        self.notify("The controls write the code again. Press u to get your edit back.")

    def action_leave(self) -> None:
        def leave(chosen: int | None) -> None:
            if chosen == 1:
                self.call_later(BaseScreen.action_leave, self)

        if self.is_active and self.history.now.edits:
            kept = f"What you last typed stays in {self._edit_folder}"
            choices = [MenuEntry("Stay", "Press e to export it."), MenuEntry("Leave", kept)]
            self.app.push_screen(Chooser("Leave your edited code?", choices), leave)
        else:
            super().action_leave()

    def action_one_customer(self) -> None:
        self.history.go(replace(self.history.now, customers=1))
        self._run()

    def action_next_tab(self) -> None:
        self.run_display.next_tab()

    def action_whiteboard(self) -> None:
        if self.run_display.whiteboard.view.diagram:
            self.app.push_screen(WhiteboardDialog(self.run_display.whiteboard.view))

    def action_inspect(self) -> None:
        self.run_display.inspect()

    def action_export(self) -> None:
        name = "setup" if self.ready else self.history.now.template.id
        try:
            folder = export(
                self.setup, unused_folder(Path(), f"whiteboard-{name}"), self.app.course.export_folder
            )
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
        else:
            message = f"{folder.absolute()}\nIts README says how to run it."
            self.notify(message, title="Exported", timeout=10, markup=False)

    def action_crowd(self) -> None:
        def keep(crowd_settings: Mapping[str, object] | None) -> None:
            self._crowd_settings = crowd_settings or self._crowd_settings

        if self.is_active and (not self.live_usage or self._live_setup()):
            baseline = self.history.comparison_baseline()
            self.app.push_screen(
                CrowdScreen(self.history.now, baseline, self._crowd_settings, self.live_usage), keep
            )

    def action_pick_setup(self) -> None:
        def open_setup(index: int | None) -> None:
            if index is not None:
                self._open(setups[index])

        setups = self._setups()
        entries = [MenuEntry(each.template.title, each.template.summary) for each in setups]
        current = next(
            (n for n, each in enumerate(setups) if each.template is self.history.now.template), None
        )
        if self.is_active:
            for name, problem in self.app.course.templates.errors().items():
                self.notify(problem, title=f"The setup {name} cannot run", severity="warning", markup=False)
            self.app.push_screen(Chooser("Setups", entries, current), open_setup)

    def _setups(self) -> list[SandboxState]:
        starts = (SandboxState.of(each) for each in self.app.course.templates.loadable())
        return [start for start in starts if not self.live_usage or self.live_usage.can_run(start)]

    def _open(self, start: SandboxState) -> None:
        if start.template is not self.history.now.template:
            self.history.go(start)
            self._show_state()
