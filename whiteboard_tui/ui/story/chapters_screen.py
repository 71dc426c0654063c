"""The chapter list: every scene, its track, and whether it is done."""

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
from whiteboard_tui.ui.story.heading_and_hint import track_label
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import padded

TITLE_COLUMNS = 25


class ChaptersScreen(BaseScreen):
    CSS_PATH = "chapters.tcss"
    BREADCRUMBS = ("Story", "Chapters")
    HELP = """
    Start a chapter, or move right and start at any scene. A check mark means that you played it to its end.

    **Exam guide** scenes teach what the exam guide lists. **In practice** scenes teach what you need to
    make a hook work in production; skip them if you are short on time.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "start", priority=True, tooltip="Start here"),
        Binding(
            "right", "enter_list('scenes')", "scenes", priority=True, tooltip="Choose a scene of this chapter"
        ),
        Binding("left", "enter_list('chapters')", "chapters", priority=True, tooltip="Choose a chapter"),
    ]

    def __init__(self, here: str | None = None) -> None:
        """Given `here`, the scene of the story underneath, it dismisses with the id of the one chosen."""
        super().__init__()
        self._over_story = here is not None
        self._here = here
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
        scenes = self.app.course.scenes
        self.status = f"{len(self._finished & scenes.keys())} of {len(scenes)} scenes done"
        listed = self.query_one("#chapters", OptionList)
        listed.border_title = "Chapters"
        listed.set_options(map(self._chapter_row, self.app.course.chapters))
        listed.highlighted = next(
            (index for index, each in enumerate(self.app.course.chapters) if self._here in _ids(each)), 0
        )

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list.id != "chapters":
            return
        chapter = self.app.course.chapters[event.option_index]
        listed = self.query_one("#scenes", OptionList)
        estimate = max(1, round(minutes(chapter.scenes, self.app.course.traps)))
        listed.border_title = f"Scenes · about {estimate} minutes"
        listed.set_options(Option(self._scene_row(scene), id=scene.id) for scene in chapter.scenes)
        listed.highlighted = _ids(chapter).index(self._here) if self._here in _ids(chapter) else 0
        self.query_one("#summary", Static).update(inline(chapter.summary))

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
        if self._over_story:
            self.dismiss(scene.id)
        else:
            self.app.go("story", scene=scene.id)

    def _chapter_row(self, chapter: Chapter) -> Content:
        done = self._finished.issuperset(_ids(chapter))
        return _tick(done) + plain(f"{chapter.number:>2} ", "bold") + plain(chapter.title)

    def _scene_row(self, scene: Scene) -> Content:
        tick = plain("▸ ", "bold") if scene.id == self._here else _tick(scene.id in self._finished)
        return tick + padded(plain(scene.title), TITLE_COLUMNS) + " " + track_label(scene.track)


def _ids(chapter: Chapter) -> list[str]:
    return [scene.id for scene in chapter.scenes]


def _tick(done: bool) -> Content:
    return plain("✓ " if done else "  ", "bold")
