"""Running the parts of a check's tests side by side, each in a scratch copy of its own."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from ladder_core.judge.requests import RunRequest
from ladder_core.judge.scoped import is_amiss
from ladder_core.model.outcomes import Invocation, Reading
from ladder_core.process.cores import cores
from ladder_core.scratch.copies import ScratchCopy, scratch_copy
from ladder_core.scratch.lanes import in_lanes

_MOST_PARTS = 4  # Each takes a copy of the project, and the memory of a run.


def most_parts() -> int:
    return min(cores(), _MOST_PARTS)


def run_in_parts(
    copy: ScratchCopy, request: RunRequest, run: Callable[[ScratchCopy, RunRequest], Invocation]
) -> Invocation:
    """One run that has the tests of them all; or else the first in which something is amiss."""
    started, runs = time.monotonic(), []
    requests = [replace(request, parts=(), narrowing=part) for part in request.parts]
    with ExitStack() as stack:
        more = [stack.enter_context(scratch_copy(copy.environment)) for _ in requests[1:]]
        for result in stack.enter_context(in_lanes([copy, *more], requests, run)):
            runs.append(result())
            if is_amiss(reading := runs[-1].reading):
                break
        else:
            reading = Reading(
                passed_tests=tuple(test for each in runs for test in each.reading.passed_tests),
                skipped_tests=tuple(test for each in runs for test in each.reading.skipped_tests),
            )
    return replace(runs[-1], reading=reading, seconds=round(time.monotonic() - started, 4))
