"""The class report: which traps students missed, and what to teach again. It names no student."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from whiteboard_tui.classroom import output_files
from whiteboard_tui.classroom.poll import Ballot, VoteCount, letters
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.classroom.takeaway import Takeaway, of_question, of_trap, takeaways
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.formats.spreadsheet import safe_cell
from whiteboard_tui.course.story.scene import Scene

RETEACH_BELOW_PERCENT = 70


def percent_right(tallies: Iterable[VoteCount]) -> int:
    """Rounded down, so that 69.6% is not shown as the 70% it falls short of."""
    counted = list(tallies)
    return 100 * sum(tally.right for tally in counted) // max(1, sum(tally.voters for tally in counted))


@dataclass(frozen=True)
class TrapResult:
    trap: str
    ballots: tuple[Ballot, ...]
    course: Course

    @property
    def takeaway(self) -> Takeaway:
        return of_trap(self.trap, self.course.traps)

    @property
    def votes(self) -> int:
        return sum(ballot.final.voters for ballot in self.ballots)

    @property
    def first(self) -> int:
        return percent_right(ballot.first for ballot in self.ballots)

    @property
    def final(self) -> int:
        return percent_right(ballot.final for ballot in self.ballots)

    @property
    def reteach(self) -> bool:
        return self.final < RETEACH_BELOW_PERCENT

    @property
    def scene(self) -> Scene | None:
        """A scene that covers this trap, preferably one that this class saw."""
        showing = [scene for scene in self.course.scenes.values() if self.trap in scene.traps]
        given = {ballot.poll.scene for ballot in self.ballots}
        return min(showing, key=lambda scene: scene.id not in given, default=None)


class ReportLine(NamedTuple):
    percent: int
    takeaway: Takeaway
    scene: Scene | None = None
    number: int | None = None
    """The question's number, when the line is one question."""


class ClassReport:
    def __init__(self, room: Room, course: Course) -> None:
        self.course = course
        self.title = room.began.title if room.began else ""
        self.when = datetime.fromtimestamp(room.began.at) if room.began else datetime.now()
        voted = sorted((b for b in room.ballots.values() if b.final.voters), key=lambda b: b.number)
        self.ballots = [ballot for ballot in voted if not ballot.skipped]
        self._skipped = [ballot for ballot in voted if ballot.skipped]
        named = dict.fromkeys(trap for ballot in self.ballots for trap in ballot.poll.traps)
        results = (TrapResult(t, tuple(b for b in self.ballots if t in b.poll.traps), course) for t in named)
        self.traps = sorted(results, key=lambda result: (result.final, result.first))

    @property
    def headline(self) -> str:
        if not self.ballots:
            cause = "No vote was finished" if self._skipped else "Nobody voted"
            return f"{cause}, so there is nothing to report."
        count, most = len(self.ballots), max(ballot.final.voters for ballot in self.ballots)
        first, final = (percent_right(getattr(b, vote) for b in self.ballots) for vote in ("first", "final"))
        change = f" at first, {final}% in the end" if final != first else ""
        return f"{count} question{'s' * (count != 1)}, up to {most} voting: {first}% right{change}."

    @property
    def to_reteach(self) -> list[ReportLine]:
        """Worst first. A missed question that names no trap gives its scene's point, or else itself."""
        found = [ReportLine(each.final, each.takeaway, each.scene) for each in self.traps if each.reteach]
        for ballot in self.ballots:
            if _missed(ballot) and not ballot.poll.traps:
                scene = self.course.scenes.get(ballot.poll.scene)
                # A class saved by an earlier release does not hold its scenes' points.
                poll = ballot.poll.model_copy(update={"point": scene.notes.point}) if scene else ballot.poll
                (takeaway,) = takeaways(poll, self.course.traps)
                number = ballot.number if takeaway.answer else None
                found.append(ReportLine(percent_right([ballot.final]), takeaway, scene, number))
        worst: dict[str, ReportLine] = {}
        for finding in sorted(found, key=lambda finding: finding.percent):
            worst.setdefault(finding.takeaway.text, finding)
        return list(worst.values())

    @property
    def understood(self) -> list[ReportLine]:
        return [ReportLine(result.final, result.takeaway) for result in self.traps if not result.reteach]

    @property
    def by_question(self) -> list[ReportLine]:
        return [
            ReportLine(percent_right([ballot.final]), of_question(ballot.poll), number=ballot.number)
            for ballot in self.ballots
        ]

    @property
    def skipped(self) -> str:
        """The questions that had votes when the class left them unanswered. They count toward nothing."""
        listed = ", ".join(
            f"question {b.number} ({b.final.voters} vote{'s' * (b.final.voters != 1)})" for b in self._skipped
        )
        return listed and f"Skipped before the answer, and not counted: {listed}."

    def text(self) -> str:
        lines = [f"{self.title}, {self.when:%d %B %Y at %H:%M}", self.headline]
        sections = {
            "Reteach": self.to_reteach,
            "Understood": self.understood,
            "By question": self.by_question,
        }
        for heading, findings in sections.items():
            lines += ["", heading] if findings else []
            for percent, takeaway, scene, _ in findings:
                lines.append(f"{percent:4}%  {takeaway.text}")
                lines += [f"       scene: {scene.id}"] if scene else []
        return "\n".join([*lines, "", self.skipped] if self.skipped else lines)

    def save(self, folder: Path) -> list[Path]:
        sheets = {"questions.csv": self.questions_csv(), "traps.csv": self.traps_csv()}
        return output_files.save(folder, f"{self.when:%Y %m %d} {self.title}", sheets)

    def questions_csv(self) -> str:
        header = "number id question traps answer voters first_right_percent final_right_percent rounds"
        widest = max((len(ballot.poll.options) for ballot in self.ballots), default=0)
        picks = [f"picked_{letters([position])}" for position in range(widest)]
        rows = (_question_row(ballot, widest) for ballot in self.ballots)
        return csv_text([*header.split(), "usual_wrong_answer", "reteach", "scene", *picks], rows)

    def traps_csv(self) -> str:
        header = "trap rule questions votes first_right_percent final_right_percent reteach scene"
        return csv_text(header.split(), map(_trap_row, self.traps))


def _missed(ballot: Ballot) -> bool:
    return percent_right([ballot.final]) < RETEACH_BELOW_PERCENT


def _question_row(ballot: Ballot, widest: int) -> list[str | int]:
    poll, final, mistake = ballot.poll, ballot.final, ballot.first.most_common_mistake
    return [
        *(ballot.number, poll.id, poll.stem, " ".join(poll.traps)),
        " | ".join(f"{letters([position])}. {poll.options[position].text}" for position in poll.key),
        *(final.voters, percent_right([ballot.first]), percent_right([final]), len(ballot.rounds)),
        mistake.text if mistake else "",
        "yes" if _missed(ballot) else "no",
        poll.scene,
        *(final.picked(position) if position < len(poll.options) else "" for position in range(widest)),
    ]


def _trap_row(result: TrapResult) -> list[str | int]:
    return [
        *(result.trap, result.takeaway.text, len(result.ballots), result.votes, result.first, result.final),
        "yes" if result.reteach else "no",
        result.scene.id if result.scene else "",
    ]


def csv_text(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    """It opens with a byte-order mark, without which Excel misreads accents."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(safe_cell, header))
    writer.writerows([safe_cell(str(cell)) for cell in row] for row in rows)
    return "\ufeff" + output.getvalue()
