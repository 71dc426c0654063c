"""Guesses whether a matcher that missed a tool was meant for it. Only a run can say whether one matches."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from whiteboard_tui.engine.call import short_name

FILE_WRITERS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
SHELL_WORDS = ("shell", "sh", "terminal", "command", "bashtool", "run_command", "exec")
RULE_SYNTAX = "that looks like permission-rule syntax, and a matcher sees the tool's name, never its input."


@dataclass(frozen=True)
class NearMiss:
    matcher: str
    """One that should cover the tool."""
    reason: str
    """Goes after "Hint:"."""
    condition: str = ""
    """The `if` that would keep the matcher's meaning."""


def near_miss(matcher: str, tool: str, siblings: bool = True) -> NearMiss | None:
    """With `siblings`, a matcher for another tool that changes files counts as near."""
    if re.search(rf"(?<![\w-]){re.escape(tool)}\(.+\)", matcher, re.IGNORECASE):
        whole = re.fullmatch(rf"{re.escape(tool)}\([^()]+\)", matcher.strip())
        return NearMiss(tool, RULE_SYNTAX, whole[0] if whole else "")
    plain = re.fullmatch(r"[\w ,|-]+", matcher) is not None
    for word in re.findall(r"[\w-]+", matcher):
        if reason := _resemblance(word, tool, plain):
            wider = _with_word(matcher, word, tool) if plain else tool
            return NearMiss(wider, syntax_hint(matcher) or reason)
    if matcher.strip() in ("**", "*.*", "all", "ALL", "any"):
        return NearMiss("*", 'to cover every tool, write "*".')
    if siblings and tool in FILE_WRITERS and set(re.findall(r"\w+", matcher)) & set(FILE_WRITERS):
        return NearMiss(f"{matcher}|{tool}", f"it names another tool that changes files, but not {tool}.")
    return None


def syntax_hint(matcher: str) -> str:
    """For a matcher that may be unable to match any tool."""
    if re.fullmatch(r"[A-Z]\w+\(.*[ *:./].*\)", matcher):
        return RULE_SYNTAX
    if re.search(r"(^|\|)\*.|\{\w+,[A-Za-z]", matcher):
        return "it is read as a JavaScript regular expression, not as a glob."
    if re.search(r"\(\?(i\)|P<)", matcher):
        return "it is read as a JavaScript regular expression, not as a Python one."
    if matcher.count("(") != matcher.count(")"):
        return "with an unpaired parenthesis, it may not be a valid regular expression."
    return ""


def _with_word(matcher: str, word: str, tool: str) -> str:
    if tool.startswith(f"{word.rstrip('_')}__") and not re.search("[,| ]", matcher):
        return f"{word.rstrip('_')}__.*"
    names = re.findall(r"[\w-]+", matcher)
    return "|".join(dict.fromkeys(tool if name == word else name for name in names))


def _resemblance(word: str, tool: str, plain: bool) -> str:
    name, lower = short_name(tool).lower(), word.lower()
    if word == tool and plain:
        return "names in a list may need | or a comma between them."
    if lower == tool.lower() and word != tool:
        return "case matters."
    part = lower.strip("_")
    # A pattern that holds the server's prefix may well be meant for its other tools.
    whole = tool.lower() if plain else name
    is_part = lower == name or (tool.startswith("mcp__") and len(part) > 3 and part in whole)
    if is_part and plain:
        return "plain characters are read as an exact name, and only the full one matches."
    if is_part:
        return "it is read as a regular expression, and tried on the full name."
    if tool.startswith("mcp__") and re.split(r"__|[.:]", lower)[-1] == name:
        return "it has the tool's name, but not its server's prefix as the runtime writes it."
    if tool == "Bash" and lower in SHELL_WORDS:
        return "the shell tool is named Bash."
    other = short_name(word).lower()
    alike = SequenceMatcher(None, other, name).ratio() >= 0.8 or sorted(other) == sorted(name)
    if (alike and word not in FILE_WRITERS) or lower.replace("__", "_") == tool.lower().replace("__", "_"):
        return f"{word!r} may be a misspelling."
    return ""
