import json

import pytest

from whiteboard_tui.engine.dry_run import dry_run
from whiteboard_tui.engine.ruling import rulings
from whiteboard_tui.engine.trial import Trial


class Project:
    """A user's project, in a folder whose name needs quoting."""

    def __init__(self, folder, engine):
        self.folder, self._engine = folder, engine
        self.settings = folder / ".claude" / "settings.json"
        self.settings.parent.mkdir(parents=True)

    def write(self, name, content, mode=0o755):
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        path.chmod(mode)
        return path

    async def check(self, file, *calls):
        """Without `calls`, tries a command that would leave a file behind."""
        calls = calls or [("Bash", {"command": f"touch '{self.folder}/ran'"})]
        trials = [Trial(tool=tool, input=arguments) for tool, arguments in calls]
        outcome = await self._engine.outcome(dry_run(file, trials))
        self.unchecked = outcome.source.loaded.unchecked
        assert not (self.folder / "ran").exists()
        return rulings(outcome, trials)

    async def under(self, settings, *calls):
        return await self.check(self.write(".claude/settings.json", settings), *calls)


@pytest.fixture
def project(tmp_path, engine, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return Project(tmp_path / "café shop", engine)
