"""A challenge's task, customers and code: side by side, or as tabs on a small screen."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from whiteboard_tui.course.challenges.clues import place_named
from whiteboard_tui.course.challenges.grading import Grade
from whiteboard_tui.ui.challenges.panels import CustomerList, TaskPanel
from whiteboard_tui.ui.widgets.editing.editor import Editor
from whiteboard_tui.ui.widgets.editing.file_editors import FileEditors
from whiteboard_tui.ui.widgets.reflow import tab_titles


class ChallengePanes(Horizontal):
    def __init__(self, task_panel: TaskPanel, customer_list: CustomerList, file_editors: FileEditors) -> None:
        super().__init__(id="panes")
        self.task_panel, self.customer_list, self.file_editors = task_panel, customer_list, file_editors
        self._compact = False
        self._front: Widget = task_panel
        """On a small screen, the one pane that shows."""

    def compose(self) -> ComposeResult:
        with Vertical(id="side"):
            yield self.task_panel
            yield self.customer_list
        yield self.file_editors

    @property
    def own_editor(self) -> Editor:
        """The one in front or, if that is read only, the learner's first file."""
        editors = self.file_editors
        return editors.front if editors.front in editors.own else editors.own[0]

    def set_compact(self, compact: bool) -> None:
        self._compact = compact
        self._show_panes()

    def _show_panes(self) -> None:
        for pane in (self.task_panel, self.customer_list, self.file_editors):
            pane.display = not self._compact or pane is self._front
        self.query_one("#side").display = self.task_panel.display or self.customer_list.display
        self.file_editors.border_title = self._tabs(self.file_editors.front)
        self.file_editors.border_subtitle = (
            "" if self.file_editors.front in self.file_editors.own else "read only"
        )
        self.task_panel.border_title = self._tabs(self.task_panel) if self._compact else "Task"
        self.customer_list.border_title = self._tabs(self.customer_list) if self._compact else "Customers"

    def _views(self) -> dict[str, Widget]:
        return {
            "Task": self.task_panel,
            **{each.label: each for each in self.file_editors.editors},
            "Customers": self.customer_list,
        }

    def _tabs(self, front: Widget) -> Content:
        views = {
            name: view for name, view in self._views().items() if self._compact or isinstance(view, Editor)
        }
        return tab_titles(views, next(name for name, view in views.items() if view is front))

    def reveal(self, view: Widget, typing: bool = False) -> None:
        """An editor takes every key, so it gets the focus only when the learner means to type."""
        if isinstance(view, Editor):
            self.file_editors.bring(view)
        self._front = self.file_editors if isinstance(view, Editor) else view
        self._show_panes()
        self.screen.set_focus(view if typing else self._front)

    def on_click(self, event: events.Click) -> None:
        if view := self._views().get(event.style.meta.get("pick", "")):
            self.reveal(view)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        panes = (self.task_panel, self.customer_list, self.file_editors)
        self._front = next((pane for pane in panes if pane.has_focus_within), self._front)

    def next_tab(self) -> None:
        views = [view for view in self._views().values() if self._compact or isinstance(view, Editor)]
        now = self._front if self._front in views else self.file_editors.front
        self.reveal(views[(views.index(now) + 1) % len(views)])

    def point_at(self, message: str) -> None:
        name, line = place_named(message) or ("", 0)
        editor = self._views().get(name)
        if isinstance(editor, Editor):
            self.reveal(editor, typing=isinstance(self.screen.focused, Editor))
            editor.go_to_line(line)

    def point_at_a_customer(self, grade: Grade) -> None:
        """Select the first customer that failed, or else the first with debug output."""
        notable = [
            *grade.failures,
            *(case_result for case_result in grade.case_results if case_result.clues),
            grade.case_results[0],
        ]
        self.customer_list.highlighted = grade.case_results.index(notable[0])
        if not isinstance(self.screen.focused, Editor):
            self.reveal(self.customer_list)
