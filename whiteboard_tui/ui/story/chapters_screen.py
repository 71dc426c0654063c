"""The chapter list: every scene, its track, and whether it is done."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.length import minutes
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.progress.track import choose_track, default_track
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.story.ending_screen import ChapterEndScreen
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import padded
from whiteboard_tui.ui.widgets.track import chapter_track, track_label, track_sign

TITLE_COLUMNS = 25
SUMMARY = "/summary"


class ChaptersScreen(BaseScreen):
    CSS_PATH = "chapters.tcss"
    BREADCRUMBS = ("Story", "Chapters")
    HELP = """
    Start a chapter, or move right and start at any scene. A check mark means that you played it to its end.

    **Exam guide** scenes teach what the exam guide lists. **In practice** scenes teach what you need to
    make a hook work in production; skip them if you are short on time.

    On the exam guide track, the story skips them for you, unless you start at one. Setting an exam date
    chooses that track, and `d` changes it, for the quizzes too.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "start", priority=True, tooltip="Start here"),
        Binding(
            "right", "enter_list('scenes')", "scenes", priority=True, tooltip="Choose a scene of this chapter"
        ),
        Binding("left", "enter_list('chapters')", "chapters", priority=True, tooltip="Choose a chapter"),
        keys.TRACK.bind("track", "track", "Switch between the exam guide only and both tracks"),
    ]

    def __init__(
        self,
        here: str | None = None,
        exam_guide_only: bool | None = None,
        track_changed: Callable[[bool], None] = lambda _: None,
    ) -> None:
        """Given `here`, the scene of the story underneath, it dismisses with the id of the one chosen."""
        super().__init__()
        self._over_story = here is not None
        self._here = here
        if exam_guide_only is None:
            exam_guide_only = default_track(self.app.store) == "exam guide"
        self._exam_guide_only = exam_guide_only
        self._track_changed = track_changed
        self._finished: set[str] = set()

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            yield OptionList(id="chapters", classes="box")
            with Vertical(id="chapter"):
                yield OptionList(id="scenes", classes="box")
                yield Static(id="summary")

    def on_screen_resume(self) -> None:
        bookmark = Bookmark(self.app.store)
        self._finished = bookmark.finished
        if not self._over_story and (place := bookmark.place):
            self._here = place.scene
        self._show_status()
        listed = self.query_one("#chapters", OptionList)
        listed.border_title = "Chapters"
        listed.border_subtitle = track_label("exam guide") + "  " + track_label("in practice")
        before, here, domain = listed.highlighted, 0, ""
        listed.clear_options()
        for chapter in self.app.course.chapters_and_labs:
            if chapter.lab[:1] != domain:
                domain = chapter.lab[:1]
                known = self.app.course.tasks.domains.get(int(domain))
                heading = f"Labs: {known.name if known else domain}"
                listed.add_option(Option(plain(heading, "bold"), disabled=True))
            here = listed.option_count if self._here in _ids(chapter) else here
            listed.add_option(Option(self._chapter_row(chapter), id=str(chapter.number)))
        listed.highlighted = before if self._over_story and before is not None else here

    def _show_status(self) -> None:
        scenes = self.app.course.scenes
        track = "exam guide only" if self._exam_guide_only else "both tracks"
        self.status = f"{track} · {len(self._finished & scenes.keys())} of {len(scenes)} scenes done"

    def action_track(self) -> None:
        self._exam_guide_only = not self._exam_guide_only
        choose_track(self.app.store, "exam guide" if self._exam_guide_only else None)
        self._track_changed(self._exam_guide_only)
        self._show_status()
        self._show_scenes()

    @property
    def _chapter(self) -> Chapter:
        option, course = self.query_one("#chapters", OptionList).highlighted_option, self.app.course
        return course.chapter(int(option.id)) if option and option.id else course.chapters[0]

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list.id == "chapters":
            self._show_scenes()

    def _show_scenes(self) -> None:
        chapter = self._chapter
        listed = self.query_one("#scenes", OptionList)
        estimate = max(1, round(minutes(chapter.scenes, self.app.course.traps)))
        listed.border_title = f"Scenes · about {estimate} minutes"
        listed.set_options(Option(self._scene_row(scene), id=scene.id) for scene in chapter.scenes)
        listed.add_option(Option(plain("  Chapter summary", "italic"), id=SUMMARY))
        tracks = [scene.track for scene in chapter.scenes]
        first = tracks.index("exam guide") if self._exam_guide_only and "exam guide" in tracks else 0
        listed.highlighted = _ids(chapter).index(self._here) if self._here in _ids(chapter) else first
        self.query_one("#summary", Static).update(chapter_track(chapter) + "\n" + inline(chapter.summary))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """A click on a chapter only shows its scenes."""
        if event.option_list.id == "scenes":
            self.action_start()

    def action_enter_list(self, id: str) -> None:
        self.query_one(f"#{id}").focus()

    def action_start(self) -> None:
        scene = self.query_one("#scenes", OptionList).highlighted_option
        if scene is None or not self.is_active:
            return
        if scene.id == SUMMARY:
            self._show_summary()
        else:
            self._open(scene.id)

    def _open(self, scene: str | None) -> None:
        if self._over_story:
            self.dismiss(scene)
        else:
            self.app.go("story", scene=scene)

    def _show_summary(self) -> None:
        chapter, course = self._chapter, self.app.course
        later = (scene for each in course.chapters if each.number > chapter.number for scene in each.scenes)
        scene = next(
            (each for each in later if each.track == "exam guide" or not self._exam_guide_only), None
        )

        def after(go_on: bool | None) -> None:
            if go_on and scene:
                self.call_later(self._open, scene.id)

        self.app.push_screen(
            ChapterEndScreen(chapter, course.chapter(scene.chapter) if scene else None), after
        )

    def _chapter_row(self, chapter: Chapter) -> Content:
        done = self._finished.issuperset(_ids(chapter))
        if chapter.lab:
            return _tick(done) + plain(f"{chapter.lab:<6}", "bold") + plain(chapter.title)
        signs = padded(Content().join(map(track_sign, chapter.tracks)), 3)
        return _tick(done) + plain(f"{chapter.number:>2} ", "bold") + signs + plain(chapter.title)

    def _scene_row(self, scene: Scene) -> Content:
        tick = plain("▸ ", "bold") if scene.id == self._here else _tick(scene.id in self._finished)
        return tick + padded(plain(scene.title), TITLE_COLUMNS) + " " + track_label(scene.track)


def _ids(chapter: Chapter) -> list[str]:
    return [scene.id for scene in chapter.scenes]


def _tick(done: bool) -> Content:
    return plain("✓ " if done else "  ", "bold")
