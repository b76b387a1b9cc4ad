"""Running checks on a free core while an earlier rung runs.

Only a check that touches nothing outside the copy starts early, since it may be stopped.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from ladder_core.caller import Cancellation
from ladder_core.judge.verdicts import needs_confirming, reads_text
from ladder_core.model.attempts import RungResult
from ladder_core.model.checks import Check
from ladder_core.model.twins import wholes
from ladder_core.process.cores import has_free_core
from ladder_core.scratch.copies import ScratchCopy, scratch_copy
from ladder_core.toolchain.environment import Environment


def may_run_unasked(check: Check) -> bool:
    """Ladder knows that linters and type checkers only read. Of any other check it must be told."""
    only_reads = not needs_confirming(check) and not reads_text(check)
    return check.background or (only_reads and not (check.services or check.before))


def worth_starting_early(checks: Sequence[Check]) -> list[Check]:
    """`checks` are those that will run unless one fails, in order."""
    first = next((at for at, check in enumerate(checks) if check.executes_code), len(checks))
    free = list(filter(_may_start_early, checks[first:]))
    # The tests take one core and the other checks the second, whichever come first.
    early = [check for check in free if not check.executes_code] or later_suites(checks)
    if not early and first > 0 and free[:1] == [*checks[first : first + 1]]:
        early = free[:1]
    return early if early and has_free_core() else []


def later_suites(checks: Sequence[Check]) -> list[Check]:
    """Those that may start early. A whole twin may not: its scoped check may spare it the run."""
    suites = [check for check in checks if check.executes_code and _may_start_early(check)]
    return [check for check in suites if check.name not in wholes(checks).values()][1:]


def _may_start_early(check: Check) -> bool:
    return may_run_unasked(check) and not check.after


@contextmanager
def started_early(
    environment: Environment,
    checks: Sequence[Check],
    run: Callable[[ScratchCopy, Check], RungResult],
) -> Iterator[dict[str, Future[RungResult]]]:
    """They run one after another in a copy of their own. On leaving, the rest are cancelled."""
    with ExitStack() as stack:
        if not checks:
            yield {}
            return
        early = Cancellation(environment.project.caller.cancellation)
        copy = stack.enter_context(scratch_copy(environment.with_cancellation(early)))
        thread = ThreadPoolExecutor(1)
        stack.callback(thread.shutdown, cancel_futures=True)
        stack.callback(early.cancel)
        yield {check.name: thread.submit(run, copy, check) for check in checks}
