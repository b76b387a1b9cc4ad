"""Selecting among the tests that unittest runs."""

import pytest

from tests.support.attempts import gated
from tests.support.repos import checks_toml

FILES = {
    "ladder.toml": checks_toml(impacted={"command": "python -m unittest", "scope": "changed"}),
    ".gitignore": "__pycache__\n",
    "shapes.py": '''
        def area(side):
            return side * side
        def around(side):
            return 4 * side
        def corners():
            return 4
        def half(side):
            """
            >>> half(4)
            2
            """
            return side // 2
        ''',
    "test_shapes.py": """
        import doctest, unittest, shapes
        class Shapes(unittest.TestCase):
            def test_area(self): self.assertEqual(shapes.area(3), 9)
            def test_around(self): self.assertEqual(shapes.around(3), 12)
        class Corners(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.corners = shapes.corners()
            def test_four(self): self.assertEqual(self.corners, 4)
        def load_tests(loader, tests, pattern):
            tests.addTests(doctest.DocTestSuite(shapes))
            return tests
        """,
    "test_other.py": """
        import unittest
        class Other(unittest.TestCase):
            def test_it(self): pass
        """,
}


def traced(repo):
    repo.edit("shapes.py", "side * side", "side**2")
    assert gated(repo).verdict == "pass"
    repo.commit("Traced")
    return repo


def failing(repo):
    return [finding.test for finding in gated(repo).checks[0].diagnostics]


def test_an_edit_runs_its_own_tests_and_its_modules_doctests(make_repo):
    repo = traced(make_repo(FILES))
    repo.edit("shapes.py", "4 * side", "side * 4")
    assert gated(repo).checks[0].tests.passed == 2
    repo.edit("shapes.py", "side * 4", "side * 5")
    assert failing(repo) == ["test_shapes.py::Shapes::test_around"]


@pytest.mark.parametrize(
    ("old", "new", "failed"),
    [
        ("return 4\n", "return 5\n", "test_shapes.py::Corners::test_four"),
        ("    2\n", "    3\n", "shapes.py::half"),
        ("def area", "import absent\ndef area", "test_shapes"),
    ],
    ids=["for a class's fixture", "in a doctest", "at import"],
)
def test_a_defect_outside_the_tests_own_calls_is_caught(make_repo, old, new, failed):
    repo = traced(make_repo(FILES))
    repo.edit("shapes.py", old, new)
    assert failing(repo) == [failed]


def test_tests_that_could_not_load_in_the_trace_run_once_they_can(make_repo):
    waiting = """
        import unittest, shapes
        if not hasattr(shapes, "vol" + "ume"): raise unittest.SkipTest("later")
        class Later(unittest.TestCase):
            def test_it(self): self.fail()
        """
    repo = traced(make_repo(FILES | {"test_later.py": waiting}))
    repo.edit("shapes.py", "def area", "def volume(): pass\ndef area")
    assert failing(repo) == ["test_later.py::Later::test_it"]


def test_tests_that_a_file_brings_in_from_another_are_run(make_repo):
    shared = "import unittest as u\nclass Shared(u.TestCase):\n    def test_it(self): self.fail()\n"
    repo = traced(make_repo(FILES | {"shared.py": shared}))
    repo.edit("test_other.py", "import unittest", "import unittest\nfrom shared import Shared")
    assert failing(repo) == ["shared.py::Shared::test_it"]
