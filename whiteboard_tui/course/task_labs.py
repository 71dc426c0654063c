"""Which scenes teach a task of the exam."""

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.errors import InputError


def lab_scenes(course: Course, task: str) -> tuple[Scene, ...]:
    """Those on the exam guide. Empty if the task has no lab that loads, and then nothing offers one."""
    try:
        return tuple(scene for scene in course.for_task(task).scenes if scene.track == "exam guide")
    except InputError:
        return ()


def lab_command(task: str) -> str:
    return f"whiteboard story --task {task}"
