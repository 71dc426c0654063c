"""The names by which a box or an arrow asks a run to light it. docs/authors.md describes each."""

import re
from typing import Literal, NamedTuple

from whiteboard_tui.content import did_you_mean

Kind = Literal["model", "code", "tool", "person", "text", "unknown"]


class Fact(NamedTuple):
    kind: Kind
    subject: str = ""
    """What may follow a colon, as in `tool:lookup_order`."""
    needs_subject: bool = False


FACTS = {
    "model": Fact("model", "tool"),
    "matcher": Fact("code", "tool"),
    "hook": Fact("code", "tool"),
    "permissions": Fact("code", "tool"),
    "tool": Fact("tool", "tool"),
    "call": Fact("tool", "tool", True),
    "result": Fact("text", "tool"),
    "post_hook": Fact("code", "tool"),
    "denial": Fact("text", "tool"),
    "matches": Fact("tool", "tool", True),
    "exit": Fact("text", "exit code", True),
    "blocked": Fact("code", "tool"),
    "deny_rules": Fact("code", "tool"),
    "mode": Fact("code", "tool"),
    "allow_rules": Fact("code", "tool"),
    "can_use_tool": Fact("code", "tool"),
    "callback": Fact("code", "name", True),
    "state": Fact("text", "name", True),
    "event": Fact("code", "hook event", True),
    "logged": Fact("text", "tool", True),
    "subagent": Fact("model", "name", True),
    "file": Fact("tool", "name", True),
    "table": Fact("tool", "name", True),
    "ledger": Fact("tool"),
    "inbox": Fact("person"),
    "ending": Fact("text"),
    "crowd": Fact("person"),
    "sent": Fact("text", "marker", True),
    "loaded": Fact("text", "file", True),
    "goal": Fact("model"),
}
EXIT_CODES = ("0", "2", "other")


def split(fact: str) -> tuple[str, str]:
    name, _, subject = fact.partition("#")[0].partition(":")
    return name, subject


def ordinal(fact: str) -> int | None:
    """The 2 of `call:refund_customer#2`, which is the second call of that tool."""
    return int(fact.partition("#")[2]) if "#" in fact else None


def kind_of(fact: str) -> Kind:
    return FACTS[split(fact)[0]].kind if fact else "text"


def checked(fact: str) -> str:
    name, subject = split(fact)
    if (known := FACTS.get(name)) is None:
        raise ValueError(f"there is no fact {name!r}.{did_you_mean(name, FACTS)} Use: {', '.join(FACTS)}")
    if subject and not known.subject:
        raise ValueError(f"{name!r} takes nothing after it; remove {':' + subject!r}")
    if known.needs_subject and not subject:
        raise ValueError(f"{name!r} needs its {known.subject}; write '{name}:' and then the {known.subject}")
    if "#" in fact and not (known.subject == "tool" and re.fullmatch(r".+:[^#]+#[1-9]", fact)):
        raise ValueError("'#' picks one call of a tool; write it like 'call:refund_customer#2'")
    if name == "exit" and subject not in EXIT_CODES:
        raise ValueError(f"after 'exit:' write one of {', '.join(EXIT_CODES)}")
    return fact
