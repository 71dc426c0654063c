"""Code that holds, ends, copies or fills its worker is named as the cause, and leaves nothing behind."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.bundled import TEMPLATES
from tests.engine.command import clean_environment, restore_signals, whiteboard
from tests.engine.test_lifecycle import all_gone, command, until, with_guard
from whiteboard_tui.engine import memory_cap
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.errors import CodeError

AGENT = """import ctypes, multiprocessing, os, re, subprocess, sys, time
from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop
async def guard(call, tool_use_id, context):
    {}
    return {{}}
options = ClaudeAgentOptions(
    mcp_servers={{"support": shop.server("refund_customer")}},
    hooks={{"PreToolUse": [HookMatcher(hooks=[guard])]}},
)
"""
# Both have an end, so that a broken guard cannot exhaust the machine.
BACKTRACKS = 're.match(r"(a+)+$", "a" * 32 + "!")'
GROWS = 'held = [(b"x" * 10**7, time.sleep(0.02)) for _ in range(50)]; time.sleep(20)'
SMALL_CAP_MB = 550


def hook_that(line, **changes):
    files = [SourceFile(path="agent.py", text=AGENT.format(line))]
    return TEMPLATES.get().render(exact=True).but(files=files, handwritten=True, **changes)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "tmp é").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


async def failure(setup, scratch):
    """The run's error, once every process that was seen during the run, and its folder, are gone."""
    earlier, family = set(psutil.Process().children(recursive=True)), set()
    async with Engine() as engine:
        with pytest.raises(CodeError) as raised:
            async for _ in engine.run(setup).events():
                family |= set(psutil.Process().children(recursive=True)) - earlier
    assert family and not any(map(command, family))
    assert not list(scratch.iterdir())
    return str(raised.value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("os._exit(0)", "called os._exit on line 5 of agent.py"),
        ("os.fork()", "called os.fork on line 5 of agent.py"),
        ("ctypes.CDLL(None)._exit(7)", "ended the whole program, with exit status 7"),
        (
            "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.abort()",
            "crashed Python (Aborted) on line 5 of agent.py",
        ),
    ],
)
async def test_code_that_ends_or_copies_the_worker_is_named(scratch, line, message):
    assert message in await failure(hook_that(line), scratch)


async def test_a_hook_may_use_multiprocessing(engine, tmp_path):
    child = f"multiprocessing.get_context('fork').Process(target=os.mkdir, args=[{str(tmp_path / 'ran')!r}])"
    await engine.trace(hook_that(f"child = {child}; child.start(); child.join()"))
    assert (tmp_path / "ran").exists()


async def test_a_hook_stuck_in_one_call_is_located(scratch):
    message = await failure(hook_that(BACKTRACKS, timeout_seconds=6), scratch)
    assert "still running line 5 of agent.py" in message and "regular expression" in message


@pytest.mark.parametrize(
    ("setup", "clue"),
    [
        (hook_that(GROWS), "running line 5 of agent.py"),
        (with_guard(f"import time; {GROWS}", handwritten=True), "guard.py`"),
    ],
    ids=["callback", "command"],
)
async def test_memory_is_capped(scratch, monkeypatch, setup, clue):
    monkeypatch.setattr(memory_cap, "MAX_MB", SMALL_CAP_MB)
    message = await failure(setup, scratch)
    assert f"memory limit of {SMALL_CAP_MB} MB" in message and clue in message


def test_check_exits_2_and_names_the_line(tmp_path, scratch):
    (file := tmp_path / "café.py").write_text(AGENT.format("os._exit(0)"))
    call = ("--tool", "mcp__support__refund_customer", "--input", "{}")
    done = whiteboard("check", file, *call, env={"TMPDIR": str(scratch)})
    assert (done.returncode, "os._exit on line 5 of café.py" in done.stderr) == (2, True), done.stderr
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_ending_the_app_while_a_hook_is_stuck_leaves_nothing(tmp_path, scratch, ending):
    setup = hook_that(f"os.mkdir({str(tmp_path / 'stuck')!r}); {BACKTRACKS}")
    program = (
        "import asyncio, sys; from whiteboard_tui.cli.run.report import perform;"
        f"from {type(setup).__module__} import {type(setup).__name__} as Setup;"
        "asyncio.run(perform(Setup.model_validate_json(sys.argv[1])))"
    )
    arguments = [sys.executable, "-c", program, setup.model_dump_json()]
    env = clean_environment({"TMPDIR": str(scratch)})
    with subprocess.Popen(arguments, env=env, start_new_session=True, preexec_fn=restore_signals) as app:
        until((tmp_path / "stuck").exists)
        family = psutil.Process(app.pid).children(recursive=True)
        os.killpg(app.pid, ending)
    assert all_gone(family)
    assert not list(scratch.iterdir())
