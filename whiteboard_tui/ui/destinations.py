"""The app's top-level screens. The home screen, the palette and the command line use this table."""

from importlib import import_module
from typing import Any, NamedTuple

from textual.screen import Screen


class Destination(NamedTuple):
    title: str
    summary: str
    screen: str
    """`module.Class` under `ui`, imported on first use so that the app opens quickly."""

    def screen_class(self) -> type[Screen[Any]]:
        module, name = self.screen.rsplit(".", 1)
        found: type[Screen[Any]] = getattr(import_module(f"whiteboard_tui.ui.{module}"), name)
        return found


DESTINATIONS = {
    "home": Destination("Home", "Back to the start", "home.screen.HomeScreen"),
    "story": Destination(
        "Story", "See a rule get ignored, then enforce it", "story.story_screen.StoryScreen"
    ),
    "chapters": Destination(
        "Chapters", "Jump to any part of the story", "story.chapters_screen.ChaptersScreen"
    ),
    "sandbox": Destination("Sandbox", "Break a real hook and see the result", "sandbox.screen.SandboxScreen"),
    "quiz": Destination("Quiz", "Questions, review and a full mock exam", "quiz.menu_screen.QuizMenuScreen"),
    "exam-soon": Destination(
        "Exam soon", "All 5 domains, in the time you have", "exam_soon.screen.ExamSoonScreen"
    ),
    "challenge": Destination(
        "Challenges", "Write a guard that works", "challenges.list_screen.ChallengesScreen"
    ),
    "progress": Destination("Progress", "What you know, and what is shaky", "progress.screen.ProgressScreen"),
    "present": Destination("Present", "Teach it to a class", "present.lobby_screen.LobbyScreen"),
    "notes": Destination(
        "Speaker notes", "Follow the projector from a second terminal", "present.notes_screen.NotesScreen"
    ),
    "reference": Destination("Reference", "Glossary and verified tables", "reference.screen.ReferenceScreen"),
}
