"""Reuse, the budget, overlap and the missing baseline: less waiting, and the same verdicts."""

import json
from dataclasses import replace

import pytest

from ladder_core.gate import overlap
from ladder_core.model.checks import Check
from ladder_core.toolchain import linked
from tests.support.attempts import calc_with, gated, site_packages

SUITE = {"kind": "tests", "background": True}


def verdicts(document):
    return [getattr(check, "reason", check.verdict) for check in document.checks]


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log").touch()
    return tmp_path / "log"


def test_a_result_is_reused_until_anything_that_bears_on_it_changes(make_repo, log, monkeypatch):
    repo = make_repo(calc_with({".gitignore": "local.txt\n"}, count=["sh", "-c", f"echo >> {log}"]))

    def runs(**options):
        before = len(log.read_text())
        (entry,) = gated(repo, **options).checks
        assert entry.reused == (len(log.read_text()) == before)
        return not entry.reused

    repo.write({"new.py": ""})
    assert [runs(), runs(), runs(reuse=False)] == [True, False, True]
    for change in ({"new.py": "X = 1\n"}, {"local.txt": "ignored by git"}):
        repo.write(change)
        assert [runs(), runs()] == [True, False]
    monkeypatch.setenv("DATABASE_URL", "another")
    assert runs()


@pytest.mark.parametrize("way", ["path file", "import hook", "npm link"])
def test_an_edit_to_a_linked_dependency_ends_reuse(make_repo, tmp_path, monkeypatch, way):
    repo = make_repo(calc_with({".gitignore": ".venv\nnode_modules\n"}, fine="true"))
    site = site_packages(repo)
    (library := tmp_path / "a library").mkdir()
    if way == "path file":
        (site / "library.pth").write_text(f"{library}\n")
    elif way == "import hook":
        note = {"url": library.as_uri(), "dir_info": {"editable": True}}
        (site / "library-1.dist-info").mkdir()
        (site / "library-1.dist-info/direct_url.json").write_text(json.dumps(note))
    else:
        (repo.root / "node_modules").mkdir()
        (repo.root / "node_modules/library").symlink_to(library)

    def is_reused():
        return gated(repo).checks[0].reused

    assert [is_reused(), is_reused()] == [False, True]
    (library / "rates.json").write_text("{}")
    assert not is_reused()
    monkeypatch.setattr(linked, "MOST_FILES", 0)
    assert [is_reused(), is_reused()] == [False, False]


def test_a_finding_that_a_linked_dependency_brings_is_the_bases_too(
    make_repo, tmp_path, monkeypatch
):
    (library := tmp_path / "library").mkdir()
    (library / "rates.py").write_text("RATE = 1\n")
    monkeypatch.setenv("PYTHONPATH", str(library))
    files = {"app.py": "from rates import RATE\nprint(old)\n"}
    repo = make_repo(calc_with(files, lint="pylint -E app.py"))
    repo.write({"new.py": ""})
    assert gated(repo).checks[0].old_findings == 1
    (library / "rates.py").write_text("")
    (entry,) = gated(repo).checks
    assert (entry.verdict, entry.old_findings) == ("pass", 2)


def test_a_failure_is_reused_whole_and_a_harness_error_never(make_repo):
    repo = make_repo(calc_with(odd=["sh", "-c", "exit 7"], lint="ruff check . --select F"))
    repo.write({"new.py": "import os\n"})
    first, second = gated(repo), gated(repo)
    assert [check.reused for check in second.checks] == [False, True]
    assert second.checks[1].diagnostics == first.checks[1].diagnostics


def test_the_budget_defers_what_does_not_fit_and_lists_it(make_repo, log):
    slow = ["sh", "-c", f"test -e {log}.quick || sleep 600"]
    files = calc_with(vital={"command": "true", "always": True}, slow=slow)
    files["ladder.toml"] += "\n[planning]\nbudget_seconds = 1.5\n"
    repo = make_repo(files)
    repo.write({"new.py": ""})
    first = gated(repo)
    assert (first.verdict, verdicts(first)) == ("pass", ["pass", "over_budget"])
    assert any(
        notice.startswith("slow was ") and "budget_seconds = 1.5" in notice
        for notice in first.notices
    )
    log.with_suffix(".quick").touch()
    assert verdicts(gated(repo, deferred_too=True)) == ["pass", "pass"]


def test_with_no_baseline_the_base_runs_only_the_tests_that_failed(make_repo, log):
    noting = f"def test_aside():\n    open({str(log)!r}, 'a').write('x')\n"
    repo = make_repo(calc_with({"tests/test_aside.py": noting}, unit="pytest"))
    repo.edit("calc/__init__.py", "% 2 == 0", "% 2 == 1")
    assert (gated(repo).verdict, log.read_text()) == ("fail", "x")
    repo.edit("calc/__init__.py", "% 2 == 1", "% 2 < 1")
    assert (gated(repo).verdict, log.read_text()) == ("pass", "xx")


def test_with_every_check_a_scoped_one_runs_only_if_its_twin_gives_no_verdict(make_repo):
    lint = "ruff check . --select F"
    repo = make_repo(calc_with(near={"command": lint, "scope": "changed"}, whole=lint))

    def every():
        return [check.get("reason", check["verdict"]) for check in repo.check("--all")["checks"]]

    repo.write({"new.py": ""})
    assert every() == ["covered", "pass"]
    repo.write({"new.py": "import os\n"})
    assert every() == ["earlier_failure", "fail"]
    repo.edit("ladder.toml", 'name = "whole"', 'name = "whole"\ntimeout = 0.001')
    repo.git("commit", "-qm", "Leave it no time", "ladder.toml")
    assert every() == ["fail", "timeout"]


def test_a_linter_that_starts_early_still_answers_in_its_turn(make_repo, monkeypatch):
    monkeypatch.setattr(overlap, "has_free_core", lambda: True)
    unit = ["sh", "-c", "! grep -H BAD *.py"]
    repo = make_repo(calc_with({"a.py": ""}, unit=unit, lint="ruff check . --select F"))
    repo.write({"a.py": "import os\n"})
    assert verdicts(gated(repo)) == ["pass", "fail"]
    repo.write({"a.py": "import BAD\n"})
    assert verdicts(gated(repo)) == ["fail", "earlier_failure"]


def test_a_twin_waits_for_its_scoped_check(monkeypatch):
    monkeypatch.setattr(overlap, "has_free_core", lambda: True)
    whole = Check("whole", ("pytest",), kind="tests", background=True)
    near, other = replace(whole, name="near", scope="changed"), replace(whole, name="b", cwd="b")
    assert overlap.worth_starting_early([near, whole, other]) == [other]


def test_a_suite_that_times_out_beside_another_is_tried_alone(make_repo, monkeypatch, log):
    monkeypatch.setattr(overlap, "has_free_core", lambda: True)
    crowded = f"test -s {log} || ! test -e new.py || (echo > {log}; sleep 600)"
    first = {**SUITE, "command": ["sh", "-c", crowded], "timeout": 1}
    second = {**SUITE, "command": ["sh", "-c", f"until test -s {log}; do sleep 0.02; done"]}
    repo = make_repo(calc_with(first=first, second=second))
    repo.write({"new.py": ""})
    assert verdicts(gated(repo)) == ["pass", "pass"]


@pytest.mark.parametrize(("may_overlap", "expected"), [(True, "pass"), (False, "timeout")])
def test_two_suites_run_side_by_side_if_both_may(
    make_repo, monkeypatch, log, may_overlap, expected
):
    monkeypatch.setattr(overlap, "has_free_core", lambda: True)
    waiting = ["sh", "-c", f"until test -s {log} || ! test -e new.py; do sleep 0.02; done"]
    first = {**SUITE, "command": waiting, "timeout": 60 if may_overlap else 0.5}
    second = {**SUITE, "command": ["sh", "-c", f"echo >> {log}"], "background": may_overlap}
    repo = make_repo(calc_with(first=first, second=second))
    repo.write({"new.py": ""})
    assert verdicts(gated(repo)) == [expected, "pass"]


def test_a_long_suite_does_not_wait_for_a_linter_behind_a_short_one(make_repo, monkeypatch, log):
    monkeypatch.setattr(overlap, "has_free_core", lambda: True)
    waiting = ["sh", "-c", f"until test -s {log} || ! test -e new.py; do sleep 0.02; done"]
    checks = {
        "short": {**SUITE, "command": ["true"]},
        "lint": {"kind": "lint", "background": True, "command": waiting, "timeout": 20},
        "long": {**SUITE, "command": ["sh", "-c", f"echo >> {log}"]},
    }
    repo = make_repo(calc_with(**checks))
    repo.write({"new.py": ""})
    assert verdicts(gated(repo)) == ["pass", "pass", "pass"]
