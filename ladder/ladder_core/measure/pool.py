"""Spreading work over the threads of one machine."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from ladder_core.model.outcomes import Invocation
from ladder_core.process.cores import cores
from ladder_core.progress import Progress
from ladder_core.toolchain.environment import Environment

Item = TypeVar("Item")
Result = TypeVar("Result")

PARALLEL = "parallel"
OVERLOADED = "overloaded"  # More jobs than cores.
_LOOK_SECONDS = 0.2


@dataclass(frozen=True)
class Pool:
    environment: Environment
    jobs: int
    progress: Progress
    # For a seed whose base commit has dependencies of its own. None: one serves every base.
    environments: Callable[[str], Environment] | None = None

    def environment_for(self, base: str) -> Environment:
        return self.environments(base) if self.environments else self.environment

    def marked(self, run: Invocation) -> Invocation:
        """A run that shared the machine with others says so."""
        if run.shortcut or self.jobs == 1:
            return run
        return replace(run, shortcut=PARALLEL if self.jobs <= cores() else OVERLOADED)

    def map(
        self, stage: str, work: Callable[[Item], Result], items: Sequence[Item]
    ) -> list[Result]:
        """Items start in order, and results come in it. The first error ends the stage."""
        if not items:
            return []
        self.progress(stage, 0, len(items))
        threads = ThreadPoolExecutor(self.jobs)
        try:
            futures = [threads.submit(work, item) for item in items]
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                self.progress(stage, done, len(items))
        finally:
            threads.shutdown(cancel_futures=True)
        return [future.result() for future in futures]

    @contextmanager
    def meanwhile(
        self, work: Callable[["Pool"], Result]
    ) -> Iterator[tuple["Pool", Callable[[], Result]]]:
        """Begin it in a thread. Gives the pool to go on with, and a way to wait for the result.

        Its progress is shown only during that wait. A failure on either side ends the other.
        """
        steps, unwanted = deque[tuple[str, int, int]](maxlen=1), threading.Event()

        def note(stage: str, done: int, total: int) -> None:
            if unwanted.is_set():
                raise CancelledError
            steps.append((stage, done, total))

        def show(stage: str, done: int, total: int) -> None:
            if future.done():
                future.result()
            self.progress(stage, done, total)

        def result() -> Result:
            while wait([future], _LOOK_SECONDS).not_done:
                if steps:
                    self.progress(*steps.pop())
            return future.result()

        with ThreadPoolExecutor(1) as thread:
            future = thread.submit(work, replace(self, progress=note))
            try:
                yield replace(self, progress=show), result
            finally:
                unwanted.set()
