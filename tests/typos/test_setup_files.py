"""A mistake in a setup, customer or template exits 2, names its place, and stops nothing else."""

import json

import pytest

from tests.typos.project import AGENT, CUSTOMERS, SETUP, TEXTS
from whiteboard_tui.course import setup_audit

TOP, LIMIT, FILE = "chapter = 1", 'default = "low"', '"mine/agent.py.j2"'
MISTAKES = [
    (AGENT, "{{ limit }}", "{{ limt }}", "line 3: 'limt' is undefined. Did you mean 'limit'?"),
    (AGENT, "{{ limit }}", "{{ limt | quoted }}", "line 3: 'limt' is undefined"),
    (AGENT, "{{ limit }}", "{% if %}", "line 3: not valid Jinja"),
    (AGENT, "{{ limit }}", "{{ limit | qouted }}", "line 3: not valid Jinja"),
    (AGENT, "{{ limit }}", "{{ limit + 1 }}", "line 3: TypeError"),
    (AGENT, "{{ limit }}", '{% import "prats.j2" as p %}', "line 3: there is no template 'prats.j2'. Did"),
    (AGENT, "{{ limit }}", '{% include "mine/agent.py.j2" %}', "RecursionError"),
    (SETUP, FILE, '"mine/agnet.py.j2"', "files: there is no template 'mine/agnet.py.j2'. Did you mean"),
    (SETUP, FILE, '"../customers/mine.toml"', "files: there is no template"),
    (SETUP, "title", "titel", "titel: is not a known key"),
    (SETUP, TOP, "chapter = ", "line 3"),
    (SETUP, 'default = "mine"', 'default = "mien"', "default: There is no customer value 'mien'. Did you"),
    (SETUP, LIMIT, 'default = "LOW"', "toggle 'limit': default: write 'low'"),
    (SETUP, LIMIT, f'{LIMIT}\nkind = "number"', "takes a whole number"),
    (SETUP, "choices =", "# choices =", "it has no `choices`"),
    (SETUP, 'value = "high"', 'value = "low"', "2 choices have the value 'low'"),
    (SETUP, 'key = "customer"', 'key = "custmer"', "Did you mean 'customer' for the key 'custmer'?"),
    (SETUP, 'key = "customer"', 'key = "customer"\nkind = "text"', 'must be "choice"'),
    (SETUP, 'key = "limit"', 'key = "customer"', "2 toggles have the key 'customer'"),
    (SETUP, 'key = "limit"', 'key = "ada"', "There is no ada value 'low'"),
    (SETUP, LIMIT, f'{LIMIT}\nwhen = {{ custmer = ["mine"] }}', "when: There is no toggle 'custmer'"),
    (SETUP, LIMIT, f'{LIMIT}\nwhen = {{ customer = ["mien"] }}', "when: There is no customer value 'mien'"),
    (SETUP, LIMIT, f'{LIMIT}\nwhen = {{ customer = "mine" }}', "toggle #2 when customer: must be a list"),
    (SETUP, 'label = "high"', 'label = "high", when = { limit = [] }', "choice 'high': when: limit has no"),
    (SETUP, TOP, f'{TOP}\nblob = "refund"', "blob: There is no role 'refund'. Did you mean 'refunds'?"),
    (SETUP, TOP, f'{TOP}\nblob = "mind"', "There is no role 'mind'"),
    (SETUP, TOP, f'{TOP}\ndriver = "check"', "driver: Input should be 'sdk' or 'dispatcher'"),
    (SETUP, TOP, f'{TOP}\ncalls = "[[call"', "calls: what it renders is not valid TOML"),
    (SETUP, TOP, f"{TOP}\ncalls = '''\n[[call]]\ntool = \"{{{{ who.tol }}}}\"'''", "line 6: calls"),
    (SETUP, TOP, f'{TOP}\ncalls = "{{% if %}}"', "line 4: calls: not valid Jinja"),
    (SETUP, TOP, f"{TOP}\ncalls = '[[cal]]'", "calls: cal: is not a known key"),
    (SETUP, '["mine"]', '["mien"]', "customers: There is no customer file 'mien'. Did you mean 'mine'?"),
    (SETUP, '["mine"]', '"mine"', "customers: must be a list"),
    (SETUP, '["mine"]', '["mine", "mine"]', "2 customers have the id 'mine'"),
    (SETUP, '"agent.py"', '"agnet.py"', "files: there is no 'agent.py'"),
    (SETUP, FILE, f'{FILE}, "../up.py" = {FILE}', "files: '../up.py' is not a file inside the project"),
    (SETUP, TOP, f'{TOP}\ndata = {{ "/a" = "" }}', "data: '/a' is not a file inside"),
    (SETUP, TOP, f'{TOP}\ndata = {{ "~//a" = "" }}', "is not a file inside"),
    (SETUP, TOP, f'{TOP}\ndata = {{ "agent.py/a" = "" }}', "both a file and the folder"),
    (CUSTOMERS, "[[customer]]", "[customer]", "customer: must be a list"),
    (CUSTOMERS, "says", "sais", "customer #1 sais: is not a known key"),
    (CUSTOMERS, "Do it.", "Pay {amont}.", "mine says {amont}"),
    (CUSTOMERS, "says", "amounts = [9, 1]\nsays", "wrong order"),
    (CUSTOMERS, "says", "amount = nan\nsays", "not a finite number"),
]


def refusal(project, *arguments):
    done = project.whiteboard(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


@pytest.mark.parametrize(("file", "old", "new", "message"), MISTAKES, ids=[each[3] for each in MISTAKES])
def test_a_mistake_exits_2_with_its_file_and_place(project, file, old, new, message):
    project.edit(file, old, new)
    error = refusal(project, "run", "mine")
    assert error.startswith(f"whiteboard: {project.root / file}")
    assert message in error


@pytest.mark.parametrize("toggles", ["toggle = 1", "toggle = [1]", '[toggle]\nkey = "customer"', ""])
def test_toggles_of_the_wrong_shape(project, toggles):
    project.write(SETUP, TEXTS[SETUP].partition("[[toggle]]")[0] + toggles)
    assert "setup.toml: toggle" in refusal(project, "run", "mine")


@pytest.mark.parametrize("mistake", ["{{ limt }}", "{% if %}"])
def test_a_mistake_in_an_imported_macro_names_both_files(project, mistake):
    project.write("setups/mine/macros.j2", f"{{% macro note() %}}\n{mistake}\n{{% endmacro %}}")
    project.edit(AGENT, "{{ limit }}", '{% import "mine/macros.j2" as macros %}{{ macros.note() }}')
    error = refusal(project, "run", "mine")
    assert "macros.j2, line 2: " in error
    assert "agent.py.j2, line 3" in error


def test_a_template_that_renders_no_agent(project):
    project.write(AGENT, "")
    assert "renders an empty agent.py" in refusal(project, "run", "mine")


def test_a_mistake_in_the_rendered_python_names_the_setup(project):
    project.edit(AGENT, "from shop", "form shop")
    assert str(project.root / SETUP) in refusal(project, "run", "mine")


def test_a_byte_order_mark_stays_out_of_the_source(project):
    project.edit(AGENT, "from", "\ufefffrom")
    assert project.course.templates.get("mine").render().files[0].text.startswith("from")


@pytest.mark.parametrize(
    ("file", "old", "new"), [(SETUP, "title", "titel"), (CUSTOMERS, "says", "sais"), (AGENT, "limit", "limt")]
)
def test_one_bad_file_stops_no_other_setup(project, tmp_path, file, old, new):
    project.edit(file, old, new)
    assert project.whiteboard("run", "rewrite", "--export", str(tmp_path / "out")).exit_code == 0
    listed = project.whiteboard("run", "--list")
    assert listed.exit_code == 0
    assert "refund-limit" in listed.stdout
    assert "the setup mine cannot run" in listed.stderr
    assert new in listed.stderr


def test_the_audit_renders_every_choice(project):
    project.edit(AGENT, "{{ limit }}", '{{ limt if limit == "high" }}')
    (problem,) = setup_audit.problems(project.course.templates)
    assert "agent.py.j2, line 3" in problem


def test_verify_counts_a_bad_default_setup_once_and_goes_on(project):
    project.edit("setups/refund-limit/setup.toml", "title", "titel")
    done = project.whiteboard("verify", "--only", "lessons/08-rewrite-tidy-record/01", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["failed"]) == (1, 1)
    assert "titel" in report["failures"][0]
    assert report["claims"] > 0
