"""A scoped check whose twin runs after the answer shares its tests out among the cores."""

import pytest

from ladder_core.model.plans import Plan, Rung
from ladder_core.process.cores import cores
from tests.core.gate.test_scoped_rungs import traced_repo
from tests.support.attempts import gated
from tests.support.repos import Repo, checks_toml
from tests.support.tools import missing

PLAN = Plan("late", (Rung("impacted", 600),), (Rung("tests", 600),))
# Each waits long enough to be worth a process, the first time. The first stage takes `quick`.
TEST = """
    import os, time, unittest, lib
    class T(unittest.TestCase):
        def test_it(self):
            with open({log!r}, "a") as log:
                print({name!r}, os.getpid(), file=log)
            time.sleep({seconds} * os.path.exists({slow!r}))
            assert lib.double({number}) == 2 * {number} and lib.SIZE
    """
LIB = "SIZE = 1\nSEEN = []\ndef double(n):\n    return n * 2\n"


@pytest.fixture(scope="module", params=["pytest", "python -m unittest"])
def traced(request, tmp_path_factory):
    if cores() < 2:
        missing("a second core")
    folder = tmp_path_factory.mktemp("parts")
    log, slow, check = (
        folder / "log",
        folder / "slow",
        {"command": request.param, "background": True},
    )
    files = {
        "ladder.toml": checks_toml(impacted=check | {"scope": "changed"}, tests=check),
        ".gitignore": "__pycache__\n",
        "lib.py": LIB,
    }
    for number, (name, seconds) in enumerate({"a": 1.2, "b": 1.2, "quick": 0}.items(), 1):
        facts = {"name": name, "number": number, "seconds": seconds}
        files[f"test_{name}.py"] = TEST.format(log=str(log), slow=str(slow), **facts)
    slow.touch()
    repo = traced_repo(Repo.create(folder / "repo", files))
    slow.unlink()
    return repo, log


@pytest.fixture
def attempt(traced):
    """Gates these files. Gives the check's entry, and whether the slow tests ran apart."""
    repo, log = traced

    def attempt(files, run_late=("tests",), plan=PLAN):
        repo.write(files)
        log.write_text("")
        entry = gated(repo, plan, run_late=run_late, reuse=False).checks[0]
        last = dict(row.split() for row in log.read_text().splitlines())
        return entry, last.get("a") != last.get("b")

    yield attempt
    repo.git("checkout", ".")
    repo.git("clean", "-qfd")


@pytest.mark.parametrize("edit", [("n * 2", "n + n"), ("SIZE = 1", "SIZE = int(2)")])
def test_a_selection_or_everything_passes_in_two_processes(attempt, edit):
    entry, apart = attempt({"lib.py": LIB.replace(*edit)})
    assert (entry.verdict, entry.tests.passed, apart) == ("pass", 3, True)


@pytest.mark.parametrize("number", [1, 2])
def test_a_failure_in_either_part_fails(attempt, number):
    entry, _ = attempt({"lib.py": LIB.replace("n * 2", f"n * 2 + (n == {number})")})
    assert entry.verdict == "fail"
    assert entry.diagnostics[0].test == f"test_{'ab'[number - 1]}.py::T::test_it"


def test_a_part_that_hangs_is_a_timeout_and_is_not_run_again(traced, attempt):
    plan = Plan("short", (Rung("impacted", 3),), PLAN.deferred)
    hanging = LIB.replace("    return", "    while n == 1: pass\n    return")
    entry, _ = attempt({"lib.py": hanging}, plan=plan)
    assert (entry.verdict, entry.reason) == ("harness_error", "timeout")
    assert traced[1].read_text().split().count("a") <= 2  # It then passes on the base.


def test_a_file_that_the_trace_does_not_know_is_run_too(attempt):
    new = "import unittest\nclass T(unittest.TestCase):\n    def test_it(self): pass\n"
    entry, apart = attempt({"lib.py": LIB.replace("1", "int(2)"), "test_new.py": new})
    assert (entry.verdict, entry.tests.passed, apart) == ("pass", 4, True)


def test_code_that_leaves_state_is_tested_in_one_process(attempt):
    entry, apart = attempt({"lib.py": LIB.replace("    return", "    SEEN.append(n)\n    return")})
    assert (entry.verdict, apart) == ("pass", False)


def test_so_is_all_where_no_twin_follows(attempt):
    entry, apart = attempt({"lib.py": LIB.replace("n * 2", "n + n")}, run_late=())
    assert (entry.verdict, apart) == ("pass", False)
