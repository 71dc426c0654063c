"""The worker's environment, built from an allow list: the SDK passes all of it to the runtime."""

import os
import re
import sys
from pathlib import Path

WINDOWS_NEEDS = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "PROGRAMFILES", "CLAUDE_CODE_GIT_BASH_PATH")
RUNTIME_VARIABLES = re.compile(
    r"^(ANTHROPIC|CLAUDE|OTEL|BUN|NODE_(OPTIONS|TLS|EXTRA)|LD_|DYLD_|SSL_)|PROXY|BETA_TRACING", re.IGNORECASE
)
"""The user's variables that could change the runtime or redirect its traffic."""


def worker_environment(home: Path) -> dict[str, str]:
    # On Windows the runtime finds Git Bash or PowerShell through PATH, and there is no useful default.
    path = os.environ.get("PATH", "") if sys.platform == "win32" else os.defpath
    needs = WINDOWS_NEEDS if sys.platform == "win32" else ()
    folders = (
        "HOME",
        "USERPROFILE",
        "APPDATA",
        "LOCALAPPDATA",
        "TMPDIR",
        "TEMP",
        "TMP",
        "CLAUDE_CODE_TMPDIR",
    )
    return {
        **{name: os.environ[name] for name in needs if name in os.environ},
        **dict.fromkeys(folders, str(home)),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), path]),
        "PYTHONUTF8": "1",
        "CLAUDE_CONFIG_DIR": str(home / ".claude"),
        "CLAUDE_AGENT_SDK_SKIP_VERSION_CHECK": "1",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
