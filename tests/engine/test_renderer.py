"""Whatever the toggles say, a template renders source that parses, and typed text stays text."""

import ast
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bundled import TEMPLATES
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.customer import MAX_CROWD

pytestmark = pytest.mark.quick

TYPED = st.text(max_size=60) | st.sampled_from(['"""', "\\", "{{ 1 }}", "a\nb", "\u2028", "😀", "\0"])


def values_of(toggle):
    if toggle.kind == "number":
        return st.integers(0, toggle.maximum)
    return TYPED if toggle.kind == "text" else st.sampled_from([choice.value for choice in toggle.choices])


@pytest.mark.parametrize("name", [each.id for each in TEMPLATES.loadable()])
@given(data=st.data())
def test_any_values_render(name, data):
    chosen = {toggle.key: data.draw(values_of(toggle)) for toggle in TEMPLATES.get(name).toggles}
    setup = TEMPLATES.get(name).render(chosen, exact=data.draw(st.booleans()))
    for file in setup.files:
        if file.language == "python":
            ast.parse(file.text)
        elif file.language == "json" and chosen.get("settings", "clean") == "clean":
            json.loads(file.text)
    assert type(setup).model_validate_json(setup.model_dump_json()).key == setup.key


@given(matcher=TYPED)
def test_a_matcher_reaches_the_source_as_typed(matcher):
    code = TEMPLATES.get().render({"matcher": matcher}).files[0].text
    keywords = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.keyword)]
    assert [ast.literal_eval(each.value) for each in keywords if each.arg == "matcher"] == [matcher]
    settings = TEMPLATES.get().render({"matcher": matcher, "hook": "command"}).files[-1].text
    assert json.loads(settings)["hooks"]["PreToolUse"][0]["matcher"] == matcher


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"values": {"hok": "none"}}, "Did you mean 'hook'"),
        ({"values": {"hook": "calback"}}, "callback"),
        ({"values": {"exit_code": 256}}, "255"),
        ({"values": {"matcher": "x" * 100_000}}, "characters"),
        ({"customers": MAX_CROWD + 1}, "1,000"),
        ({"slip_rate": float("nan")}, "between 0 and 1"),
    ],
)
def test_bad_values_are_refused_with_the_remedy(arguments, message):
    with pytest.raises(InputError, match=message):
        TEMPLATES.get().render(**arguments)
