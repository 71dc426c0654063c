"""Words the rulings of `whiteboard check`."""

import json
from collections.abc import Iterator, Sequence

from whiteboard_tui.engine.explain.finding import first_line
from whiteboard_tui.engine.ruling import Ruling


def as_json(ruling: Ruling, unchecked: Sequence[str]) -> dict[str, object]:
    return {
        "name": ruling.trial.name,
        "tool": ruling.trial.tool,
        "verdict": ruling.verdict,
        "cause": ruling.finding.cause,
        "why": " ".join([ruling.why, *_left_out(unchecked)]),
        "fix": ruling.finding.fix,
        "input": ruling.input,
        "model_saw": ruling.model_saw,
        "unchecked": list(unchecked),
        "expect": ruling.trial.expect,
        "ok": ruling.as_expected,
    }


def lines(found: Sequence[Ruling], unchecked: Sequence[str], table: bool) -> Iterator[str]:
    yield from _table(found) if table else _one(found[0])
    yield from _left_out(unchecked)


def _left_out(unchecked: Sequence[str]) -> list[str]:
    return [f"Not checked: {', '.join(unchecked)}."] if unchecked else []


def _label(ruling: Ruling) -> str:
    trial = ruling.trial
    return first_line(trial.name or f"{trial.tool} {json.dumps(trial.input, ensure_ascii=False)}", 60)


def _one(ruling: Ruling) -> Iterator[str]:
    yield f"{ruling.verdict}: {_label(ruling)}"
    yield from (f"  {text}" for text in (ruling.finding.text, *ruling.remarks))
    if ruling.finding.fix:
        yield f"  Fix: {ruling.finding.fix}"
    if ruling.input != ruling.trial.input:
        yield f"  The tool would get: {json.dumps(ruling.input, ensure_ascii=False)}"
    if ruling.model_saw:
        yield f"  The model reads: {' '.join(ruling.model_saw.split())}"
    if not ruling.as_expected:
        yield f"FAILED: expected {ruling.trial.expect}."


def _table(found: Sequence[Ruling]) -> Iterator[str]:
    yield f"{'':<6}{'verdict':<10}{'expected':<10}call"
    for ruling in found:
        mark = "" if not ruling.trial.expect else "ok" if ruling.as_expected else "FAIL"
        yield f"{mark:<6}{ruling.verdict:<10}{ruling.trial.expect or '-':<10}{_label(ruling)}"
        if mark != "ok":
            yield f"{'':<6}{ruling.why}"
    yield f"Calls: {len(found)}. Not as expected: {sum(not ruling.as_expected for ruling in found)}."
