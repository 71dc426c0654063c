"""Moves through a deck, and records each move in the room."""

import time
from collections.abc import Mapping
from itertools import groupby

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import DeckEntry, deck, detour
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.lesson.timing import Schedule
from whiteboard_tui.classroom.poll import Ballot, Choice, Poll
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.content import validate
from whiteboard_tui.course.course import Course


class Presentation:
    """Only the room stores the position, so the projector, the notes and a restart all agree."""

    def __init__(self, room: Room, course: Course) -> None:
        """The room's class must already have begun."""
        assert room.began
        self.room = room
        self.course = course
        self.began_at = room.began.at
        self.lesson = validate(Lesson, room.began.lesson, "The saved class is damaged")
        self._planned = deck(self.lesson, course)
        self.schedule = Schedule(self.lesson, course, self._planned)
        self._decks: dict[events.Detour | None, list[DeckEntry]] = {None: self._planned}
        self._questions = sum(isinstance(entry.slide, slides.VoteSlide) for entry in self._planned)

    @classmethod
    def begin(cls, room: Room, lesson: Lesson, course: Course) -> "Presentation":
        room.record(events.Began(title=lesson.title, lesson=lesson.model_dump(mode="json"), at=time.time()))
        return cls(room, course)

    @property
    def deck(self) -> list[DeckEntry]:
        """The plan's slides, with those of a detour in front of the one that it left from."""
        return self._deck_with(self._detour)

    @property
    def position(self) -> int:
        return _find(self.room.place.slide, self.deck) if self.room.place else 0

    @property
    def entry(self) -> DeckEntry:
        return self.deck[self.position]

    @property
    def planned_slide_id(self) -> str:
        """The current slide or, during a detour, the one that it returns to."""
        return self._detour.origin if self._detour else self.entry.id

    @property
    def slide(self) -> slides.Slide:
        return self.entry.slide

    @property
    def part(self) -> LessonPart:
        return self.entry.detour_part or self.lesson.parts[self.entry.part]

    @property
    def progress(self) -> str:
        ballot = self.room.current
        if self.entry.detour_part:
            return f"question {ballot.number}, outside the plan" if ballot else "outside the plan"
        if ballot:
            return f"question {ballot.number} of {max(self._questions, ballot.number)}"
        return f"part {self.entry.part + 1} of {len(self.lesson.parts)}" if len(self.lesson.parts) > 1 else ""

    @property
    def unrevealed(self) -> Ballot | None:
        """The current question, while its answer is hidden."""
        ballot = self.room.current
        return ballot if ballot and not ballot.revealed else None

    @property
    def suggests_pairs(self) -> bool:
        ballot = self.unrevealed
        counted = isinstance(self.slide, slides.HistogramSlide)
        return bool(counted and ballot and len(ballot.rounds) == 1 and ballot.final.split)

    @property
    def upcoming(self) -> DeckEntry | None:
        """Where `next` leads."""
        position = self.position - 1 if self.suggests_pairs else self._neighbor(1)
        return self.deck[position] if position < len(self.deck) else None

    @property
    def last_shown_claim(self) -> Claim | None:
        """The last run that was shown. A later one would reveal an answer."""
        seen = (
            slides.claims_of(entry.slide) for entry in self.deck[self.position :: -1] if self._settled(entry)
        )
        return next((claims[-1] for claims in seen if claims), None)

    @property
    def setup(self) -> Claim | None:
        """What the slide is about: its own run, its question's setup, or the last run of its scene."""
        slide, poll = self.slide, slides.poll_of(self.slide)
        if shown := slides.claims_of(slide):
            return shown[-1]
        if isinstance(slide, slides.DiscussionSlide) and slide.claim:
            return slide.claim
        if poll is None:
            return self.last_shown_claim
        scene = self.course.scenes.get(poll.scene)
        earlier = self.last_shown_claim
        return poll.claim or (earlier if scene and earlier in scene.claims else None)

    @property
    def upcoming_runs(self) -> list[Claim]:
        claims = [claim for entry in self.deck[self.position :] for claim in slides.claims_of(entry.slide)]
        return [claim for claim, _ in groupby(claims)]

    def resume(self) -> None:
        """Sync the room with the current slide. A timer that was still running is restarted."""
        if self.unrevealed and self.lesson.timer:
            self.room.ask(self.unrevealed.poll, self.lesson.timer)
        self._go(self.position)

    def next(self) -> None:
        if self.suggests_pairs:
            self.vote_again()
        elif self.upcoming:
            self._go(self._neighbor(1))

    def back(self) -> None:
        self._go(max(0, self._neighbor(-1)))

    def jump(self, entry: DeckEntry) -> None:
        self._go(_find(entry.id, self.deck))

    def visit(self, scene: str) -> None:
        """Show a scene that is not in the plan, then return to the current slide."""
        detour_event = events.Detour(scene=scene, origin=self.planned_slide_id)
        self._show(next(entry for entry in self._deck_with(detour_event) if entry.detour_part), detour_event)

    def vote_again(self) -> None:
        if self.unrevealed:
            self.room.vote_again(self.lesson.timer)
            self._go(self.position - isinstance(self.slide, slides.HistogramSlide))

    def type_tally(self, counts: Mapping[Choice, int]) -> None:
        self.room.type_tally(counts)
        if counts:
            self._show_histogram()

    def count_chat(self, votes: Mapping[str, Choice]) -> None:
        if votes:
            self.room.count_chat(votes)
            self._show_histogram()

    def show_answer(self) -> None:
        if self.unrevealed:
            self.jump(next(entry for entry in self.deck[self.position :] if slides.reveals(entry.slide)))

    @property
    def _detour(self) -> events.Detour | None:
        detour_event = self.room.place.detour if self.room.place else None
        return detour_event if detour_event and detour_event.scene in self.course.scenes else None

    def _show_histogram(self) -> None:
        if isinstance(self.slide, slides.VoteSlide):
            self._go(self.position + 1)

    def _numbered(self, poll: Poll) -> Poll:
        """A question from outside the plan is numbered after all of the plan's."""
        last = max([self._questions, *(ballot.number for ballot in self.room.ballots.values())])
        return poll if poll.number else poll.model_copy(update={"number": last + 1})

    def _deck_with(self, detour_event: events.Detour | None) -> list[DeckEntry]:
        if detour_event and detour_event not in self._decks:
            planned, at = self._planned, _find(detour_event.origin, self._planned)
            detour_part = detour(self.course.scenes[detour_event.scene], planned[at], self.course)
            self._decks[detour_event] = [*planned[:at], *detour_part, *planned[at:]]
        return self._decks[detour_event]

    def _neighbor(self, step: int) -> int:
        """The next position in that direction, skipping a histogram with no votes."""
        position = self.position + step
        slide = self.deck[position].slide if 0 <= position < len(self.deck) else None
        if isinstance(slide, slides.HistogramSlide):
            ballot = self.room.ballots.get(slide.poll.id)
            if not (ballot and ballot.final.voters):
                position += step
        # Stepping back into a question that was jumped over must not land on its answer.
        while step < 0 < position and not self._settled(self.deck[position]):
            if isinstance(self.deck[position].slide, slides.VoteSlide):
                break
            position -= 1
        return position

    def _settled(self, entry: DeckEntry) -> bool:
        poll = slides.poll_of(entry.slide)
        return poll is None or (poll.id in self.room.ballots and self.room.ballots[poll.id].revealed)

    def _go(self, position: int) -> None:
        entry = self.deck[position]
        self._show(entry, self._detour if entry.detour_part else None)

    def _show(self, entry: DeckEntry, detour_event: events.Detour | None) -> None:
        room, poll = self.room, slides.poll_of(entry.slide)
        if poll is None:
            room.withdraw()
        elif room.current is None or room.current.poll.id != poll.id:
            if room.current and not room.current.revealed:
                room.withdraw()
            room.ask(self._numbered(poll), self.lesson.timer)
        if slides.reveals(entry.slide):
            room.reveal()
        room.record(events.Moved(slide=entry.id, detour=detour_event))
        if isinstance(entry.slide, slides.EndSlide):
            room.record(events.Finished())


def _find(id: str, deck_entries: list[DeckEntry]) -> int:
    """Returns 0 if the slide has since been removed from its scene."""
    return next((position for position, entry in enumerate(deck_entries) if entry.id == id), 0)
