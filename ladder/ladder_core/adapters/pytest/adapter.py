"""pytest, read from the events that Ladder's plugin writes inside it."""

import dataclasses
import re

from ladder_core.adapters.adapter import Adapter, Call, Launch, Output
from ladder_core.adapters.hook_events import HookEvents, conclude, hook_environment, read_events
from ladder_core.adapters.options import is_wrapped
from ladder_core.adapters.reading import is_missing, own_words, trouble
from ladder_core.adapters.results import Case
from ladder_core.adapters.stacks import innermost
from ladder_core.adapters.wrappers import lines_of, stopped_early
from ladder_core.model.outcomes import Diagnostic, Problem, Reading
from ladder_core.text import plain

_PLUGIN = "ladder_hooks.for_pytest"
_TOO_MANY_WARNINGS = 6
_COVERAGE = re.compile(
    r"^(?:ERROR: Coverage failure: total of \S+ is less than fail-under="
    r"|FAIL Required test coverage of )(\d+(?:\.\d+)?)",
    re.MULTILINE,
)
_UNUSED_SNAPSHOTS = re.compile(r"\b(\d{1,4}) snapshots? unused\.")  # By syrupy.
# What pytest-timeout prints before its thread method ends the process.
_TIMEOUT_BANNER = re.compile(r"\+{3} Timeout \+{3}")
_NOT_LOADED = (
    "The command hid Ladder's plugin from pytest: it resets PYTHONPATH, or runs Python with -I or "
    '-E. Run pytest directly, with `env` for its variables, or set parser = "text".'
)


def launch(call: Call) -> Launch:
    """The command stays as it is, so a wrapper such as `make test` works too."""
    options = f"-p {_PLUGIN} {call.env.get('PYTEST_ADDOPTS', '')}".strip()
    return Launch(call.check.command, hook_environment(call) | {"PYTEST_ADDOPTS": options})


def read(call: Call, output: Output) -> Reading:
    events = read_events(call)
    said = output.stdout + output.stderr
    if not events.began and "No module named 'ladder_hooks'" in said:
        return trouble("broken_configuration", _NOT_LOADED)
    if events.unfinished and _TIMEOUT_BANNER.search(said):
        events.problem = Problem("timeout", f"pytest-timeout ended the run.\n{own_words(output)}")
    elif not events.cases and not events.running and output.exit_status != 0:
        _explain_start(call, output, events)
    reading = conclude(events, output, _whole_run_failures(call, events, output))
    if is_wrapped(call) and reading.diagnostics and stopped_early(call, lines_of(said)):
        return dataclasses.replace(reading, complete=False)
    return reading


def _explain_start(call: Call, output: Output, events: HookEvents) -> None:
    """No test began. Plugins and warning filters import project code before any hook can see it."""
    if events.statuses and 4 not in events.statuses:
        return
    path, line = innermost(call, output.stderr)
    if path and "INTERNALERROR" not in output.stderr and "in pytest_" not in output.stderr:
        message = output.stderr.strip().splitlines()[-1]
        events.cases.append(Case(path, "failed", message, path, line))
    elif events.unfinished and output.stderr.strip() and not is_missing(output.stderr):
        events.problem = events.problem or Problem("broken_configuration", own_words(output))


def _whole_run_failures(call: Call, events: HookEvents, output: Output) -> tuple[Diagnostic, ...]:
    """Their messages leave out the figure reached, so that they match the base's."""
    failures = []
    summary = plain(output.stdout[-100_000:]) if 1 in events.statuses else ""
    if floor := _COVERAGE.search(summary):
        message = f"Test coverage is below the required {float(floor[1]):g}%."
        failures.append(Diagnostic(message, rule="coverage"))
    # Beside a failed test the count means little: that test may not have reached its snapshots.
    passing = all(case.status != "failed" for case in events.cases)
    is_whole = not (call.selection or call.narrowing)
    if passing and is_whole and (unused := _UNUSED_SNAPSHOTS.search(summary)):
        message = "A stored snapshot is used by no test. `pytest --snapshot-update` deletes it."
        failures += [Diagnostic(message, rule="unused-snapshot")] * int(unused[1])
    if _TOO_MANY_WARNINGS in events.statuses:
        message = "The tests gave more warnings than --max-warnings allows."
        failures.append(Diagnostic(message, rule="warnings"))
    return tuple(failures)


ADAPTER = Adapter(
    "pytest",
    "tests",
    launch,
    read,
    selects_tests=True,
    test_selector="ladder_core.adapters.python.selection.stages",
    traces=(".py",),
    warm_runner="ladder_core.adapters.pytest.warm.runner",
)
