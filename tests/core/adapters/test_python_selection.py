"""Which tests an edit selects, by a real trace made in each of Python's ways to make one."""

import sys
import textwrap

import pytest

from ladder_core.adapters.python.selection.outlines import outline, outlines_of
from ladder_core.adapters.python.selection.stages import select_tests
from ladder_core.git.repository import open_repository
from ladder_core.git.trees import with_files
from tests.core.adapters.test_interpreters import interpreters
from tests.support.checkers import Bench
from tests.support.repos import Repo
from tests.support.tools import missing

FILES = {
    "README.md": "Shapes.\n",
    "NOTES.md": "Squares.\n",
    "docs/conf.py": "title = 1\n",
    "pyproject.toml": "[tool.ruff]\nline-length = 90\n[tool.shapes]\nsides = 4\n",
    ".coveragerc": "[run]\n",  # Or coverage would read that, on behalf of every test.
    "requirements/docs.txt": "sphinx\n",
    "rates.txt": "20\n",
    "early.txt": "1\n",
    "cases/a.txt": "a\n",
    "limits.py": "MOST = 3\n",
    "shapes.pyi": "def area(side: int) -> int: ...\n",
    "VERSION": "1.0\n",
    "till/__init__.py": "from ._version import __version__\n",
    "till/_version.py": "__version__ = '1.0'\n",
    "till/sums.py": """
        ROUNDING = 2
        DEBUG = False
        _FEE = 5
        _EARLY = 6
        _TYPED = 7
        _RENAMED = 8
        _KIND = int
        _SHOWN = 9
        _KINDS = (10,)
        DOUBLED = _EARLY * 2
        def rounded(sum: "int"):
            return round(sum, ROUNDING)
        def fee(sum: range(_TYPED) = 0):
            return _FEE
        @(lambda route: route)
        def route(kind: list[_KINDS]): pass
        """,
    "till/everything.py": "from till.sums import *\n",
    "till/settings.py": "PAGE = 1\ndef page():\n    return PAGE\n",
    "receipt.html": "{{ sums._SHOWN }}\n",
    "test_till.py": """
        import pathlib
        from till.settings import page
        from till.sums import _FEE, fee, rounded
        def test_receipt():
            assert pathlib.Path("receipt.html").read_text()
        def test_rounded():
            assert rounded(1) == 1
        def test_fee():
            assert fee()
        def test_fee_by_name():
            assert _FEE
        """,
    "test_till_renamed.py": """
        from till.sums import _RENAMED as OTHER
        def test_renamed():
            assert OTHER
        """,
    "test_till_star.py": """
        from till import everything
        def test_listed():
            assert all(hasattr(everything, name) for name in ["ROUND" + "ING"])
        """,
    "test_till_module.py": """
        import till.sums as module
        def test_computed():
            name = "ROUND" + "ING"
            assert getattr(module, name)
        def test_nothing(): pass
        """,
    "shapes.py": '''
        def area(side):
            """Of a square."""
            return side * side
        def around(side):
            return 4 * side
        def for_fixture():
            return [10]
        def for_cases():
            return [20]
        def for_cache():
            return 30
        def for_attribute():
            return 40
        def for_thread():
            return 50
        def for_writer():
            return 60
        def for_a_while():
            return 70
        def for_good():
            return 80
        def for_a_list():
            return 90
        def often():
            yield 100
        class Shape:
            def hook(self):
                """Does nothing."""
        ''',
    "kept.py": """
        import functools, shapes
        @functools.lru_cache
        def cached():
            return shapes.for_cache()
        class Lazy:
            value = None
            def get(self):
                if self.value is None:
                    self.value = shapes.for_attribute()
                return self.value
        LAZY = Lazy()
        """,
    "basket.py": """
        import shapes
        ITEMS = []
        def maybe(wanted):
            if wanted:
                ITEMS.clear()
            return shapes.for_writer()
        def fill():
            ITEMS.append(1)
        class Mode:
            loud = size = None
        MODE = Mode()
        MODE.seen = []
        def see():
            MODE.seen += [shapes.for_a_list()]
        def briefly():
            MODE.loud = shapes.for_a_while()
            MODE.loud = None
        def resize():
            MODE.size = shapes.for_good()
        """,
    "test_shapes.py": """
        import shapes
        def test_area():
            assert shapes.area(3) == 9
        def test_around():
            assert shapes.around(3) == 12
        def test_often():
            assert all(list(shapes.often()) for _ in range(2000))
        def test_once():
            assert next(shapes.often())
        def test_hook():
            assert shapes.Shape().hook() is None
        """,
    "test_kept_1.py": """
        import basket, kept, limits
        def test_first():
            kept.cached(), kept.LAZY.get(), basket.fill()
        """,
    "test_kept_2.py": """
        import kept
        def test_again():
            assert (kept.cached(), kept.LAZY.get()) == (30, 40)
        """,
    "test_order.py": """
        import basket
        def test_filled():
            assert basket.ITEMS == [1]
        def test_maybe():
            basket.maybe(False)
        def test_briefly():
            basket.briefly()
        def test_resize():
            basket.resize()
        def test_see():
            basket.see()
        """,
    "test_limits.py": """
        import importlib
        def test_by_name():
            assert importlib.import_module("lim" + "its").MOST == 3
        """,
    "test_units.py": """
        import unittest, units
        class Plain(unittest.TestCase):
            def test_metres(self): assert units.metres()
            def test_nothing(self): pass
        class Shared(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.seen = []
            def test_feet(self): self.seen.append(units.feet())
        """,
    "units.py": "def metres():\n    return 1\ndef feet():\n    return 3\n",
    "test_wide.py": """
        import pytest, shapes
        @pytest.fixture(scope="module")
        def wide():
            return shapes.for_fixture()
        def test_sets_up(wide):
            pass
        def test_uses(wide):
            assert wide == [10]
        """,
    "test_cases.py": """
        import pathlib, pytest, shapes
        EARLY = pathlib.Path("early.txt").read_text()
        @pytest.mark.parametrize("number", shapes.for_cases())
        def test_case(number):
            assert number == 20
        """,
    "test_files.py": """
        import os, pathlib
        def test_rates():
            assert pathlib.Path("rates.txt").read_text()
        def test_notes():
            assert pathlib.Path("NOTES.md").read_text()
        def test_listing():
            assert len(os.listdir("cases")) == 1
        """,
    "test_classes.py": """
        class TestBase:
            def test_shared(self): pass
        class TestDerived(TestBase):
            pass
        class TestAlone:
            def test_own(self):
                assert 1
            def test_other(self): assert 2
        """,
    "test_others.py": """
        import subprocess, sys, threading, shapes
        def test_process():
            subprocess.run([sys.executable, "-Sc", "import limits"], check=True)
        def test_thread():
            thread = threading.Thread(target=shapes.for_thread)
            thread.start(), thread.join()
        """,
}
FILES = {name: textwrap.dedent(text).lstrip("\n") for name, text in FILES.items()}
AREA, AROUND = "test_shapes.py::test_area", "test_shapes.py::test_around"
KEPT, BASKET = "test_kept_1.py test_kept_2.py", "test_kept_1.py test_order.py"
SHAPES = f"{KEPT} test_shapes.py test_wide.py test_cases.py test_others.py test_order.py"
TILL = "test_till.py test_till_renamed.py test_till_module.py test_till_star.py"
ANY_ONE, EVERYTHING = "any-one", "everything"
READERS = f"test_till_module.py::test_computed test_till_star.py::test_listed {ANY_ONE}"
NEW_FUNCTION = "def volume(side):\n    return side**3\ndef around"
HOT = "test_shapes.py::test_often test_shapes.py::test_once"
CASES = "test_cases.py::test_case test_cases.py::test_case[20]"
NEW_FIXTURE = "@pytest.fixture(autouse=True)\ndef test_mode(): pass\nEARLY"
NEW_IMPORT = "import math\ndef around(side):\n    return math.floor(4) * side"

# The file, its text before and after, and what that selects beside the test that starts a process.
EDITS = {
    "a function": ("shapes.py", "side * side", "side**2", AREA),
    "a default": ("shapes.py", "area(side)", "area(side=1)", AREA),
    "an empty function": ("shapes.py", '"""Does nothing."""', "return 1", SHAPES),
    "a new function": ("shapes.py", "def around", NEW_FUNCTION, ANY_ONE),
    "an import": ("shapes.py", "def around(side):\n    return 4 * side", NEW_IMPORT, AROUND),
    "an annotation": ("shapes.py", "area(side)", "area(side: int)", AREA),
    "a comment": ("shapes.py", "4 * side", "4 * side  # Four.", ANY_ONE),
    "a docstring": ("shapes.py", "Of a square.", "Of squares.", AREA),
    "a module loaded by name": (
        "limits.py",
        "3",
        "4",
        "test_kept_1.py test_limits.py",
    ),
    "a constant": ("till/sums.py", "= 2", "= 3", f"test_till.py::test_rounded {READERS}"),
    "a constant that is imported": (
        "till/sums.py",
        "= 5",
        "= 0",
        f"test_till.py::test_fee test_till.py::test_fee_by_name {READERS}",
    ),
    "a constant under another name": (
        "till/sums.py",
        "= 8",
        "= 0",
        f"test_till_renamed.py {READERS}",
    ),
    "a constant that a framework may read": ("till/sums.py", "False", "True", TILL),
    "a constant that is used at import": ("till/sums.py", "= 6", "= 0", TILL),
    "a constant in an annotation's call": ("till/sums.py", "= 7", "= 0", TILL),
    "a constant that a decorator may read": ("till/sums.py", "10", "11", TILL),
    "a constant among settings": ("till/settings.py", "1", "2", "test_till.py"),
    "a constant in a template": ("till/sums.py", "9", "8", f"test_till.py::test_receipt {READERS}"),
    "a constant with a name in it": ("till/sums.py", "= int", "= str", TILL),
    "a version": ("till/_version.py", "1.0", "1.1", READERS),
    "a stub": ("shapes.pyi", "-> int", "-> str", ""),
    "a version for packaging": ("VERSION", "1.0", "1.1", ""),
    "under a cache": ("shapes.py", "30", "31", KEPT),
    "under a lazy attribute": ("shapes.py", "40", "41", KEPT),
    "under a TestCase": ("units.py", "1", "2", "test_units.py::Plain::test_metres"),
    "under one with a class's fixture": ("units.py", "3", "4", "test_units.py"),
    "under a module's fixture": ("shapes.py", "[10]", "[11]", "test_wide.py"),
    "run at import": ("shapes.py", "20", "21", "test_cases.py"),
    "in a thread": ("shapes.py", "50", "51", "test_others.py::test_thread"),
    "state for a later test": ("basket.py", "append(1)", "append(2)", BASKET),
    "under code that left it alone": ("shapes.py", "60", "61", "test_order.py::test_maybe"),
    "under an object that is put back": ("shapes.py", "70", "71", "test_order.py::test_briefly"),
    "under an object that is changed": ("shapes.py", "80", "81", BASKET),
    "under an object that is added to": ("shapes.py", "90", "91", BASKET),
    "a new call that changes it": ("test_kept_1.py", "fill()", "fill(), basket.fill()", BASKET),
    "another module's state": ("kept.py", "return shapes.for_cache()", "shapes.x = 1", EVERYTHING),
    "a test": ("test_shapes.py", "== 12", "> 11", AROUND),
    "a new test": (
        "test_classes.py",
        "assert 1",
        "assert 3\n    def test_new(self): pass",
        "test_classes.py::TestAlone::test_own test_classes.py::TestAlone::test_new",
    ),
    "a test's cases": ("test_cases.py", "for_cases()", "for_cases() * 2", CASES),
    "a test that is inherited": (
        "test_classes.py",
        "class TestDerived",
        "    def test_new(self): pass\nclass TestDerived",
        "test_classes.py",
    ),
    "a base class": ("test_classes.py", "TestBase:", "TestBase(Exception):", "test_classes.py"),
    "in a function that is called very often": ("shapes.py", "100", "101", HOT),
    "a new fixture": ("test_cases.py", "EARLY", NEW_FIXTURE, "test_cases.py"),
    "data": ("rates.txt", "20", "21", "test_files.py::test_rates"),
    "data read at import": ("early.txt", "1", "2", "test_cases.py"),
    "prose that a test reads": ("NOTES.md", "Sq", "", "test_files.py::test_notes"),
    "prose in a listed folder": ("cases/b.md", "", "b", "test_files.py::test_listing"),
    "other prose": ("README.md", "Shapes", "Squares", ""),
    "a module that nothing loads": ("docs/conf.py", "1", "2", ""),
    "a write through a type": ("shapes.py", "return 4 * side", "list.clear(Shape.all)", EVERYTHING),
    "a linter's settings": ("pyproject.toml", "90", "100", ""),
    "other settings": ("pyproject.toml", "4", "5", EVERYTHING),
    "settings that do not parse": ("pyproject.toml", "90", "", EVERYTHING),
    "a list of packages": ("requirements/docs.txt", "sphinx", "sphinx<9", EVERYTHING),
    "an unknown file": ("prices.json", "", "{}", EVERYTHING),
    "a new conftest": ("conftest.py", "", "x = 1", EVERYTHING),
    "a syntax error": ("shapes.py", "area(side):", "area(side)", EVERYTHING),
}


@pytest.fixture(scope="module")
def traces(tmp_path_factory):
    bench = Bench(Repo.create(tmp_path_factory.mktemp("selection") / "repo", {"LICENSE": ""}))
    pythons = interpreters() or missing("no other Python with pytest: set LADDER_TEST_PYTHONS")
    commands = [[python, "-m", "pytest"] for python in pythons]
    commands.append([sys.executable, "-m", "pytest", "-p", "pytest_cov", "--cov=."])
    runs = [bench.run(command, FILES, trace="functions") for command in commands]
    for run in runs:
        assert (run.reading.problem, run.reading.diagnostics) == (None, ()), run.log
    assert "TOTAL" in runs[-1].log  # Its coverage was measured all the same.
    return open_repository(bench.repo.root), runs


@pytest.mark.parametrize(("path", "old", "new", "expected"), EDITS.values(), ids=EDITS)
def test_an_edit_selects(traces, path, old, new, expected):
    repository, runs = traces
    base, text = runs[0].tree, FILES.get(path, "")
    assert text.count(old) == 1
    tree = with_files(repository, base, {path: text.replace(old, new).encode()})
    for run in runs:
        traced = base, run.reading.coverage
        selected = select_tests(repository, base, tree, [path], traced).selected()
        if expected == EVERYTHING:
            assert selected is None
            continue
        assert {"test_others.py::test_process", "test_others.py"} & selected
        selected -= {"test_others.py::test_process"}
        named = set(expected.split()) - {ANY_ONE}
        assert selected >= named
        others = ["::" in test for test in selected - named]
        if ANY_ONE in expected:  # It shows that the module still loads.
            assert others == [True] or (named and not others)
        else:
            assert not others, selected


MODULE = b'''\
class Box:
    @register
    def lid(self, size=1,
            kind=2): return size
    @register
    def open(self):
        """Opens."""
        text = """
a"""
        return text
def close():
    step = 1
    return step
'''


@pytest.mark.parametrize(
    "line",
    [
        *(b"        return 5", b"    return 5", b"    size = 5", b"size = 5", b"else: pass"),
        *(
            b'        """Shuts."""',
            b"            kind=3): return size",
            b"        return 5 \\",
            b"",
        ),
    ],
)
def test_parsing_one_function_again_gives_what_parsing_the_module_would(line):
    def facts(module):
        return module and (
            (module.source, module.steps, module.docstrings, module.at_import),
            {name: (f.text, f.code, f.body_lines) for name, f in module.functions.items()},
        )

    lines = MODULE.split(b"\n")
    for at in range(len(lines) - 1):
        edited = b"\n".join([*lines[:at], line, *lines[at + 1 :]])
        assert facts(outlines_of(MODULE, edited)[1]) == facts(outline(edited)), edited
