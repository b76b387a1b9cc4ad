"""A plan's shorter ladder is followed only where a resident gate then runs the rest."""

from functools import partial

import pytest

from ladder_app.workflows.background import left_by
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.gate.activity import is_active
from ladder_core.gate.late_results import late_result
from ladder_core.gate.plan_files import format_plan
from ladder_core.model.plans import Plan, ResidentLadder, Rung
from ladder_core.project import open_project
from ladder_core.trial.coverage import cached_coverage
from tests.app.resident.test_background import hook
from tests.support.agents import BROKEN, PROJECT
from tests.support.processes import wait_until
from tests.support.repos import checks_toml

pytestmark = pytest.mark.usefixtures("shared_gate")


@pytest.fixture
def repo(make_repo):
    shorter = ResidentLadder(("quick",), ("scan",), 1, 1)
    plan = Plan("two", (Rung("quick", 600), Rung("scan", 600)), resident=shorter)
    checks = checks_toml(quick="true", scan={"command": "sh scan.sh", "background": True})
    repo = make_repo({**PROJECT, "ladder.toml": checks, "ladder.plan.json": format_plan(plan)})
    repo.write(BROKEN)
    return repo


def verdict(repo, *options):
    return repo.ladder("check", "--json", *options).json["verdict"]


def test_the_slow_check_runs_after_the_answer_and_fails_the_next(repo):
    assert verdict(repo) == "pass"
    wait_until(lambda: late_result(open_project(repo.root)))
    assert verdict(repo) == "fail"


@pytest.mark.parametrize(("name", "value"), [("LADDER_DAEMON", "0"), ("CI", "true")])
def test_with_no_resident_gate_it_is_waited_for(repo, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert verdict(repo) == "fail"


def test_so_it_is_where_the_resident_gate_cannot_start(repo, monkeypatch, tmp_path):
    (tmp_path / "scratch").mkdir()
    (tmp_path / "scratch/resident").touch()
    monkeypatch.setenv("LADDER_SCRATCH_DIR", str(tmp_path / "scratch"))
    assert verdict(repo) == "fail"


def test_and_for_a_patch_which_nothing_follows_up(repo, tmp_path):
    (tmp_path / "bad.patch").write_text(repo.git("diff") + "\n")
    repo.git("checkout", ".")
    assert verdict(repo, "--patch", str(tmp_path / "bad.patch")) == "fail"


def test_the_trace_is_made_after_the_answer_and_follows_the_base(make_repo):
    shorter = ResidentLadder(("impacted",), ("tests",), 1, 1)
    plan = Plan("two", (Rung("tests", 600),), (Rung("impacted", 600),), resident=shorter)
    tests = {"command": "python -m unittest", "background": True}
    repo = make_repo(
        {
            "ladder.toml": checks_toml(impacted=tests | {"scope": "changed"}, tests=tests),
            "ladder.plan.json": format_plan(plan),
            ".gitignore": "__pycache__\n",
            "lib.py": "".join(f"def f{n}():\n    return 1{n}\n" for n in range(3)),
            "test_lib.py": "import lib, unittest\nclass T(unittest.TestCase):\n"
            + "".join(f"    def test_{n}(self): lib.f{n}()\n" for n in range(3)),
        }
    )
    project, ran = open_project(repo.root), []
    for number in range(3):
        repo.edit("lib.py", f"1{number}", f"2{number}")
        attempt = repo.ladder("check", "--json").json
        ran.append(attempt["checks"][0]["tests"]["passed"])
        check, tree = project.config.check("impacted"), attempt["tree"]
        wait_until(partial(cached_coverage, project, check, tree))
        repo.commit(f"Edit f{number}")
    assert ran == [3, 1, 1]


def test_a_suite_that_is_waited_for_is_neither_traced_anew_nor_run_again(make_repo, tmp_path):
    plan = Plan("whole", (Rung("tests", 600),), (Rung("impacted", 600),))
    tests, log = {"command": "python -m unittest", "background": True}, tmp_path / "log"
    repo = make_repo(
        {
            "ladder.toml": checks_toml(impacted=tests | {"scope": "changed"}, tests=tests),
            "ladder.plan.json": format_plan(plan),
            ".gitignore": "__pycache__\n",
            "lib.py": "SIZE = 1\n",
            "test_lib.py": "import lib, unittest\nclass T(unittest.TestCase):\n"
            f"    def test_it(self): open({str(log)!r}, 'a').write('x')\n",
        }
    )
    repo.write({"lib.py": "SIZE = 0\n"})
    assert verdict(repo) == "pass"
    repo.commit("A base that has no trace of its own", {"lib.py": "SIZE = 2\n"})
    repo.write({"lib.py": "SIZE = 3\n"})
    hook(repo, "PostToolUse")
    project = open_project(repo.root)
    wait_until(lambda: log.read_text() == "xx" and not is_active(project))
    attempt = repo.ladder("check", "--json").json
    assert attempt["checks"][0]["reused"]
    assert not cached_coverage(project, project.config.check("tests"), attempt["tree"])
    assert left_by(project, AttemptDocument.model_validate(attempt)) == []
