import json


def group(command, matcher="Bash", **entry):
    return {"matcher": matcher, "hooks": [{"type": "command", "command": command, **entry}]}


def guard(command, matcher="Bash", event="PreToolUse", **entry):
    return {"hooks": {event: [group(command, matcher, **entry)]}}


def says(answer):
    return f"echo '{json.dumps(answer)}'"


def decides(decision, **more):
    return says(
        {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, **more}}
    )
