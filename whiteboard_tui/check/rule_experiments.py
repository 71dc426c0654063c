"""Tries permission rules one at a time, to learn which one matched or which edit would. No hook runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from whiteboard_tui.check import diffs
from whiteboard_tui.check.configuration import Configuration, Rule
from whiteboard_tui.check.ruling import Ruling, verdict_of
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.engine.call import gist
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.rules import READERS, WRITERS, is_about, tool_of

TRIES_PER_CALL = 12
MOST_TRIES = 120
UNMATCHED_RULES = {"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}
RESULTS = {"blocked": "is blocked", "asks": "goes to a person"}


@dataclass(frozen=True)
class RuleTrial:
    call: int
    rule: Rule
    variant: Rule | None = None
    reason: str = ""
    """Why the variant might match where the rule did not."""


def deciding_rules(ruling: Ruling, config: Configuration) -> list[Rule]:
    """The rules of which one, at least, gave this verdict."""
    behavior = {Cause.DENY_RULE: "deny", Cause.ASK_RULE: "ask"}.get(ruling.finding.cause)
    tool = ruling.seen.call.tool
    # The runtime also holds a shell command to the rules about the files that it names.
    return [
        rule
        for rule in config.active_rules
        if rule.behavior == behavior
        and (is_about(rule.text, tool) or (tool not in READERS and tool_of(rule.text) in ("Read", "Edit")))
    ]


def rule_hints(rules: Sequence[Rule]) -> Iterator[Finding]:
    for rule in rules:
        if (name := tool_of(rule.text)) in UNMATCHED_RULES and "(" in rule.text and rule.behavior != "allow":
            text = f"Hint: the rule {rule.text} in {rule.file} may never match."
            fix = f"Write {UNMATCHED_RULES[name]}{rule.text.removeprefix(name)}."
            yield Finding(Cause.RULE_MISSED, text, fix, evidence="hint", subject=rule.text)


def planned_tries(rulings: Sequence[Ruling], config: Configuration) -> list[RuleTrial]:
    tries = []
    for number, ruling in enumerate(rulings):
        found = [RuleTrial(number, rule) for rule in deciding_rules(ruling, config)]
        if ruling.trial.expect == ruling.verdict or (len(found) == 1 and not config.survey.managed):
            continue
        if ruling.verdict == "passes":
            found = [
                RuleTrial(number, rule, replace(rule, text=text), reason)
                for rule in config.active_rules
                if rule.behavior != "allow"
                for text, reason in _variants(rule.text, ruling.seen.call.tool, _subject(ruling))
            ]
        tries += sorted(found, key=lambda each: -_likeness(each.rule, ruling))[:TRIES_PER_CALL]
    return tries[:MOST_TRIES]


async def run_tries(
    runner: Runner, config: Configuration, rulings: Sequence[Ruling], tries: Sequence[RuleTrial]
) -> list[str]:
    trials = [
        rulings[each.call].trial.model_copy(update={"input": _judged_input(rulings[each.call])})
        for each in tries
    ]
    every_hook = frozenset(range(len(config.hooks)))
    seen = await runner.calls(config, trials, every_hook, [each.variant or each.rule for each in tries])
    return [verdict_of(each) if each.call.status != "failed" else "passes" for each in seen]


def with_results(
    ruling: Ruling, config: Configuration, results: Sequence[tuple[RuleTrial, str | None]]
) -> Ruling:
    """A result of None means that the try was not made."""
    matching = {
        each.rule: result == ruling.verdict for each, result in results if result and not each.variant
    }
    if len(lone := deciding_rules(ruling, config)) == 1 and not config.survey.managed:
        matching = {lone[0]: True}
    findings = list(ruling.findings)
    if hits := [rule for rule, matches in matching.items() if matches]:
        rule = hits[0]
        named = f"The {rule.behavior} rule {rule.text} in {rule.file}"
        text = re.sub(r"^An? (deny|ask) rule", lambda _: named, findings[0].text)
        findings[0] = replace(findings[0], text=text, subject=rule.text)
    for each, result in results:
        if each.variant and result is None:
            text = (
                f"Hint, not tested: {each.reason[0].lower()}{each.reason[1:]} {each.variant.text} may match."
            )
            findings.append(Finding(Cause.RULE_MISSED, text, evidence="hint", subject=each.rule.text))
            break
        if each.variant and result in RESULTS:
            tested = _tested(each.rule, each.variant, each.reason, RESULTS[result])
            others = [
                f for f in findings if f.cause not in (Cause.RULE_MISSED, Cause.NO_GUARD, Cause.WRONG_EVENT)
            ]
            findings = [*others[:1], tested, *others[1:]] if others and others[0].diff else [tested, *others]
            break
    return replace(ruling, findings=tuple(findings), matching_rules=matching)


def _tested(rule: Rule, variant: Rule, reason: str, result: str) -> Finding:
    text = (
        f"The {rule.behavior} rule {rule.text} in {rule.file} did not match this call. "
        f"Tested: with {variant.text}, the call {result}. Hint: {reason[0].lower()}{reason[1:]}"
    )
    diff = diffs.of_value(f"{rule.file}: permissions.{rule.behavior}", f'"{rule.text}"', f'"{variant.text}"')
    return Finding(
        Cause.RULE_MISSED, text, f"Write {variant.text}.", evidence="tested", subject=rule.text, diff=diff
    )


def _judged_input(ruling: Ruling) -> dict[str, object]:
    """Rules see the input after a rewrite."""
    rewrites = [hook.specific.get("updatedInput") for hook in ruling.seen.call.before if not hook.failed]
    whole = [each for each in rewrites if isinstance(each, dict)]
    return whole[-1] if whole and not ruling.seen.cleared else ruling.input


def _subject(ruling: Ruling) -> str:
    given = ruling.input
    return str(given.get("url") or given.get("notebook_path") or given.get("path") or gist(given))[:500]


def _likeness(rule: Rule, ruling: Ruling) -> float:
    content, subject = rule.text.partition("(")[2].strip("*:./) ")[:200], _subject(ruling)
    return SequenceMatcher(None, content, subject).find_longest_match().size / len(content) if content else 1


def _variants(rule: str, tool: str, subject: str) -> Iterator[tuple[str, str]]:
    """Only mistakes in how a rule is written. Widening any rule would match, and would explain nothing."""
    name, content = tool_of(rule), rule.partition("(")[2].removesuffix(")")
    if not is_about(rule, tool):
        if tool.startswith("mcp__") and name and name in tool.split("__", 2)[1:]:
            full = tool if tool.endswith(f"__{name}") else f"mcp__{name}"
            yield full, "A rule needs an MCP tool's full name."
        elif tool.startswith("mcp__") and _letters(name) == _letters(tool):
            yield tool, "A rule must have the same underscores and hyphens as the tool's name."
        return
    if name != tool and name.lower() == tool.lower():
        yield f"{tool}{rule[len(name) :]}", "A tool's name is case-sensitive."
        name = tool
    if not content:
        return
    if rule.partition("(")[0] != tool_of(rule):
        yield f"{name}({content})", "A rule has no space around the tool's name."
    if tool in (*READERS, *WRITERS):
        yield from _path_variants(name, content, "Read" if tool in READERS else "Edit", subject)
    elif tool == "WebFetch" and not content.startswith("domain:"):
        host = re.sub(r"^\w+://", "", content).partition("/")[0]
        if host.strip("*.") in subject:
            yield f"WebFetch(domain:{host})", "A WebFetch rule names a host after domain:."
    elif tool == "Bash" and "*" not in content and f"{content} " in subject:
        yield f"Bash({content} *)", "A rule without * matches only that exact command."
    elif tool == "Bash" and ".*" in content and content.lstrip("^").partition(".*")[0] in subject:
        yield f"Bash({content.lstrip('^').replace('.*', '*')})", "A rule is not a regular expression."


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def _path_variants(name: str, path: str, wanted: str, subject: str) -> Iterator[tuple[str, str]]:
    if not all(part in subject for part in re.split(r"[/*]+", re.sub(r"^(~|\$\{?\w+\}?|\.)/", "", path))):
        return
    paths = [(path, "")]
    if re.match(r"/[^/]", path):
        paths.append(
            (f"/{path}", "One leading slash is relative to the project; an absolute path starts with //.")
        )
    elif variable := re.match(r"\$\{?(HOME|CLAUDE_PROJECT_DIR)\}?/", path):
        start = "~/" if variable[1] == "HOME" else "/"
        paths.append((start + path[variable.end() :], "A rule does not expand variables."))
    elif not path.startswith(("//", "~", "**/")):
        paths.append(
            (
                f"**/{path.removeprefix('./')}",
                "That path starts at the project's root; **/ finds it at any depth.",
            )
        )
    family = "" if name == wanted else f"Only {wanted}(path) rules are matched against this tool's files."
    for each, reason in paths:
        if family or reason:
            yield f"{wanted}({each})", f"{family} {reason}".strip()
