"""Live mode: a real model in Blob's place, on the user's own credentials."""

import os

from whiteboard_tui.errors import RunError

KEYS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")


def credentials() -> dict[str, str]:
    """The only place that reads the user's credentials. They go to a worker of their own, as they are."""
    if not any(os.environ.get(name) for name in KEYS):
        raise RunError("Live mode needs your own API key. Set ANTHROPIC_API_KEY, or leave out --live.")
    return {name: os.environ[name] for name in (*KEYS, "ANTHROPIC_BASE_URL") if os.environ.get(name)}
