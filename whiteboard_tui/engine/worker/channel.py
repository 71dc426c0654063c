"""The worker's pipes to the engine, moved off stdin and stdout so that a setup's code cannot disturb them."""

import json
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from whiteboard_tui.engine.protocol import WorkerReport, WorkerRequest


class Channel:
    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        self._pipes = (self._incoming.fileno(), self._outgoing.fileno())
        self._lock = threading.Lock()
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)

    def silence_errors(self) -> None:
        """Call once started. Until then, the engine reads standard error to explain a failed start."""
        sys.stderr.flush()
        os.dup2(1, 2)

    def disconnect(self) -> None:
        """For a forked copy, which must not write to the engine or keep its pipes open."""
        self._lock = threading.Lock()
        for pipe in self._pipes:
            os.dup2(0, pipe, inheritable=False)

    def requests(self) -> Iterator[WorkerRequest]:
        """Ends when the engine exits or is killed."""
        return (WorkerRequest.model_validate_json(line) for line in self._incoming if line.endswith(b"\n"))

    def send(self, report: WorkerReport, masks: dict[str, str] | None = None) -> None:
        """`masks` maps text that must not leave the worker to its replacement."""
        line = json.dumps(report.model_dump(), ensure_ascii=False, default=repr)
        for secret, mask in (masks or {}).items():
            line = line.replace(json.dumps(secret, ensure_ascii=False)[1:-1], json.dumps(mask)[1:-1])
        with self._lock:
            try:
                self._outgoing.write(line.encode(errors="replace") + b"\n")
                self._outgoing.flush()
            except OSError:
                pass  # the engine is gone, and the thread that reads requests is cleaning up


HOME = Path.cwd()
"""The temporary folder that the engine made for this worker."""
