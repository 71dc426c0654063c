"""Splits a real Messages API request by where each part came from."""

import json
import re
from collections.abc import Iterator, Mapping

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.model.view import blocks_of, text_of
from whiteboard_tui.scenarios.workspace.setup import Marker

FILE_HEADING = re.compile(r"^Contents of ((?:<project>|~|/|[A-Z]:).*?)(?: \([^\n]*\))?:\n\n", re.MULTILINE)
SKILL_HEADING = re.compile(r"Base directory for this skill: (.+)")
COMMAND = re.compile(r"<command-name>(/[^<]+)</command-name>")
LISTS = re.compile(
    r"^(The following skills are available|Available agent types).*?\n(?:\n?- .*\n?)+", re.MULTILINE
)
# A system message does not mark where a hook's text ends. The date is the one note seen to follow it.
HOOK_CONTEXT = re.compile(
    r"^\S+ hook additional context: .*?(?=\n+Today's date is |</system-reminder>|\Z)",
    re.MULTILINE | re.DOTALL,
)
SUMMARY_OPENING = "This session is being continued from a previous conversation"
NOTES, HOOK = "the runtime's notes", "a hook's additionalContext"

Piece = tuple[str, bool, str]
"""Its source, whether that is a file, and its text."""


def visible_tools(request: events.Json) -> list[events.Json]:
    """The API shows the model a deferred tool only after a message has referred to it."""
    blocks = [block for message in request["messages"] for block in blocks_of(message)]
    blocks += [
        inner for block in blocks if isinstance(block.get("content"), list) for inner in block["content"]
    ]
    referred = json.dumps([b for b in blocks if b.get("type") not in ("text", "tool_use", "tool_result")])
    tools = request.get("tools", ())
    return [tool for tool in tools if not tool.get("defer_loading") or f'"{tool["name"]}"' in referred]


def forked_skill(request: events.Json) -> str:
    """A forked skill's request has no agent id. It opens with the skill's text, with no command."""
    opening = [block.get("text", "") for block in blocks_of(request["messages"][0])]
    skills = (text for text in opening if SKILL_HEADING.match(text))
    return "" if any(map(COMMAND.search, opening)) else next(skills, "")


def split(
    request: events.Json, markers: Mapping[str, Marker], masks: Mapping[str, str]
) -> tuple[events.SentPart, ...]:
    """`masks` shortens temporary paths, so that sizes do not depend on where the folder is."""
    encoded = json.dumps(request)
    for path, name in masks.items():
        encoded = encoded.replace(json.dumps(path)[1:-1], name)
    texts: dict[tuple[str, bool], list[str]] = {}
    for source, is_file, text in _pieces(json.loads(encoded)):
        if text.strip():
            texts.setdefault((source, is_file), []).append(text)
    return tuple(
        events.SentPart(
            source=source, is_file=is_file, size=sum(map(len, found)), markers=_markers_in(found, markers)
        )
        for (source, is_file), found in texts.items()
    )


def _markers_in(texts: list[str], markers: Mapping[str, Marker]) -> tuple[str, ...]:
    words = " ".join(" ".join(texts).split())
    counts = {name: words.count(" ".join(marker.text.split())) for name, marker in markers.items()}
    return tuple(name for name, count in counts.items() for _ in range(count))


def _pieces(request: events.Json) -> Iterator[Piece]:
    yield "the system prompt", False, text_of(request.get("system"))
    for tool in visible_tools(request):
        yield "the tool definitions", False, json.dumps(tool, ensure_ascii=False)
    for message in request["messages"]:
        command = ""
        for block in blocks_of(message):
            if block["type"] == "tool_result":
                yield from _result_pieces(text_of(block.get("content")))
            elif block["type"] == "tool_use":
                yield "the conversation", False, json.dumps(block["input"], ensure_ascii=False)
            elif block["type"] == "text":
                yield from _text_pieces(message["role"], block["text"], command)
                named = COMMAND.search(block["text"])
                command = named[1] if named else ""


def _result_pieces(text: str) -> Iterator[Piece]:
    """The runtime may append a rule to the result of the call that loaded it."""
    result, opening, rest = text.partition("<system-reminder>")
    yield "the tool results", False, result
    yield from _file_pieces(opening + rest)


def _text_pieces(role: str, text: str, command: str) -> Iterator[Piece]:
    if role == "assistant":
        yield "the conversation", False, text
    elif SUMMARY_OPENING in text[:300]:
        yield "the summary", False, text
    elif role == "system" or text.startswith(("<system-reminder>", "<local-command")):
        yield from _file_pieces(text)
    elif skill := SKILL_HEADING.match(text):
        yield f"{_short(skill[1])}/SKILL.md", True, text
    else:
        yield f"the command {command}" if command else "the conversation", False, text


def _file_pieces(text: str) -> Iterator[Piece]:
    notes, *files = FILE_HEADING.split(text)
    for path, body in zip(files[::2], files[1::2], strict=True):
        content, _, after = body.partition("</system-reminder>")
        notes += after
        yield _short(path), True, content.strip()
    for found in LISTS.finditer(notes):
        yield f"the list of {'skills' if 'skills' in found[1] else 'subagents'}", False, found[0]
    yield from _note_pieces(LISTS.sub("", notes))


def _note_pieces(notes: str) -> Iterator[Piece]:
    rest = HOOK_CONTEXT.sub("", notes)
    # A blank piece is not counted, so a blank rest stays with the hook's text.
    yield HOOK, False, "".join(HOOK_CONTEXT.findall(notes)) if rest.strip() else notes
    yield NOTES, False, rest


def _short(path: str) -> str:
    return path.strip().replace("\\", "/").removeprefix("<project>/")
