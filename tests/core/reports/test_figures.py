"""The figures that let a reader check the rates."""

from dataclasses import replace

import pytest

from benchmarks.planning.synthetic import LINT, UNIT, Case
from ladder_core.model.matrix import Timing, Trust
from ladder_core.reports.figures.latency import latency
from ladder_core.reports.phrases import percent
from tests.support.reports import (
    ENVIRONMENT,
    entry,
    matrix,
    patch,
    printed,
    report,
    with_cells,
    with_seeds,
    words,
)

TWO = {LINT: 0.1, UNIT: 2.0}


def runs(*seconds, censored=False, cache="warm"):
    return [Timing(each, censored, not censored, cache) for each in seconds]


def test_a_timeout_is_longer_than_its_limit_and_not_equal_to_it():
    figures = latency(runs(*range(1, 10)) + runs(30, censored=True))
    assert (figures.p50_ms, figures.p95_ms, figures.censored) == (5000, None, 1)


@pytest.mark.parametrize(("samples", "bounded"), [(58, False), (59, True)])
def test_a_p95_needs_59_runs(samples, bounded):
    document = report(matrix([Case()] * (samples - 1), [], TWO))
    assert entry(document, "unit").latency.p95_bounded is bounded
    assert ("exact for a zero. ~: too few" in words(printed(document, full=True))) is not bounded


def test_latency_is_split_by_cache_state_and_flagged_when_bimodal():
    figures = latency(runs(*[3] * 50) + runs(40, 41, 39, 40, cache="cold"))
    assert (figures.by_cache["warm"].p95_ms, figures.by_cache["cold"].p50_ms) == (3000, 40000)
    assert figures.bimodal


@pytest.mark.parametrize("seconds", [[3] * 50 + [40], range(2, 60), [0.01] * 20 + [0.05] * 20, []])
def test_an_outlier_a_spread_or_a_tiny_gap_is_not_bimodal(seconds):
    assert not latency(runs(*seconds)).bimodal


def test_batches_follow_the_order_of_the_seeds():
    document = report(matrix([Case(["unit"])] * 10 + [Case()] * 15, [], TWO))
    assert [(b.seeds, b.caught.k, b.checks["unit"].k) for b in document.convergence] == [
        (10, 10, 10),
        (20, 10, 10),
        (25, 10, 10),
    ]
    assert [b.moved_pp for b in document.convergence] == [None, -50, pytest.approx(-10)]


def test_patterns_seen_once_show_what_is_unseen():
    cases = [Case()] * 8 + [Case(["lint"]), Case(["unit"])]
    patterns = report(matrix(cases, [], TWO)).patterns
    assert (patterns.seen, patterns.unseen_mass, patterns.chao1) == (3, 0.2, 4)


def test_clustered_seeds_widen_the_interval_and_earn_a_warning():
    cases = [Case(["unit"] * (n // 10 % 2), cluster=str(n // 10)) for n in range(80)]
    document = report(matrix(cases, [], TWO))
    raw, clustered = document.caught.raw, document.caught.clustered
    assert (clustered.k, clustered.n, clustered.method) == (40, 80, "cluster-adjusted")
    assert clustered.high - clustered.low > 2 * (raw.high - raw.low)
    assert any("alike: 80 in 8 clusters" in caveat for caveat in document.caveats)
    assert not any("seeds are alike" in caveat for caveat in report().caveats)


def test_the_union_bound_states_both_levels():
    document = report()
    types = entry(document, "types")
    assert types.standalone_joint.confidence == pytest.approx(1 - 0.05 / 8)
    assert types.standalone_joint.low < types.standalone.low
    assert "together at 95%, the union bound sets each at 99.38%" in words(
        printed(document, full=True)
    )


def test_misses_are_split_by_whether_the_code_ran():
    made = matrix([Case(["unit"]), *[Case()] * 4], [], TWO)
    reached = dict(enumerate({"reached": each} for each in (True, True, False, False, None)))
    document = report(with_cells(made, "unit", reached))
    reach = entry(document, "unit").reach
    assert (reach.missed_reached, reach.missed_unreached, reach.missed_unknown) == (1, 2, 1)
    assert (reach.caught_of_reached.k, reach.caught_of_reached.n) == (1, 2)
    assert entry(document, "lint").reach is None


def test_the_weakest_operator_stands_beside_the_total():
    made = matrix([Case(["unit"]), Case(["unit"]), Case(["unit"]), Case()], [], TWO)
    names = dict(enumerate({"operator": each} for each in ["negation"] * 2 + ["boundary"] * 2))
    assert "Weakest operator boundary 50% (9–91) 1/2" in words(
        printed(report(with_seeds(made, names)), full=True)
    )


def test_a_campaign_that_never_catches_is_censored():
    hit, miss = "caught", "missed"
    campaigns = [(hit, hit, hit, hit), (miss, miss, hit, miss), (miss,) * 4]
    made = matrix([Case(["unit"]), Case(), Case()], [], TWO)
    document = report(with_cells(made, "unit", dict(enumerate({"campaign": c} for c in campaigns))))
    campaign = entry(document, "unit").campaign
    assert (campaign.p50_runs, campaign.p95_runs, campaign.never_caught) == (3, None, 1)
    assert [rate.rate for rate in campaign.per_seed.values()] == [1, 0.25, 0]
    assert [escape.id for escape in document.worth_a_test] == ["defect-2"]
    assert "unit 4 1/3 3 >4" in words(printed(document, full=True))


def test_judged_escapes_estimate_the_harmless_share():
    made = matrix([Case()] * 8 + [Case(["unit"])] * 12, [], TWO)
    marks = {"equivalent": ("defect-0",), "distinct": ("defect-5", "defect-6", "defect-7")}
    document = report(made, corpus=marks)
    assert (document.equivalence.share.k, document.equivalence.share.n) == (1, 4)
    assert document.equivalence.escape_rate_without == pytest.approx(6 / 18)
    ranked = [escape.id for escape in document.worth_a_test]
    assert ranked[0] == "defect-5"
    assert "defect-0" not in ranked


def test_real_defects_come_first_and_each_cluster_once():
    cases = [Case(cluster="f"), Case(cluster="f"), Case(source="fix"), Case(source="rejection")]
    cases.append(Case(results={"unit": "harness_error"}))
    document = report(matrix(cases, [], TWO))
    assert [escape.id for escape in document.worth_a_test] == ["defect-3", "defect-2", "defect-0"]


def test_a_diff_keeps_one_line_around_each_change():
    hunks = "@@ -1,7 +1,7 @@ f\n a\n b\n-c\n+C\n d\n e\n f\n-g\n \n@@ -20 +20 @@\n+h\n i\n j\n"
    made = with_seeds(matrix([Case()], [], TWO), {0: {"patch": hunks.encode()}})
    kept = (" b", "-c", "+C", " d", "…", " f", "-g", "…", "+h", " i")
    assert report(made).worth_a_test[0].diff == kept


def test_a_long_diff_is_shortened_and_keeps_its_file_names():
    long = patch("a.py") + patch("b.py", "x\n" + "+y\n" * 100 + "+z")
    document = report(with_seeds(matrix([Case()], [], TWO), {0: {"patch": long}}))
    (escape,) = document.worth_a_test
    assert [line for line in escape.diff if ".py" in line] == [
        "diff --git a/a.py b/a.py",
        "diff --git a/b.py b/b.py",
    ]
    assert len(escape.diff) + escape.omitted_lines == 111
    assert "ladder corpus show defect-0" in printed(document, full=True)


def test_calibration_and_flaky_tests_are_reported():
    made = matrix([Case(["unit"])], [], TWO)
    trust = {"lint": Trust(None, False), "unit": Trust(None, True, 3, ("t.py::test_clock",))}
    text = words(printed(report(replace(made, trust=trust)), full=True))
    assert "lint caught nothing, not even a planted" in text
    assert "Flaky under unit: t.py::test_clock" in text


def test_what_changed_since_last_time():
    before = report(matrix([Case(["unit"]), Case(), Case()], [], {UNIT: 2.0}))
    made = matrix([Case(), Case(["lint"]), Case(["lint"]), Case(["unit"])], [], TWO)
    document = report(made, earlier=[before], id="second")
    changes = document.changes
    assert (changes.newly_escaped, changes.newly_caught) == (
        ("defect-0",),
        ("defect-1", "defect-2"),
    )
    assert (changes.seeds_added, changes.caught_pp) == (1, pytest.approx(75 - 100 / 3))
    text = words(printed(document))
    assert "The ladder was unit." in text
    assert "Caught then, escaping now: src/a.py:1." in text
    assert "from 33% (1 of 3) to 75%. That may be chance" in text


def test_rates_from_another_toolchain_are_not_set_side_by_side():
    upgraded = replace(ENVIRONMENT, builds=(("lint", "ruff 2.0"),))
    document = report(earlier=[report()], environment=upgraded)
    assert document.changes.caught_pp is None
    assert [point.comparable for point in document.trend] == [False, True]
    assert "not comparable (the tool of lint: ruff 1.0 against ruff 2.0)" in words(
        printed(document, full=True)
    )


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0%"), (0.0001, "0.1%"), (0.004, "0.4%"), (0.31, "31%"), (0.9999, "99.9%"), (1, "100%")],
)
def test_rounding_invents_no_zero_and_no_hundred(share, shown):
    assert percent(share) == shown
