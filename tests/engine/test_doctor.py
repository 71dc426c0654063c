from tests.bundled import TEMPLATES
from whiteboard_tui.scenarios.doctor import binary, diagnose, managed_settings


async def test_a_healthy_machine(engine):
    assert {check.name: check.state for check in await diagnose(engine, TEMPLATES.get())}.items() >= {
        ("runtime", "ok"),
        ("callback hooks", "ok"),
        ("command hooks", "ok"),
    }


def test_a_missing_or_blocked_binary(tmp_path):
    assert "missing" in binary(tmp_path / "claude").detail
    (tmp_path / "claude").touch(mode=0o644)
    assert "may not be run" in binary(tmp_path / "claude").detail


def test_managed_settings_are_reported(tmp_path):
    assert managed_settings(tmp_path).state == "ok"
    (tmp_path / "managed-settings.json").write_text("{}")
    assert "managed-settings.json" in managed_settings(tmp_path).detail
