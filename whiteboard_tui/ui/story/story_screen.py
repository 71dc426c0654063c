"""The whole story: chapters that open with their track and end on a summary."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.widgets import Static

from whiteboard_tui.content import pick
from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.progress.track import default_track
from whiteboard_tui.ui.story.chapters_screen import ChaptersScreen
from whiteboard_tui.ui.story.ending_screen import ChapterEndScreen
from whiteboard_tui.ui.story.screen import ScenesScreen
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.track import chapter_track


class StoryScreen(ScenesScreen):
    BREADCRUMBS = ("Story",)
    HAS_CHAPTERS = True

    def __init__(
        self, chapter: int | str | None = None, scene: str | None = None, track: str | None = None
    ) -> None:
        """Opens at the scene or the chapter, or else where the learner left off.

        `track` is "exam guide" or "both", in place of the learner's default.
        """
        self.exam_guide_only = (track or default_track(self.app.store)) == "exam guide"
        if scene is not None:
            scene = pick("scene", scene, self.app.course.scenes).id
        elif chapter is not None:
            scenes = self.app.course.chapter(chapter).scenes
            scene = next(filter(self._on_track, scenes), scenes[0]).id
        start = StepPosition(scene) if scene else None
        if chapter is not None and (lab := self.app.course.chapter(chapter).lab):
            start = Bookmark(self.app.store, f"lab-{lab}").place or start
        super().__init__(self.app.course.scenes.values(), "story", start)
        self._follow_track()

    @property
    def chapter(self) -> Chapter:
        return self.app.course.chapter(self.walkthrough.scene.chapter)

    def compose_body(self) -> ComposeResult:
        yield Static(id="chapter-track")
        yield from super().compose_body()

    def go(self, place: StepPosition) -> None:
        if self.walkthrough.go(place):
            self._follow_track()
            self._enter_step()

    def _on_track(self, scene: Scene) -> bool:
        return scene.track == "exam guide" or not self.exam_guide_only

    def _follow_track(self) -> None:
        """A learner who goes to a scene off their track gets the whole of its chapter."""
        here = self.walkthrough.scene
        # The story does not run on into the labs, and a lab ends with its own last scene.
        part = {here.chapter} if self.chapter.lab else {each.number for each in self.app.course.chapters}
        whole = None if self._on_track(here) else here.chapter
        self.walkthrough.skipped = {
            scene.id
            for scene in self.walkthrough.scenes
            if scene.chapter not in part or (not self._on_track(scene) and scene.chapter != whole)
        }

    def _played(self, scenes: Iterable[Scene]) -> list[Scene]:
        return [scene for scene in scenes if scene.id not in self.walkthrough.skipped]

    def _refresh_heading_and_hint(self) -> None:
        """The chapter's track gives up its row once there is a run or an answer to show."""
        super()._refresh_heading_and_hint()
        banner = self.query_one("#chapter-track", Static)
        banner.display = self.walkthrough.starts_chapter and not self.walkthrough.attempt.acted
        if banner.display:
            text = plain(f"{self.chapter.label.capitalize()}  ", "bold") + chapter_track(self.chapter)
            skips = len(self._played(self.chapter.scenes)) < len(self.chapter.scenes)
            banner.update(text + plain(" (skipped)" * skips, "$text-muted"))

    def position(self) -> str:
        scenes = self._played(self.chapter.scenes)
        only = "exam guide only · " * (self.exam_guide_only and all(map(self._on_track, scenes)))
        return f"{only}scene {scenes.index(self.walkthrough.scene) + 1} of {len(scenes)}"

    def leave_scene(self) -> None:
        following = self.walkthrough.following_scene
        if following and following.chapter == self.chapter.number:
            super().leave_scene()
        elif self.is_active:
            chapter = self.app.course.chapter(following.chapter) if following else None
            self.app.push_screen(ChapterEndScreen(self.chapter, chapter), self._after_ending)

    def _after_ending(self, go_on: bool | None) -> None:
        if go_on:
            self.call_later(super().leave_scene)

    def action_chapters(self) -> None:
        chapters = ChaptersScreen(self.walkthrough.scene.id, self.exam_guide_only, self._change_track)
        self.app.push_screen(chapters, self._jump)

    def _jump(self, scene: str | None) -> None:
        if scene:
            self.go(StepPosition(scene))

    def _change_track(self, exam_guide_only: bool) -> None:
        self.exam_guide_only = exam_guide_only
        self.go(self.walkthrough.place)

    def finish(self) -> None:
        self.action_leave()
        if not self.chapter.lab:
            self.app.notify("The Quiz will show which rules you remember.", title="That is the whole story")
