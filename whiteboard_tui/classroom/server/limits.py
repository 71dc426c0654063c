"""Rate and size limits for each phone and address."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

MAX_BODY_BYTES = 512
MAX_HEADER_BYTES = 16_384
MAX_TABS = 3
_MAX_TRACKED = 4096


class TokenBucket:
    """A token bucket for each key: `burst` at once, then `per_second`."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def left(self, key: Hashable) -> float:
        tokens, then = self._buckets.get(key, (self.burst, self._clock()))
        return min(self.burst, tokens + max(0.0, self._clock() - then) * self._per_second)

    def spend(self, key: Hashable) -> bool:
        tokens = self.left(key)
        if tokens < 1:
            return False
        self._buckets[key] = (tokens - 1, self._clock())
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MAX_TRACKED:
            self._buckets.popitem(last=False)
        return True


class RateLimits:
    """A whole class may share one address, so its limit counts only phones that have not joined.

    After joining, each student has a separate limit.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.student = TokenBucket(burst=30, per_second=3, clock=clock)
        self.anonymous = TokenBucket(burst=3000, per_second=100, clock=clock)
        self.joins = TokenBucket(burst=500, per_second=2, clock=clock)
        self.wrong_codes = TokenBucket(burst=100, per_second=1, clock=clock)
