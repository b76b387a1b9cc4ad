"""What becomes of each step of CI, for the ways in which CI is usually written."""

import json
import textwrap

import pytest

from ladder_core.config.loader import build_config
from ladder_core.discovery.account import account_for, ci_notes
from ladder_core.discovery.ci import read_ci
from ladder_core.discovery.config_text import check_table
from ladder_core.discovery.monorepo import propose_for_project, with_packages
from tests.core.discovery.test_propose import project_of

CODE = {"api/a.py": "", "jobs/b.py": "", "tests/test_a.py": ""}
WORKFLOW = ".github/workflows/ci.yml"


def workflow(*steps, **job):
    written = [step if isinstance(step, dict) else {"run": step} for step in steps]
    return {WORKFLOW: json.dumps({"on": ["pull_request"], "jobs": {"a": job | {"steps": written}}})}


def scripts(**named):
    return json.dumps({"scripts": named})


def account(files):
    """The checks as a shell would take them, and the reason for each gap."""
    project = with_packages(project_of(files))
    ci = read_ci(project)
    tables = [check_table(each, each.commands[0]) for each in propose_for_project(project, ci)]
    checks = build_config("ladder.toml", {"checks": tables}, files).checks if tables else ()
    shown = {
        " ".join(
            [
                *([f"cd {table['cwd']};"] if "cwd" in table else []),
                *([f"{table['before']};"] if "before" in table else []),
                *map("=".join, table.get("env", {}).items()),
                table["command"],
            ]
        )
        for table in tables
    }
    steps = account_for(project, ci, checks, ".")
    return shown, {step.label: step.reason for step in steps if step.is_gap}


COVERED = {
    "a matrix of folders": (
        workflow(
            "ruff check ${{ matrix.dir }}",
            "pytest",
            strategy={"matrix": {"dir": ["api", "jobs"], "python": ["3.11", "3.12"]}},
        ),
        {"ruff check api", "ruff check jobs", "pytest"},
    ),
    "a run that another includes": (
        workflow("ruff check api", "ruff check", "pytest tests -v", "pytest --cov api"),
        {"ruff check .", "pytest"},
    ),
    "variables from everywhere": (
        workflow(
            'echo "B=2" >> "$GITHUB_ENV"',
            {"run": "export C=3\nD=4 pytest", "env": {"FORCE_COLOR": 1, "K": "${{ secrets.K }}"}},
            env={"A": 1},
        ),
        {"A=1 B=2 C=3 D=4 pytest"},
    ),
    "folders from everywhere": (
        workflow(
            "flake8",
            {"run": "mypy b.py", "working-directory": "jobs"},
            "(cd ../tests && pytest)\nruff check",
            defaults={"run": {"working-directory": "api"}},
        ),
        {"cd api; flake8", "cd jobs; mypy b.py", "cd tests; pytest", "cd api; ruff check ."},
    ),
    "a script with a prefix": (
        workflow("scripts/check", "bash scripts/test.sh -W error")
        | {
            "scripts/check": textwrap.dedent(
                """\
                #!/bin/sh -e
                export PREFIX=""
                if [ -d venv ]; then
                    PREFIX="venv/bin/"
                fi
                FILES="api jobs"
                ${PREFIX}ruff format $FILES --diff
                """
            ),
            "scripts/test.sh": 'cd "$(dirname "$0")/.."\ncoverage run -m pytest "$@"\n',
        },
        {"PREFIX= ruff format --check api jobs", "python -m pytest -W error"},
    ),
    "poe": (
        workflow("poetry run poe all")
        | {
            "pyproject.toml": """
                [tool.poe.tasks]
                types = "mypy api"
                unit = {cmd = "pytest", env = {TZ = "UTC"}}
                all = ["types", "unit"]
                """
        },
        {"mypy api", "TZ=UTC pytest"},
    ),
    "hatch and PDM": (
        workflow("hatch run lint:all", "pdm run unit")
        | {
            "pyproject.toml": """
                tool.hatch.envs.lint.scripts = {types = "mypy {args:api}", all = ["types"]}
                tool.pdm.scripts.unit = "pytest -W error"
                """
        },
        {"mypy api", "pytest -W error"},
    ),
    "tox, by a matrix": (
        workflow("tox -e ${{ matrix.env }}", strategy={"matrix": {"env": ["py311", "lint"]}})
        | {
            "tox.ini": """
                [testenv]
                setenv = FULL = 1
                commands = pytest {posargs}
                [testenv:lint]
                setenv =
                commands = flake8 api
                [testenv:unused]
                commands = mypy api
                """
        },
        {"FULL=1 pytest", "flake8 api"},
    ),
    "nox": (
        workflow("nox -s tests-3.12")
        | {"noxfile.py": "@nox.session\ndef tests(s):\n  s.run('pytest', env={'A': '1'})\n"},
        {"A=1 pytest"},
    ),
    "actions, and a workflow that is called": (
        {
            WORKFLOW: "on: push\njobs: {a: {uses: ./.github/workflows/b.yml, with: {dir: api}}}",
            ".github/workflows/b.yml": """
                on: workflow_call
                jobs:
                  b:
                    steps:
                      - {uses: astral-sh/ruff-action@v3, with: {src: "${{ inputs.dir }}"}}
                      - uses: ./.github/actions/setup-and-test
                """,
            ".github/actions/setup-and-test/action.yml": "runs: {steps: [{run: pytest}]}",
        },
        {"ruff check api", "pytest"},
    ),
    "an install that holds the lock file": (
        workflow("uv sync --locked", "uv run pytest") | {"uv.lock": ""},
        {"uv lock --check", "pytest"},
    ),
    "the same tests with their output shown": (
        workflow("pytest", "pytest --capture=no"),
        {"pytest"},
    ),
    "an action that only wraps a command": (
        workflow({"uses": "liskin/gh-problem-matcher-wrap@v4", "with": {"run": "flake8 api"}}),
        {"flake8 api", "pytest"},
    ),
    "a floor in pytest": (
        workflow("pytest --cov=api --cov-report=xml --cov-fail-under=90"),
        {"pytest --cov=api --cov-fail-under=90"},
    ),
    "steps that gate nothing": (
        workflow(
            "pip install -e . && sudo apt-get install x",
            'echo "v=$(python -c "print(str(max(1, 2)))")" >> $GITHUB_OUTPUT',
            'if [ -n "$(git diff)" ]; then echo changed; fi',
            "mypy api || true",
            {"run": "flake8", "continue-on-error": True},
            {"run": "pylint api", "if": "failure()"},
            {"uses": "codecov/codecov-action@v5"},
            "pytest",
        )
        | {".github/workflows/night.yml": "on: schedule\njobs: {a: {steps: [{run: black .}]}}"},
        {"pytest"},
    ),
    "nox, with constants": (
        workflow("nox")
        | {
            "noxfile.py": """
                PLACES = ["api", "jobs"]
                @nox.session
                def tests(s):
                    s.run("flake8", *PLACES)
                    s.run("pytest", *(s.posargs or ["tests"]))
                """
        },
        {"flake8 api jobs", "pytest tests"},
    ),
    "pre-commit's files, and a hook of the project's own": (
        workflow("pre-commit run -a", "pytest")
        | {
            ".pre-commit-config.yaml": """
                repos:
                  - hooks:
                      - {id: ruff, exclude: ^jobs/}
                      - {id: mypy, files: ^api/}
                      - {id: readme, entry: ./render, language: system, pass_filenames: false}
                """
        },
        {
            "ruff check --extend-exclude=./jobs .",
            "mypy --ignore-missing-imports --scripts-are-modules api",
            "git add --all && ./render && git diff --exit-code",
            "pytest",
        },
    ),
    "GitLab": (
        {
            ".gitlab-ci.yml": """
                variables: {A: "1"}
                .python: {before_script: [cd api], variables: {B: "2"}}
                lint: {extends: .python, script: [flake8]}
                unit: {script: pytest}
                advice: {script: [pylint api], allow_failure: true}
                ship: {stage: deploy, script: [./ship]}
                """
        },
        {"cd api; A=1 B=2 flake8", "A=1 pytest"},
    ),
    "a uv workspace, tested from its root": (
        workflow("uv run pytest")
        | {
            "pyproject.toml": '[tool.uv.workspace]\nmembers = ["api"]\n',
            "api/pyproject.toml": '[project]\nname = "api"\n[tool.mypy]\n',
            "api/tests/test_b.py": "",
        },
        {"pytest tests", "cd api; pytest"},
    ),
    "a pnpm workspace": (
        workflow("pnpm -r test", "pnpm --filter a lint")
        | {
            "pnpm-workspace.yaml": "packages: [p/*]",
            "package.json": "{}",
            "p/a/package.json": json.dumps(
                {"name": "a", "scripts": {"test": "vitest", "lint": "oxlint"}}
            ),
            "p/b/package.json": scripts(test="mocha", lint="biome check"),
            "p/b/tsconfig.json": "{}",
        },
        {"cd p/a; vitest run", "cd p/a; oxlint", "cd p/b; mocha"},
    ),
    "tests of what an earlier step compiles": (
        workflow("npm run build", "npm test")
        | {"package.json": scripts(build="tsc -p .", test="mocha out")},
        {"tsc -p .", "tsc -p .; mocha out"},
    ),
    "a test script that compiles first": (
        workflow("npm test") | {"package.json": scripts(test="tsc && node --test out/")},
        {"tsc --noEmit", "tsc; node --test out/"},
    ),
    "Go, as it is often wrapped": (
        workflow(
            "out=$(gofmt -s -l .)",
            "gotestsum --junitfile x.xml -- -race -coverprofile=c.out ./...",
            {"uses": "golangci/golangci-lint-action@v8"},
        ),
        {"gofmt -l -s .", "go test -race ./...", "golangci-lint run"},
    ),
    "Rust, with an empty matrix value": (
        workflow(
            "cargo fmt --all -- --check",
            "cargo clippy --all-targets -- -D warnings",
            "cargo test --verbose ${{ matrix.flags }}",
            strategy={"matrix": {"flags": [None, "--all-features"]}},
        ),
        {
            "cargo fmt --check --all",
            "cargo clippy --all-targets -- -D warnings",
            "cargo test",
            "cargo test --all-features",
        },
    ),
    "Django": (
        workflow("python manage.py makemigrations --check --dry-run", "python manage.py test"),
        {"python manage.py makemigrations --check --dry-run", "python manage.py test"},
    ),
}


@pytest.mark.parametrize(("files", "expected"), COVERED.values(), ids=COVERED)
def test_every_step_becomes_a_check(files, expected):
    assert account(CODE | files) == (expected, {})


LEFT_OUT = {
    "an action": ({"uses": "some/scanner@v1"}, "some/scanner", "only GitHub"),
    "an unknown program": ("frobnicate api", "frobnicate api", "cannot tell that it only checks"),
    "a loop": ("for d in a b; do mypy $d; done", "for d in a b ; do mypy $d ; done", "shell logic"),
    "a value of CI's": ("mypy ${{ steps.x.outputs.y }}", "mypy …", "only when CI runs"),
    "a task that is nowhere": ("make nothing", "make nothing", "cannot tell what"),
    "a build": ("python -m build", "python -m build", "builds a package"),
    "a local server": (
        "DB=postgres://localhost/x pytest",
        "DB=postgres://localhost/x pytest",
        "[services]",
    ),
    "a container": ("docker build .", "docker build .", "container"),
    "an audit": ("pip-audit", "pip-audit", "network"),
    "a test of a file": ("test -f out", "test -f out", "shell logic"),
    "Windows": ({"run": "mypy api", "if": "runner.os == 'Windows'"}, "mypy api", "Windows"),
}


@pytest.mark.parametrize(("step", "label", "reason"), LEFT_OUT.values(), ids=LEFT_OUT)
def test_a_step_that_cannot_be_a_check_is_named_with_the_reason(step, label, reason):
    checks, gaps = account(CODE | workflow(step, "pytest"))
    assert (checks, list(gaps)) == ({"pytest"}, [label])
    assert reason in gaps[label]


def test_a_tool_that_ci_does_not_run_is_no_check_unless_ci_may_hide_it():
    files = CODE | {"ruff.toml": "", "mypy.ini": "[mypy]\nfiles = api"}
    project = project_of(files | workflow({"run": "pytest", "env": {"KEY": "${{ secrets.K }}"}}))
    secrets, unused = ci_notes(project, read_ci(project))
    assert "KEY" in secrets
    assert "`ruff check .`, `mypy`" in unused
    assert account(files | workflow("pytest"))[0] == {"pytest"}
    assert account(files | workflow("pytest", "mypy $(ls)"))[0] == {"pytest", "mypy"}
    hidden = workflow("pytest", {"uses": "org/shared/.github/workflows/lint.yml@v1"})
    assert account(files | hidden)[0] == {"pytest", "mypy", "ruff check ."}
