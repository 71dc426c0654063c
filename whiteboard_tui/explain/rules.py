"""Which permission rules are worth showing beside a call. Only the runtime says whether one matches."""

from fnmatch import fnmatchcase

READERS = ("Read", "Glob", "Grep")
WRITERS = ("Edit", "Write", "MultiEdit", "NotebookEdit")


def tool_of(rule: str) -> str:
    return rule.partition("(")[0].strip()


def is_about(rule: str, tool: str) -> bool:
    name = tool_of(rule)
    if fnmatchcase(tool.lower(), name.lower().replace("[", "[[]")) or tool.startswith(f"{name}__"):
        return True
    return "(" in rule and any(name in family and tool in family for family in (READERS, WRITERS))
