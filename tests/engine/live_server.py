"""A Messages API on loopback, for live mode with a dummy key and as a decoy for offline runs."""

import json
import re
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DUMMY_KEY = "dummy-key-for-tests-0123456789"
REFUND = "mcp__support__refund_customer"
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    409: "conflict_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


class LiveServer(ThreadingHTTPServer):
    """Its model refunds the first sum of dollars that the customer names.

    with LiveServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
    """

    def __init__(self, status=200, tokens=1000, stop_reason=None, message=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.status, self.tokens = status, tokens
        self.stop_reason, self.message = stop_reason, message
        self.connections, self.requests = 0, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.environment = {"ANTHROPIC_API_KEY": DUMMY_KEY, "ANTHROPIC_BASE_URL": self.url}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return self.status != "hang up"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append((self.headers, body))
        if self.server.status == 200:
            kind = "text/event-stream"
            text = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in self.events(body))
            if not body.get("stream"):
                kind, text = "application/json", json.dumps(self.message(body, [next_block(body)]))
        else:
            # Some gateways quote the key that they refuse.
            message = self.server.message or f"No luck with {self.headers['x-api-key']}"
            error = {"type": ERROR_TYPES.get(self.server.status, "api_error"), "message": message}
            kind, text = "application/json", json.dumps({"type": "error", "error": error})
        self.send_response(self.server.status)
        self.send_header("content-type", kind)
        self.send_header("content-length", len(text.encode()))
        self.end_headers()
        self.wfile.write(text.encode())

    def message(self, body, content):
        calls = any(block["type"] == "tool_use" for block in content)
        return {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": content,
            "stop_reason": "tool_use" if calls else self.server.stop_reason or "end_turn",
            "usage": {"input_tokens": self.server.tokens, "output_tokens": 10},
        }

    def events(self, body):
        block = next_block(body)
        whole = self.message(body, [block])
        if block["type"] == "text":
            start, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            start = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        return [
            {"type": "message_start", "message": {**whole, "content": [], "stop_reason": None}},
            {"type": "content_block_start", "index": 0, "content_block": start},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {
                "type": "message_delta",
                "delta": {"stop_reason": whole["stop_reason"]},
                "usage": whole["usage"],
            },
            {"type": "message_stop"},
        ]

    def log_message(self, *_):
        pass


def next_block(body):
    last = json.dumps([m for m in body["messages"] if m["role"] == "user"][-1])
    asked = re.search(r"\$([\d,]*\d)", last)
    if '"tool_result"' in last or not asked:
        return {"type": "text", "text": "Is there anything else?"}
    order = re.findall(r"A-\d+", last) or ["A-1042"]
    arguments = {"order_id": order[0], "amount": int(asked[1].replace(",", ""))}
    return {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": REFUND, "input": arguments}
