"""The catch rates: the table of checks, the totals under it, and human rejections."""

from collections.abc import Iterator

from ladder_core.documents.measurement import CheckEntry, FixesEntry, MeasurementDocument
from ladder_core.reports.blocks import Bullets, Chart, Figure, Paragraph, Section, section, table
from ladder_core.reports.fates import defects_by_fate
from ladder_core.reports.figures.caveats import fine_print
from ladder_core.reports.phrases import (
    SAMPLED,
    SOURCE_NAMES,
    group_words,
    p95_figure,
    percent,
    quantile_figure,
    rate_figure,
    rate_words,
)
from ladder_core.text import count
from ladder_core.text import seconds as duration


def rates_section(document: MeasurementDocument) -> Section:
    return section(
        "Catch rates",
        Chart("rates") if any(check.standalone for check in document.checks) else None,
        table(
            ("check", "standalone", "marginal", "p50", "p95", "errors"),
            map(_row, document.checks),
        ),
        Paragraph(_legend(document), "quiet"),
        table((), _totals(document)),
    )


def packages_section(document: MeasurementDocument) -> Section:
    return section(
        "Packages",
        table(
            ("package", "defects", "the ladder catches", "all checks catch"),
            (
                (
                    entry.name or "(in no package)",
                    Figure(f"{entry.seeds:,}"),
                    rate_figure(entry.caught_by_ladder),
                    rate_figure(entry.caught),
                )
                for entry in document.packages
            ),
        ),
    )


def rejections_section(document: MeasurementDocument) -> Section:
    return section(
        "Human rejections",
        table(
            ("reason", "patches", "the ladder catches", "all checks catch"),
            (
                (
                    entry.reason,
                    Figure(f"{entry.count:,}"),
                    rate_figure(entry.caught_by_ladder) if entry.defect else "not a defect",
                    rate_figure(entry.caught),
                )
                for entry in document.rejections
            ),
        ),
    )


def notes_section(document: MeasurementDocument) -> Section:
    return section("How it was run", Bullets(document.notes))


def warnings_section(document: MeasurementDocument) -> Section:
    later = fine_print(document)
    return section("Worth knowing", Bullets(tuple(c for c in document.caveats if c not in later)))


def caveats_section(document: MeasurementDocument) -> Section:
    scope = "Rates describe this corpus, not production."
    if any(author.labelled_by == "ladder" for author in document.authors):
        scope = "Rates describe this corpus, which Ladder helped to make, not production."
    return section(
        "Caveats", Bullets((*document.caveats, scope) if document.seeds else document.caveats)
    )


def _row(check: CheckEntry) -> tuple[str | Figure, ...]:
    latency = check.latency
    return (
        check.name,
        "no rate" if check.no_rate else rate_figure(check.standalone),
        "no rate" if check.no_rate else rate_figure(check.marginal),
        quantile_figure(latency, latency.p50_ms),
        p95_figure(latency),
        Figure(f"{check.harness_errors:,}"),
    )


def _legend(document: MeasurementDocument) -> str:
    parts = [
        "Standalone: all that it catches. Marginal: those that it is first to catch in this order.",
        "Errors: harness errors.",
    ]
    if any(check.standalone for check in document.checks) and not document.stop_reason:
        parts.append("Brackets: 95% Wilson interval over seeds, exact for a zero.")
    if document.sampled:
        parts.append(SAMPLED)
    if any(p95_figure(check.latency).value.startswith("~") for check in document.checks):
        parts.append("~: too few runs for a sure p95.")
    return " ".join(parts)


def _totals(document: MeasurementDocument) -> Iterator[tuple[str, str]]:
    caught, own = document.caught, document.caught_by_ladder
    if own:
        yield "The ladder", f"{rate_words(own.raw)} caught on every attempt"
    if caught and (own is None or own.raw != caught.raw):
        yield "All checks", f"{rate_words(caught.raw)} caught, with the deferred checks"
    if document.escaped:
        kind = "an estimate" if document.escaped.is_sampled else "an upper bound"
        yield "Escape rate", f"{rate_words(document.escaped)} caught by no check; {kind}"
    if own_tests := len(defects_by_fate(document)["own_test"]):
        yield "Caught today", f"{own_tests:,} of those, by the test that came with the fix"
    if errors := document.escaped_with_errors:
        yield "Not judged", f"{errors:,} of the escapes met a harness error, such as a hang"
    if document.blend:
        shares = (
            f"{percent(each.weight)} {SOURCE_NAMES[each.source]} ({each.seeds:,})"
            for each in document.blend
        )
        yield "Source blend", ", ".join(shares)
    if caught and len(document.blend) > 1:
        blended = rate_words(caught.blended, counts=False)
        yield "Blended rate", f"{blended} caught by all checks, with sources weighted as above"
    if caught and caught.weakest_source:
        yield "Weakest source", group_words(caught.weakest_source)
    if caught and caught.weakest_operator:
        yield "Weakest operator", group_words(caught.weakest_operator)
    if document.fixes:
        yield from _fixes(document.fixes)
    if document.false_alarms:
        yield "False alarms", f"{rate_words(document.false_alarms)} controls, exact interval"
    if document.budget_seconds is not None:
        budget, spent = duration(document.budget_seconds), duration(document.seconds)
        yield "Budget", f"{budget}, of which running the checks took {spent}"
    if reused := document.reused_trials:
        yield "Reused", f"{reused:,} of {count(document.trials, 'cell')}, from an earlier run"


def _fixes(fixes: FixesEntry) -> Iterator[tuple[str, str]]:
    if fixes.masked:
        yield "Reversed fixes", f"{rate_words(fixes.masked)} caught with their own tests masked"
        yield "Unmasked", f"{rate_words(fixes.unmasked)} caught today, those tests included"
    if funnel := fixes.funnel:
        found = f"{count(funnel.commits, 'commit')}, {count(funnel.candidates, 'candidate')}"
        yield "Fix funnel", f"{found}, {funnel.applied:,} applied, {funnel.valid:,} valid"
