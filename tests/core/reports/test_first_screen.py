"""The four answers: in everyday words, in agreement with every other figure, and for each door."""

import io
import re
from dataclasses import replace

import pytest
from rich.console import Console

from benchmarks.planning.synthetic import LINT, TYPES, UNIT, Case, plan_of, sample_of
from ladder_core.model.matrix import Trust
from ladder_core.model.plans import ResidentLadder
from ladder_core.reports.markdown import render_section
from ladder_core.reports.outline import outline
from ladder_core.reports.plan_text import plan_outline
from ladder_core.reports.text import print_outline
from ladder_core.text import seconds
from tests.support.reports import matrix, printed, report, with_past_bugs, words

TWO = {LINT: 0.1, UNIT: 2.0}
QUESTIONS = ["What agents wait for", "What that saves", "What gets through", "What to do next"]
JARGON = re.compile(r"blend|bound|cluster|interval\b|marginal|p95|\bpp\b|rung|mutant", re.I)


def steps(document, door):
    return words(render_section(outline(document, brief=True, door=door).answers[-1]))


@pytest.mark.parametrize("made", [matrix(), with_past_bugs()])
def test_four_answers_come_first_and_fit_a_screen_in_everyday_words(made):
    text = printed(report(made))
    assert [part.partition("\n")[0] for part in text.split("\n\n")[1:5]] == QUESTIONS
    assert len(text.splitlines()) <= 42
    assert JARGON.findall(text) == []


def test_the_wait_and_the_saving():
    document = report()
    wait, before = document.plan.predicted.attempt_seconds, document.plan.configured.attempt_seconds
    text = words(printed(document))
    assert f"Agents wait for lint, types, then unit: about {wait:.1f} s an attempt." in text
    assert f"What that saves {before - wait:.0f} s an attempt ({1 - wait / before:.0%})." in text
    assert "Left until before merging: integration." in text
    assert "12 caught only before merging, by integration." in text


def test_it_leads_with_the_past_bugs_that_would_get_through_and_names_the_rest():
    text = words(printed(report(with_past_bugs())))
    assert (
        "What gets through 2 real past bugs would get through today, if they came back: "
        "src/a.py:23 Fixed by “Fix bug 22” (seed defect-22) "
        "src/a.py:24 Fixed by “Fix bug 23” (seed defect-23) "
        "The checks catch 18 of 24 defects (75%). "
    ) in text
    assert (
        "6 are not counted as caught: - 2 real ones, named above. - 1 made-up slip that no check"
    ) in text
    assert all(f"Fix bug {n}" in text for n in (19, 20, 21))
    assert "`ladder probe --seed defect-22`" in printed(report(with_past_bugs()))  # On one line.


def test_the_full_report_names_those_that_the_first_screen_has_no_room_for():
    document = report(matrix([Case(source="fix")] * 14, [], TWO))
    assert "and 9 more, in the full report" in printed(document)
    assert words(printed(document, full=True)).count("Gets through") == 14


def test_a_bug_marked_harmless_is_no_work():
    document = report(matrix([Case(source="fix")], [], TWO), corpus={"equivalent": ("defect-0",)})
    text = words(printed(document))
    assert "1 marked as harmless" in text
    assert "would get through today" not in text
    assert "ladder probe" not in text


def test_the_plan_and_the_report_give_one_rate_and_name_the_weighted_one():
    made, output = with_past_bugs(), io.StringIO()
    print_outline(plan_outline(plan_of(made)), Console(file=output, width=110))
    assert re.search(
        r"Defects caught Weighted This plan .*? 75% 18/24 (?!75)", words(output.getvalue())
    )
    assert "The ladder 75% (55–88) 18/24" in words(printed(report(made), full=True))


def test_the_overlap_has_the_count_in_a_checks_reason_and_says_why_another_is_lower():
    text = words(printed(report(), width=110, full=True))
    assert "Kept: 60 of 200 defects would get through without it." in text
    assert re.search(r"no other does no other rung .* unit 110 (?!60)\d+ 60 ", text)
    assert "count deferred checks too" in text


def test_with_a_resident_gate_it_says_what_runs_after_the_answer():
    made = matrix()
    plan = replace(plan_of(made), resident=ResidentLadder(("lint", "types"), ("unit",), 2.5, 3.1))
    text = words(printed(report(made, plan=plan)))
    assert "only about 2.5 s. There, Ladder answers first, runs unit in the background" in text
    assert f"own machine it saves {seconds(plan.configured.attempt_seconds - 2.5)} (" in text


def test_advice_fits_the_door():
    few, deferring = report(with_past_bugs()), report()
    assert "`ladder measure --seeds 100`" in steps(few, "terminal")
    assert "comment `/ladder measure`" in steps(few, "github")
    assert "start a measurement" in steps(few, "dashboard")
    assert "`ladder check --all`" in steps(deferring, "terminal")
    for door in ("github", "dashboard"):
        for document in (few, deferring):
            page = " ".join(map(render_section, outline(document, door=door).in_order))
            assert set(re.findall(r"`(?:ladder \w+|--\w+)", page)) == {"`ladder probe"}


def test_it_asks_for_as_many_seeds_as_the_open_decision_needs():
    document = report(matrix([Case(["unit"])] * 30, [Case()], {UNIT: 2.0, TYPES: 12.0}))
    (needed,) = (rung.seeds_needed for rung in document.plan.rungs if rung.check == "types")
    advice = re.search(
        r"wait for the types check. `ladder measure --seeds (\d+)`", steps(document, "terminal")
    )
    assert 30 + needed <= int(advice[1]) < 130 + needed


def test_a_broken_check_is_the_first_thing_to_fix():
    made = with_past_bugs()
    document = report(replace(made, trust={**made.trust, "lint": Trust("no such tool", None)}))
    text = words(printed(document))
    assert "What to do next - Fix lint, which gave no verdict." in text
    assert "no such tool" in text


def test_a_rate_from_a_sample_says_so():
    made = sample_of(matrix([Case(["unit"])] * 30 + [Case()] * 10, [], TWO), ("unit",), 10)
    text = words(printed(report(made)))
    assert "of defects, estimated from a sample." in text
    assert "30 not tried on the slow checks" in text
    assert "carries on from here" in text


@pytest.mark.parametrize(
    ("n", "verdict"),
    [
        (1, "may be chance: the true change is likely −14 to +79 points"),
        (20, "is more than chance"),
    ],
)
def test_two_measurements_in_a_day_have_two_labels_and_a_change_with_its_interval(n, verdict):
    before = report(matrix([Case(["unit"]), *[Case()] * 3] * n, [], TWO))
    made = matrix([Case(), *[Case(["unit"])] * 3] * n, [], TWO)
    document = report(made, earlier=[before], id="second", created_at="2026-03-02T15:30:00+00:00")
    text = words(printed(document, full=True))
    assert "measured on 2026-03-02 15:30 UTC" in text
    assert "Since 2026-03-02 10:00 UTC" in text
    assert f"{3 * n} escapes were closed." in text
    assert f"from 25% ({n} of {4 * n}) to 75%. That {verdict}" in text
    assert re.search("comparable 2026-03-02 10:00 UTC .* 2026-03-02 15:30 UTC", text)
