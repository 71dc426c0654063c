"""Renders a setup's Jinja, and turns any error in it into a message with its file and line."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import walk_tb

import jinja2
from jinja2.loaders import split_template_path

from whiteboard_tui.content import did_you_mean, read_text
from whiteboard_tui.engine.model_names import MESSAGES_API
from whiteboard_tui.errors import InputError

INLINE = "<template>"
"""Jinja's file name for source that was given as a string."""


class Renderer:
    """For the setups under one folder. It compiles each template once."""

    def __init__(self, root: Path) -> None:
        self._jinja = _environment(root)
        self._compile = cache(self._jinja.from_string)

    def file(self, setup_file: Path, name: str, values: Mapping[str, object]) -> str:
        with _reporting_errors(setup_file, "files", values):
            return self._jinja.get_template(name).render(values)

    def calls(self, setup_file: Path, source: str, values: Mapping[str, object]) -> str:
        with _reporting_errors(setup_file, "calls", values):
            return self._compile(source).render(values)

    def inline(self, setup_file: Path, key: str, source: str, values: Mapping[str, object]) -> str:
        with _reporting_errors(setup_file, key, values):
            return self._compile(source).render(values)


class _Loader(jinja2.BaseLoader):
    """Reads a template as all content is read: UTF-8, with or without a byte order mark."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        path = self._root.joinpath(*split_template_path(template))
        if not path.is_file():
            raise jinja2.TemplateNotFound(template)
        modified = path.stat().st_mtime_ns
        return read_text(path), str(path), lambda: path.is_file() and path.stat().st_mtime_ns == modified


def _quoted(text: object) -> str:
    """A JSON string is also a Python and a TOML string, so typed text stays text in all three."""
    # `str` makes an undefined name raise its own error.
    return json.dumps(text, ensure_ascii=False, default=str)


def _environment(root: Path) -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=_Loader(root),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["quoted"] = _quoted
    jinja.globals["python"] = "python" if sys.platform == "win32" else "python3"
    jinja.globals["api_model"] = MESSAGES_API
    return jinja


@contextmanager
def _reporting_errors(setup_file: Path, key: str, values: Mapping[str, object]) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # an expression in a template can raise anything
        *callers, place = _places(error, setup_file, key) or [f"{setup_file}: {key}"]
        origin = f" It was reached from {callers[0]}." if callers and callers[0] != place else ""
        raise InputError(f"{place}: {_problem(error, setup_file.parent.parent, values)}{origin}") from error


def _places(error: Exception, setup_file: Path, key: str) -> list[str]:
    """Jinja rewrites a traceback so that its frames hold the templates' own files and lines."""
    places = []
    for frame, line in walk_tb(error.__traceback__):
        if "__jinja_exception__" in frame.f_globals:
            file = frame.f_code.co_filename
            inline = file in (INLINE, "<unknown>")
            places.append(_place_inline(setup_file, key, line) if inline else f"{file}, line {line}")
    return places


def _place_inline(setup_file: Path, key: str, line: int) -> str:
    if key != "calls":
        return f"{setup_file}: {key}, line {line}"
    text = read_text(setup_file)
    if not (start := re.search(r"""(?m)^[ \t]*calls\s*=\s*(?:('''|\"\"\")(?:\r?\n)?)?""", text)):
        return f"{setup_file}: calls, line {line}"
    first = text.count("\n", 0, start.end()) + 1
    return f"{setup_file}, line {first + line - 1 if start[1] else first}: calls"


def _problem(error: Exception, root: Path, values: Mapping[str, object]) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        known = (path.relative_to(root).as_posix() for path in root.rglob("*.j2"))
        hint = did_you_mean(str(error.name), known)
        return f"there is no template {error.name!r}.{hint} Write its path from the {root.name} folder."
    if isinstance(error, jinja2.TemplateSyntaxError):
        return f"not valid Jinja: {str(error.message).rstrip('.')}."
    if isinstance(error, jinja2.UndefinedError):
        name = re.fullmatch(r"'(\w+)' is undefined", str(error))
        return f"{error}.{(name and did_you_mean(name[1], values)) or ' Check its spelling.'}"
    return f"{type(error).__name__}: {error}. Correct the expression."
