"""The one way that a report, the map or a suggestion opens a task's lab."""

from whiteboard_tui.ui.base_app import BaseApp


def open_lab(app: BaseApp, task: str) -> None:
    app.go("story", task=task)
