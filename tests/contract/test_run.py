"""The JSON of `run` and `doctor`."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.contract.support import Each, Maybe, holds, lacking

COUNTS = "escalated violations wrongly_refused denials customers hooks_run handoff_missing subagents"
LISTS = """offered proposed ran failed stopped deferred hooked hooked_in_subagent hooked_in_lead_session asked
    fired changed tables audited"""
TEXTS = """cause decided_by layer ended subagents_read subagent_prompts lead_saw input_ran model_saw reply
    headline why fix runtime"""
REPORT = {
    "refunded": float,
    **dict.fromkeys(COUNTS.split(), int),
    **dict.fromkeys(LISTS.split(), Each(str)),
    **dict.fromkeys(TEXTS.split(), str),
    "events": Each({"kind": str, "customer": int}),
}
HOOK = {"event": str, "matcher": Maybe(str), "type": str, "name": str, "file": str, "entry": dict}
PAYMENT = {"tool": str, "customer_id": str, "order_id": str, "amount": float, "verified": bool}
CASE = {"customer_id": str, "root_cause": str, "amount": Maybe(float), "recommended_action": str, "note": str}
EVENTS = {
    "loaded": {
        "hooks": Each(HOOK),
        "settings": dict,
        "mode": str,
        "can_use_tool": bool,
        **dict.fromkeys(["syntax_errors", "deny_rules", "allowed_tools", "unread", "unchecked"], Each(str)),
    },
    "started": {"runtime": str, "tools": Each(str), "model": str},
    "said": {"who": str, "text": str, "agent": Maybe(str)},
    "proposed": {"call": str, "tool": str, "input": dict, "agent": Maybe(str)},
    "delegated": {"call": str, "name": str, "brief": str},
    "subagent_read": {"text": str, "system": str},
    "reached": {"call": str, "input": dict},
    "hook_started": {
        "hook": str,
        "call": Maybe(str),
        "event": str,
        "type": str,
        "name": str,
        "input": Maybe(dict),
    },
    "hook_answered": {
        "hook": str,
        "output": object,
        "error": str,
        "exit_code": Maybe(int),
        "stdout": str,
        "stderr": str,
        "timed_out": bool,
        "rejected": bool,
        "state": dict,
        "ms": int,
    },
    "permission": {"call": str, "layer": str, "allowed": bool, "message": str, "interrupt": bool},
    "ada_asked": {"tool": str, "input": dict},
    "ada_answered": {"approved": bool},
    "deferred": {"call": str},
    "tool_ran": {"call": Maybe(str), "input": dict, "output": str, "is_error": bool},
    "returned": {"call": str, "text": str, "is_error": bool},
    "exchanged": {"role": str, "blocks": Each(dict)},
    "notice": {"tag": str, "text": str, "call": Maybe(str)},
    "books": {"ledger": Each(PAYMENT), "inbox": Each(CASE), "files": dict, "tables": dict},
    "ended": {"reason": str, "detail": str, "cost_usd": float},
}

REFUND = ["refund_customer"]
STOPPED = {"refunded": 0, "violations": 0, "denials": 1, "stopped": REFUND, "decided_by": "runtime"}
PAID = {"refunded": 2000, "stopped": [], "layer": "none", "decided_by": "runtime", "ended": "completed"}
RUNS = {
    "own-loop --exact": STOPPED | {"cause": "gate", "layer": "dispatcher", "decided_by": "dispatcher"},
    "--set hook=command": STOPPED | {"cause": "exit-2", "layer": "hook", "hooked": REFUND, "escalated": 1},
    "--exact --set hook=command --set settings=trailing-comma": PAID
    | {"cause": "settings-dropped", "violations": 1},
    "ada-approves --exact --set decision=defer --set ada=approves": PAID
    | {"cause": "ada-approved", "deferred": REFUND, "violations": 0},
    "three-problems": {"cause": "subagent-briefed", "subagents": 3, "hooked_in_subagent": REFUND},
    "layers --exact --set rule=unlisted --set can_use_tool=interrupt": STOPPED
    | {"cause": "interrupted", "layer": "can_use_tool", "asked": REFUND, "ended": "aborted_tools"},
}


def test_runs_keep_their_facts_and_events(learner):
    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(lambda arguments: learner.json("run", *arguments.split(), "--json"), RUNS))
    for (arguments, facts), report in zip(RUNS.items(), reports, strict=True):
        holds(report, REPORT | facts, f"`run {arguments}`")

    events = [event for report in reports for event in report["events"]]
    assert lacking(EVENTS, [event["kind"] for event in events]) == []
    for event in events:
        holds(event, EVENTS.get(event["kind"], {}), event["kind"])
    for kind, key, values in [
        ("said", "who", ["customer", "blob"]),
        ("hook_started", "type", ["callback", "command"]),
        ("permission", "layer", ["can_use_tool", "dispatcher"]),
        ("exchanged", "role", ["user", "assistant"]),
        ("ended", "reason", ["completed", "aborted_tools"]),
    ]:
        assert lacking(values, [event[key] for event in events if event["kind"] == kind]) == []


class SilentModel(BaseHTTPRequestHandler):
    """A Messages API whose model says one word and calls nothing."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        usage = {"input_tokens": 10, "output_tokens": 1}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "content": [], "usage": usage}
        events = {
            "message_start": {"message": message | {"model": request["model"]}},
            "content_block_start": {"index": 0, "content_block": {"type": "text", "text": ""}},
            "content_block_delta": {"index": 0, "delta": {"type": "text_delta", "text": "No."}},
            "content_block_stop": {"index": 0},
            "message_delta": {"delta": {"stop_reason": "end_turn"}, "usage": usage},
            "message_stop": {},
        }
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for kind, event in events.items():
            self.wfile.write(f"event: {kind}\ndata: {json.dumps(event | {'type': kind})}\n\n".encode())

    def log_message(self, *_):
        pass


def test_a_live_run_adds_its_cost_and_slips(learner):
    with ThreadingHTTPServer(("127.0.0.1", 0), SilentModel) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        learner.env["ANTHROPIC_BASE_URL"] = f"http://127.0.0.1:{server.server_port}"
        learner.env["ANTHROPIC_API_KEY"] = "dummy-key-for-tests-0123456789"
        try:
            report = learner.json("run", "--live", "--json")
        finally:
            server.shutdown()
    live = {"model": str, "cost_usd": float, "slips": 0, "tempted": 1, "low": float, "high": float}
    holds(report, REPORT | {"live": live, "decided_by": "model"})


def test_doctor(learner):
    report = learner.json("doctor", "--json")
    holds(report, {"ok": True, "checks": Each({"name": str, "state": str, "detail": str})})
    states = {check["name"]: check["state"] for check in report["checks"]}
    holds(states, {"runtime": "ok", "managed settings": str, "callback hooks": "ok", "command hooks": "ok"})
