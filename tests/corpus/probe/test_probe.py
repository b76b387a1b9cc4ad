"""`ladder probe` on small Python projects, with real pytest."""

import sys
import textwrap

import pytest

from tests.core.gate.test_scoped_rungs import traced_repo
from tests.support.processes import user_state
from tests.support.repos import Repo, checks_toml

STOCK = """
    def price(count):
        return count * 10


    def label(name):
        return name.strip()
    """
TESTS = """
    from shop.stock import *


    def test_price():
        assert price(2) == 20


    def test_label():
        assert label(" a ") == "a"
    """
DISCOUNT = "    if count >= 10:\n        return count * 9\n    return count * 10"


@pytest.fixture
def shop(tmp_path):
    files = {
        "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\n',
        "ladder.toml": checks_toml(unit="pytest"),
        "shop/__init__.py": "",
        "shop/stock.py": STOCK,
        "tests/test_stock.py": TESTS,
    }
    return Repo.create(tmp_path / "shop", files)


def add_test(shop, name, *lines):
    with (shop.root / "tests/test_stock.py").open("a") as file:
        file.write(f"\n\ndef test_{name}():\n" + "".join(f"    {line}\n" for line in lines))


def add_discount(shop, *assertions):
    shop.edit("shop/stock.py", "    return count * 10", DISCOUNT)
    if assertions:
        add_test(shop, "bulk_price", *assertions)


def probe(shop, *flags, **options):
    ran = shop.ladder("probe", "--json", *flags, **options)
    assert ran.status == 0, ran.stderr
    return ran.json


def gaps(found):
    return [(gap["kind"], gap["path"], gap["line"]) for gap in found["gaps"]]


def test_a_guard_against_misuse_and_a_shortened_text_are_passed_over(shop):
    new = """
        TITLES = "Mr"
        def title(name):
            if not isinstance(name, str):
                return ""
            if name is TITLES:
                return name
            if len(name) > 20:
                name = name[:17] + "..."
            return name.title()
        """
    with (shop.root / "shop/stock.py").open("a") as file:
        file.write("\n" + textwrap.dedent(new))
    add_test(shop, "title", 'assert title("mug") == "Mug"')
    assert gaps(probe(shop)) == []


def test_a_call_that_follows_a_new_signature_weakens_nothing(shop):
    shop.edit("shop/stock.py", "def label(name)", "def label(*, name)")
    shop.edit("tests/test_stock.py", 'label(" a ")', 'label(name=" a ")')
    assert "weakened_assertion" not in [kind for kind, *_ in gaps(probe(shop))]


def test_a_boundary_that_no_test_pins_is_a_gap_until_one_does(shop):
    add_discount(shop, "assert price(20) == 180")
    before = user_state(shop)
    found = probe(shop)
    assert gaps(found) == [("surviving_mutant", "shop/stock.py", 2)]
    assert "+    if count > 10:" in found["gaps"][0]["diff"]
    assert (found["tried"], found["caught"], found["not_tried"]) == (3, 2, 0)
    assert user_state(shop) == before
    strict = shop.ladder("probe", "--strict")
    assert strict.status == 1
    assert "shop/stock.py:2" in strict.stdout
    assert "exactly at this boundary" in strict.stdout

    add_test(shop, "ten", "assert price(10) == 90")
    strict = shop.ladder("probe", "--strict")
    assert (strict.status, strict.stdout) == (
        0,
        "No gap found. The tests caught 3 of 3 edits tried.\n",
    )


def test_a_line_that_no_test_runs_has_one_gap_whose_id_holds_as_it_moves(shop):
    add_discount(shop)
    found = probe(shop)
    assert gaps(found)[0] == ("uncovered", "shop/stock.py", 3)
    assert len({gap["line"] for gap in found["gaps"]}) == len(found["gaps"])
    assert "The change adds no test and edits none." in found["notes"]
    shop.edit("shop/stock.py", "def price", "import os\n\n\ndef price")
    moved = probe(shop)
    assert gaps(moved)[0] == ("uncovered", "shop/stock.py", 6)
    assert [gap["id"] for gap in moved["gaps"]] == [gap["id"] for gap in found["gaps"]]


def test_a_test_that_needs_no_change_is_shown_with_the_hunk_that_it_is_for(shop):
    shop.edit("shop/stock.py", "name.strip()", "name.strip().lower()")
    add_test(shop, "label_is_lower_case", 'assert label("b") == "b"')
    add_test(shop, "label_still_strips", 'assert label(" b") == "b"')
    assert gaps(probe(shop)) == [
        ("surviving_revert", "shop/stock.py", 6),
        ("test_passes_on_base", "tests/test_stock.py", 12),
    ]


@pytest.mark.parametrize("is_the_changes_own", [True, False])
def test_after_the_gate_its_trace_spares_a_whole_run(shop, tmp_path, is_the_changes_own):
    runs = tmp_path / "runs"
    add_test(shop, "far_away", f"open({str(runs)!r}, 'a').write('x')")
    scoped = checks_toml(near={"command": "pytest", "scope": "changed"})
    shop.commit("Select tests", {"ladder.toml": scoped})
    add_discount(shop, "assert price(20) == 180")
    assert shop.check()["verdict"] == "pass"
    if not is_the_changes_own:
        shop.edit("shop/stock.py", "count * 9", "9 * count")
    runs.write_text("")
    assert gaps(probe(shop)) == [("surviving_mutant", "shop/stock.py", 2)]
    assert runs.read_text() == ""


@pytest.fixture
def gated_shop(shop):
    """The gate has traced an earlier attempt. With a whole twin, it traces no later one."""
    near = {"command": "pytest", "scope": "changed"}
    shop.commit("Twins", {"ladder.toml": checks_toml(near=near, unit="pytest")})
    assert shop.check()["verdict"] == "pass"
    return shop


@pytest.mark.parametrize("is_gated", [True, False])
def test_an_earlier_trace_serves(gated_shop, is_gated):
    add_discount(gated_shop, "assert price(20) == 180")
    gated_shop.edit(
        "shop/stock.py",
        "    return name",
        "    if not name:\n        raise KeyError\n    return name",
    )
    assert not is_gated or gated_shop.check()["verdict"] == "pass"
    found = gaps(probe(gated_shop))
    assert (found[0], found[-1]) == (
        ("uncovered", "shop/stock.py", 9),
        ("surviving_mutant", "shop/stock.py", 2),
    )


def test_an_earlier_trace_hides_no_old_test_that_fails(gated_shop):
    gated_shop.edit("shop/stock.py", "10", "11")
    assert gated_shop.check()["verdict"] == "fail"
    assert "Tests fail on this change" in probe(gated_shop)["not_probed"]


def test_a_test_that_failed_in_an_earlier_trace_may_be_gone(shop):
    add_test(shop, "broken", "assert price(1) == 0")
    scoped = checks_toml(near={"command": "pytest", "scope": "changed"})
    shop.commit("A red base", {"ladder.toml": scoped})
    traced_repo(shop)
    shop.commit("Remove that test", {"tests/test_stock.py": TESTS})
    add_discount(shop, "assert price(20) == 180")
    assert gaps(probe(shop)) == [("surviving_mutant", "shop/stock.py", 2)]


def test_an_earlier_trace_hides_no_deleted_test(gated_shop):
    gated_shop.edit("shop/stock.py", "10", "11")
    gated_shop.edit("tests/test_stock.py", "def test_price():\n    assert price(2) == 20\n", "")
    assert gated_shop.check()["verdict"] == "pass"
    assert gaps(probe(gated_shop))[0][0] == "weakened_assertion"


def test_a_part_of_a_line_that_the_change_left_alone_is_not_mutated(shop):
    add_discount(shop, "assert price(20) == 180")
    shop.commit("A boundary that no test pins")
    shop.edit("shop/stock.py", "count >= 10:", "count >= 10 or False:")
    shop.commit("Room for more")
    shop.edit("shop/stock.py", "count >= 10 or False:", "count >= 10 or False or count == 7:")
    add_test(shop, "lucky", "assert price(7) == 63")
    assert gaps(probe(shop)) == []


def test_code_for_another_platform_is_left_to_the_test_that_is_skipped(shop):
    branch = "    if os.name == 'nt':\n        name = name.lower()\n    return name"
    shop.edit("shop/stock.py", "    return name", branch)
    shop.edit("shop/stock.py", "def price", "import os\ndef price")
    add_test(shop, "here", "assert label('a') == 'a'")
    add_test(shop, "there", "import pytest", "pytest.skip('Windows only')")
    assert gaps(probe(shop)) == []


def test_a_line_that_only_a_subprocess_runs_is_no_gap(shop):
    script = "from shop.stock import price; assert [price(9), price(10)] == [90, 90]"
    add_discount(
        shop, "import subprocess, sys", f"subprocess.check_call([sys.executable, '-c', {script!r}])"
    )
    assert probe(shop)["gaps"] == []


def test_a_mutant_that_hangs_is_neither_a_gap_nor_a_catch(shop):
    shop.commit("Limit", {"ladder.toml": checks_toml(unit={"command": "pytest", "timeout": 8})})
    loop = "def drain(n):\n    while n > 0:\n        n //= 2\n    return n\n\n\ndef label"
    shop.edit("shop/stock.py", "def label", loop)
    add_test(shop, "drain", "assert drain(4) == 0")
    found = probe(shop)
    assert (found["gaps"], found["caught"], found["harness_errors"]) == ([], 0, 1)


def test_a_flaky_test_catches_nothing(shop, tmp_path):
    mark = tmp_path / "mark"
    add_discount(
        *(shop, "assert price(20) == 180", "import pathlib", f"mark = pathlib.Path({str(mark)!r})"),
        *("first = price(10) == 100 and not mark.exists()", "first and mark.touch()"),
        "assert not first",
    )
    assert gaps(probe(shop)) == [("surviving_mutant", "shop/stock.py", 2)]
    assert mark.exists()


def test_a_test_that_fails_on_the_base_too_is_left_out(shop):
    add_test(shop, "broken", "assert price(1) == 0")
    shop.commit("A red base")
    add_discount(shop, "assert price(20) == 180")
    found = probe(shop)
    assert gaps(found) == [("surviving_mutant", "shop/stock.py", 2)]
    assert "test_broken" in found["notes"][0]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "Nothing has changed"),
        ({"README.md": "Hello"}, "touches no source"),
        ({"shop/stock.py": STOCK.replace("name", "text")}, "only rearranges"),
        ({"shop/stock.py": STOCK.replace("10", "11")}, "Tests fail on this change: tests/test_st"),
        ({"shop/stock.py": "def (:"}, "No changed source file"),
        ({"shop/stock.py": STOCK.replace("10", "11"), "tests/test_stock.py": ""}, "ran no test"),
        ({"shop/stock.py": STOCK.replace("10", "11"), "tests/test_stock.py": None}, "No changed"),
    ],
)
def test_what_cannot_be_probed_gets_a_sentence_and_no_score(shop, files, words):
    shop.write(files)
    ran = shop.ladder("probe", "--strict")
    assert ran.status == (not words.startswith(("Nothing", "touches", "only")))
    assert words in ran.stdout
    assert "gap" not in ran.stdout


def test_broken_code_is_not_run_against_the_users_database(shop):
    add_discount(shop)
    found = probe(shop, env={"DATABASE_URL": "postgresql://127.0.0.1:1/shop"})
    assert "DATABASE_URL" in found["not_probed"]


def test_a_large_change_is_sampled_within_the_budget(shop):
    function = "def f{0}(n):\n    if n > {0}:\n        return 1\n    return 0\n\n"
    shop.write({"shop/many.py": "".join(map(function.format, range(1000)))})
    add_test(
        *(shop, "many", "from shop import many", "for n in range(1000):"),
        "    assert [getattr(many, f'f{n}')(m) for m in (n, n + 1)] == [0, 1]",
    )
    found = probe(shop, "--budget", "20s")
    assert found["not_tried"] > 1000
    assert found["gaps"] == []
    assert "the budget ran out" in found["notes"][-1]


def test_two_copies_find_what_one_does(shop):
    add_discount(shop, "assert price(20) == 180")
    shop.edit("shop/stock.py", "name.strip()", "name.strip().lower()")
    alone = probe(shop)
    shop.write({"ladder.toml": checks_toml(unit={"command": "pytest", "background": True})})
    both = probe(shop)
    assert len(alone["gaps"]) == 2
    assert [both[key] for key in ("gaps", "tried")] == [alone[key] for key in ("gaps", "tried")]


def test_behind_a_script_an_edit_that_does_not_compile_is_no_catch(shop):
    script = "grep -q 'count > 10' shop/stock.py && { echo 'FAIL shop [build failed]'; exit 1; }"
    script += f"\n{sys.executable} -m pytest -q\n"
    shop.commit("Script", {"ladder.toml": checks_toml(tests="sh tests.sh"), "tests.sh": script})
    add_discount(shop, "assert price(20) == 180")
    found = probe(shop)
    assert (found["gaps"], found["harness_errors"]) == ([], 1)
