"""The one way that a report, the map or a suggestion opens a task's lab."""

from whiteboard_tui.ui.base_app import BaseApp


def open_lab(app: BaseApp, task: str) -> None:
    # Imported late, because the home screen imports this module before the first frame.
    from whiteboard_tui.course.task_labs import lab_scenes

    if scenes := lab_scenes(app.course, task):
        app.go("story", scene=scenes[0].id)
