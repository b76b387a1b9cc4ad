"""The report as a pull request comment."""

from collections import Counter
from collections.abc import Iterator

from ladder_app.github.app import InstalledRepository
from ladder_app.workflows.reports import report_alone
from ladder_core.documents.measurement import MeasurementDocument
from ladder_core.reports.blocks import Figure, Section, filled, section, table
from ladder_core.reports.figures.history import changes, trend
from ladder_core.reports.markdown import escape, fenced, render_compact, render_section
from ladder_core.reports.outline import ladder_section, outline
from ladder_core.reports.phrases import SOURCE_NAMES, listed
from ladder_core.reports.sections import escapes, rates
from ladder_core.reports.sections.answers import answers
from ladder_core.reports.sections.changes import changes_section
from ladder_core.store.measurement_jobs import MeasurementJob
from ladder_core.store.measurements import list_measurements
from ladder_core.store.pulls import awaiting_pulls
from ladder_core.text import count, shorten

_NAMED = 10
_ESCAPES = 3
_ABOUT = (
    "Ladder plants bugs to see which checks coding agents should wait for. This is about the "
    "repository, and says nothing of this pull request."
)


def report_text(
    repository: InstalledRepository, job: MeasurementJob | None, measurement: str | None
) -> str:
    """`job` is the one that the reader waits for, and `measurement` the last that succeeded."""
    parts = ["## Ladder report"]
    if job and job.state == "failed":
        kept = "The last good plan, below, stays" if measurement else "The configured order stays"
        parts.append(f"**The latest measurement failed.** {kept} in force.")
        parts.append(fenced(f"{shorten(job.cause or '', 3000)}\n{job.cure}", "text"))
    elif measurement is None:
        parts.append("There is no measurement yet. `/ladder measure` makes one.")
    if measurement is None:
        return "\n\n".join([*parts, *map(escape, _backlog(repository))])
    before, now = _compared(repository, measurement)
    return "\n\n".join([*parts, measurement_text(now, before, *_backlog(repository))])


def measurement_text(
    now: MeasurementDocument, before: MeasurementDocument | None, *more_steps: str
) -> str:
    """One screen, and the rest folded away."""
    shown = filled(
        *answers(now, "github", *more_steps), changes_section(now), rates.warnings_section(now)
    )
    folded = filled(
        ladder_section(now),
        escapes.real_defects_section(now),
        escapes.escapes_section(now, "github", _ESCAPES),
        rates.rates_section(now),
        rates.rejections_section(now),
        _growth(before, now),
        rates.caveats_section(now),
    )
    return "\n\n".join(
        [
            f"{escape(outline(now, brief=True).subtitle)}. {_ABOUT}",
            *map(render_compact, shown),
            "<details><summary>The full report: reasons, diffs and rates</summary>",
            *map(render_section, folded),
            "</details>",
        ]
    )


def _compared(
    repository: InstalledRepository, name: str
) -> tuple[MeasurementDocument | None, MeasurementDocument]:
    """Against the last weekly report that reached anyone, so that no week's news is lost."""
    now = report_alone(repository.records, name)
    newest_first = [measurement.id for measurement in list_measurements(repository.records)]
    earlier = newest_first[newest_first.index(name) + 1 :]
    if not earlier:
        return None, now
    reported = repository.link.reported
    since = reported if reported in earlier else earlier[0] if reported else earlier[-1]
    before = report_alone(repository.records, since or "")
    plan = now.plan
    if plan.adoption and plan.adoption.decision == "kept" and since != earlier[0]:
        plan = plan.model_copy(update={"adoption": None})  # It speaks of a later one than `before`.
    update = {"changes": changes(before, now), "trend": trend([before], now), "plan": plan}
    return before, now.model_copy(update=update)


def _growth(before: MeasurementDocument | None, now: MeasurementDocument) -> Section:
    def sizes(document: MeasurementDocument) -> Counter[str]:
        defects = Counter(SOURCE_NAMES[seed.source] for seed in document.seeds)
        return defects + Counter(controls=len(document.controls))

    size, was = sizes(now), sizes(before) if before else Counter()
    rows = (
        (name, Figure(f"{size[name]:,}"), Figure(f"{size[name] - was[name]:+,}"))
        for name in (*SOURCE_NAMES.values(), "controls")
        if size[name] or was[name]
    )
    return section("Corpus", table(("seeds", "now", "change"), rows))


def _backlog(repository: InstalledRepository) -> Iterator[str]:
    if waiting := [f"#{pull.number}" for pull in reversed(awaiting_pulls(repository.records))]:
        more = [f"{len(waiting) - _NAMED:,} more"] if len(waiting) > _NAMED else []
        yield (
            f"Give a reason for the rejections on {count(len(waiting), 'pull request')}: "
            f"{listed([*waiting[:_NAMED], *more])}. Until then, Ladder cannot learn from them."
        )
