"""The pytest plugin. PYTEST_DONT_REWRITE

Under xdist the controller reports results, and each worker what it imported and executed.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Generator
from typing import Any

import pytest

from .parameters import by_parameters
from .pytest_boundaries import Boundaries
from .pytest_garbage import Thrift
from .pytest_narrowing import Narrower
from .recorder import REQUEST, Recorder
from .selection import chosen

Wrapper = Generator[None, Any, None]

# With these, what ran before would decide what runs now, or the run would wait for a person.
_SWITCHED_OFF = (
    *("lf", "failedfirst", "newfirst", "stepwise", "stepwise_skip", "stepwise_reset"),
    *("usepdb", "trace", "looponfail"),
)
# With these, plugins would record what the code does now as what is expected.
_ACCEPTING = (
    *("update_snapshots", "snapshot_update", "force_regen", "regen_all", "update_examples"),
    "update_goldens",
)
_PYTEST_TIMEOUT = re.compile(r"Failed: Timeout \(?>")

_for_workers = {name: os.environ[name] for name in (REQUEST, "PYTHONPATH", "PYTEST_ADDOPTS")}
_options = os.environ.pop("PYTEST_ADDOPTS").replace(f"-p {__name__}", "").strip()
if _options:
    os.environ["PYTEST_ADDOPTS"] = _options
recorder = Recorder()
_is_worker = os.environ.pop("LADDER_HOOK_WORKER", None) is not None
if not _is_worker:
    recorder.emit("begin")


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Wrapper:
    # A part of the suite cannot meet a coverage floor, and Python has room for one tracer.
    if recorder.selection or recorder.narrowing or recorder.by_line:
        early_config.known_args_namespace.no_cov = True
    elif recorder.tracer and getattr(early_config.known_args_namespace, "cov_source", None):
        recorder.tracer.make_room()
    outcome = yield
    if outcome.excinfo and not isinstance(outcome.excinfo[1], KeyboardInterrupt):
        error = outcome.excinfo[1]
        fault = _load_fault(error)
        if fault["file"]:
            conftest = recorder.places.inside(str(getattr(error, "path", "")))
            recorder.failure(conftest or fault["file"], fault)
            recorder.close()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Wrapper:
    for name in (*_SWITCHED_OFF, *_ACCEPTING):
        if hasattr(config.option, name):
            setattr(config.option, name, False)
    watcher = Watcher(config)
    config.pluginmanager.register(watcher, "ladder-watcher")
    if sys.implementation.name == "cpython":
        config.pluginmanager.register(Thrift(), "ladder-thrift")
    if recorder.tracer:
        boundaries = Boundaries(recorder.tracer, recorder.places, watcher.id)
        config.pluginmanager.register(boundaries, "ladder-coverage")
    if recorder.narrowing:
        narrower = Narrower(recorder, watcher, recorder.narrowing)
        config.pluginmanager.register(narrower, "ladder-narrower")
        config.option.tbstyle = "no"  # Rendering one parses every file on the stack.
        if recorder.narrowing["first"] is not None and hasattr(config.option, "numprocesses"):
            # A few tests end before xdist's workers would have started.
            config.option.numprocesses, config.option.dist, config.option.tx = 0, "no", []
    config.option.maxfail = 0
    config.option.continue_on_collection_errors = True
    yield


def _load_fault(error: BaseException) -> dict[str, Any]:
    """pytest wraps the exception that stopped an import in one of its own."""
    if type(error).__name__ in ("CollectError", "ConftestImportFailure"):
        error = error.__cause__ or error
    return recorder.places.fault(error)


class Watcher:
    def __init__(self, config: Any) -> None:
        self._config = config
        self._folder = str(getattr(config, "rootpath", None) or config.rootdir)
        self._users_limit = config.option.maxfail or 0
        self._session: Any = None
        self._waiting: set[str] = set()
        self._paths: dict[str, str] = {}

    def id(self, node: str) -> str:
        file, separator, rest = node.partition("::")
        # Worked out once a file, as a test may have replaced `os.path` by the time it reports.
        if file not in self._paths:
            path = recorder.places.inside(os.path.join(self._folder, file))
            self._paths[file] = path or file or "."
        return self._paths[file] + separator + rest

    def expect(self, items: list[Any]) -> None:
        """These are the tests still to run."""
        self._waiting = {item.nodeid for item in items}

    def pytest_sessionstart(self, session: Any) -> None:
        self._session = session

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self) -> None:
        os.environ.update(_for_workers, LADDER_HOOK_WORKER="1")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Wrapper:
        outcome = yield
        if not outcome.excinfo:
            report = outcome.get_result()
            raised = getattr(getattr(report, "call", None), "excinfo", None)
            if report.failed and raised:
                report.ladder_fault = _load_fault(raised.value)
        elif isinstance(outcome.excinfo[1], SystemExit):
            recorder.failure(self.id(collector.nodeid), _load_fault(outcome.excinfo[1]))

    def pytest_collectreport(self, report: Any) -> None:
        if report.passed:
            return
        test = self.id(report.nodeid)
        wanted = not recorder.selection or any(
            name.startswith(test) or test.startswith(name) for name in recorder.selection
        )
        if wanted:
            self._record(report)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        # Every file is still imported, as in a whole run: tests can rely on what that sets up.
        if recorder.selection:
            kept = chosen({self.id(item.nodeid) for item in items}, recorder.selection)
            items[:] = [item for item in items if self.id(item.nodeid) in kept]

    def pytest_collection_finish(self, session: Any) -> None:
        self._waiting.update(item.nodeid for item in session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        # A worker that replaces a dead one collects again, after some tests have run.
        if not self._session.testscollected:
            self._waiting.update(ids)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        recorder.keep_tracing()
        if not _is_worker:
            recorder.emit("start", id=self.id(nodeid))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Wrapper:
        outcome = yield
        if outcome.excinfo or not call.excinfo or outcome.get_result().skipped:
            return
        report = outcome.get_result()
        fault = recorder.places.fault(call.excinfo.value)
        crash = getattr(report.longrepr, "reprcrash", None)
        fault["message"] = getattr(crash, "message", None) or fault["message"]
        if hasattr(report.longrepr, "errorstring"):
            fault["message"] = report.longrepr.errorstring.splitlines()[0].strip()
        elif hasattr(report.longrepr, "reprlocation_lines"):  # A doctest.
            fault["message"] = str(report.longrepr)
        if not fault["file"] and item.location[1] is not None:
            fault["file"] = self.id(item.location[0])
            fault["line"] = item.location[1] + 1
        if _PYTEST_TIMEOUT.match(fault["message"]):
            fault["problem"] = "timeout"
        fault["case"] = by_parameters(item, self.id(item.nodeid), self._folder)
        # On the report, it travels from an xdist worker to the controller.
        report.ladder_fault = fault

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when not in ("setup", "call", "teardown"):
            recorder.emit("lost", detail=str(report.longrepr))
        elif report.failed or report.skipped or (report.passed and report.when == "call"):
            self._record(report)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self._waiting.discard(nodeid)
        if not _is_worker:
            recorder.emit("stop", id=self.id(nodeid))

    def _record(self, report: Any) -> None:
        if _is_worker:
            return
        test = self.id(report.nodeid)
        if not report.failed:
            recorder.result(test, report.outcome)
            return
        unplaced = {"message": str(report.longrepr), "file": None, "line": None}
        fault = getattr(report, "ladder_fault", unplaced)
        recorder.failure(test, fault)
        if fault.get("case"):
            recorder.emit("parameters", id=test, case=fault["case"])
        if recorder.has_seen_enough(self._users_limit):
            why = "Ladder has seen enough failures"
            if controller := self._config.pluginmanager.getplugin("dsession"):
                controller.shouldstop = why
            else:
                self._session.shouldfail = why

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: Any) -> Wrapper:
        recorder.close()
        yield
        # Only the selected tests may fail the run, or a wrapper that runs pytest twice would stop
        # before it came to them.
        codes = pytest.ExitCode
        if recorder.selection and session.exitstatus in (
            codes.TESTS_FAILED,
            codes.NO_TESTS_COLLECTED,
        ):
            session.exitstatus = codes.TESTS_FAILED if recorder.failed else codes.OK
        if not _is_worker:
            recorder.emit("end", status=int(session.exitstatus), left_out=len(self._waiting))
