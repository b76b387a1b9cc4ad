"""Setting up attempts, and reading their documents."""

import site
import subprocess
import sys

from ladder_app.workflows.attempt import gate_tree, work_tree
from ladder_core.git.repository import head
from ladder_core.project import open_project
from tests.support.repos import CALC, checks_toml


def calc_with(files=None, **checks):
    """The small green project, with these checks and any more files."""
    return {**CALC, "ladder.toml": checks_toml(**checks), **(files or {})}


def site_packages(repo):
    """Give the repository a .venv that borrows the tools of the tests' own."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo.root / ".venv"], check=True)
    (packages,) = repo.root.glob(".venv/lib/*/site-packages")
    (packages / "tools.pth").write_text(f"{site.getsitepackages()[0]}\n")
    return packages


def gated(repo, plan=None, **options):
    """The work tree's attempt on HEAD, in this process."""
    project = open_project(repo.root)
    return gate_tree(project, plan, head(project.repository), work_tree(project), **options)


def only(attempt):
    (check,) = attempt["checks"]
    return check


def places(check):
    return [(diagnostic["path"], diagnostic["line"]) for diagnostic in check["diagnostics"]]


def noticed(attempt, *words):
    return any(all(word in notice for word in words) for notice in attempt["notices"])


def harness_error(attempt, reason=None):
    """The one check's entry, which must be a harness error and so have no diagnostics."""
    check = only(attempt)
    assert attempt["verdict"] == check["verdict"] == "harness_error", attempt
    assert "diagnostics" not in check
    assert reason in (None, check["reason"]), check
    return check
