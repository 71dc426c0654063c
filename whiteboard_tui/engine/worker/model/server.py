"""Serves the Messages API on loopback, at one address for each slot."""

import asyncio
import json
import socket
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.worker.model.scripted_model import BadRequest, ScriptedModel
from whiteboard_tui.engine.worker.model.view import ApiError

USAGE = {"input_tokens": 1000, "output_tokens": 100}
"""Invented figures, so that max_budget_usd has something to count."""


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # SIGTERM must end the worker, not only its server


def serve_on_loopback(app: Starlette) -> tuple[int, asyncio.Task[None]]:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(app, log_level="critical", lifespan="off", ws="none", timeout_keep_alive=3600)
    return listener.getsockname()[1], asyncio.create_task(_Server(config).serve([listener]))


class ModelServer:
    def __init__(self) -> None:
        self._models: dict[str, ScriptedModel] = {}
        app = Starlette(routes=[Route("/{slot}/v1/messages", self._messages, methods=["POST"])])
        self._port, self._serving = serve_on_loopback(app)

    def add(self, slot: str, model: ScriptedModel) -> str:
        self._models[slot] = model
        return f"http://127.0.0.1:{self._port}/{slot}"

    def remove(self, slot: str) -> None:
        del self._models[slot]

    async def _messages(self, request: Request) -> Response:
        body = await request.json()
        try:
            agent_id = request.headers.get("x-claude-code-agent-id", "")
            blocks, stop = await self._models[request.path_params["slot"]].respond(body, agent_id)
        except ApiError as error:
            return JSONResponse(
                {"type": "error", "error": {"type": "api_error", "message": str(error)}}, error.status
            )
        except (BadRequest, KeyError, TypeError, AttributeError) as error:
            reason = str(error) if isinstance(error, BadRequest) else f"the request is malformed ({error!r})."
            return JSONResponse(
                {"type": "error", "error": {"type": "invalid_request_error", "message": reason}}, 400
            )
        message = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
        }
        if not body.get("stream"):
            return JSONResponse({**message, "content": blocks, "stop_reason": stop, "usage": USAGE})
        lines = (
            f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"
            for event in streamed(message, blocks, stop)
        )
        return Response("".join(lines), media_type="text/event-stream")


def streamed(message: Json, blocks: list[Json], stop: str) -> Iterator[Json]:
    yield {"type": "message_start", "message": {**message, "content": [], "usage": USAGE}}
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            empty, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty, delta = (
                {**block, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(block["input"])},
            )
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": USAGE}
    yield {"type": "message_stop"}
