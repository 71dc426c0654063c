"""Commands, flags, choices and exit statuses."""

import re
from importlib.metadata import distribution

import click
import pytest

from tests.contract.support import lacking, released
from whiteboard_tui.cli.main import main

COMMANDS = released("commands.json")


def find(path):
    command = main
    for name in path.split()[1:]:
        command = command.get_command(click.Context(command), name)
        assert command, f"{path} is gone"
    return command


@pytest.mark.parametrize("path", COMMANDS)
def test_a_command_keeps_its_flags_and_choices(path):
    options = {flag: each for each in find(path).params for flag in (*each.opts, *each.secondary_opts)}
    assert lacking(COMMANDS[path]["options"], options) == []
    for flag, takes in COMMANDS[path]["options"].items():
        option = options[flag]
        assert option.is_flag == (takes == "flag"), flag
        assert option.multiple or takes != "repeatable", flag
        for choice in takes if isinstance(takes, list) else ():
            option.type.convert(choice, option, None)


@pytest.mark.parametrize("path", COMMANDS)
def test_a_command_takes_its_arguments_and_demands_no_more(path):
    params, before = find(path).params, COMMANDS[path]["arguments"]
    arguments = [each for each in params if isinstance(each, click.Argument)]
    assert len(arguments) >= len(before)
    assert sum(each.required for each in params) <= before.count("required")


def test_n_is_short_for_count():
    assert any({"-n", "--count"} <= set(each.opts) for each in find("whiteboard quiz").params)


def test_the_package_installs_the_whiteboard_command():
    assert distribution("whiteboard-tui").entry_points["whiteboard"].load() is main


def test_help_and_version(learner, quick):
    assert quick.run("-h")
    assert quick.run("check", "--help")
    assert re.search(r"\d+\.\d+", learner.run("--version"))


@pytest.mark.parametrize(
    "arguments",
    [
        "--no-such-flag",
        "run no-such-setup",
        "check missing.json --tool Bash",
        "challenge no-such-challenge --grade",
        "present outline missing.toml",
        "progress import missing.json",
    ],
)
def test_bad_usage_or_input_exits_2(quick, arguments):
    quick.run(*arguments.split(), status=2)


def test_a_run_that_cannot_start_exits_3(learner):
    learner.run("run", "--live", status=3)
