"""The report, as the last slide."""

from textual.content import Content

from whiteboard_tui.classroom.report import Report, TrapResult, percent_right
from whiteboard_tui.ui.live.drawing import Lines, hanging, heading, wrapped
from whiteboard_tui.ui.present.polling import spaced
from whiteboard_tui.ui.text import inline, plain


def results(report: Report, width: int) -> list[Content]:
    blocks = [wrapped(plain(report.headline, "bold"), width)]
    for title, reteach in (("Worth another look", True), ("The room has these", False)):
        if found := [result for result in report.traps if result.reteach == reteach]:
            blocks.append([heading(title, width), *(line for each in found for line in _trap(each, width))])
    if report.ballots:
        blocks.append([heading("By question", width), *_questions(report, width)])
    return spaced(*blocks)


def _trap(result: TrapResult, width: int) -> Lines:
    mark, colour = ("✗", "$text-error") if result.reteach else ("✓", "$text-success")
    scene = f"  Scene: {result.scene.title}" if result.reteach and result.scene else ""
    text = inline(result.rule) + plain(scene, "$text-muted")
    return hanging(plain(f"{mark} {result.final:>3}%  ", f"bold {colour}"), text, width)


def _questions(report: Report, width: int) -> Lines:
    for ballot in report.ballots:
        label = plain(f"  {percent_right([ballot.final]):>3}%  ", "bold")
        yield (label + inline(ballot.poll.gist)).truncate(width, ellipsis=True)
