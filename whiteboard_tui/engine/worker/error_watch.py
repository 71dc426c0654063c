"""Records errors that a callback raises and catches itself, which the runtime never sees."""

import sys
from collections.abc import Awaitable, Callable, Generator
from pathlib import Path
from types import FrameType
from typing import Any

from whiteboard_tui.engine.worker.loader import is_own_code

CONTROL_FLOW = (StopIteration, StopAsyncIteration, GeneratorExit)


class ErrorWatch:
    """Awaits `work`, with Python's trace function set only while it is the code that runs."""

    def __init__(self, work: Awaitable[Any], project: Path) -> None:
        self._work, self._project = work, project
        self._last: BaseException | None = None
        self.last_error = ""

    def __await__(self) -> Generator[Any, Any, Any]:
        steps = self._await_work().__await__()
        resume: Callable[[Any], Any] = steps.send
        value: Any = None
        while True:
            earlier = sys.gettrace()
            sys.settrace(self._entered)
            try:
                waiting_for = resume(value)
            except StopIteration as finished:
                return finished.value
            finally:
                sys.settrace(earlier)
            try:
                resume, value = steps.send, (yield waiting_for)
            except BaseException as error:
                resume, value = steps.throw, error

    async def _await_work(self) -> Any:
        return await self._work

    def _entered(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if not is_own_code(frame.f_code.co_filename, self._project):
            return None
        frame.f_trace_lines = False
        return self._inside

    def _inside(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception" and argument[1] is not self._last and argument[0] not in CONTROL_FLOW:
            self._last = error = argument[1]
            file = Path(frame.f_code.co_filename).relative_to(self._project).as_posix()
            what = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
            self.last_error = f"{what}, on line {frame.f_lineno} of {file}"
        return self._inside
