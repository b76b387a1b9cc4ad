"""Stands in for `python -m unittest`: the same arguments and output, and a record of the run."""

from __future__ import annotations

import math
import re
import sys
import unittest
from collections.abc import Iterator
from itertools import takewhile
from time import monotonic
from typing import Any

from .lasting_state import has_wide_fixture
from .line_owners import Coverer
from .recorder import Recorder
from .selection import chosen, place_in

_FIXTURE = re.compile(r"(?:setUp|tearDown)\w+ \((.+)\)")
_FRAME = re.compile(r'File "([^"]+)", line (\d+)')
_recorder = Recorder()


def _id(test: Any) -> str:
    """`path::Class::name`, as pytest would have it."""
    test = getattr(test, "test_case", test)
    dotted: str = test.id()
    if fixture := _FIXTURE.fullmatch(dotted):
        dotted = fixture[1]
    elif _did_not_load(test):
        return dotted.split(".", 3)[-1]
    parts = dotted.split(".")
    for cut in range(len(parts), 0, -1):
        file = getattr(sys.modules.get(".".join(parts[:cut])), "__file__", None)
        if file and (path := _recorder.places.inside(file)):
            return "::".join([path, *parts[cut:]])
    return dotted


def _did_not_load(test: Any) -> bool:
    """The loader makes a test to stand for such a module."""
    return bool(test.id().startswith("unittest.loader."))


class Result(unittest.TextTestResult):
    def startTest(self, test: Any) -> None:
        _recorder.keep_tracing()
        _recorder.emit("start", id=_id(test))
        if _recorder.tracer:
            _recorder.tracer.begin(_id(test))
            if has_wide_fixture(type(test)):
                _recorder.tracer.uses_a_wide_fixture()
        super().startTest(test)

    def stopTest(self, test: Any) -> None:
        super().stopTest(test)
        if _recorder.tracer:
            _recorder.tracer.end()
        _recorder.emit("stop", id=_id(test))

    def addSuccess(self, test: Any) -> None:
        _recorder.result(_id(test), "passed")
        super().addSuccess(test)

    def addSkip(self, test: Any, reason: str) -> None:
        _recorder.result(_id(test), "skipped")
        super().addSkip(test, reason)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        _recorder.result(_id(test), "skipped")
        super().addExpectedFailure(test, err)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._failed(test, AssertionError("It passed, though it is marked as expected to fail."))
        super().addUnexpectedSuccess(test)

    def addFailure(self, test: Any, err: Any) -> None:
        self._failed(test, err[1])
        super().addFailure(test, err)

    def addError(self, test: Any, err: Any) -> None:
        self._failed(test, err[1])
        super().addError(test, err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is None:
            _recorder.result(_id(test), "passed")
        else:
            self._failed(test, err[1])
        super().addSubTest(test, subtest, err)

    def _failed(self, test: Any, error: BaseException) -> None:
        fault = _recorder.places.fault(error)
        if _did_not_load(test):
            # The loader keeps only the text of the traceback.
            for file, line in _FRAME.findall(fault["message"]):
                if path := _recorder.places.inside(file):
                    fault.update(file=path, line=int(line))
            fault["message"] = fault["message"].splitlines()[-1]
            if not fault["file"]:  # The command names a module or a test that is not there.
                fault["problem"] = "broken_configuration"
        _recorder.failure(_id(test), fault)
        if _recorder.has_seen_enough(int(RecordingRunner.fail_fast)):
            self.stop()


class RecordingRunner(unittest.TextTestRunner):
    resultclass: Any = Result
    fail_fast = False

    def run(self, test: Any) -> Any:
        _recorder.emit("begin")
        RecordingRunner.fail_fast, self.failfast = self.failfast, False
        if _recorder.tracer:
            _note_files(_recorder.tracer, list(_flatten(test)))
        if _recorder.selection or _recorder.narrowing:
            test = _narrowed(list(_flatten(test)))
        result = super().run(test)
        _recorder.close()
        status = int(not result.wasSuccessful())
        _recorder.emit("end", status=status, left_out=int(result.shouldStop))
        return result


class TimedSuite(unittest.TestSuite):
    """It starts no test after its seconds are up."""

    def __init__(self, tests: list[Any], seconds: float) -> None:
        super().__init__(tests)
        self._seconds = seconds

    def __iter__(self) -> Iterator[Any]:
        deadline = monotonic() + self._seconds
        return takewhile(lambda _: monotonic() < deadline, super().__iter__())


def _narrowed(tests: list[Any]) -> unittest.TestSuite:
    """Every module is still loaded, since one can add the doctests of another."""
    named = [(_id(test), test) for test in tests]
    names = {name for name, _ in named}
    kept = chosen(names, _recorder.selection) if _recorder.selection else names
    if not (asked := _recorder.narrowing):
        return unittest.TestSuite(test for name, test in named if name in kept)
    if traced := set(asked["traced_files"]):
        kept.update(name for name, _ in named if name.partition("::")[0] not in traced)
    kept.update(name for name, test in named if _did_not_load(test))
    without = set(asked["without"])
    kept = {name for name in kept if name.partition("::")[0] not in without}
    kept.difference_update(asked["left_out"])
    place = place_in(() if asked["first"] is None else asked["tests"])
    named.sort(key=lambda each: (not _did_not_load(each[1]), place(each[0])))
    return TimedSuite([test for name, test in named if name in kept], asked["first"] or math.inf)


def _note_files(tracer: Coverer, tests: list[Any]) -> None:
    if any(map(_did_not_load, tests)):
        tracer.cannot_see_all()
    for file in {_id(test).partition("::")[0] for test in tests}:
        tracer.collected(file, 0)


def _flatten(suite: Any) -> Iterator[Any]:
    for test in suite:
        yield from _flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def main() -> None:
    try:
        unittest.main(
            module=None, argv=["python -m unittest", *sys.argv[1:]], testRunner=RecordingRunner
        )
    except (Exception, SystemExit) as error:
        # A module that is named on the command line is imported with no guard around it.
        fault = _recorder.places.fault(error)
        if fault["file"]:
            _recorder.failure(fault["file"], fault)
        raise


if __name__ == "__main__":
    main()
