"""Ids, which progress, plans, claims and scripts refer to."""

import re
import tomllib

from tests.contract.support import ROOT, Each, Maybe, holds, lacking, released

IDS = released("ids.json")
CLAIM = {
    "setup": str,
    "set": dict,
    "customers": int,
    "seed": int,
    "slip_rate": Maybe(float),
    "by": str,
    "expect": dict,
}
QUESTION = {
    "id": str,
    "stem": str,
    "options": Each({"text": str, "correct": bool, "why": str}),
    "code": str,
    "language": str,
    "chapter": Maybe(int),
    "task": Maybe(str),
    "track": Maybe(str),
    "traps": Each(str),
    "kind": Maybe(str),
    "fix": Maybe(str),
    "claim": Maybe(CLAIM),
    "also": Each(CLAIM),
}


def tables(folder, pattern):
    return {path: tomllib.loads(path.read_text("utf-8")) for path in (ROOT / folder).rglob(pattern)}


def words(text):
    return re.findall(r"[\w-]+", text)


def test_chapters_keep_their_names_and_numbers():
    folders = [path.parent.name.partition("-") for path in tables("lessons", "chapter.toml")]
    holds({name: int(number) for number, _, name in folders if number.isdigit()}, IDS["chapters"])


def test_scenes_are_listed(quick):
    assert lacking(IDS["scenes"], words(quick.run("story", "--list"))) == []
    assert lacking(IDS["scenes"], words(quick.run("present", "scenes"))) == []


def test_steps_keep_their_positions():
    """Bookmarks and saved votes name a step by its position, so new steps go at the end."""
    scenes = {each.get("id"): each["step"] for each in tables("lessons", "*.toml").values() if "step" in each}
    for id, kinds in IDS["scenes"].items():
        before = kinds.split()
        assert [step["kind"] for step in scenes.get(id, [])][: len(before)] == before, id


def test_questions_and_cards(quick):
    questions, cards = quick.json("quiz", "export"), quick.json("quiz", "export", "--cards")
    assert lacking(IDS["questions"], [each["id"] for each in questions]) == []
    assert lacking(IDS["cards"], [each["id"] for each in cards]) == []
    holds(questions, Each(QUESTION))
    holds(cards, Each(QUESTION | {"kind": "card"}))
    values = {"kind": ["behaviour", "design", "concept"], "track": ["exam guide", "in practice"]}
    for key, expected in (values | {"fix": ["hook", "other"]}).items():
        assert lacking(expected, [each[key] for each in questions]) == []


def test_traps(quick):
    assert lacking(IDS["traps"], [each["id"] for each in quick.json("progress", "--json")["traps"]]) == []


def test_challenges(quick):
    listed = quick.json("challenge", "--list", "--json")
    holds(listed, Each({"number": int, "name": str, "title": str, "kind": str, "standing": "new"}))
    kinds = {name: {"kind": each["kind"]} for name, each in IDS["challenges"].items()}
    holds({each["name"]: each for each in listed}, kinds)


def test_challenges_keep_the_names_of_saved_files():
    found = tables("sandbox", "challenge.toml")
    edits = {
        path.parent.name.partition("-")[2]: each.get("edit", ["agent.py"]) for path, each in found.items()
    }
    for name, before in IDS["challenges"].items():
        assert lacking(before["edit"], edits.get(name, [])) == [], name


def test_setups_are_listed(quick):
    assert lacking(IDS["setups"], words(quick.run("run", "--list"))) == []
    assert lacking(IDS["setups"]["layers"], words(quick.run("run", "layers", "--list"))) == []


def test_setups_accept_every_toggle_value_and_customer(quick):
    """An export reads the values and starts no runtime."""
    for setup, toggles in IDS["setups"].items():
        for turn in range(max(map(len, toggles.values()))):
            values = [f"--set={key}={choices[turn % len(choices)]}" for key, choices in toggles.items()]
            quick.run("run", setup, *values, "--export", f"{setup}-{turn}")
    for unknown in ("hook=no-such-value", "no_such_key=on"):
        quick.run("run", "layers", "--set", unknown, "--export", "refused", status=2)


def test_ready_plans(quick):
    for plan in IDS["plans"]:
        assert quick.run("present", "outline", plan)
