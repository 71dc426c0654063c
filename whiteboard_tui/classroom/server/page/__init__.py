"""The phone page: three source files, served as one, so that it loads in a single request."""

import hashlib
from base64 import b64encode
from functools import cache
from importlib.resources import files


@cache
def page() -> tuple[str, str]:
    """The HTML, and a content security policy that lets it run its own script and reach only us."""
    html, style, script = (files(__name__).joinpath(f"page.{kind}").read_text("utf-8") for kind in _KINDS)
    html = html.replace("<style></style>", f"<style>{style}</style>")
    html = html.replace("<script></script>", f"<script>{script}</script>")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return html, policy


_KINDS = ("html", "css", "js")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
