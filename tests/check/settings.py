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


def hooks(*groups):
    return {"hooks": {"PreToolUse": list(groups)}}


def plugin(project, name, content, enabled=True, file="hooks/hooks.json"):
    """Installs it as Claude Code does, in the cache of the user's own folder."""
    market, cache = "~/.claude/plugins/marketplaces/corner", f"~/.claude/plugins/cache/corner/{name}/1.0.0"
    for root in (f"{market}/{name}", cache):
        project.write(f"{root}/.claude-plugin/plugin.json", {"name": name, "version": "1.0.0"})
        project.write(f"{root}/{file}", content)
        project.write(f"{root}/guard.sh", '#!/bin/sh\necho "$CLAUDE_PLUGIN_ROOT" >&2; exit 2\n')
    listing = {
        "name": "corner",
        "owner": {"name": "Shop"},
        "plugins": [{"name": name, "source": f"./{name}"}],
    }
    project.write(f"{market}/.claude-plugin/marketplace.json", listing)
    place = str(project.home / market[2:])
    known = {
        "source": {"source": "git", "url": f"file://{place}"},
        "installLocation": place,
        "lastUpdated": "2026",
    }
    project.write("~/.claude/plugins/known_marketplaces.json", {"corner": known})
    install = {"scope": "user", "installPath": str(project.home / cache[2:]), "version": "1.0.0"}
    project.write(
        "~/.claude/plugins/installed_plugins.json", {"version": 2, "plugins": {f"{name}@corner": [install]}}
    )
    project.write("~/.claude/settings.json", {"enabledPlugins": {f"{name}@corner": enabled}})
    return project.home / cache[2:]
