"""What an interpreter said of itself is kept only while it would say the same."""

import pytest

from ladder_core.project import open_project
from ladder_core.toolchain import probes
from ladder_core.toolchain.environment import find_environment
from tests.support.attempts import calc_with, site_packages


@pytest.fixture
def settled(make_repo, monkeypatch, tmp_path):
    """Gives the packages' folder, a way to ask about the interpreter, and a count of its starts."""
    monkeypatch.setattr(probes, "_SETTLED_NS", 0)
    repo = make_repo(calc_with({".gitignore": ".venv\n"}, tests="python -m pytest"))
    packages, starts = site_packages(repo), tmp_path / "starts"
    (packages / "count.pth").write_text(f"import os; open({str(starts)!r}, 'a').write('x')\n")
    (packages / "later.pth").write_text(f"{tmp_path / 'later'}\n")

    def ask():
        return find_environment(open_project(repo.root)).toolchain.python

    return packages, ask, lambda: len(starts.read_text())


def test_it_is_not_asked_twice(settled):
    _, ask, starts = settled
    first, before = ask(), starts()
    assert (ask(), starts()) == (first, before)


def test_an_installed_package_is_seen(settled):
    packages, ask, _ = settled
    assert "calc" not in ask().found
    (packages / "calc.py").touch()
    assert ask().found["calc"] == str(packages / "calc.py")


def test_so_is_a_path_that_is_edited_or_comes_to_exist(settled, tmp_path):
    packages, ask, _ = settled
    assert str(tmp_path / "later") not in ask().path
    (tmp_path / "later").mkdir()
    assert str(tmp_path / "later") in ask().path
    (packages / "later.pth").write_text(f"{tmp_path}\n")
    assert str(tmp_path) in ask().path
