"""Moving through a deck, and keeping the room in step with it."""

import time
from collections.abc import Mapping
from itertools import groupby

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import DeckEntry, deck, detour
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.poll import Ballot, Choice
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.content import validate
from whiteboard_tui.course.course import Course


class Presentation:
    """The place is kept in the room alone, so the projector, the notes and a restart all agree on it."""

    def __init__(self, room: Room, course: Course) -> None:
        """Picks up a room whose class has begun."""
        assert room.began
        self.room = room
        self.course = course
        self.began_at = room.began.at
        self.lesson = validate(Lesson, room.began.lesson, "The saved class")
        self._planned = deck(self.lesson, course)
        self._decks: dict[events.Detour | None, list[DeckEntry]] = {None: self._planned}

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
    def cue(self) -> DeckEntry:
        return self.deck[self.position]

    @property
    def slide(self) -> slides.Slide:
        return self.cue.slide

    @property
    def part(self) -> LessonPart:
        return self.cue.aside or self.lesson.parts[self.cue.part]

    @property
    def progress(self) -> str:
        if self.cue.aside:
            return "outside the plan"
        poll, asked = slides.poll_of(self.slide), [question.id for question in self.part.questions]
        if poll and poll.id in asked:
            return f"question {asked.index(poll.id) + 1} of {len(asked)}"
        return f"part {self.cue.part + 1} of {len(self.lesson.parts)}" if len(self.lesson.parts) > 1 else ""

    @property
    def undecided(self) -> Ballot | None:
        """The question on show, while its answer is hidden."""
        ballot = self.room.current
        return ballot if ballot and not ballot.revealed else None

    @property
    def suggests_pairs(self) -> bool:
        ballot = self.undecided
        counted = isinstance(self.slide, slides.HistogramSlide)
        return bool(counted and ballot and len(ballot.rounds) == 1 and ballot.final.split)

    @property
    def upcoming(self) -> DeckEntry | None:
        """Where `next` leads."""
        position = self.position - 1 if self.suggests_pairs else self._neighbour(1)
        return self.deck[position] if position < len(self.deck) else None

    @property
    def what_if(self) -> Claim | None:
        """The last run that the room has seen. The next one would give its answer away."""
        seen = (slides.claims_of(cue.slide) for cue in self.deck[self.position :: -1] if self._settled(cue))
        return next((claims[-1] for claims in seen if claims), None)

    @property
    def runs_to_come(self) -> list[Claim]:
        claims = [claim for cue in self.deck[self.position :] for claim in slides.claims_of(cue.slide)]
        return [claim for claim, _ in groupby(claims)]

    def resume(self) -> None:
        """Put the room where the slide says it is. A question whose timer was running gets a new one."""
        if self.undecided and self.lesson.timer:
            self.room.ask(self.undecided.poll, self.lesson.timer)
        self._go(self.position)

    def next(self) -> None:
        if self.suggests_pairs:
            self.vote_again()
        elif self.upcoming:
            self._go(self._neighbour(1))

    def back(self) -> None:
        self._go(max(0, self._neighbour(-1)))

    def jump(self, cue: DeckEntry) -> None:
        self._go(_find(cue.id, self.deck))

    def visit(self, scene: str) -> None:
        """Give a scene that the plan leaves out. The slide after its last is the one on show now."""
        away = events.Detour(scene=scene, origin=self._detour.origin if self._detour else self.cue.id)
        self._show(next(cue for cue in self._deck_with(away) if cue.aside), away)

    def vote_again(self) -> None:
        if self.undecided:
            self.room.vote_again(self.lesson.timer)
            self._go(self.position - isinstance(self.slide, slides.HistogramSlide))

    def type_tally(self, counts: Mapping[Choice, int]) -> None:
        self.room.type_tally(counts)
        if counts and isinstance(self.slide, slides.VoteSlide):
            self._go(self.position + 1)

    def show_answer(self) -> None:
        if self.undecided:
            self.jump(next(cue for cue in self.deck[self.position :] if slides.reveals(cue.slide)))

    @property
    def _detour(self) -> events.Detour | None:
        away = self.room.place.detour if self.room.place else None
        return away if away and away.scene in self.course.scenes else None

    def _deck_with(self, away: events.Detour | None) -> list[DeckEntry]:
        if away and away not in self._decks:
            planned, at = self._planned, _find(away.origin, self._planned)
            aside = detour(self.course.scenes[away.scene], planned[at], self.course)
            self._decks[away] = [*planned[:at], *aside, *planned[at:]]
        return self._decks[away]

    def _neighbour(self, step: int) -> int:
        """The next position that way, past a histogram of no votes."""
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

    def _settled(self, cue: DeckEntry) -> bool:
        poll = slides.poll_of(cue.slide)
        return poll is None or (poll.id in self.room.ballots and self.room.ballots[poll.id].revealed)

    def _go(self, position: int) -> None:
        cue = self.deck[position]
        self._show(cue, self._detour if cue.aside else None)

    def _show(self, cue: DeckEntry, away: events.Detour | None) -> None:
        room, poll = self.room, slides.poll_of(cue.slide)
        if poll is None:
            room.withdraw()
        elif room.current is None or room.current.poll.id != poll.id:
            room.ask(poll, self.lesson.timer)
        if slides.reveals(cue.slide):
            room.reveal()
        room.record(events.Moved(slide=cue.id, detour=away))
        if isinstance(cue.slide, slides.EndSlide):
            room.record(events.Finished())


def _find(id: str, cues: list[DeckEntry]) -> int:
    """A slide that has since been cut from its scene gives the start."""
    return next((position for position, cue in enumerate(cues) if cue.id == id), 0)
