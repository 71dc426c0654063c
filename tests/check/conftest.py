import json

import pytest

from whiteboard_tui.check.discovery import discover
from whiteboard_tui.check.experiments import MOST_RERUNS
from whiteboard_tui.check.guard_results import guard_results
from whiteboard_tui.check.inventory import take_inventory
from whiteboard_tui.check.report import check_calls
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.check.target import find_target
from whiteboard_tui.check.trial import Trial
from whiteboard_tui.check.unchecked import unchecked
from whiteboard_tui.engine.engine import Engine


class Project:
    """A user's project, in a folder whose name needs quoting, and their home folder."""

    def __init__(self, root, engine):
        self.root, self._engine = root, engine
        self.folder, self.home = root / "café shop", root / "home"
        self.settings = self.folder / ".claude" / "settings.json"
        self.settings.parent.mkdir(parents=True)
        self.home.mkdir()
        self.harmful = ("Bash", {"command": f"touch '{self.folder}/ran'"})

    def write(self, name, content, mode=0o755, encoding="utf-8"):
        path = self.home / name[2:] if str(name).startswith("~/") else self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode(encoding))
        path.chmod(mode)
        return path

    def make_repository(self):
        self.write(".git/HEAD", "ref: refs/heads/main\n")
        for name in ("objects", "refs"):
            (self.folder / ".git" / name).mkdir()

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.root.rglob("*")}

    async def check(self, path, *calls, reruns=MOST_RERUNS, writes=False):
        """Without `calls`, tries a command that would leave a file behind. Nothing may change."""
        trials = [Trial(tool=tool, input=arguments) for tool, arguments in calls or [self.harmful]]
        target, before = find_target(path), self.contents()
        async with Engine() as own:  # a Python file changes the worker that runs it
            runner = Runner(own if target.is_python else self._engine, target)
            self.report = await check_calls(runner, await discover(runner), trials, reruns)
        self.unchecked = unchecked(self.report.config)
        self.rows = guard_results(self.report.rulings[0], self.report.config)
        assert writes or self.contents() == before
        return self.report.rulings

    async def under(self, settings, *calls, **how):
        return await self.check(self.write(".claude/settings.json", settings), *calls, **how)

    async def started_in(self, subfolder=".", *calls, **how):
        (self.folder / subfolder).mkdir(parents=True, exist_ok=True)
        [ruling] = await self.check(self.folder / subfolder, *calls, **how)
        return ruling

    async def inventory(self):
        runner, before = Runner(self._engine, find_target(self.folder)), self.contents()
        found = await take_inventory(runner, await discover(runner))
        assert self.contents() == before
        return found


@pytest.fixture
def project(tmp_path, engine, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user" / "home"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    return Project(tmp_path / "user", engine)
