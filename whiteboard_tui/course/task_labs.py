"""Which scenes teach a task of the exam."""

from functools import lru_cache

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.errors import InputError


@lru_cache(maxsize=64)  # a report asks once for each miss, and a lab is read from its files
def lab_scenes(course: Course, task: str) -> tuple[Scene, ...]:
    """Those on the exam guide. Empty if the task has no lab that loads, and then nothing offers one."""
    if (for_task := getattr(course, "for_task", None)) is None:
        return ()
    try:
        return tuple(scene for scene in for_task(task).scenes if scene.track == "exam guide")
    except InputError:
        return ()


def lab_command(task: str) -> str:
    return f"whiteboard story --task {task}"
