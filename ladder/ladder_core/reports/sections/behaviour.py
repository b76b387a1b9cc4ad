"""How the checks behave: their time, their overlap, their blind spots and their false alarms."""

from collections.abc import Iterator

from ladder_core.documents.figures import Quantiles
from ladder_core.documents.measurement import CheckEntry, MeasurementDocument
from ladder_core.reports.blocks import Chart, Figure, Paragraph, Section, section, table
from ladder_core.reports.phrases import (
    SOURCE_NAMES,
    group_words,
    p95_figure,
    percent,
    quantile_figure,
    rate_figure,
    rate_words,
    when,
)

Row = tuple[str | Figure, ...]


def latency_section(document: MeasurementDocument) -> Section:
    rows = [row for check in document.checks for row in _latency_rows(check)]
    if not rows:
        return section("")
    rough = any(isinstance(p95, Figure) and p95.value.startswith("~") for *_, p95 in rows)
    legend = "Kaplan–Meier, timeouts censored." + " ~: too few runs for a sure p95." * rough
    return section(
        "Latency",
        Chart("latency"),
        table(("check", "cache", "runs", "timed out", "p50", "p95"), rows),
        Paragraph(legend, "quiet"),
    )


def overlap_section(document: MeasurementDocument) -> Section:
    rated = [check for check in document.checks if check.standalone]
    rows = [_overlap_row(document, each) for each in rated if each.standalone and each.standalone.k]
    if not rows or len(rated) < 2:
        return section("")
    sample = "The chart and the seeds that no other check catches are of the sample alone."
    deferred = (
        "“No other does” and the chart count deferred checks too. “No other rung” leaves them out, "
        "as the reason for keeping a check does."
    )
    return section(
        "Overlap",
        Chart("overlap") if any(not seed.not_run for seed in document.seeds) else None,
        table(
            ("check", "catches", "no other does", "no other rung", "closest", "which also catches"),
            rows,
        ),
        Paragraph(deferred, "quiet") if any(check.deferred for check in rated) else None,
        Paragraph(sample, "quiet") if document.sampled else None,
    )


def trend_section(document: MeasurementDocument) -> Section:
    if len(document.trend) < 2:
        return section("")
    return section(
        "Trend",
        Chart("trend"),
        table(
            ("measured", "the ladder", "all checks", "comparable"),
            (
                (
                    when(point.created_at, (each.created_at for each in document.trend)),
                    rate_figure(point.caught_by_ladder),
                    rate_figure(point.caught),
                    "yes" if point.comparable else "no",
                )
                for point in document.trend
            ),
        ),
    )


def blind_spots_section(document: MeasurementDocument) -> Section:
    return section(
        "Sources and operators",
        table(
            ("source", "weight", "all checks catch"),
            (
                (SOURCE_NAMES[each.source], Figure(percent(each.weight)), rate_figure(each.caught))
                for each in document.blend
            ),
        ),
        table(
            ("operator", "all checks catch"),
            ((group.name, rate_figure(group.caught)) for group in document.operators),
        ),
        table(
            ("check", "weakest source", "weakest operator"),
            (
                (check.name, group_words(check.weakest_source), group_words(check.weakest_operator))
                for check in document.checks
                if check.weakest_source or check.weakest_operator
            ),
        ),
    )


def reach_section(document: MeasurementDocument) -> Section:
    rows = [
        (
            check.name,
            rate_figure(reach.caught_of_reached),
            Figure(f"{reach.missed_reached:,}"),
            Figure(f"{reach.missed_unreached:,}"),
            Figure(f"{reach.missed_unknown:,}"),
        )
        for check in document.checks
        if (reach := check.reach)
    ]
    advice = "A miss in code that ran needs an assertion. One in code that never ran needs a test."
    return section(
        "Reached and unreached",
        table(("check", "caught, if reached", "missed: reached", "unreached", "unknown"), rows),
        Paragraph(advice, "quiet") if rows else None,
    )


def campaigns_section(document: MeasurementDocument) -> Section:
    campaigns = [(check.name, check.campaign) for check in document.checks if check.campaign]
    places = {seed.id: seed.place for seed in document.seeds}
    return section(
        "Randomised checks",
        table(
            ("check", "repeats", "never caught", "runs to first catch: p50", "p95"),
            (
                (
                    name,
                    Figure(str(each.repeats)),
                    Figure(f"{each.never_caught}/{len(each.per_seed)}"),
                    Figure(str(each.p50_runs or f">{each.repeats}")),
                    Figure(str(each.p95_runs or f">{each.repeats}")),
                )
                for name, each in campaigns
            ),
        ),
        table(
            ("check", "caught only on some runs", "chance per run (exact)"),
            (
                (name, places[seed], rate_words(rate))
                for name, each in campaigns
                for seed, rate in each.per_seed.items()
                if 0 < rate.k < rate.n
            ),
        ),
    )


def _latency_rows(check: CheckEntry) -> Iterator[Row]:
    def row(cache: str, each: Quantiles) -> Row:
        runs, censored = Figure(f"{each.samples:,}"), Figure(f"{each.censored:,}")
        p50 = quantile_figure(each, each.p50_ms)
        return check.name, cache, runs, censored, p50, p95_figure(each)

    for cache, quantiles in check.latency.by_cache.items():
        yield row(cache, quantiles)
    if check.ci_latency:
        yield row("in CI", check.ci_latency)


def _overlap_row(document: MeasurementDocument, check: CheckEntry) -> Row:
    shared = {other: rate for other, rate in (check.overlap or {}).items() if rate.k}
    closest = max(shared, key=lambda other: shared[other].rate, default="none")
    catches = sum(check.name in seed.catchers for seed in document.seeds)
    alone = sum(seed.catchers == (check.name,) and not seed.not_run for seed in document.seeds)
    rungs = {each.name for each in document.checks if not each.deferred} - {check.name}
    adds = sum(check.name in s.catchers and rungs.isdisjoint(s.catchers) for s in document.seeds)
    counts = Figure(f"{catches:,}"), Figure(f"{alone:,}"), Figure(f"{adds:,}")
    return check.name, *counts, closest, rate_figure(shared.get(closest))
