"""The worked example, the constraints, and evidence too thin to act on."""

from dataclasses import astuple, replace

import pytest

from benchmarks.planning.synthetic import (
    CONTROLS,
    DEFECTS,
    INTEGRATION,
    LINT,
    TYPES,
    UNIT,
    USUAL,
    Case,
    matrix_of,
    plan_of,
)
from ladder_core.errors import UsageError
from ladder_core.model.checks import Check
from ladder_core.model.matrix import Trust
from ladder_core.model.plans import UNMEASURED_LIMIT, Assumptions
from ladder_core.planning.cost import Costs, ladder_cost
from ladder_core.planning.evidence import as_configured, evidence_from
from ladder_core.planning.planner import make_plan

EXAMPLE = matrix_of(USUAL, DEFECTS, CONTROLS)
ALL = ("lint", "types", "unit", "integration")


def example_with(**changes):
    checks = [replace(check, **changes.get(check.name, {})) for check in USUAL]
    return as_configured(EXAMPLE, checks)


def reason(plan, name):
    return next(rung.reason for rung in (*plan.rungs, *plan.deferred) if rung.check == name)


@pytest.mark.parametrize(
    ("escape", "costs", "rungs"),
    [(900, (1395.9, 902.7, 1316.7), 3), (7200, (9837.9, 5564.7, 5222.7), 4)],
)
def test_reference_costs_and_plans(escape, costs, rungs):
    model = Costs(evidence_from(EXAMPLE, dict.fromkeys(ALL, 900)))
    assumptions = Assumptions(escape_seconds=escape)
    found = [ladder_cost(model, ALL[:n]).forecast(assumptions).task_seconds for n in (2, 3, 4)]
    assert found == pytest.approx(costs)
    plan = plan_of(EXAMPLE, escape_seconds=escape)
    assert plan.order == ALL[:rungs]
    assert plan.predicted.task_seconds == pytest.approx(costs[rungs - 2])
    assert plan.configured.task_seconds == pytest.approx(costs[2])


def test_the_gates_own_time_is_in_every_forecast():
    plan = make_plan(
        EXAMPLE, Assumptions(), measurement="m", host_class="h", incumbent=None, gate_seconds=2
    )
    assert astuple(plan.predicted)[:3] == pytest.approx((20.9, 25.5, 908.7))
    assert plan.held_out.attempt_seconds == pytest.approx(20.9)
    assert plan.configured.attempt_seconds == pytest.approx(194.9)


def test_integration_joins_by_its_upper_bound():
    assert "integration" not in plan_of(EXAMPLE, escape_seconds=2730).order
    assert "integration" in plan_of(EXAMPLE, escape_seconds=2740).order


def test_each_decision_has_its_reason():
    plan = plan_of(EXAMPLE)
    assert reason(plan, "lint") == "Kept: it adds only 0.29 s."
    assert reason(plan, "unit") == "Kept: 60 of 200 defects would get through without it."
    assert reason(plan, "integration") == (
        "Deferred: it would add 174 s to an attempt, for 12 extra catches in 200 defects."
    )
    assert (plan.deferred[0].unique.k, plan.deferred[0].unique.n) == (12, 200)


def test_a_flip_factor_is_where_the_plan_changes():
    plan = plan_of(EXAMPLE)
    agent, attempts, escape = plan.flips
    assert (agent.down, agent.up, attempts.up) == (None, None, None)
    assert "no factor" in agent.reason
    assert 900 * escape.up == pytest.approx(2736, rel=0.004)
    assert "integration joins" in escape.reason
    for flip, factor in ((attempts, attempts.down), (escape, escape.down), (escape, escape.up)):
        value = getattr(plan.assumptions, flip.assumption)
        assert plan_of(EXAMPLE, **{flip.assumption: value * factor}).order != plan.order
        assert plan_of(EXAMPLE, **{flip.assumption: value * factor**0.99}).order == plan.order


def test_held_out_cost_shows_a_plan_fitted_to_luck():
    twins = {Check(name, (name,), kind="tests"): 10.0 for name in "abcdef"}
    matrix = matrix_of(twins, [Case([name]) for name in "abcdef"], CONTROLS)
    plan = plan_of(matrix, budget_seconds=10)
    assert plan.predicted.caught.k == 1
    assert plan.held_out.task_seconds == pytest.approx((60 + 10 + 600) * 3)
    assert plan.held_out.task_seconds > plan.predicted.task_seconds


def test_a_poor_configured_order_is_mended_and_a_tie_is_left_alone():
    backwards = as_configured(EXAMPLE, [INTEGRATION, UNIT, TYPES, LINT])
    assert plan_of(backwards).order[0] != "unit"
    tied = as_configured(EXAMPLE, [TYPES, LINT, UNIT, INTEGRATION])
    assert plan_of(tied).order == ("types", "lint", "unit")


def test_always_and_after():
    assert "integration" in plan_of(example_with(integration={"always": True})).order
    order = plan_of(example_with(types={"after": ("unit",)})).order
    assert order.index("types") > order.index("unit")
    plan = plan_of(example_with(lint={"always": True, "after": ("integration",)}))
    assert reason(plan, "integration") == "Kept: lint runs after it."


def test_the_budget_overrules_a_check_that_pays():
    plan = plan_of(EXAMPLE, escape_seconds=7200, budget_seconds=30)
    assert plan.order == ALL[:3]
    assert "324 s, over the budget of 30 s" in reason(plan, "integration")


def test_an_impossible_budget_names_the_conflict():
    with pytest.raises(UsageError) as raised:
        plan_of(example_with(types={"always": True, "after": ("lint",)}), budget_seconds=21)
    assert raised.value.cause.endswith(
        "23.5 s at p95: lint (named in `after`), types (always), "
        "unit (one check must execute the code)."
    )


@pytest.mark.parametrize("assumed", [{"escape_seconds": 0}, {"attempts_per_task": 1}])
def test_a_check_that_executes_the_code_always_stays(assumed):
    plan = plan_of(EXAMPLE, **assumed)
    assert "unit" in plan.order
    assert "integration" not in plan.order
    assert "one check that executes the code always stays" in reason(plan, "unit")


@pytest.mark.parametrize("defects", [[], [Case()], [Case(ALL)]], ids=["none", "missed", "caught"])
def test_next_to_no_seeds_defer_nothing(defects):
    plan = plan_of(matrix_of(USUAL, defects))
    assert set(plan.order) == set(ALL)
    assert plan.held_out is None
    assert all(rung.provisional for rung in plan.rungs)
    assert any("No harmless changes" in note for note in plan.notes)
    assert (plan.predicted.caught is None) == (not defects)


@pytest.mark.parametrize("pattern", [(), ALL], ids=["none caught", "all caught"])
def test_when_all_seeds_agree_only_the_bound_defers(pattern):
    plan = plan_of(matrix_of(USUAL, [Case(pattern)] * 60, CONTROLS))
    assert plan.order == ALL[:3]
    assert plan.deferred[0].unique.high == pytest.approx(1 - 0.05 ** (1 / 60))


def test_a_check_without_a_rate_is_never_deferred_for_lack_of_catches():
    erring = [replace(case, results={"integration": "harness_error"}) for case in DEFECTS]
    faulty = replace(EXAMPLE, trust={**EXAMPLE.trust, "integration": Trust("It is red.", None)})
    for matrix in (matrix_of(USUAL, erring), faulty):
        plan = plan_of(matrix)
        assert plan.order[-1] == "integration"
        assert plan.rungs[-1].unique is None
        assert plan.predicted.caught.k == 126
        assert plan_of(matrix, budget_seconds=60).deferred[0].check == "integration"


def test_a_timeout_stops_nothing_and_costs_the_whole_limit():
    hang = Case(["types"], results={"unit": "harness_error"}, seconds={"unit": 7})
    checks = {replace(UNIT, timeout=50): 1.0, replace(TYPES, after=("unit",)): 3.0}
    plan = plan_of(matrix_of(checks, [hang, Case(["unit"])], CONTROLS), attempts_per_task=2)
    assert plan.predicted.attempt_seconds == pytest.approx(((50 + 3) + 1) / 4 + (1 + 3) / 2)


def test_a_cell_that_was_not_run_is_no_miss():
    unrun = Case(results={"integration": None})
    sample = [Case(["integration"]), Case()] * 5
    plan = plan_of(matrix_of(USUAL, sample + [unrun] * 190, CONTROLS))
    unique = next(rung.unique for rung in plan.rungs if rung.check == "integration")
    assert (unique.k, unique.n) == (5, 10)
    assert (unique.rate, unique.effective_n) == pytest.approx((0.5, 10))
    # Running it only where another check had already failed shows nothing.
    blind = matrix_of(USUAL, [Case(["unit"])] * 190 + [unrun] * 10, CONTROLS)
    assert "integration" in plan_of(blind).order


def test_false_alarms_defer_a_check_only_when_they_are_beyond_doubt():
    def plan(alarms):
        controls = [Case(["lint"])] * alarms + [Case()] * (10 - alarms)
        return plan_of(matrix_of(USUAL, DEFECTS, controls))

    assert "lint" in plan(1).order
    assert "it fails 5 of 10 harmless changes" in reason(plan(5), "lint")
    assert "lint" not in plan(10).order
    assert plan(10).configured.task_seconds is None


def test_rejections_remove_no_check_until_there_are_attempts():
    mutants = [Case(["integration"])] * 30 + [Case(["unit"])] * 30
    rejections = [Case(source="rejection")] * 400
    assert "integration" in plan_of(matrix_of(USUAL, mutants + rejections)).order
    assert not plan_of(matrix_of(USUAL, rejections)).deferred
    attempts = [Case(["unit"], "attempt")] * 20
    assert "integration" not in plan_of(matrix_of(USUAL, mutants + rejections + attempts)).order


def test_a_check_whose_command_changed_is_unmeasured():
    plan = plan_of(example_with(integration={"command": ("quicker",)}))
    rung = next(rung for rung in plan.rungs if rung.check == "integration")
    assert (rung.timeout_s, rung.provisional, rung.unique) == (UNMEASURED_LIMIT, True, None)
    assert "integration is not measured" in plan.notes[0]
    assert "60 of 200 defects" in reason(plan, "unit")


def test_past_twelve_checks_the_plan_says_that_it_is_heuristic():
    many = {Check(f"lint{n}", ("lint",)): 0.1 for n in range(9)} | USUAL
    plan = plan_of(matrix_of(many, DEFECTS, CONTROLS), budget_seconds=400)
    assert plan.search == "heuristic"
    assert "heuristic" in plan.order_reason
    assert [rung.check for rung in plan.deferred] == ["integration"]
