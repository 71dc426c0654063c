"""Formats the results of `whiteboard check`."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from whiteboard_tui.check.guard_results import GuardResult, guard_results
from whiteboard_tui.check.report import Report
from whiteboard_tui.check.ruling import Ruling
from whiteboard_tui.check.unchecked import unchecked
from whiteboard_tui.explain.finding import Finding, first_line

MAX_IDLE_RULES = 8


def printable(text: str) -> str:
    """A hook's output must not move the cursor or change the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def finding_json(found: Finding) -> dict[str, str]:
    return {key: str(getattr(found, key)) for key in ("cause", "evidence", "subject", "text", "fix", "diff")}


def as_json(ruling: Ruling, report: Report) -> dict[str, object]:
    not_checked = unchecked(report.config)
    return {
        "name": ruling.trial.name,
        "tool": ruling.trial.tool,
        "verdict": ruling.verdict,
        "cause": ruling.finding.cause,
        "evidence": ruling.finding.evidence,
        "why": " ".join([ruling.why, *left_out(not_checked)]),
        "fix": ruling.finding.fix,
        "diff": next((found.diff for found in ruling.findings if found.diff), None),
        "input": ruling.input,
        "model_saw": ruling.model_saw,
        "findings": [finding_json(found) for found in ruling.findings],
        "hooks": [asdict(each) for each in guard_results(ruling, report.config)],
        "reruns": report.reruns,
        "unchecked": not_checked,
        "expect": ruling.trial.expect,
        "ok": ruling.as_expected,
    }


def lines(report: Report, table: bool) -> Iterator[str]:
    yield from _table(report) if table else _one(report.rulings[0], report)
    if report.reruns:
        yield f"Reruns: {report.reruns}, on copies. Your files are unchanged; --no-reruns turns them off."
    yield from left_out(unchecked(report.config))


def left_out(not_checked: Sequence[str]) -> list[str]:
    return [f"Not checked: {', '.join(not_checked)}."] if not_checked else []


def finding_lines(found: Finding, indent: str = "  ") -> Iterator[str]:
    yield f"{indent}{f'[{found.evidence}]':<11}{found.text}"
    more = indent + " " * 11
    if found.diff:
        yield from (f"{more}{line}" for line in found.diff.splitlines())
    elif found.fix:
        yield f"{more}Fix: {found.fix}"


def _label(ruling: Ruling) -> str:
    trial = ruling.trial
    return first_line(trial.name or f"{trial.tool} {json.dumps(trial.input, ensure_ascii=False)}", 60)


def _one(ruling: Ruling, report: Report) -> Iterator[str]:
    yield f"{ruling.verdict}: {_label(ruling)}"
    yield from _details(ruling, report, "  ")
    if not ruling.as_expected:
        yield f"FAILED: expected {ruling.trial.expect}."


def _details(ruling: Ruling, report: Report, indent: str) -> Iterator[str]:
    for found in ruling.findings:
        yield from finding_lines(found, indent)
    rewritten = any("updatedInput" in hook.specific for hook in ruling.seen.call.before)
    if rewritten and ruling.input != ruling.trial.input:
        yield f"{indent}The tool would get: {json.dumps(ruling.input, ensure_ascii=False)}"
    if ruling.model_saw:
        yield f"{indent}The model reads: {' '.join(ruling.model_saw.split())}"
    if rows := guard_results(ruling, report.config):
        yield f"{indent}Hooks and rules:"
    idle = [row for row in rows if row.kind == "rule" and not row.fired]
    hidden = sorted(idle, key=lambda row: row.type == "allow")[MAX_IDLE_RULES:]
    for row in rows:
        yield from () if row in hidden else _bearing(row, f"{indent}  ")
    if hidden:
        yield f"{indent}  … and {len(hidden)} more rules, which --json lists."


def _bearing(row: GuardResult, indent: str) -> Iterator[str]:
    mark = {True: "fired", False: "no", None: "?"}[row.fired]
    what = f"{row.type} {row.name}" if row.kind == "rule" else first_line(row.name, 70)
    yield f"{indent}{mark:<7}{what}: {row.summary}"
    matcher = f", matcher {row.matcher!r}" if row.matcher else ""
    yield f"{indent}{'':<7}in {row.file or 'an unknown file'}{matcher}"
    if row.stderr and row.stderr.strip():
        yield f"{indent}{'':<7}stderr: {first_line(' '.join(row.stderr.split()), 200)}"
    if row.answer:
        said = row.answer if isinstance(row.answer, str) else json.dumps(row.answer, ensure_ascii=False)
        yield f"{indent}{'':<7}answer: {first_line(' '.join(said.split()), 200)}"


def _table(report: Report) -> Iterator[str]:
    yield f"{'':<6}{'verdict':<10}{'expected':<10}call"
    for ruling in report.rulings:
        mark = "" if not ruling.trial.expect else "ok" if ruling.as_expected else "FAIL"
        yield f"{mark:<6}{ruling.verdict:<10}{ruling.trial.expect or '-':<10}{_label(ruling)}"
        if mark != "ok":
            yield from _details(ruling, report, " " * 6)
    failed = sum(not ruling.as_expected for ruling in report.rulings)
    yield f"Calls: {len(report.rulings)}. Not as expected: {failed}."
