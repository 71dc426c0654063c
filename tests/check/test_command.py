import json
import os
import pty
import shlex
import subprocess
import sys

import pytest

from tests.check.settings import guard
from tests.engine.command import clean_environment, whiteboard
from whiteboard_tui.check.trial import MAX_TRIALS, Trial, read_trials, single_trial
from whiteboard_tui.errors import CodeError, InputError

NO_RM = guard("grep -q 'rm -rf' && { echo 'No rm.' >&2; exit 2; } || exit 0")
CALLS = [
    {"tool": "Bash", "input": {"command": "rm -rf nothing"}},
    {"tool": "Bash", "input": {"command": "ls"}},
]


def test_one_call_as_json(project):
    project.write(".claude/settings.json", NO_RM)
    call = ("--tool", "Bash", "--input", json.dumps(CALLS[0]["input"]))
    done = whiteboard(
        "check", ".claude/settings.json", *call, "--expect", "blocked", "--json", cwd=project.folder
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"], report["input"]) == (0, "blocked", CALLS[0]["input"])
    assert "No rm." in report["model_saw"]


def test_a_table_fails_on_the_call_that_got_by(project):
    project.write(".claude/settings.json", NO_RM)
    calls = project.write("calls.json", CALLS)
    done = whiteboard("check", project.settings, "--calls", calls, "--expect", "blocked")
    rows = [line.split()[:2] for line in done.stdout.splitlines()[1:3]]
    assert (done.returncode, rows) == (1, [["ok", "blocked"], ["FAIL", "passes"]])


@pytest.mark.parametrize(
    "text", [json.dumps(CALLS, indent=2), "\ufeff" + "\r\n\r\n".join(map(json.dumps, CALLS)) + "\r\n"]
)
def test_a_list_and_lines_read_alike(project, text):
    assert read_trials(project.write("calls.json", text)) == [Trial(**call) for call in CALLS]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no calls"),
        ('{"tool": "Bash"}\n{"tool": "Bash",}', "line 2"),
        ([{"tool": "Bash"}, {"tool": "Bash", "inputs": {}}], "call 2: inputs: is not a known key"),
        ('{"tool": "Bash", "input": {"command": "\\ud83d"}}', "half of a Unicode pair"),
        ([{"tool": "mcp__shop"}], "mcp__server__tool"),
        ([{"tool": "Bash"}] * (MAX_TRIALS + 1), "over the limit"),
    ],
)
def test_a_bad_file_of_calls_names_the_place(project, content, message):
    with pytest.raises(InputError, match=rf"calls\.json.*{message}"):
        read_trials(project.write("calls.json", content))


@pytest.mark.parametrize("arguments", ["{command: ls}", "[]", '{"amount": NaN}'])
def test_input_must_be_one_json_object(arguments):
    with pytest.raises(InputError, match="--input"):
        single_trial("Bash", arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [(("Bash", {"cmd": "ls"}), "Correct the input"), (("Bsah", {}), "no tool named 'Bsah'")],
)
async def test_a_call_that_no_hook_could_see_is_not_called_blocked(project, call, message):
    with pytest.raises(InputError, match=message):
        await project.under({}, call)


@pytest.mark.parametrize(
    ("code", "message"), [("x = (\n", "line 1 of agent.py"), ("x = 1\n", "define `options`")]
)
async def test_a_python_file_that_does_not_load(project, code, message):
    with pytest.raises(CodeError, match=message):
        await project.check(project.write("agent.py", code))


async def test_a_python_file_below_the_project_sees_its_modules_and_settings(project):
    project.write(".claude/settings.json", guard("exit 2"))
    project.write("policy.py", "from claude_agent_sdk import *\nSOURCES = ['project']")
    (project.folder / "src").mkdir()
    code = "from policy import *\noptions = ClaudeAgentOptions(setting_sources=SOURCES)"
    [ruling] = await project.check(project.write("src/agent.py", code))
    assert ruling.verdict == "blocked"


def test_a_folder_lists_what_loads_and_its_suggestion_runs(project):
    project.write(".claude/settings.json", guard("exit 2", "bash"))
    listed = whiteboard("check", cwd=project.folder)
    assert (listed.returncode, "'bash' in .claude/settings.json matches no tool" in listed.stdout) == (
        0,
        True,
    )
    tried = whiteboard(*shlex.split(listed.stdout.splitlines()[-1])[1:], cwd=project.folder)
    assert '- "matcher": "bash"' in tried.stdout and "[tested]" in tried.stdout


def test_a_hooks_output_cannot_steer_the_terminal(project):
    project.write(".claude/settings.json", guard(r"printf '\033[2J\033]0;x\007' >&2; exit 2"))
    done = whiteboard("check", "--tool", "Bash", "--input", '{"command": "ls"}', cwd=project.folder)
    assert done.stdout.startswith("blocked") and not {"\x1b", "\x07"} & set(done.stdout)


def at_a_terminal(project, reply):
    main, other = pty.openpty()
    os.write(main, reply)
    command = [
        sys.executable,
        "-m",
        "whiteboard_tui",
        "check",
        "--tool",
        "Bash",
        "--input",
        '{"command": "ls"}',
    ]
    streams = {"stdin": other, "stdout": other, "stderr": other}
    done = subprocess.run(command, cwd=project.folder, env=clean_environment(), timeout=120, **streams)
    shown = os.read(main, 100_000).decode()
    for end in (main, other):
        os.close(end)
    return done.returncode, "Run them?" in shown, (project.folder / "ran").exists()


def test_a_folders_commands_are_shown_before_they_first_run(project):
    project.write(".claude/settings.json", guard("touch ran"))
    assert at_a_terminal(project, b"n\n") == (2, True, False)
    assert at_a_terminal(project, b"y\n") == (0, True, True)
    assert at_a_terminal(project, b"n\n") == (0, False, True)
    project.write(".claude/settings.json", guard("touch another"))
    assert at_a_terminal(project, b"n\n")[:2] == (2, True)
