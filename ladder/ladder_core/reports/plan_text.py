"""A plan in words and tables: the ladder, the reason for each decision, and what to expect."""

from collections.abc import Iterable

from ladder_core.documents.figures import Rate
from ladder_core.model.plans import Forecast, Plan
from ladder_core.reports.blocks import (
    Block,
    Bullets,
    Figure,
    Paragraph,
    ReportOutline,
    Section,
    filled,
    section,
    table,
)
from ladder_core.reports.phrases import (
    NOTHING,
    PROVISIONAL,
    SAMPLED,
    SOURCE_NAMES,
    listed,
    percent,
    rate_figure,
)
from ladder_core.text import seconds


def plan_outline(plan: Plan) -> ReportOutline:
    title = f"Plan {plan.id}: {' → '.join(plan.order)}"
    if plan.adoption is None:
        advice = "The checks run in the configured order. Run `ladder measure` to get a plan."
        return ReportOutline(title, "", (_ladder(plan, advice),))
    return ReportOutline(
        title,
        f"from measurement {plan.measurement}",
        filled(
            _ladder(plan, plan.adoption.reason),
            _expected(plan),
            section(f"Limits on {plan.host_class}", Bullets(_limit_reasons(plan))),
            section("Limits on other kinds of machine", Bullets(_other_limits(plan))),
            section("What would change it", Bullets(tuple(flip.reason for flip in plan.flips))),
            section("Not known", Bullets(plan.notes)),
        ),
    )


def history_outline(history: Iterable[tuple[str, Plan]]) -> ReportOutline:
    """Each plan with the time that it became current."""
    rows = [
        (
            plan.id,
            when[:16].replace("T", " "),
            plan.adoption.decision if plan.adoption else "",
            " → ".join(plan.order),
        )
        for when, plan in history
    ]
    advice = "`ladder plan --restore ID` goes back to one." if rows else "Run `ladder measure`."
    listing = table(("Plan", "Since (UTC)", "Decision", "Ladder"), rows)
    title = "Newest first" if rows else "None yet"
    return ReportOutline("Plans", "", (section(title, listing, Paragraph(advice, "quiet")),))


def _ladder(plan: Plan, lead: str) -> Section:
    before_merging = "Run deferred checks before merging, in CI or with `ladder check --all`."
    return section(
        "Ladder",
        Paragraph(lead),
        Paragraph(PROVISIONAL * plan.provisional),
        *ladder_blocks(plan),
        Paragraph(plan.order_reason),
        Paragraph(resident_words(plan)),
        Paragraph(before_merging if any(not rung.part_of for rung in plan.deferred) else ""),
    )


def ladder_blocks(plan: Plan, *, limits: bool = True) -> tuple[Block, ...]:
    """Each check's place, and the reason for it."""
    steps = [(str(step), rung) for step, rung in enumerate(plan.rungs, 1)]
    steps += [("later", rung) for rung in plan.deferred]
    if not limits:
        return (table((), ((rung.check, rung.reason) for _, rung in steps)),)
    rows = (
        (step, rung.check, Figure(f"{rung.timeout_s:g} s{'*' * rung.provisional}"), rung.reason)
        for step, rung in steps
    )
    provisional = any(rung.provisional for _, rung in steps)
    return (
        table(("step", "check", "timeout", "why"), rows),
        Paragraph("* Provisional until there are more passing runs." * provisional, "quiet"),
    )


def resident_words(plan: Plan) -> str:
    if (resident := plan.resident) is None or plan.pinned:
        return ""
    return (
        f"On your own machine the wait is only about {seconds(resident.attempt_seconds)}. There, "
        f"Ladder answers first, runs {listed(resident.late)} in the background, and tells the "
        "agent of any failure. That needs no set-up."
    )


def _expected(plan: Plan) -> Section:
    forecasts = {
        "This plan": plan.predicted,
        "Held out": plan.held_out,
        "As configured": plan.configured,
    }
    rows = [_forecast_row(name, each) for name, each in forecasts.items() if each]
    notes = []
    if plan.gate_seconds:
        notes.append(f"An attempt includes {seconds(plan.gate_seconds)} of Ladder's own.")
    if plan.recorded_tasks:
        attempts = f"{plan.assumptions.attempts_per_task:g} attempts"
        notes.append(f"A task takes {attempts}, the mean of {plan.recorded_tasks:,} recorded ones.")
    if plan.blend:
        blend = ", ".join(f"{SOURCE_NAMES[name]} {percent(share)}" for name, share in plan.blend)
        notes.append(
            f"The planner weights each source: {blend}. "
            "Brackets hold exact 95% intervals, adjusted for clusters."
        )
    if any(
        each and each.caught and "stratified" in each.caught.method for each in forecasts.values()
    ):
        notes.append(SAMPLED)
    return section(
        "Expected",
        table(("", "Attempt", "Task", "Defects caught", "Weighted"), rows),
        Paragraph(" ".join(notes), "quiet"),
    )


def _forecast_row(name: str, forecast: Forecast) -> tuple[str | Figure, ...]:
    task = forecast.task_seconds
    caught = Rate.model_validate(vars(forecast.caught)) if forecast.caught else None
    # The counts of a sample give no rate until they are weighted.
    counted = caught if caught and not caught.is_sampled else None
    return (
        name,
        Figure(seconds(forecast.attempt_seconds)),
        Figure("endless" if task is None else seconds(task)),
        Figure(percent(counted.k / counted.n), f"{counted.k}/{counted.n}") if counted else NOTHING,
        rate_figure(caught, counts=counted is None),
    )


def _limit_reasons(plan: Plan) -> tuple[str, ...]:
    own = {limit.check: limit for limit in plan.limits if limit.host_class == plan.host_class}
    return tuple(
        f"{rung.check}: {limit.reason}"
        if (limit := own.get(rung.check)) and limit.timeout_s == rung.timeout_s
        else f"{rung.check}: Its limit is a configured `timeout`, or is for other machines."
        for rung in (*plan.rungs, *plan.deferred)
    )


def _other_limits(plan: Plan) -> tuple[str, ...]:
    return tuple(
        f"{limit.check} on {limit.host_class}, {limit.timeout_s:g} s: {limit.reason}"
        for limit in plan.limits
        if limit.host_class != plan.host_class
    )
