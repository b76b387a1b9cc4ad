"""Checks with `scope = "changed"`: what they select, and that no shortcut invents a failure."""

import pytest

from ladder_core.gate.prefetch import make_baselines
from ladder_core.git.repository import head
from ladder_core.planning.ladder import ladder_for
from ladder_core.project import open_project
from tests.support.attempts import gated
from tests.support.repos import Repo, checks_toml

FILES = {
    "ladder.toml": checks_toml(impacted={"command": "pytest", "scope": "changed"}),
    ".gitignore": "__pycache__\n",
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "README.md": "Shapes.\n",
    "shapes.py": """
        SIDES = 4
        def area(side):
            return side * side
        def around(side):
            return SIDES * side
        """,
    "basket.py": """
        ITEMS = []
        def fill():
            ITEMS.append(1)
        def size():
            return len(ITEMS)
        """,
    "tests/test_shapes.py": """
        import shapes
        def test_area(): assert shapes.area(3) == 9
        def test_around(): assert shapes.around(3) == 12
        """,
    "tests/test_basket.py": """
        import basket
        def test_fill(): basket.fill()
        def test_needs_the_one_before(): assert basket.size() == 1
        """,
}
TWINS = checks_toml(impacted={"command": "pytest", "scope": "changed"}, tests="pytest")


def traced_repo(repo):
    project = open_project(repo.root)
    plan = ladder_for(None, project.config.checks, "any")
    make_baselines(project, plan, head(project.repository))
    return repo


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    repo = traced_repo(Repo.create(tmp_path_factory.mktemp("scoped") / "repo", FILES))
    return repo, repo.git("rev-parse", "HEAD")


@pytest.fixture
def repo(traced):
    repo, commit = traced
    repo.git("reset", "-q", "--hard", commit)
    repo.git("clean", "-qfd")
    for file in repo.root.glob(".git/ladder/cache/*/recent-runs/*"):
        file.unlink()
    return repo


def entries(repo):
    return gated(repo).checks


def failing(repo):
    return [finding.test for finding in entries(repo)[0].diagnostics]


def test_only_the_tests_of_a_changed_function_can_fail_it(repo):
    repo.edit("shapes.py", "side * side", "side + side")
    (entry,) = entries(repo)
    assert [finding.test for finding in entry.diagnostics] == ["tests/test_shapes.py::test_area"]
    assert entry.tests.passed == 0
    repo.edit("shapes.py", "side + side", "side**2")
    (entry,) = entries(repo)
    assert (entry.verdict, entry.tests.passed) == ("pass", 1)


def test_a_constant_selects_the_tests_that_import_it(repo):
    repo.edit("shapes.py", "SIDES = 4", "SIDES = 5")
    assert failing(repo) == ["tests/test_shapes.py::test_around"]


def test_prose_runs_nothing_and_any_other_file_runs_everything(repo):
    repo.write({"README.md": "Squares.\n"})
    assert entries(repo)[0].reason == "nothing_impacted"
    repo.write({"prices.json": "{}"})
    assert entries(repo)[0].tests.passed == 4


def test_a_test_that_needs_another_before_it_is_no_failure(repo):
    repo.edit("basket.py", "len(ITEMS)", "len(ITEMS) + 0")
    (entry,) = entries(repo)
    assert (entry.verdict, entry.tests.passed) == ("pass", 4)


def test_nor_is_a_new_one_that_does(repo):
    repo.edit("tests/test_basket.py", "== 1\n", "== 1\ndef test_new(): assert basket.ITEMS\n")
    assert entries(repo)[0].verdict == "pass"


def test_deleting_a_test_runs_everything_to_count_what_is_left(repo):
    repo.edit("tests/test_shapes.py", "def test_around", "def unused")
    assert "Before: 4 passed. After: 3 passed." in " ".join(gated(repo).notices)


READING = ">>> import config\n>>> config.LIMIT\n3\n"


def with_a_limit(make_repo, value, more):
    files = {
        "pytest.ini": f"{FILES['pytest.ini']}addopts = --doctest-modules --doctest-glob *.rst\n",
        "config.py": f"LIMIT = {value}\ndef limit():\n    return LIMIT\n",
        "tests/test_config.py": "import config\ndef test_limit(): assert config.limit()\n",
    }
    repo = traced_repo(make_repo({**FILES, **files, **more}))
    repo.edit("config.py", value, "4")
    return repo


@pytest.mark.parametrize(
    ("value", "test", "text"),
    [
        ("3", "usage.rst::usage.rst", READING),
        ("len('abc')", "usage.rst::usage.rst", READING),
        ("len('abc')", "usage.py::usage", f"{READING!r}\n"),
        ("len('abc')", "usage.py::usage.show", f"def show():\n    {READING!r}\n"),
    ],
)
def test_a_doctest_that_only_reads_a_module_is_selected(make_repo, value, test, text):
    assert failing(with_a_limit(make_repo, value, {test.partition("::")[0]: text})) == [test]


def test_a_test_that_only_quotes_a_prompt_is_no_doctest(make_repo):
    quoting = "def test_quoted():\n    assert '>>> 1'.startswith('>>>')\n"
    repo = with_a_limit(make_repo, "3", {"tests/test_prompt.py": quoting})
    assert entries(repo)[0].tests.passed == 1


def test_a_trace_from_a_shell_with_other_variables_is_made_anew_ahead(make_repo, monkeypatch):
    reading = "import os\ndef test_unit(): assert os.environ.get('UNIT') != 'inch'\n"
    repo = traced_repo(make_repo({**FILES, "tests/test_unit.py": reading}))
    monkeypatch.setenv("UNIT", "metre")
    traced_repo(repo).edit("shapes.py", "side * side", "side**2")
    assert entries(repo)[0].tests.passed == 1


def test_after_an_edit_to_the_settings_the_base_runs_only_if_a_test_is_lost(tmp_path, make_repo):
    noting = f"def test_aside():\n    open({str(tmp_path / 'log')!r}, 'a').write('x')\n"
    repo = traced_repo(make_repo({**FILES, "tests/test_aside.py": noting}))
    for file in repo.root.glob(".git/ladder/cache/*/baselines/*"):
        file.unlink()

    def runs_and_losses(option):
        (tmp_path / "log").write_text("")
        repo.write({"pytest.ini": f"{FILES['pytest.ini']}addopts = {option}\n"})
        is_lost = "no longer run" in " ".join(gated(repo).notices)
        return len((tmp_path / "log").read_text()), is_lost

    assert runs_and_losses("-ra") == (1, False)
    assert runs_and_losses("--ignore tests/test_shapes.py") == (2, True)


def test_a_new_test_that_is_skipped_loses_none_and_needs_no_count(repo):
    skipped = "== 12\nimport pytest\n@pytest.mark.skip\ndef test_later(): pass\n"
    repo.edit("tests/test_shapes.py", "== 12\n", skipped)
    counts = entries(repo)[0].tests
    assert (counts.passed, counts.skipped) == (1, 1)


def test_a_condition_on_a_new_test_is_no_weakening_but_one_on_an_old_test_is(repo):
    mark = "import pytest\n@pytest.mark.skipif(\n    True, reason='Windows'\n)\n"
    repo.edit("tests/test_shapes.py", "== 12\n", f"== 12\n{mark}def test_later(): pass\n")
    assert "skipped" not in " ".join(gated(repo).notices)
    repo.edit("tests/test_shapes.py", "def test_area", f"{mark}def test_area")
    assert "marks tests to be skipped: tests/test_shapes.py:3 (" in " ".join(gated(repo).notices)


def test_renaming_a_file_does_not_make_its_failure_new(repo):
    repo.commit("Break one", {"tests/test_red.py": "def test_red(): assert False\n"})
    repo.git("mv", "tests/test_red.py", "tests/test_moved.py")
    assert entries(repo)[0].verdict == "pass"


def test_tests_that_were_written_first_judge_the_code_that_they_waited_for(make_repo):
    waiting = "from shapes import volume\ndef test_volume(): assert volume(2) == 8\n"
    repo = traced_repo(make_repo({**FILES, "tests/test_volume.py": waiting}))
    repo.edit("shapes.py", "def area", "def volume(side):\n    return side\ndef area")
    assert failing(repo) == ["tests/test_volume.py::test_volume"]


def test_a_failure_that_the_base_has_since_lost_excuses_nothing(make_repo, tmp_path):
    outage = tmp_path / "outage"
    outage.touch()
    tests = f"""
        import os, shapes
        def test_zero(): assert shapes.area(0) == 0 and not os.path.exists({str(outage)!r})
        """
    repo = traced_repo(make_repo({**FILES, "tests/test_zero.py": tests}))
    outage.unlink()
    repo.edit("shapes.py", "side * side", "side * side or 1")
    assert failing(repo) == ["tests/test_zero.py::test_zero"]


def test_a_new_test_runs_whatever_its_file_is_called(make_repo):
    files = {**FILES, "tests/tests.py": "def test_one(): pass\n"}
    files["pytest.ini"] += "python_files = tests.py\n"
    repo = traced_repo(make_repo(files))
    repo.edit("tests/tests.py", "pass\n", "pass\ndef test_two(): assert False\n")
    assert failing(repo) == ["tests/tests.py::test_two"]


def test_a_test_that_is_newer_than_the_trace_still_runs(repo):
    later = "import shapes\ndef test_zero(): assert shapes.area(0) == 0\n"
    repo.commit("Test more", {"tests/test_later.py": later})
    repo.edit("shapes.py", "side * side", "side * side or 1")
    assert failing(repo) == ["tests/test_later.py::test_zero"]


def test_a_file_that_no_longer_loads_fails_at_its_line(repo):
    repo.edit("shapes.py", "def around(side):", "def around(side)")
    (found,) = entries(repo)[0].diagnostics
    assert (found.path, found.line) == ("shapes.py", 4)


def test_the_gate_makes_its_own_trace_and_keeps_it_fresh(make_repo):
    repo = make_repo(FILES)
    repo.edit("shapes.py", "side * side", "side**2")
    assert entries(repo)[0].tests.passed == 4
    repo.commit("Square")
    repo.edit(
        "shapes.py", "return side**2", "return square(side)\ndef square(n):\n    return n * n"
    )
    assert entries(repo)[0].tests.passed == 1
    repo.commit("Move it, and the lines below")
    repo.edit("shapes.py", "SIDES * side", "side * SIDES")
    assert entries(repo)[0].tests.passed == 1
    repo.commit("Swap")
    repo.edit("shapes.py", "n * n", "n + n")
    assert failing(repo) == ["tests/test_shapes.py::test_area"]


def test_ahead_of_its_twin_it_only_scouts_and_the_twin_makes_the_trace(make_repo, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    repo = make_repo({**FILES, "ladder.toml": TWINS})
    repo.edit("shapes.py", "side * side", "side**2")
    assert [entry.tests.passed for entry in entries(repo)] == [2, 4]
    repo.commit("Square")
    repo.edit("shapes.py", "SIDES * side", "side * SIDES")
    assert gated(repo, only=["impacted"]).checks[0].tests.passed == 1


def test_while_someone_waits_a_twin_is_traced_only_if_the_last_trace_is_far(make_repo, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    repo = make_repo({**FILES, "ladder.toml": TWINS})
    traces = []
    for files in (0, 1, 21):
        repo.write({f"notes/{number}.md": str(files) for number in range(files + 1)})
        repo.commit("Take notes")
        repo.write({"shapes.py": (repo.root / "shapes.py").read_text() + f"# {files}\n"})
        entries(repo)
        traces.append(len([*repo.root.glob(".git/ladder/cache/**/coverage/*/*")]))
    assert traces == [1, 1, 2]


def test_a_trace_does_not_outlive_a_variable_that_the_tests_asked_for(make_repo, monkeypatch):
    tests = """
        import os, pytest, shapes
        @pytest.mark.skipif("FULL" not in os.environ, reason="slow")
        def test_zero():
            assert shapes.area(0) == 0
        """
    repo = traced_repo(make_repo({**FILES, "tests/test_zero.py": tests}))
    monkeypatch.setenv("FULL", "1")
    repo.edit("shapes.py", "side * side", "side * side or 1")
    assert failing(repo) == ["tests/test_zero.py::test_zero"]


def test_a_module_that_is_loaded_by_name_selects_its_loader(make_repo):
    by_name = (
        'import importlib\ndef test_most(): assert importlib.import_module("limits").MOST == 3\n'
    )
    files = {"limits.py": "MOST = 3\n", "tests/test_b.py": by_name}
    repo = make_repo({**FILES, **files, "tests/test_a.py": "import limits\ndef test_a(): pass\n"})
    for prepare in (lambda _: None, traced_repo):
        prepare(repo)
        repo.write({"limits.py": "MOST = 4\n"})
        (check,) = repo.check("--fresh")["checks"]
        assert [found["test"] for found in check["diagnostics"]] == ["tests/test_b.py::test_most"]
        repo.write({"limits.py": "MOST = 3\n"})
        for file in repo.root.glob(".git/ladder/cache/*/recent-runs/*"):
            file.unlink()


def test_selecting_nothing_is_no_claim_that_the_twin_will_pass(make_repo):
    tests = "def test_title(): assert open('README.md').read() == 'Shapes.\\n'\n"
    repo = make_repo({**FILES, "ladder.toml": TWINS, "tests/test_readme.py": tests})
    repo.write({"README.md": "Squares.\n"})
    result = repo.ladder("check")
    assert "it selected nothing to run" in result.stdout
    assert "test_title" in result.stdout
    assert "changes nothing" not in result.stdout


def test_a_likelier_test_that_hangs_does_not_hide_an_earlier_failure(make_repo):
    files = {
        "ladder.toml": checks_toml(
            impacted={"command": "pytest", "scope": "changed", "timeout": 60}
        ),
        "pytest.ini": FILES["pytest.ini"],
        "kettle.py": "def boiled():\n    return 1 > 0\n",
        "test_tea.py": """
            import time, kettle
            def test_first():
                time.sleep(0.02)
                assert kettle.boiled()
            def test_kettle_is_boiled():
                while not kettle.boiled(): time.sleep(0.1)
            """,
    }
    repo = traced_repo(make_repo(files))
    (repo.root / "kettle.py").write_text("def boiled():\n    return 1 < 0\n")
    assert failing(repo) == ["test_tea.py::test_first"]
