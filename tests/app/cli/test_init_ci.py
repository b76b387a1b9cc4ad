"""After `ladder init`, the gate fails what CI would fail, or has said that it will not."""

import json

from tests.core.discovery.test_account import workflow
from tests.support.repos import CALC

UNUSED_IMPORT = "import os\n"


def initialised(make_repo, files):
    repo = make_repo(files)
    document = repo.ladder("init", "--json").json
    repo.commit("Add Ladder")
    return repo, document


def steps(document):
    return {step["command"]: step["check"] or step["reason"] for step in document["ci_steps"]}


def failing(repo, *args):
    return [check["name"] for check in repo.check(*args)["checks"] if check["verdict"] == "fail"]


def warnings(repo):
    found = repo.ladder("doctor", "--json").json["observations"]
    return [entry["detail"] for entry in found if "drifted" in entry["detail"]]


def test_each_folder_that_ci_lints_is_checked_and_no_tests_is_said_loudly(make_repo):
    files = {"api/a.py": "", "jobs/b.py": ""} | workflow("ruff check api", "ruff check jobs")
    repo, document = initialised(make_repo, files)
    assert steps(document) == {"ruff check api": "lint-api", "ruff check jobs": "lint-jobs"}
    assert "No check runs tests" in document["warnings"][0]
    repo.write({"jobs/b.py": UNUSED_IMPORT})
    assert failing(repo) == ["lint-jobs"]


def test_a_steps_variable_is_the_checks_too(make_repo):
    test = """
        import os, pytest, calc

        @pytest.mark.skipif(not os.environ.get("FULL"), reason="slow")
        def test_full():
            assert not calc.is_even(3)
        """
    ci = workflow({"run": "pytest", "env": {"FULL": "1"}})
    repo, _ = initialised(make_repo, CALC | ci | {"tests/test_full.py": test})
    repo.edit("calc/__init__.py", "number % 2 == 0", "True")
    assert failing(repo, "--only", "tests") == ["tests"]


def test_floors_tasks_and_missing_tools_are_each_accounted_for(make_repo):
    ci = workflow(
        "uv lock --check",
        "uv run poe fmt",
        "codespell calc",
        "coverage run --source calc -m pytest",
        "coverage report --fail-under 100",
    )
    tasks = CALC["pyproject.toml"] + '[tool.poe.tasks]\nfmt = "ruff format --check calc"\n'
    repo, document = initialised(make_repo, CALC | ci | {"pyproject.toml": tasks})
    found = steps(document)
    assert found["uv run poe fmt"] == found["ruff format --check calc"] == "format"
    assert found["coverage report --fail-under 100"] == "coverage"
    assert any("`coverage` runs the same tests, so" in note for note in document["notes"])
    assert found["uv lock --check"].startswith("Check `lock` is commented out")
    assert "spelling" in found["codespell calc"]
    repo.edit(
        "calc/__init__.py",
        "    return value\n",
        "    if low > high:\n        return 0\n    return value\n",
    )
    assert failing(repo) == ["coverage"]


def test_just_and_pre_commit_are_followed_and_what_is_left_is_shown(make_repo):
    hooks = {"repos": [{"repo": "x", "hooks": [{"id": "ruff"}, {"id": "odd-hook"}]}]}
    files = workflow("just lint", {"uses": "pre-commit/action@v3"}) | {
        "a.py": "",
        "justfile": "lint:\n  uv run cog --check README.md\n",
        ".pre-commit-config.yaml": json.dumps(hooks),
    }
    shown = make_repo(files).ladder("init").stdout.partition("A pass says nothing of these:")[2]
    assert "uv run cog --check README.md\n    Check `generated` is commented out" in shown
    assert "pre-commit run odd-hook --all-files\n    Only pre-commit" in shown
    assert "ruff" not in shown


def test_a_generated_file_must_match_its_source(make_repo):
    files = workflow("python gen.py", "git diff --exit-code") | {
        "gen.py": "open('out.txt', 'w').write(open('in.txt').read().upper())\n",
        "in.txt": "a\n",
        "out.txt": "A\n",
    }
    repo, _ = initialised(make_repo, files)
    repo.write({"in.txt": "b\n"})
    assert failing(repo) == ["generated"]
    assert repo.git("status", "--porcelain") == "M in.txt"
    repo.write({"out.txt": "B\n"})
    assert repo.check()["verdict"] == "pass"


def test_a_cache_that_ci_turns_off_is_used(make_repo):
    command = "mypy --no-incremental --cache-dir=/dev/null a.py"
    _, document = initialised(make_repo, {"a.py": ""} | workflow(command))
    assert [check["command"] for check in document["checks"]] == ["mypy a.py"]
    assert steps(document) == {command: "types"}


def test_a_plainer_command_does_not_count_as_cis(make_repo):
    _, document = initialised(make_repo, CALC | workflow("pytest --no-such-plugin"))
    assert "runs a plainer command" in steps(document)["pytest --no-such-plugin"]


def test_doctor_says_when_ci_has_drifted(make_repo):
    repo, _ = initialised(make_repo, {"a.py": ""} | workflow("ruff check .", "frobnicate"))
    assert warnings(repo) == []
    stricter = "ruff check --select ALL ."
    repo.commit("Be stricter", workflow(stricter, "frobnicate"))
    (warning,) = warnings(repo)
    assert f"`{stricter}`" in warning
    repo.edit("ladder.toml", "ruff check .", stricter)
    assert warnings(repo) == []
    assert steps(repo.ladder("doctor", "--json").json)[stricter] == "lint"


def test_a_project_in_a_subfolder_takes_its_own_steps(make_repo):
    ci = workflow({"run": "ruff check --select F", "working-directory": "api"}, "mypy jobs")
    repo = make_repo({"api/a.py": "", "jobs/b.py": ""} | ci)
    assert steps(repo.ladder("init", "-C", "api", "--json").json) == {
        "ruff check --select F": "lint"
    }


def test_writing_no_working_check_is_an_error_and_force_keeps_python(make_repo):
    files = workflow("black --check .") | {"a.py": "", "ladder.toml": 'python = "python3"\n'}
    repo = make_repo(files)
    ran = repo.ladder("init", "--force")
    assert (ran.status, "Warning: No check works here" in ran.stdout) == (3, True)
    assert 'python = "python3"' in (repo.root / "ladder.toml").read_text()
