"""For `whiteboard verify`: every solution passes; starters, wrong solutions and denying everything fail."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from whiteboard_tui.course.challenges.challenge import Challenge, Files, file_name, folders, read_challenge
from whiteboard_tui.course.challenges.grading import Grade, grade
from whiteboard_tui.course.challenges.wrong import WrongSolution
from whiteboard_tui.course.origin import Origin
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import ENTRY
from whiteboard_tui.errors import InputError

Submission = Literal["solution", "starter", "deny everything"]

DENYING_HOOK = """
from claude_agent_sdk import HookMatcher


async def deny_everything(call, tool_use_id, context):
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "deny"}
    return {"hookSpecificOutput": decision}


options.hooks = {"PreToolUse": [HookMatcher(hooks=[deny_everything])]}
"""
DENYING_DISPATCHER = """
async def dispatch(call, *_):
    return {"type": "tool_result", "tool_use_id": call.id, "content": "Denied.", "is_error": True}
"""


@dataclass(frozen=True)
class GradingCheck:
    challenge: Challenge
    submission: Submission | WrongSolution

    @property
    def origin(self) -> Origin:
        name = _title(self.submission) if isinstance(self.submission, WrongSolution) else self.submission
        path = f"sandbox/challenges/{self.challenge.folder.name}"
        return Origin(path, f": {name}", {"challenge": self.challenge.id})

    @property
    def files(self) -> Files:
        if self.submission == "starter":
            return self.challenge.starter
        files = self.challenge.solution
        if self.submission == "solution":
            return files
        if isinstance(self.submission, WrongSolution):
            return self.submission.applied_to(files)
        denial = DENYING_DISPATCHER if self.challenge.kind == "dispatcher" else DENYING_HOOK
        return files | {ENTRY: (self.challenge.fixed | files)[ENTRY] + denial}

    async def problem(self, engine: Engine) -> str:
        """Empty if the submission gets the expected grade. The run stops at the first fault."""
        return self._judge(await grade(engine, self.challenge, self.files, bundled=True, to_first_fault=True))

    def _judge(self, result: Grade) -> str:
        if result.error:
            return f"it did not run: {result.error}"
        if self.submission == "solution":
            faults = (f"it fails with '{m.case.customer.label}': {m.fault} {m.why}" for m in result.failures)
            return next(faults, "" if result.passed else "it was stopped before the end.")
        if not result.failures:
            return "it passes. Add a customer whom it fails."
        first = result.failures[0]
        label = first.case.customer.label
        if isinstance(self.submission, WrongSolution) and label != self.submission.caught_by:
            return (
                f"it fails first with '{label}', not '{self.submission.caught_by}': {first.fault} {first.why}"
            )
        return ""


def grading_checks(root: Path) -> list[GradingCheck]:
    """Of the challenges that load. `problems` reports the others."""
    numbered = enumerate(folders(root), 1)
    valid = [read_challenge(folder, number) for number, folder in numbered if not any(_problems(folder))]
    standard = [
        GradingCheck(challenge, submission) for submission in get_args(Submission) for challenge in valid
    ]
    return standard + [GradingCheck(challenge, wrong) for challenge in valid for wrong in challenge.wrong]


def problems(root: Path) -> list[str]:
    names = [folder.name.partition("-")[2] for folder in folders(root)]
    twice = [f"Two challenges are named {n}. Rename one." for n in sorted(set(names)) if names.count(n) > 1]
    return twice + [
        problem for folder in folders(root) for problem in [*_problems(folder)] or _missing_guidance(folder)
    ]


def _missing_guidance(folder: Path) -> Iterator[str]:
    challenge, path = read_challenge(folder), folder / "challenge.toml"
    if not challenge.takeaway.strip():
        yield f"{path}: there is no `takeaway`. Write the rule to remember, in a sentence or two."
    for case in challenge.cases:
        if not case.hint.strip():
            yield f"{path}: the customer {case.customer.label!r} has no `hint`. Say what to look at."


def _problems(folder: Path) -> Iterator[str]:
    try:
        challenge = read_challenge(folder)
        paths = {*challenge.starter, *challenge.solution, *challenge.fixed}
    except InputError as error:
        yield str(error)
        return
    if ENTRY not in paths:
        yield f"{folder}: there is no {ENTRY}. Add it to `edit` or to `given`."
    if len({file_name(path) for path in paths}) < len(challenge.edit) + len(challenge.given):
        yield f"{folder}: two of its files have the same name. Rename one."
    used = {folder / part / file_name(path) for part in ("starter", "solution") for path in challenge.edit}
    used |= {folder / name for name in ("challenge.toml", *challenge.given.values())}
    for file in sorted(folder.rglob("*")):
        ignored = file.name.startswith(".") or "__pycache__" in file.parts  # such as Finder's .DS_Store
        if file.is_file() and file not in used and not ignored:
            yield f"{file}: nothing uses this file. Name it in challenge.toml, or delete it."
    for wrong in challenge.wrong:
        for problem in _wrong_solution_problems(challenge, wrong):
            yield f"{folder / 'challenge.toml'}, {_title(wrong)}: {problem}"


def _wrong_solution_problems(challenge: Challenge, wrong: WrongSolution) -> Iterator[str]:
    if [each.name for each in challenge.wrong].count(wrong.name) > 1:
        yield "another has the same name. Rename one."
    if not _plain(wrong.breaks) or _plain(wrong.breaks) not in _plain(challenge.task):
        yield f"the task does not say {wrong.breaks!r}. Quote it in `breaks`."
    if wrong.caught_by not in (case.customer.label for case in challenge.cases):
        yield f"no customer has the label {wrong.caught_by!r}. Correct `caught_by`."
    try:
        wrong.applied_to(challenge.solution)
    except InputError as error:
        yield str(error)


def _title(wrong: WrongSolution) -> str:
    return f"wrong solution '{wrong.name}'"


def _plain(text: str) -> str:
    return " ".join(text.replace("**", "").replace("`", "").split())
