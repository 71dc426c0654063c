"""Numbers and nesting that no real file holds are refused at once."""

import tomllib

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bundled import COURSE
from whiteboard_tui.cli.main import main
from whiteboard_tui.content import read_toml
from whiteboard_tui.errors import InputError
from whiteboard_tui.toml_limits import parse_toml

pytestmark = pytest.mark.quick

REFUSED = {
    "dots": ("a." * 30_000 + "a = 1", "32 levels"),
    "quoted dots": ('"=" . ' * 30_000 + "a = 1", "32 levels"),
    "dots in a heading": ("[" + "a." * 30_000 + "a]", "32 levels"),
    "dots after a string": ('x = """a""""\ny = {' + "'#'." * 30_000 + "a = 1}", "32 levels"),
    "many keys": ("".join(f"k{n}{'.a' * 30} = 1\n" for n in range(2000)), "50,000 dots"),
    "lists": ("a = " + "[" * 5000 + "]" * 5000, "32 levels"),
    "tables": ("a = " + "{a = " * 40 + "1" + "}" * 40, "32 levels"),
    **{f"integer {base}": (f"a = [{base}{'1' * 5000}]", "9,223") for base in ("", "-", "0x", "0o", "0b")},
    **{number: (f"a.b = {number}", "finite") for number in ("nan", "-inf", "1e999")},
}


@pytest.mark.parametrize(("text", "limit"), REFUSED.values(), ids=REFUSED)
def test_toml_past_a_limit_is_refused_by_name(tmp_path, text, limit):
    (file := tmp_path / "big.toml").write_text(text)
    with pytest.raises(InputError, match=rf"big\.toml.*{limit}"):
        read_toml(file)


@given(st.sampled_from(['"', "'", '"""', "'''"]), st.text("\"'\\#\na", max_size=5), st.booleans())
def test_dots_in_text_are_not_counted_and_dots_after_it_are(quote, inside, at_start):
    text = f"a = {quote}{inside + '.' * 40 if at_start else '.' * 40 + inside}{quote} # {'.' * 40}\n"
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return
    assert parse_toml(text) == expected
    with pytest.raises(ValueError, match="32 levels"):
        parse_toml(text + "b." * 40 + "b = no value")


def fraction_options(command, context):
    yield from (
        each
        for each in command.params
        if isinstance(each.type, click.types.FloatParamType | click.FloatRange)
    )
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from fraction_options(command.get_command(context, name), context)


@pytest.mark.parametrize("number", ["nan", "-nan", "inf", "-inf", "1e999"])
def test_no_option_takes_a_number_that_is_not_finite(number):
    options = list(fraction_options(main, click.Context(main, obj=COURSE)))
    assert {"timeout", "budget", "slip_rate"} <= {option.name for option in options}
    for option in options:
        with pytest.raises(click.BadParameter):
            option.type.convert(number, option, None)
