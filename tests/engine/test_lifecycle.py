"""A run that goes wrong says so, the next one works, and no process is left."""

import asyncio
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.bundled import TEMPLATES
from tests.engine.command import clean_environment, restore_signals
from whiteboard_tui.engine import events, processes
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.errors import CodeError, RunError
from whiteboard_tui.scenarios.outcome import outcome_of

WORKS = TEMPLATES.get().render({"hook": "command"}, exact=True)


def with_guard(code, **changes):
    guard = SourceFile(path=".claude/guard.py", text=code)
    return WORKS.but(files=[guard if file.path == guard.path else file for file in WORKS.files], **changes)


HANGS = with_guard("import time; time.sleep(600)")


def until(found):
    for _ in range(1200):
        if result := found():
            return result
        time.sleep(0.05)
    pytest.fail("it never happened")


def family_once_the_hook_runs(pid):
    def look():
        family = psutil.Process(pid).children(recursive=True)
        return family if any(command(each)[-1:] == [".claude/guard.py"] for each in family) else None

    return until(look)


def command(process):
    """Empty once it has ended."""
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def all_gone(family):
    return until(lambda: not any(map(command, family)))


async def test_a_hung_hook_and_a_dead_worker_each_leave_a_working_engine():
    async with Engine() as engine:
        for ending, error, message in (("deadline", CodeError, "never answered"), ("kill", RunError, "died")):
            await engine.warm()
            worker = psutil.Process(engine.worker.pid)
            run = asyncio.create_task(
                engine.trace(HANGS.but(timeout_seconds=8 if ending == "deadline" else 60))
            )
            family = await asyncio.to_thread(family_once_the_hook_runs, worker.pid)
            if ending == "kill":
                worker.kill()
            with pytest.raises(error, match=message):
                await run
            assert all_gone([worker, *family])
        assert (await outcome_of(engine, WORKS)).finding.cause == "exit-2"


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_killing_the_app_leaves_no_process_and_no_folder(tmp_path, ending):
    (scratch := tmp_path / "tmp").mkdir()
    program = (
        "import asyncio, sys; from whiteboard_tui.cli.run.report import perform;"
        "from whiteboard_tui.scenarios.support.setup import SupportSetup;"
        "asyncio.run(perform(SupportSetup.model_validate_json(sys.argv[1])))"
    )
    arguments = [sys.executable, "-c", program, HANGS.model_dump_json()]
    env = clean_environment({"TMPDIR": str(scratch)})
    with subprocess.Popen(arguments, env=env, stderr=subprocess.DEVNULL, preexec_fn=restore_signals) as app:
        family = family_once_the_hook_runs(app.pid)
        app.send_signal(ending)
    assert all_gone(family)
    assert not list(scratch.iterdir())


async def test_cancelling_a_run_ends_its_hook(engine):
    await engine.warm()
    run = engine.run(HANGS)
    family = await asyncio.to_thread(family_once_the_hook_runs, engine.worker.pid)
    run.cancel()
    await asyncio.wait([run.task])
    assert await asyncio.to_thread(all_gone, family)
    assert not any(isinstance(event, events.Ended) for event in run.trace)


async def test_a_runtime_that_cannot_start_is_reported(engine):
    code = "from claude_agent_sdk import *\noptions = ClaudeAgentOptions(cli_path='/no/such/runtime')"
    with pytest.raises(RunError, match=r"The runtime could not run.*/no/such/runtime"):
        await engine.trace(WORKS.but(files=[SourceFile(path="agent.py", text=code)]))
    assert (await outcome_of(engine, WORKS)).refunded == 0


async def test_a_real_run_is_remembered_unless_a_new_one_is_asked_for(engine):
    await engine.trace(WORKS)
    assert engine.run(WORKS).done
    assert not engine.run(WORKS, again=True).done
    assert (await outcome_of(engine, WORKS)).finished


async def test_the_run_used_least_recently_is_forgotten_first():
    first, second, third = (TEMPLATES.get().render({"matcher": name}) for name in "abc")
    async with Engine(max_cached_runs=2) as engine:
        kept, dropped = engine.run(first), engine.run(second)
        assert engine.run(first) is kept
        engine.run(third)
        assert engine.run(first) is kept and engine.run(second) is not dropped


def test_a_cleanup_that_is_cut_short_leaves_the_rest_for_the_janitor_to_find(monkeypatch):
    """The janitor may kill the worker while the worker is killing its runtime and a hook."""
    hook = "import time; time.sleep(600)"
    parent = "import subprocess, sys, time; subprocess.Popen({!r}, start_new_session={}); time.sleep(600)"
    runtime = parent.format([sys.executable, "-c", hook], True)
    worker = [sys.executable, "-c", parent.format([sys.executable, "-c", runtime], False)]
    with subprocess.Popen(worker, start_new_session=True) as leader:
        family = until(lambda: len(found := processes.descendants(leader.pid)) == 2 and found)
        until(lambda: command(family[1])[-1:] == [hook])

        def kill_one_and_stop(process):
            process.send_signal(signal.SIGKILL)
            all_gone([process])
            raise SystemExit

        try:
            with monkeypatch.context() as patch, pytest.raises(SystemExit):
                patch.setattr(psutil.Process, "kill", kill_one_and_stop)
                processes.kill(family)
            processes.end_family(psutil.Process(leader.pid))
            assert not any(map(command, family))
        finally:
            processes.kill([psutil.Process(leader.pid), *family])
