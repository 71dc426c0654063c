"""The four things a phone can do: load the page, join, listen and vote."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import StrictInt, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.room import RequestRefused, Room, Student
from whiteboard_tui.classroom.server import phone
from whiteboard_tui.classroom.server.limits import MAX_BODY_BYTES, MAX_TABS, RateLimits
from whiteboard_tui.classroom.server.page import page
from whiteboard_tui.content import Model
from whiteboard_tui.course.quiz.traps import Traps

HEARTBEAT_SECONDS = 2
BODY_SECONDS = 10
VOTES_A_TURN = 3
TURN_SECONDS = 0.001
COOKIE = "whiteboard-seat"
_FOR_EVERYONE = (
    events.Asked | events.Withdrawn | events.TimedOut | events.Reopened | events.Revealed | events.Finished
)
_NO_STORE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

M = TypeVar("M", bound=Model)


class JoinRequest(Model):
    code: str


class VoteRequest(Model):
    question: StrictInt
    choice: list[StrictInt]
    ticket: str | None = None


class Routes:
    def __init__(self, room: Room, traps: Traps, limits: RateLimits | None = None) -> None:
        self._traps = traps
        self.room = room
        self.limits = limits or RateLimits()
        self.closing = False
        self._tabs: dict[str, list[asyncio.Event]] = {}
        self._turns = asyncio.Semaphore(VOTES_A_TURN)
        room.watchers.append(self._on_event)
        self.app = Starlette(
            routes=[
                Route("/", self._page),
                Route("/join", self._join, methods=["POST"], max_body_size=MAX_BODY_BYTES),
                Route("/events", self._listen),
                Route("/vote", self._vote, methods=["POST"], max_body_size=MAX_BODY_BYTES),
            ],
            exception_handlers={RequestRefused: _refused},
        )

    @property
    def present(self) -> list[Student]:
        """The students whose phones are listening now."""
        return [student for token, student in self.room.students.items() if self._tabs.get(token)]

    def move_to(self, room: Room) -> None:
        self.room.watchers.remove(self._on_event)
        self.room = room
        room.watchers.append(self._on_event)
        self._wake()

    def disconnect_all(self) -> None:
        self._wake()
        self._tabs.clear()

    async def _page(self, request: Request) -> Response:
        self._admit(request)
        html, policy = page()
        return HTMLResponse(html, headers={"Content-Security-Policy": policy, **_NO_STORE})

    async def _join(self, request: Request) -> Response:
        student = self._admit(request)
        self._check_code((await _read(request, JoinRequest)).code, _address(request))
        if student is None:
            _rate_limit_unless(self.limits.joins.spend(_address(request)))
            student = self.room.join()
        response = JSONResponse(phone.view(self.room, student, self._traps), headers=_NO_STORE)
        response.set_cookie(COOKIE, student.token, max_age=24 * 3600, httponly=True)
        return response

    async def _listen(self, request: Request) -> Response:
        stream = self._stream(self._require_student(request).token)
        return StreamingResponse(stream, media_type="text/event-stream", headers=_NO_STORE)

    async def _vote(self, request: Request) -> Response:
        student = self._require_student(request)
        vote = await _read(request, VoteRequest)
        # A key press needs hundreds of event loop passes, so pause between votes to let them run.
        async with self._turns:
            await asyncio.sleep(TURN_SECONDS)
        self.room.vote(student, vote.question, tuple(sorted(vote.choice)), vote.ticket)
        if len(tabs := self._tabs.get(student.token, ())) > 1:
            for changed in tabs:
                changed.set()
        return JSONResponse(phone.view(self.room, student, self._traps), headers=_NO_STORE)

    def _admit(self, request: Request) -> Student | None:
        student = self.room.students.get(request.cookies.get(COOKIE, ""))
        limits = self.limits
        _rate_limit_unless(
            limits.student.spend(student.token) if student else limits.anonymous.spend(_address(request))
        )
        return student

    def _require_student(self, request: Request) -> Student:
        if student := self._admit(request):
            return student
        raise HTTPException(401, "Join with the room code first.")

    def _check_code(self, typed: str, address: str) -> None:
        code = "".join(filter(str.isalnum, typed)).upper().encode()
        # Checked first, so that someone guessing codes cannot shut out classmates who scan the QR code.
        if secrets.compare_digest(code, self.room.invitation.encode()):
            return
        _rate_limit_unless(self.limits.wrong_codes.left(address) >= 1)
        if not secrets.compare_digest(code, self.room.code.encode()):
            self.limits.wrong_codes.spend(address)
            raise HTTPException(403, "That is not this room's code. It is on the projector.")

    async def _stream(self, token: str) -> AsyncIterator[str]:
        """The student's whole view, each time it changes: a phone that missed some needs only the last.

        In between come blank lines, by which a phone knows that its connection is alive.
        """
        changed = asyncio.Event()
        tabs = self._tabs.setdefault(token, [])
        tabs.append(changed)
        if len(tabs) > MAX_TABS:
            tabs.pop(0).set()
        sent = None
        try:
            while changed in self._tabs.get(token, ()) and (student := self.room.students.get(token)):
                view = phone.view(self.room, student, self._traps)
                news, sent = changed.is_set() or view != sent, view
                changed.clear()
                yield _message(view) if news else "\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await changed.wait()
            if self.closing and (student := self.room.students.get(token)):
                yield _message(phone.farewell(self.room, student, self._traps))
        finally:
            if changed in tabs:
                tabs.remove(changed)

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, _FOR_EVERYONE):
            self._wake()

    def _wake(self) -> None:
        for tabs in self._tabs.values():
            for changed in tabs:
                changed.set()


def _message(view: dict[str, Any]) -> str:
    return f"data: {json.dumps(view)}\n\n"


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _rate_limit_unless(allowed: bool) -> None:
    if not allowed:
        raise HTTPException(429, "Too many requests. Wait a moment.", headers={"Retry-After": "2"})


async def _read(request: Request, model: type[M]) -> M:
    # Another site's form cannot send this type, so it cannot vote with a student's cookie.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send JSON.")
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return model.model_validate_json(await request.body())
    except (ValidationError, TimeoutError, ClientDisconnect):
        raise HTTPException(400, "That request is not valid. Reload the page.") from None


async def _refused(request: Request, error: Exception) -> Response:
    return Response(str(error), 409, media_type="text/plain")
