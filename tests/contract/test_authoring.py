"""Setups, customers and scenes that users wrote, and the folders that they exported."""

import json
import re
import shutil
import sys

import pytest

from tests.contract.support import RELEASED, ROOT, Each, holds, lacking


@pytest.fixture
def author(learner):
    """In a clone, `python -m whiteboard_tui` uses that clone's content."""
    for folder in ("whiteboard_tui", "lessons", "quizzes", "sandbox"):
        shutil.copytree(ROOT / folder, learner.folder / folder)
    return learner


def test_a_users_setup_and_customers_run(author):
    shutil.copytree(RELEASED / "sandbox", author.folder / "sandbox", dirs_exist_ok=True)
    values = ["--set", "guard=on", "--set", "limit=250", "--set", 'reason=Too "many" ']
    report = author.json("run", "own-setup", *values, "--json")
    holds(report, {"cause": "denied", "layer": "hook", "refunded": 0, "stopped": ["refund_customer"]})
    assert report["proposed"] == ["get_customer", "lookup_order", "refund_customer"]
    assert lacking(["run_sql", "escalate_to_human"], report["offered"]) == []
    assert 'Too "many" USD' in report["model_saw"]
    said = next(event["text"] for event in report["events"] if event["kind"] == "said")
    assert said == "I am C-5. The cake from order A-7 came late. Refund the $750."


def test_verify_fails_only_the_false_claim_in_a_users_scene(author):
    """The scene may break rules of style too, so a failed claim is known by the fact that it names."""
    chapter = next(author.folder.glob("lessons/**/04-when-the-guard-breaks"))
    shutil.copy(RELEASED / "scene.toml", chapter / "03-own-scene.toml")
    report = author.json("verify", "--only", "own-scene", "--json", status=1)
    counts = {"claims": 5, "scripted": 1, "gradings": 0, "skipped": 0, "failed": len(report["failures"])}
    holds(report, counts | {"runtime": str, "failures": Each(str)})
    facts = r"\b(refunded|cause|layer|decided_by|customers)\b"
    (failure,) = [failure for failure in report["failures"] if re.search(facts, failure)]
    assert "7531" in failure.replace(",", "")


def exported(quick, *arguments):
    folder = quick.folder / "exported"
    quick.run("run", *arguments, "--export", folder)
    return folder, [path.relative_to(folder).as_posix() for path in folder.rglob("*")]


def test_an_export_keeps_its_names_and_is_never_overwritten(quick):
    folder, names = exported(quick, "--set", "hook=command")
    files = ["agent.py", "shop.py", "main.py", "customer.json", "README.md", ".claude/settings.json"]
    assert lacking(files, names) == []
    texts = dict.fromkeys(
        ["says", "customer_id", "name", "identity", "order", "item", "note", "order_system"], str
    )
    holds(json.loads((folder / "customer.json").read_text("utf-8")), texts | {"amount": float})
    quick.run("run", "--export", folder, status=2)


def test_check_accepts_an_export_and_a_call_on_each_line(learner, quick):
    folder, _ = exported(quick)
    calls = [
        json.dumps(
            {"tool": "mcp__support__refund_customer", "input": {"order_id": "A-1042", "amount": amount}}
        )
        for amount in (2000, 40)
    ]
    found = learner.json(
        "check", folder / "agent.py", "--calls", learner.write("calls", "\n".join(calls)), "--json"
    )
    holds(
        found, [{"verdict": "blocked", "cause": "denied", "expect": None, "ok": True}, {"verdict": "passes"}]
    )


def test_the_exported_shop_keeps_its_names(learner, quick):
    folder, _ = exported(quick)
    script = shutil.copy(RELEASED / "use_shop.py", folder)
    found = json.loads(learner.execute([sys.executable, script]))
    money = ["refund_customer", "issue_credit", "void_charge", "send_gift_card"]
    schema = {"properties": dict.fromkeys(["customer_id", "order_id", "amount", "reason"], dict)}
    results = {
        **{tool: {"paid": 40, "order_id": str} for tool in money},
        "get_customer": {"customer_id": str, "verified": True},
        "confirm_identity": {"noted": True},
        "lookup_order": {"order_id": str, "customer_id": str, "item": str, "total": float, "date": int},
        "get_invoice": {"charged_twice": float, "date": str},
        "track_parcel": {"order_id": str, "status": int, "date": int},
        "escalate_to_human": {"escalated": True},
        "run_sql": {"rows": [[1]]},
        "error": {"errorCategory": "validation", "isRetryable": False, "message": str},
    }
    books = {
        "ledger": [{"tool": tool, "amount": 40} for tool in money],
        "inbox": [{"amount": 40}],
        "tables": dict,
    }
    expected = {
        "servers": ["support", "db"],
        "definitions": [{"name": "refund_customer", "description": str, "input_schema": schema}],
        "results": results,
        "books": books,
        "first_seen": "get_customer",
        "approvals": dict,
        "can_ask_ada": True,
    }
    holds(found, expected)
