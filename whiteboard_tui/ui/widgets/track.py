"""The label of a track. Its sign and its words both tell the two apart, so color is not needed."""

from typing import TYPE_CHECKING

from textual.content import Content

from whiteboard_tui.course.quiz.question import Track
from whiteboard_tui.ui.text import plain

if TYPE_CHECKING:
    from whiteboard_tui.course.story.chapters import Chapter

SIGNS: dict[Track, tuple[str, str]] = {
    "exam guide": ("◆", "$text-primary"),
    "in practice": ("◇", "$text-muted"),
}


def track_sign(track: Track) -> Content:
    return plain(*SIGNS[track])


def track_label(track: Track) -> Content:
    sign, style = SIGNS[track]
    return plain(f"{sign} {track}", style)


def chapter_track(chapter: "Chapter") -> Content:
    """How much of the chapter the exam guide covers, in one short line."""
    counts = chapter.tracks
    if len(counts) == 1:
        (track,) = counts
        covers = "covers" if track == "exam guide" else "does not cover"
        return track_label(track) + f": the exam guide {covers} this {'lab' if chapter.lab else 'chapter'}."
    return Content(", ").join(
        track_label(track) + f": {count} scene{'s' * (count > 1)}" for track, count in counts.items()
    )
