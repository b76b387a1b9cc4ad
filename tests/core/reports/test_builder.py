"""The rates of a report, on matrices whose truth is known."""

from dataclasses import replace

import jsonschema
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks.planning.synthetic import LINT, TYPES, UNIT, Case, plan_of
from ladder_core.documents.measurement import MeasurementDocument
from ladder_core.model.matrix import Trust
from ladder_core.model.plans import Adoption, Plan, Rung
from ladder_core.model.seeds import Exclusion, Funnel
from tests.support.reports import entry, matrix, printed, report, with_cells, with_seeds, words

TWO = {LINT: 0.1, UNIT: 2.0}


def test_standalone_and_marginal_rates_follow_the_plan():
    document = report()
    assert [(c.name, c.deferred, c.standalone.k, c.marginal.k) for c in document.checks] == [
        ("lint", False, 20, 20),
        ("types", False, 66, 46),
        ("unit", False, 110, 60),
        ("integration", True, 122, 12),
    ]
    types = entry(document, "types")
    assert (types.standalone.low, types.standalone.high) == pytest.approx((0.269, 0.398), abs=5e-4)
    assert (types.marginal.low, types.marginal.high) == pytest.approx((0.177, 0.293), abs=5e-4)
    assert (types.marginal.n, types.marginal.unit, types.marginal.method) == (200, "seed", "wilson")
    assert (document.caught_by_ladder.raw.k, document.escaped.k) == (126, 62)


def test_the_json_fits_its_schema_and_reads_back():
    document = report(earlier=[report()])
    data = document.model_dump(mode="json")
    jsonschema.validate(data, MeasurementDocument.model_json_schema(mode="serialization"))
    assert MeasurementDocument.model_validate(data) == document
    assert data["seeds"][-1]["first_catcher"] is None
    assert data["seeds"][20]["results"]["lint"] == "missed"
    assert data["plan"]["deferred"][0]["check"] == "integration"


def test_another_order_moves_the_marginal_catches():
    plan = Plan("pinned", (Rung("unit", 60), Rung("gone", 5), Rung("lint", 10)))
    document = report(plan=plan)
    assert [(c.name, c.marginal.k) for c in document.checks] == [
        ("unit", 110),
        ("lint", 0),
        ("types", 16),
        ("integration", 12),
    ]


def test_a_pinned_ladder_says_so_on_the_first_screen():
    plan = Plan("p", (Rung("unit", 60),), adoption=Adoption("pinned", "It is pinned."))
    assert "Agents wait for unit. It is pinned." in words(printed(report(plan=plan)))


RESULT = st.sampled_from(["caught", "missed", "harness_error", "skipped", None])
CASE = st.builds(
    Case,
    source=st.sampled_from(["mutant", "fix", "rejection"]),
    cluster=st.sampled_from("abc"),
    results=st.fixed_dictionaries({"lint": RESULT, "types": RESULT, "unit": RESULT}),
)


@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(CASE, max_size=8), st.lists(CASE, max_size=2), st.booleans())
def test_marginal_catches_add_up_whatever_the_matrix(defects, controls, faulty):
    made = matrix(defects, controls, {LINT: 0.1, TYPES: 1.0, UNIT: 2.0})
    made = replace(made, trust={**made.trust, "lint": Trust("red" if faulty else None, True)})
    document = report(made)
    caught = sum("caught" in seed.results.values() for seed in document.seeds)
    first = sum(check.marginal.k for check in document.checks if check.marginal)
    assert first <= caught if document.sampled else first == caught
    assert sum(seed.first_catcher is not None for seed in document.seeds) == caught
    if document.escaped:
        unknown = sum(seed.is_caught is None for seed in document.seeds)
        assert document.escaped.k + caught + unknown == len(defects)
    assert "Caveats" in printed(document, full=True)


def test_a_check_with_nothing_but_errors_has_no_rate():
    cases = [Case(["lint"], results={"unit": "harness_error"})] * 5
    document = report(matrix(cases, [], TWO))
    unit = entry(document, "unit")
    assert (unit.standalone, unit.marginal, unit.harness_errors) == (None, None, 5)
    assert unit.error_reasons == {"timeout": 5}
    assert "unit no rate no rate >2.0 s >2.0 s 5" in words(printed(document, full=True))


def test_a_check_that_fails_the_empty_patch_catches_nothing():
    made = matrix([Case(["lint"])] * 4 + [Case(["lint", "unit"])], [Case(["lint"])], TWO)
    document = report(replace(made, trust={**made.trust, "lint": Trust("it is red", None)}))
    lint = entry(document, "lint")
    assert (lint.standalone, lint.false_alarms) == (None, None)
    assert [seed.first_catcher for seed in document.seeds] == [None] * 4 + ["unit"]
    assert "lint has no rate: it did not pass on the unchanged code: it is red." in document.caveats


def test_where_no_check_has_a_rate_nothing_is_said_to_escape():
    errors = {"lint": "harness_error", "unit": "harness_error"}
    document = report(matrix([Case(results=errors)] * 5, [], TWO))
    assert (document.escaped, document.caught, document.worth_a_test) == (None, None, ())
    assert "Escape rate" not in printed(document, full=True)


def test_errors_stay_in_the_denominator_and_cells_not_run_do_not():
    cases = [Case(["unit"]), Case(results={"unit": "harness_error"}), Case(results={"unit": None})]
    document = report(matrix(cases, [], TWO))
    unit = entry(document, "unit")
    assert (unit.standalone.k, unit.standalone.n, unit.harness_errors) == (1, 2, 1)
    assert (document.escaped.k, document.escaped_with_errors) == (1, 1)


def test_no_seeds_gives_no_rates():
    document = report(matrix([], [], TWO))
    assert [check.standalone for check in document.checks] == [None, None]
    assert "no catch rate is known" in words(printed(document, full=True))


@pytest.mark.parametrize(
    ("caught_by", "n", "escape", "interval"),
    [(["unit"], 36, "0% (0–10) 0/36", "clopper-pearson"), ([], 1, "100% (21–100) 1/1", "wilson")],
)
def test_all_or_none_caught_still_has_an_interval(caught_by, n, escape, interval):
    document = report(matrix([Case(caught_by)] * n, [], TWO))
    assert document.escaped.method == interval
    assert f"Escape rate {escape}" in words(printed(document, full=True))


def test_a_run_that_chose_when_to_stop_has_no_bounds():
    document = report(stop_reason="the rates moved by under 2 pp")
    rates = [document.escaped, document.caught.clustered, document.checks[0].standalone]
    assert [(rate.low, rate.high, rate.method) for rate in rates] == [(None, None, None)] * 3
    assert document.joint_level is None
    text = words(printed(document, full=True))
    assert "the rates moved by under 2 pp" in text
    assert "types 33% 66/200 23% 46/200" in text


def test_the_blend_stands_beside_the_raw_rate():
    cases = [Case(["unit"])] * 90 + [Case(source="fix")] * 30
    document = report(matrix(cases, [], TWO))
    unit = entry(document, "unit")
    assert (unit.standalone.rate, unit.standalone_blended.rate) == pytest.approx((0.75, 0.4))
    assert unit.weakest_source.name == document.caught.weakest_source.name == "fix"
    assert "40% mutants (90), 60% reversed fixes (30)" in words(printed(document, full=True))


def test_reversed_fixes_are_given_masked_and_unmasked():
    made = matrix([Case(["unit"], "fix"), *[Case(source="fix")] * 3], [], TWO)
    made = with_cells(made, "unit", {1: {"unmasked": "caught"}, 2: {"unmasked": "caught"}})
    document = report(made, corpus={"funnel": Funnel(120, 9, 5, 4, (("conflict", 4),))})
    assert (document.fixes.masked.k, document.fixes.unmasked.k) == (1, 3)
    assert "120 commits, 9 candidates, 5 applied, 4 valid" in words(printed(document, full=True))
    assert [escape.id for escape in document.worth_a_test] == ["defect-3"]


def test_rejections_are_counted_by_reason():
    cases = [Case(["unit"], "rejection"), Case(source="rejection"), Case(source="rejection")]
    reasons = dict(enumerate({"reason": each} for each in ("security", "security", "incomplete")))
    excluded = (Exclusion("x", "not_a_defect", "style"), Exclusion("y", "undefined_name"))
    document = report(with_seeds(matrix(cases, [], TWO), reasons), corpus={"excluded": excluded})
    assert [(r.reason, r.count, r.caught and r.caught.k) for r in document.rejections] == [
        ("security", 2, 1),
        ("incomplete", 1, 0),
        ("style", 1, None),
    ]
    assert "style 1 not a defect" in words(printed(document, full=True))


def test_false_alarms_are_exact_and_count_only_controls_that_were_judged():
    controls = [Case(["lint"])] * 12 + [Case()] * 28 + [Case(results={"lint": "skipped"})] * 9
    made = matrix([Case(["unit"])] * 3, controls, TWO)
    alarms = entry(report(made, plan=plan_of(made)), "lint").false_alarms
    assert (alarms.k, alarms.n, alarms.unit, alarms.method) == (
        12,
        40,
        "control",
        "clopper-pearson",
    )
    assert (alarms.low, alarms.high) == pytest.approx((0.16563, 0.46532), abs=1e-5)
