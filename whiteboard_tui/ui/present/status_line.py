"""The line under the slide: the vote count, and what the teacher can do next."""

from math import ceil

from textual.content import Content

from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.poll import Ballot
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.ui.present.poll_layouts import share_right
from whiteboard_tui.ui.text import inline, plain

_GAP = plain(" · ", "$text-muted")


def status_line(presentation: Presentation, classroom: Classroom) -> Content:
    room = presentation.room
    if presentation.suggests_pairs:
        advice = plain("The votes are split. Talk in pairs, then vote again.", "bold $text-warning")
        return advice + inline("  `→` vote  `a` answer")
    if ballot := presentation.unrevealed:
        return _GAP.join(_vote_status(ballot, presentation, classroom))
    slide = presentation.slide
    parts = [
        plain(
            share_right(room.current)
            if room.current and not isinstance(slide, slides.DiscussionSlide)
            else "",
            "bold",
        ),
        plain("Blob is scripted" if isinstance(slide, slides.RunSlide) else "", "$text-muted"),
    ]
    return _GAP.join(part for part in parts if part)


def _vote_status(ballot: Ballot, presentation: Presentation, classroom: Classroom) -> list[Content]:
    again = len(ballot.rounds) > 1 and isinstance(presentation.slide, slides.VoteSlide)
    voted, phones = ballot.rounds[-1].voters if again else ballot.final.voters, len(classroom.connected)
    count = f"{voted} of {phones} voted" if phones >= voted and phones else f"{voted} voted"
    parts = [plain("Talk, vote again", "bold $text-warning")] if again else []
    parts.append(plain(count, "bold"))
    if (left := presentation.room.seconds_left) is not None:
        parts.append(plain(f"{ceil(left)} s" if left else "Time's up", "bold $text-warning"))
    if address := classroom.address:
        place = f"{address.url.removeprefix('http://')} {presentation.room.code}"
        parts.append(plain(f"join {place}", "$text-muted"))
    elif not again:
        parts.append(inline("`y` copies it; paste the replies, or `t` for a tally"))
    return parts
