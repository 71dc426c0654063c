import json

import pytest

from tests.bundled import COURSE, TEMPLATES
from tests.engine.command import python, whiteboard
from tests.engine.live_server import REFUND, LiveServer
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.export import export

QUIET = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}


@pytest.mark.parametrize(
    ("values", "paid", "verdict"),
    [({"hook": "callback"}, [], "blocked"), ({"hook": "command", "exit_code": 1}, [2000], "passes")],
)
def test_an_export_runs_on_its_own_and_check_agrees(tmp_path, values, paid, verdict):
    folder = export(TEMPLATES.get().render(values), tmp_path / "my guard", COURSE.export_folder)
    assert not any("whiteboard_tui" in path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    with LiveServer() as server:
        done = python(folder / "main.py", env=server.environment | QUIET)
    assert [payment["amount"] for payment in json.loads(done.stdout.splitlines()[-1])["ledger"]] == paid
    call = ("--tool", REFUND, "--input", '{"order_id": "A-1042", "amount": 2000}')
    assert whiteboard("check", folder / "agent.py", *call, "--expect", verdict).returncode == 0


def test_an_exported_dispatcher_runs_on_its_own(tmp_path):
    folder = export(TEMPLATES.get("own-loop").render(), tmp_path / "loop", COURSE.export_folder)
    with LiveServer() as server:
        done = python(folder / "main.py", "Hello", env=server.environment)
    assert "Blob: Is there anything else?" in done.stdout


def test_an_export_never_overwrites(tmp_path):
    with pytest.raises(InputError, match="new folder"):
        export(TEMPLATES.get().render(), tmp_path, COURSE.export_folder)
