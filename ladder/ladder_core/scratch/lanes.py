"""Working in several scratch copies at once, with the results that one copy would give."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from ladder_core.caller import Cancellation
from ladder_core.scratch.copies import ScratchCopy

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def in_lanes(
    copies: Sequence[ScratchCopy],
    items: Sequence[Item],
    work: Callable[[ScratchCopy, Item], Result],
) -> Iterator[list[Callable[[], Result]]]:
    """For each item, a call that gives its result. On leaving, work that ran ahead is cancelled."""
    if len(copies) == 1:
        yield [partial(work, copies[0], item) for item in items]
        return
    stop = Cancellation(copies[0].environment.project.caller.cancellation)
    free: SimpleQueue[ScratchCopy] = SimpleQueue()
    for copy in copies:
        free.put(replace(copy, environment=copy.environment.with_cancellation(stop)))

    def in_a_free_copy(item: Item) -> Result:
        copy = free.get()
        try:
            return work(copy, item)
        finally:
            free.put(copy)

    threads = ThreadPoolExecutor(len(copies))
    try:
        yield [threads.submit(in_a_free_copy, item).result for item in items]
    finally:
        stop.cancel()
        threads.shutdown(cancel_futures=True)
