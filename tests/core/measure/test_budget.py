"""Budgets, on a clock that only the slow check moves."""

import threading
import time
from types import SimpleNamespace

import pytest

from ladder_app.workflows import remeasure as workflow
from ladder_app.workflows.corpus import CorpusRequest
from ladder_core.errors import UsageError
from ladder_core.measure import batch, budget
from ladder_core.measure.derive import derive_matrix
from ladder_core.measure.pool import Pool
from ladder_core.project import open_project
from ladder_core.store.database import local_records
from ladder_core.store.measurements import list_measurements, load_measurement
from ladder_core.trial.trial import Trial
from tests.support.measured import SOURCE
from tests.support.repos import checks_toml

SUITE_SECONDS = 100


@pytest.fixture
def measure(make_repo, monkeypatch):
    """Gives the measurement, and how long it took."""
    checks = checks_toml(lint="! grep -n ' != ' rules.py", unit="! grep -n ' <= ' rules.py")
    project = open_project(make_repo({"rules.py": SOURCE, "ladder.toml": checks}).root)
    records, now, real = local_records(project), [time.time()], Trial.run
    lint_on_a_seed = []

    def slow(trial, *args, **options):
        run = real(trial, *args, **options)
        seconds = SUITE_SECONDS if trial.check.name == "unit" else 0.01
        if trial.check.name == "lint" and trial.random_seed and lint_on_a_seed:
            seconds = lint_on_a_seed[0]
        now[0] += seconds
        return workflow.replace(run, seconds=seconds)

    monkeypatch.setattr(Trial, "run", slow)
    for module in (workflow, budget, batch):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: now[0]))

    def run(seconds, lint_seconds=None):
        lint_on_a_seed[:] = [lint_seconds] if lint_seconds else []
        started, said = now[0], []
        request = CorpusRequest(8, sources=("mutant",))
        workflow.remeasure(
            project, records, request, jobs=1, budget_seconds=seconds, tell=said.append
        )
        measurement = load_measurement(records)
        return SimpleNamespace(
            measurement=measurement,
            cells=derive_matrix(measurement).cells,
            seconds=now[0] - started,
            said=said,
            stored=len(list_measurements(records)),
        )

    return run


def test_a_slow_check_gets_a_sample_and_later_runs_fill_it_in(measure):
    first = measure(1000)
    assert 900 <= first.seconds <= 1100
    assert first.measurement.sampled == ("unit",)
    assert "To fit 17 min, a sample goes through unit" in first.said[0]
    drawn = [seed for seed, check in first.cells if check == "unit"]
    assert 4 <= len(drawn) < sum(check == "lint" for _, check in first.cells) == 10
    assert sum(first.cells[seed, "lint"].result == "missed" for seed in drawn) > len(drawn) / 2

    second = measure(1500)
    assert (second.measurement.sampled, len(second.cells)) == ((), 20)
    assert second.measurement.reused_trials == len(first.cells)


def test_cheap_checks_that_overrun_leave_the_slow_one_its_seeds(measure):
    made = measure(1500, lint_seconds=70)
    assert sum(check == "unit" for _, check in made.cells) >= 4
    assert made.seconds <= 1650


def test_a_budget_with_no_room_for_the_slow_check_still_reports_the_cheap_one(measure):
    made = measure(250)
    assert made.seconds <= 250
    assert [check for _, check in made.cells] == ["lint"] * 10
    assert "no time for a seed to go through unit, at 100 s a run" in made.measurement.notes[0]
    assert any(check == "unit" for _, check in measure(600).cells)


def test_a_suite_that_outlasts_the_budget_gets_no_rate_and_stays_in_the_plan(make_repo):
    checks = checks_toml(unit={"command": "sleep 600", "kind": "tests"}, lint="true")
    repo = make_repo({"rules.py": SOURCE, "ladder.toml": checks})
    ran = repo.ladder("measure", "--budget", "8s", "--seeds", 2, "--json")
    unit, lint = ran.json["checks"]
    assert "The budget ended its first run" in unit["no_rate"]
    assert lint["standalone"]["n"] >= 1
    assert "unit" in [rung["check"] for rung in ran.json["plan"]["rungs"]]


def test_only_a_budget_in_which_no_check_ends_is_refused(make_repo):
    repo = make_repo({"rules.py": SOURCE, "ladder.toml": checks_toml(unit="sleep 600")})
    assert "no check finished even once" in repo.ladder("measure", "--budget", "1s").stderr


def test_a_long_first_measurement_makes_a_plan_early(measure, monkeypatch):
    monkeypatch.setattr(workflow, "_EARLY_SECONDS", 1100)
    whole = measure(5000)
    assert (whole.stored, len(whole.cells)) == (2, 20)
    assert "A provisional plan is in force. The measurement goes on." in whole.said
    assert whole.measurement.budget_seconds == 5000


def test_a_first_measurement_that_ends_early_reports_the_budget_that_it_had(measure, monkeypatch):
    monkeypatch.setattr(workflow, "_EARLY_SECONDS", 5000)
    whole = measure(20_000)
    assert (whole.stored, whole.measurement.budget_seconds) == (1, 20_000)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90", 90), ("90s", 90), ("10m", 600), (" 10 Min", 600), ("1h30m", 5400), ("1.5 hours", 5400)],
)
def test_a_budget_is_written_as_people_write_times(text, seconds):
    assert budget.parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "0", "-5", "ten", "1h30", "10ms", "nan", "1:30"])
def test_anything_else_is_refused(text):
    with pytest.raises(UsageError, match="as in 90s"):
        budget.parse_duration(text)


def test_seeds_reach_the_users_own_database_only_with_consent(make_repo):
    repo = make_repo({"rules.py": SOURCE, "ladder.toml": checks_toml(unit="true")})
    env = {"DATABASE_URL": "postgresql://me:secret@127.0.0.1:1/shop"}
    refused = repo.ladder("measure", "--seeds", 1, env=env)
    assert refused.status == 2
    assert "DATABASE_URL" in refused.stderr
    assert "secret" not in refused.stderr
    assert repo.ladder("measure", "--seeds", 1, "--yes", env=env).status == 0


def test_with_two_jobs_the_base_is_timed_while_the_corpus_is_built(make_repo, monkeypatch):
    checks = checks_toml(unit="! grep -n ' <= ' rules.py") + "\n[corpus]\nmutants = 4\n"
    project = open_project(make_repo({"rules.py": SOURCE, "ladder.toml": checks}).root)
    timed, stages, build = threading.Event(), [], workflow.corpus_for

    def progress(stage, *_):
        stages.append(stage)
        if stage == "Calibrating":
            timed.set()

    def slow_build(*arguments):
        assert timed.wait(60)
        return build(*arguments)

    monkeypatch.setattr(workflow, "corpus_for", slow_build)
    how = {"jobs": 2, "budget_seconds": 600, "progress": progress}
    report = workflow.remeasure(project, local_records(project), CorpusRequest(), **how)
    assert (len(report.seeds), stages[0]) == (4, "Timing the base")


def test_work_begun_meanwhile_shows_its_progress_only_when_awaited_and_ends_if_unwanted():
    shown, begun = [], threading.Event()

    def work(pool):
        while not shown:
            pool.progress("Building", 1, 2)
            begun.set()
            time.sleep(0.01)
        return "built"

    pool = Pool(None, 2, lambda *step: shown.append(step))
    with pool.meanwhile(work):
        assert begun.wait(60)
    assert shown == []
    with pool.meanwhile(work) as (_, result):
        assert (result(), shown[0]) == ("built", ("Building", 1, 2))


def test_work_that_fails_meanwhile_ends_the_rest():
    def go_on(pool):
        for step in range(6000):
            pool.progress("Timing", step, 6000)
            time.sleep(0.01)

    meanwhile = Pool(None, 2, lambda *_: None).meanwhile(lambda _: budget.parse_duration("ten"))
    with meanwhile as (pool, _), pytest.raises(UsageError):
        go_on(pool)
