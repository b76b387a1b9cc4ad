from dataclasses import replace

import pytest

from ladder_app.workflows.corpus import CorpusRequest
from ladder_app.workflows.remeasure import remeasure
from ladder_core.adapters.python.function_edits import FileFunctions
from ladder_core.measure import batch, run_cells
from ladder_core.measure.derive import derive_matrix
from ladder_core.measure.waits import counts_as_latency, slowing, with_waits
from ladder_core.model.matrix import Cell
from ladder_core.model.measurements import CellRuns
from ladder_core.model.outcomes import Invocation, Passed, Reading
from ladder_core.project import open_project
from ladder_core.store.database import local_records
from ladder_core.store.measurements import load_measurement
from tests.support.repos import checks_toml

SOURCE = """\
import json
import os


def load(text: str) -> object:
    try:
        return json.loads(text)
    except os.error:
        return None


def size(text: str | None) -> int:
    if text is None:
        return 0
    unused = 1
    return len(text)


def short(text: str) -> bool:
    return len(text) < 3


def last(text: str) -> str:
    try:
        return text[-1]
    except IndexError:
        return ""


def first(text: str) -> str:
    try:
        return text[0]
    except IndexError:
        return ""


old: int = ""
"""


def measured(repo, **options):
    project = open_project(repo.root)
    records = local_records(project)
    remeasure(project, records, CorpusRequest(sources=("mutant",)), jobs=1, **options)
    return load_measurement(records)


def findings(measurement):
    return {
        key: [
            (finding.line, finding.rule, finding.message)
            for finding in getattr(cell.verdict, "diagnostics", ())
        ]
        for key, cell in derive_matrix(measurement).cells.items()
    }


@pytest.fixture
def repo(make_repo, monkeypatch):
    monkeypatch.setattr(run_cells, "LEAST_SAMPLE", 1)
    checks = checks_toml(lint="ruff check --select E,F .", types="mypy texts.py")
    return make_repo({"texts.py": SOURCE, "ladder.toml": checks})


def test_seeds_checked_in_groups_get_the_findings_that_they_get_alone(repo):
    together, alone = measured(repo), measured(repo, engine="cold")
    assert findings(together) == findings(alone)
    rules = {rule for found in findings(alone).values() for _, rule, _ in found}
    assert {"E722", "F401", "return-value"} <= rules
    shared = {cell.check for cell in together.trials if cell.runs[0].shortcut == "together"}
    assert shared == {"lint", "types"}
    assert all("agreed with cold runs" in note for note in together.notes)
    assert {cell.runs[0].shortcut for cell in alone.trials} == {None}
    timed = len(derive_matrix(together).timings["types"])
    own = [cell for cell in together.trials if cell.check == "types" and not cell.runs[0].shortcut]
    assert timed == len(own) + 2


def test_a_shortcut_that_the_audit_catches_out_is_dropped(repo, monkeypatch):
    checks = checks_toml(lint="ruff check --select E,F .", broken="ruff check --no-such-flag .")
    repo.commit("Lint, and a check that cannot run", {"ladder.toml": checks})
    honest = batch.run_together

    def forgetful(trial, baseline, group):
        stray = replace(baseline.runs[0].reading.diagnostics[0], message="Not there")
        for seed, run in honest(trial, baseline, group):
            yield seed, replace(run, reading=Reading((stray,)))

    monkeypatch.setattr(batch, "run_together", forgetful)
    measurement = measured(repo)
    assert "Not there" not in str(findings(measurement))
    assert len(measurement.trials) == 2 * len(measurement.corpus.seeds)
    assert measurement.notes[0].startswith("lint fell back to cold runs")


CLASS = """\
import os

seen = {}


class Box:
    size: int

    def __init__(self, a, b):
        if a < b:
            print(a)
        self.first = a
        print(a + b)

    def grow(self, a, b):
        if a > b:
            self.size = self.first = a - b

    def note(self, a, b):
        seen[a] = a * b

    last = None

    def copy(self, other):
        if other.size:
            other.label = self.last

    def keep(self, a):
        if a == 0:
            self.first = self.last = a
"""


@pytest.mark.parametrize(
    ("old", "new", "keeps_types"),
    [
        ("a > b", "a >= b", True),
        ("a + b", "b + a", True),
        ("a < b", "a <= b", False),  # It may narrow what `first` is inferred from.
        ("a * b", "b", False),  # It completes the type of `seen`.
        ("self.size = self.first", "self.size = self.other", False),
        ("a < b:", "a < b:  # Rare.", True),
        ("if other.size", "if not other.size", True),  # Only `self` gets new attributes.
        ("other.label", "self.label", False),
        ("a == 0", "a != 0", False),
        ("a > b", "os.name", None),
        ("a > b", "a > b:  # mypy: ignore-errors\n            pass\n        if a", None),
        ("def grow(self, a, b)", "def grow(self, b, a)", None),
        ("size: int", "size: str", None),
        ("a - b\n", "a - b\n    size = 1\n", None),
    ],
)
def test_only_an_edit_that_stays_in_its_function_can_share_a_run(old, new, keeps_types):
    edit = FileFunctions("box.py", CLASS.encode()).edit(CLASS.replace(old, new).encode())
    assert (edit and edit.keeps_types) == keeps_types


def run(seconds, shortcut=None):
    return Invocation("unit", "tree", "", seconds, 60, 0, "warm", Reading(), shortcut=shortcut)


def test_latency_leaves_out_shortcuts_and_runs_that_the_measurement_slowed():
    alone = [run(2), run(2)]
    assert slowing([*alone, run(3, "parallel"), run(3, "parallel"), run(9, "warm")]) == 1.5
    assert slowing([*alone, run(3, "parallel")]) == 1
    assert slowing([run(2), run(3, "parallel"), run(3, "parallel")]) == 1.5
    kinds = (None, "parallel", "overloaded", "warm")
    assert [counts_as_latency(run(1, kind), 1.1) for kind in kinds] == [True, True, False, False]
    assert [counts_as_latency(run(1, kind), 1.5) for kind in kinds] == [True, False, False, False]


def test_a_cell_run_by_a_shortcut_waits_as_long_as_timed_cells_with_its_result():
    rows = {
        "a": ("missed", run(10)),
        "b": ("missed", run(24, "parallel")),
        "c": ("caught", run(1)),
        "d": ("missed", run(0.1, "warm")),
        "e": ("missed", run(0.1, "warm")),
        "f": ("caught", run(0.1, "warm")),
    }
    cells = {
        at: Cell(result, Passed(), timed.seconds, result) for at, (result, timed) in rows.items()
    }
    trials = {at: CellRuns(at, "unit", (timed,)) for at, (_, timed) in rows.items()}
    waits = with_waits(cells, trials, slowed=2, on_base=99)
    assert [cell.seconds for cell in waits.values()] == [10, 12, 1, 10, 12, 1]
