"""The report, as the last slide."""

from collections.abc import Sequence

from textual.content import Content

from whiteboard_tui.classroom.report import ClassReport, ReportLine
from whiteboard_tui.ui.present.poll_layouts import spaced
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import Lines, hanging, heading, wrapped


def results(report: ClassReport, width: int) -> list[Content]:
    return spaced(
        wrapped(plain(report.headline, "bold"), width),
        _section("Rules to review", report.to_reteach, ("✗", "$text-error"), width),
        _section("Understood", report.understood, ("✓", "$text-success"), width),
        _section("By question", report.by_question, (" ", ""), width),
    )


def _section(title: str, findings: Sequence[ReportLine], mark: tuple[str, str], width: int) -> Lines:
    sign, color = mark
    if findings:
        yield heading(title, width)
    for percent, text, scene in findings:
        where = plain(f"  Scene: {scene.title}" if scene else "", "$text-muted")
        yield from hanging(plain(f"{sign} {percent:>3}%  ", f"bold {color}"), inline(text) + where, width)
