"""A suite and its scoped check in one measurement, with real pytest."""

from dataclasses import replace

import pytest

from ladder_app.workflows.corpus import CorpusRequest
from ladder_app.workflows.remeasure import remeasure
from ladder_core.adapters.python.selection.stages import _Stages
from ladder_core.judge.twins import scoped_reading
from ladder_core.measure import inferred_cells, run_cells, schedule
from ladder_core.measure.derive import derive_matrix
from ladder_core.measure.inferred_cells import is_inferred
from ladder_core.model.outcomes import Reading
from ladder_core.model.selection import Narrowing
from ladder_core.project import open_project
from ladder_core.store.database import local_records
from ladder_core.store.measurements import load_measurement
from tests.support.measured import SOURCE
from tests.support.repos import checks_toml

pytestmark = pytest.mark.slow

TESTS = "import rules\n" + "".join(
    f"\n\ndef test_{n}():\n    found = [rules.rule_{n}(a, 1) for a in range(12)]\n"
    f"    assert found == {[a == 1 + n if n % 2 else a < 1 + n for a in range(12)]}\n"
    for n in range(6)
)


@pytest.fixture
def measure(make_repo, monkeypatch):
    monkeypatch.setattr(run_cells, "LEAST_SAMPLE", 1)
    monkeypatch.setattr(run_cells, "_CHEAP_SAMPLE_SECONDS", 0)

    def run(seeds=5, suite=None, **options):
        whole = {"command": "pytest", **(suite or {})}
        checks = checks_toml(impacted={**whole, "scope": "changed"}, unit=whole)
        settings = f"{checks}\n[corpus]\nmutants = 4\n"
        files = {"rules.py": SOURCE, "test_rules.py": TESTS, "ladder.toml": settings}
        project = open_project(make_repo(files).root)
        records, request = local_records(project), CorpusRequest(seeds, sources=("mutant",))
        remeasure(project, records, request, jobs=1, **{"engine": "warm", **options})
        return load_measurement(records)

    return run


def results(measurement, check):
    cells = derive_matrix(measurement).cells
    return [cells[seed.id, check].result for seed in measurement.corpus.defects]


def inferred(measurement, check):
    return [cell for cell in measurement.trials if cell.check == check and is_inferred(cell)]


def truth(measurement):
    """Only the first six rules have a test, which no mutant survives."""
    rules = (int(seed.summary.removeprefix("rule_")[0]) for seed in measurement.corpus.defects)
    return ["caught" if rule < 6 else "missed" for rule in rules]


def test_a_scoped_check_follows_from_its_warm_twin(measure):
    made = measure()
    assert results(made, "impacted") == results(made, "unit") == truth(made)
    assert len(inferred(made, "impacted")) >= 3
    assert not inferred(made, "unit")
    assert "inferred from unit. It agreed with cold runs" in made.notes[0]


def test_a_suite_that_cannot_be_warm_runs_only_where_its_scoped_check_passes(measure):
    made = measure(suite={"before": "true"})
    assert results(made, "impacted") == results(made, "unit") == truth(made)
    assert inferred(made, "unit")
    assert not inferred(made, "impacted")


def test_what_selection_misses_is_run_and_shows_as_a_miss(measure, monkeypatch):
    blind = Narrowing(("test_rules.py::test_0",), ("test_rules.py",))
    monkeypatch.setattr(_Stages, "first_stage", lambda *_: blind)
    monkeypatch.setattr(_Stages, "selected", lambda _: set(blind.tests))
    monkeypatch.setattr(_Stages, "selects", lambda _, test: test in blind.tests)
    made = measure()
    pairs = list(zip(results(made, "impacted"), results(made, "unit"), strict=True))
    assert pairs.count(("missed", "caught")) >= 2
    assert not any("fell back" in note for note in made.notes)


def test_a_wrong_inference_is_caught_by_the_audit(measure, monkeypatch):
    def lenient(*arguments):
        return replace(scoped_reading(*arguments) or Reading(), diagnostics=(), idle=True)

    monkeypatch.setattr(inferred_cells, "scoped_reading", lenient)
    made = measure(3)
    assert made.notes[0].startswith("impacted fell back to cold runs")
    assert results(made, "impacted") == truth(made)


def test_a_budget_is_spent_on_more_mutants_only_if_they_fit_and_no_number_was_given(
    measure, monkeypatch
):
    answers = [[(3, "unit"), (10**6, "unit")], [(10**6, "unit")]]
    monkeypatch.setattr(schedule, "defects_to_settle", lambda *_: answers.pop(0))
    monkeypatch.setattr(schedule, "_LEAST_DRAW", 1)
    made = measure(None, budget_seconds=3000)
    assert (len(made.corpus.defects), made.reused_trials, answers) == (7, 0, [])
    assert results(made, "impacted") == truth(made)
    assert len(measure(2, budget_seconds=3000).corpus.defects) == 2
