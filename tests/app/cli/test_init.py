"""`ladder init`, and the gate that its file then gives."""

import tomllib

import pytest

from tests.support.repos import CALC, ladder
from tests.support.tools import require

MAKE_TEST = {"Makefile": b"test:\n\t./run-tests\n"}


def states(ran):
    return {check["name"]: (check["state"], check["enabled"]) for check in ran.json["checks"]}


def written(repo, path="ladder.toml"):
    checks = tomllib.loads((repo.root / path).read_text()).get("checks", [])
    return {check["name"]: check["command"] for check in checks}


def test_a_python_project_gets_a_short_file_and_none_of_its_own_is_edited(make_repo):
    files = {
        "ruff.toml": "fix = true\n",
        "calc/old.py": "import os\n",
        "tox.ini": "[testenv]\ncommands =\n  ruff format\n  pytest --no-such-plugin\n  black .\n",
    }
    repo = make_repo(CALC | files)
    ran = repo.ladder("init", "--json")
    assert states(ran) == {
        "format": ("green", True),
        "format-black": ("missing", False),
        "lint": ("red", True),
        "types": ("green", True),
        "tests": ("green", True),
    }
    assert written(repo) == {
        "format": "ruff format --check .",
        "lint": "ruff check .",
        "types": "mypy calc",
        "tests-impacted": "pytest",
        "tests": "pytest",
    }
    assert '# command = "black --check ."' in (repo.root / "ladder.toml").read_text()
    assert repo.git("status", "--porcelain", "--ignored") == "?? ladder.toml"


@pytest.mark.parametrize(
    ("imported", "checks"), [("os", ["tests-impacted", "tests"]), ("m/a", ["tests"])]
)
def test_impacted_tests_are_proposed_where_a_change_can_leave_some_out(make_repo, imported, checks):
    require("go")
    test = 'package {}\nimport ("testing"; _ "{}")\nfunc TestIt(t *testing.T) {{}}\n'
    files = {"go.mod": "module m\n\ngo 1.19\n", "a/a.go": "package a\n"}
    files |= {"a/a_test.go": test.format("a", "os"), "b/b_test.go": test.format("b", imported)}
    repo = make_repo(files)
    repo.ladder("init")
    assert [name for name in written(repo) if name.startswith("tests")] == checks


def test_slow_checks_stay_and_those_that_could_hide_a_failure_do_not(make_repo):
    repo = make_repo({"sub/Makefile": b"lint:\n\t@echo broken; false\ntest:\n\tsleep 60\n"})
    ran = repo.ladder("init", "-C", "sub", "--timeout", "3")
    assert written(repo, "sub/ladder.toml") == {"tests": "make test"}
    for words in ("lint is commented out", "had not finished", "Next: commit it"):
        assert words in ran.stdout


@pytest.mark.parametrize(
    "existing", [{"ladder.toml": "# Mine.\n"}, {"pyproject.toml": "[tool.ladder]\nsetup = 'x'\n"}]
)
def test_a_configuration_is_replaced_only_by_force(make_repo, existing):
    repo = make_repo(MAKE_TEST | existing)
    refused = repo.ladder("init")
    assert (refused.status, "--force" in refused.stderr) == (2, True)
    assert repo.git("status", "--porcelain") == ""
    assert states(repo.ladder("init", "--force", "--json")) == {"tests": ("missing", False)}
    assert "make test" in (repo.root / "ladder.toml").read_text()


def test_bad_starts_name_the_cause_and_write_nothing(make_repo, tmp_path):
    (tmp_path / "plain").mkdir()
    folders = {
        "not in a git repository": tmp_path / "plain",
        "no commits": make_repo(name="new").root,
        "package.json could not be read": make_repo({"package.json": "{"}).root,
    }
    for cause, folder in folders.items():
        ran = ladder("init", cwd=folder)
        assert (ran.status, cause in ran.stderr) == (2, True), ran.stderr
        assert not (folder / "ladder.toml").exists()
