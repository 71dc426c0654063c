"""Which scenes teach a task of the exam."""

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.story.scene import Scene


def lab_scenes(course: Course, task: str) -> list[Scene]:
    """Empty if the task has no lab, and then nothing offers one."""
    return [
        scene
        for chapter in course.chapters
        if getattr(chapter, "task", None) == task
        for scene in chapter.scenes
    ]


def lab_command(task: str) -> str:
    return f"whiteboard story --task {task}"
