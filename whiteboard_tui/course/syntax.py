"""Whether code that a learner reads is valid as shown. Nothing is run."""

import ast
import json
import shutil
import subprocess


def syntax_error(code: str, language: str) -> str:
    """Why `code` does not parse. Empty if it does, or if there is no parser for its language."""
    try:
        if language in ("python", "py"):
            # Unlike parsing alone, compiling rejects a `return` outside a function.
            compile(code, "<shown>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        elif language == "json":
            json.loads(code)
        elif language in ("bash", "sh", "shell"):
            return _shell_error(code)
    except (SyntaxError, json.JSONDecodeError) as error:
        return f"line {error.lineno}: {error.msg}"
    return ""


def _shell_error(code: str) -> str:
    if (shell := shutil.which("bash") or shutil.which("sh")) is None:
        return ""
    read = subprocess.run([shell, "-n"], input=code.encode(), capture_output=True, check=False)
    return " ".join(read.stderr.decode(errors="replace").split()) if read.returncode else ""
