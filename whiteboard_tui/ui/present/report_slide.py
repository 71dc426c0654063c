"""The report, as the last slide."""

from collections.abc import Sequence

from textual.content import Content

from whiteboard_tui.classroom.report import ClassReport, ReportLine
from whiteboard_tui.ui.present.poll_layouts import spaced
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import Lines, hanging, heading, note, wrapped


def results(report: ClassReport, width: int) -> list[Content]:
    """Every rule here is true, so a missed one gets no cross: the figure is the room's score."""
    rules = [line for line in report.to_reteach if not line.takeaway.answer]
    questions = [line for line in report.to_reteach if line.takeaway.answer]
    return spaced(
        wrapped(plain(report.headline, "bold"), width),
        _section("True rules to review", rules, "$text-warning", width),
        _section("Questions to review", questions, "$text-warning", width),
        _section("Understood", report.understood, "$text-success", width),
        _section("By question", report.by_question, "", width),
        note(report.skipped, width) if report.skipped else (),
    )


def _section(title: str, findings: Sequence[ReportLine], color: str, width: int) -> Lines:
    if findings:
        yield heading(title, width)
    for percent, (text, answer, emphasis), scene, number in findings:
        line = plain(f"{number}. " if number else "", "bold") + inline(text, emphasis)
        if answer:
            labeled = "\nAnswer: " + answer.replace("\n", "\n        ")
            line += inline(labeled, emphasis).stylize_before("$text-success")
        line += plain(f"  Scene: {scene.title}" if scene else "", "$text-muted")
        yield from hanging(plain(f"{percent:>3}% right  ", f"bold {color}"), line, width)
