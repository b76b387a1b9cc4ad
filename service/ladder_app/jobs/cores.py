"""How the work inside one process shares its cores."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from ladder_core.errors import HarnessFault

# An agent waits for its attempt, and nobody for a batch. But attempts may never cease.
_GIVE_WAY_SECONDS = 30


class ActiveCount:
    """Counts what is under way."""

    def __init__(self) -> None:
        self._count = 0
        self._changed = threading.Condition()

    @contextmanager
    def counting(self) -> Iterator[None]:
        with self._changed:
            self._count += 1
        try:
            yield
        finally:
            with self._changed:
                self._count -= 1
                self._changed.notify_all()

    def wait_for_none(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._count, seconds)


class CoreLock:
    """The right to measure. One has it at a time, since two would each time the other's load."""

    def __init__(self, attempts: ActiveCount) -> None:
        self._attempts = attempts
        self._line: deque[int] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, patience: float | None = None) -> Iterator[None]:
        """In the order of asking. Raises if it has not come after `patience` seconds."""
        self._take(patience)
        try:
            yield
        finally:
            self._leave()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Within a turn: let others have it, and then join the back of the line."""
        self._leave()
        try:
            yield
        finally:
            self._take()

    def _take(self, patience: float | None = None) -> None:
        me = threading.get_ident()
        with self._changed:
            self._line.append(me)
            if not self._changed.wait_for(lambda: self._line[0] == me, patience):
                self._line.remove(me)
                raise HarnessFault("Another measurement is using its cores.", "")
        self._attempts.wait_for_none(_GIVE_WAY_SECONDS)

    def _leave(self) -> None:
        with self._changed:
            self._line.popleft()
            self._changed.notify_all()
