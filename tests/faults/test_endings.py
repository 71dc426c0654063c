"""How a command ends: on Ctrl+C, with its output on a full disk, or with answers still to save."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.engine.command import clean_environment, restore_signals
from tests.engine.test_lifecycle import all_gone, until
from tests.full_disk import resource
from whiteboard_tui.progress.store import Store

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and prlimit")

QUIZ = "quiz --plain --cards"
PIPE = subprocess.PIPE


@contextmanager
def started(command, env=None, **streams):
    with subprocess.Popen(
        [sys.executable, "-m", "whiteboard_tui", *command.split()],
        env=clean_environment(env),
        preexec_fn=restore_signals,
        **{"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0} | streams,
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def read_until(stream, words):
    seen = b""
    while words.encode() not in seen:
        more = stream.read(1)
        assert more, seen
        seen += more


def signal_at_the_prompt(child, number):
    """Python does not notice a signal that comes just before it starts to read."""
    until(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)
    child.send_signal(number)


def set_room(child, size):
    resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.parametrize("command", ["--help", "--version", "run --help", "progress export", QUIZ])
def test_output_on_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("wb") as full, started(command, stdout=full) as child:
        [line] = child.communicate()[1].splitlines()
    assert child.returncode == 2 and b"No space left" in line


@pytest.mark.parametrize("command", ["--version", "progress export"])
def test_a_closed_pipe_is_quiet(command):
    reading, writing = os.pipe()
    os.close(reading)
    with started(command, stdout=writing) as child:
        os.close(writing)
        assert child.communicate()[1] == b""


@pytest.mark.parametrize(
    "command", ["run --customers 500", "challenge 1 --grade", "challenge 1 --watch", "doctor"]
)
def test_ctrl_c_exits_130_and_leaves_nothing(tmp_path, command):
    (scratch := tmp_path / "tmp").mkdir()
    with started(command, {"TMPDIR": str(scratch)}) as child:
        process = psutil.Process(child.pid)
        family = until(lambda: found if len(found := process.children(recursive=True)) > 1 else None)
        child.send_signal(signal.SIGINT)
        errors = child.communicate()[1]
    assert (child.returncode, errors.strip()) == (130, b"")
    assert all_gone(family) and not list(scratch.iterdir())


def test_ctrl_c_at_a_question_exits_130():
    with started("progress reset") as child:
        read_until(child.stdout, "Erase it all?")
        signal_at_the_prompt(child, signal.SIGINT)
        assert child.wait(30) == 130


@pytest.mark.parametrize(
    ("ending", "status"),
    [(b"q\n", 0), (b"", 0), (signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGHUP, -1)],
)
def test_a_plain_quiz_makes_a_last_write_however_it_ends(ending, status):
    with started(QUIZ) as child:
        read_until(child.stdout, "Your answer: ")
        set_room(child, 0)
        child.stdin.write(b"1\n")
        read_until(child.stdout, "Your answer: ")
        assert not Store.open().answers()
        set_room(child, resource.RLIM_INFINITY)
        if isinstance(ending, bytes):
            child.communicate(ending)
        else:
            signal_at_the_prompt(child, ending)
        assert (child.wait(30), len(Store.open().answers())) == (status, 1)


def test_a_plain_quiz_at_a_terminal_asks_before_it_loses_an_answer():
    near, far = os.openpty()
    with os.fdopen(near, "r+b", 0) as terminal, started(QUIZ, stdin=far, stderr=far) as child:
        os.close(far)
        read_until(child.stdout, "Your answer: ")
        set_room(child, 0)
        terminal.write(b"1\nq\n")
        read_until(terminal, "Not saved: 1 answer.")
        read_until(terminal, "try again")
        set_room(child, resource.RLIM_INFINITY)
        terminal.write(b"\n")
        assert (child.wait(30), len(Store.open().answers())) == (0, 1)
