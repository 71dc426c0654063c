"""Live mode: a real model in place of the scripted one, with the user's own credentials."""

import os

from whiteboard_tui.errors import RunError

KEYS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")


def credentials() -> dict[str, str]:
    """The only place that reads the user's credentials. They go, unchanged, to a separate worker."""
    if not any(os.environ.get(name) for name in KEYS):
        raise RunError("Live mode needs your own API key. Set ANTHROPIC_API_KEY, or leave out --live.")
    route = (
        "ANTHROPIC_BASE_URL",
        "HTTPS_PROXY",
        "https_proxy",
        "NO_PROXY",
        "no_proxy",
        "NODE_EXTRA_CA_CERTS",
    )
    return {name: os.environ[name] for name in (*KEYS, *route) if os.environ.get(name)}
