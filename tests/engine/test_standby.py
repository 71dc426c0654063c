"""A runtime that was started ahead gives the same run as a new one, and serves only setups that fit it."""

import asyncio
import re

import psutil
import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.engine.engine import Engine

REFUND = TEMPLATES.get()
USUAL = REFUND.render()
IDS = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|(toolu|msg)_\w+|run-[\w-]{8}")


@pytest.fixture(scope="module")
async def own_engine():
    async with Engine() as engine:
        await engine.warm()
        yield engine


async def runtimes(engine, count):
    """The worker's children, once there are this many."""
    async with asyncio.timeout(60):
        while len(children := psutil.Process(engine.worker.pid).children()) != count:
            await asyncio.sleep(0.02)
    return children


async def waiting_runtime(engine):
    engine.run_ahead((), USUAL)
    (runtime,) = await runtimes(engine, 1)
    await asyncio.sleep(0.5)  # most runs come long after the start, but the result must not depend on it
    return runtime


async def new_trace(engine, setup):
    run = engine.run(setup, again=True)
    events = [each.model_dump_json(exclude={"ms"}) async for each in run.events()]
    return sorted(IDS.sub("", each) for each in events)


@pytest.mark.parametrize(
    "setup",
    [
        REFUND.render({"matcher": "refund_customer"}),
        REFUND.render({"customer": "small-refund"}),
        REFUND.render({"fault": "raises", "on_failure": "block"}),
        REFUND.render({"hook": "none"}),
        USUAL.but(say=("Refund my order, please.",)),
    ],
)
async def test_a_setup_with_other_callbacks_or_messages_takes_it_over(own_engine, setup):
    await waiting_runtime(own_engine)
    taken_over = await new_trace(own_engine, setup)
    await runtimes(own_engine, 0)
    assert taken_over == await new_trace(own_engine, setup)
    await runtimes(own_engine, 0)


@pytest.mark.parametrize("values", [{"prompt": "caps"}, {"hook": "command"}, {"listed": "off"}])
async def test_a_setup_with_another_command_line_or_a_settings_file_leaves_it(own_engine, values):
    waiting = await waiting_runtime(own_engine)
    assert await new_trace(own_engine, REFUND.render(values))
    assert await runtimes(own_engine, 1) == [waiting]


async def test_one_that_has_died_is_not_used(own_engine):
    (await waiting_runtime(own_engine)).kill()
    await runtimes(own_engine, 0)
    await asyncio.sleep(0.1)
    assert await new_trace(own_engine, USUAL) == await new_trace(own_engine, USUAL)


async def test_it_ends_with_the_engine():
    async with Engine() as engine:
        await engine.warm()
        waiting = await waiting_runtime(engine)
    assert not waiting.is_running() or waiting.status() == psutil.STATUS_ZOMBIE
