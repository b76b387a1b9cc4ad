"""How numbers and lists are written in a report."""

from collections.abc import Iterable, Sequence

from ladder_core.documents.figures import GroupRate, Quantiles, Rate
from ladder_core.documents.measurement import MeasuredSeed
from ladder_core.reports.blocks import Figure
from ladder_core.text import seconds as duration
from ladder_core.text import shorten

NOTHING = Figure("–")
SAMPLED = "†: estimated from a sample. The counts cover only the seeds whose outcome is known."
PROVISIONAL = "This plan is provisional: it rests on a small sample. More seeds may change it."
SOURCE_NAMES: dict[str, str] = {
    "mutant": "mutants",
    "fix": "reversed fixes",
    "rejection": "rejections",
    "attempt": "failed attempts",
    "manual": "manual seeds",
}
_SUMMARY = 100


def percent(share: float) -> str:
    return f"{_points(share)}%"


def points(difference: float) -> str:
    """A signed difference of two rates, given in percentage points."""
    return f"{round(difference, 1) or 0:+.1f} pp".replace("-", "−")


def quantile_figure(quantiles: Quantiles, milliseconds: int | None) -> Figure:
    """A quantile that timeouts hide is known only to be longer than every run."""
    if milliseconds is not None:
        return Figure(duration(milliseconds / 1000))
    longest = quantiles.longest_ms
    return NOTHING if longest is None else Figure(f">{duration(longest / 1000)}")


def p95_figure(quantiles: Quantiles) -> Figure:
    figure = quantile_figure(quantiles, quantiles.p95_ms)
    rough = quantiles.p95_ms is not None and not quantiles.p95_bounded
    return Figure(f"~{figure.value}") if rough else figure


def rate_figure(rate: Rate | None, *, counts: bool = True) -> Figure:
    if rate is None:
        return NOTHING
    notes = []
    if rate.low is not None and rate.high is not None:
        notes.append(f"({_points(rate.low)}–{_points(rate.high)})")
    if counts:
        notes.append(f"{rate.k}/{rate.n}{'†' * rate.is_sampled}")
    return Figure(percent(rate.rate), " ".join(notes))


def rate_words(rate: Rate | None, *, counts: bool = True) -> str:
    figure = rate_figure(rate, counts=counts)
    return f"{figure.value} {figure.note}".strip() if rate else "not known"


def group_words(group: GroupRate | None) -> str:
    if group is None:
        return NOTHING.value
    return f"{SOURCE_NAMES.get(group.name, group.name)} {rate_words(group.caught)}"


def listed(names: Sequence[str], last: str = " and ") -> str:
    return ", ".join(names[:-1]) + last + names[-1] if len(names) > 1 else "".join(names)


def in_order(checks: Sequence[str]) -> str:
    return listed(checks, ", then ")


def seed_words(seed: MeasuredSeed) -> str:
    """Where a defect came from, without a full stop."""
    summary = shorten(seed.summary, _SUMMARY).rstrip(".")
    return {
        "mutant": f"A made-up slip ({seed.operator})" if seed.operator else "A made-up slip",
        "fix": f"Fixed by “{summary.removeprefix('Undoes: ')}”" if summary else "A past bug",
        "rejection": f"Rejected in review: {seed.reason or 'no reason given'}",
        "attempt": "An agent's failed attempt",
        "manual": summary or "Added as a known defect",
    }[seed.source]


def day(timestamp: str) -> str:
    return timestamp[:10]


def when(timestamp: str, beside: Iterable[str]) -> str:
    """The day, with as much of the time as tells it from the others."""
    others = set(beside) - {timestamp}
    for length in (10, 16, 19):  # To the day, the minute and the second.
        if all(other[:length] != timestamp[:length] for other in others):
            break
    return timestamp[:length].replace("T", " ") + " UTC" * (length > 10)


def _points(share: float) -> str:
    """Whole points, but never rounded to a 0 or a 100 that did not happen."""
    value = 100 * share
    if 1e-9 < value < 0.95:
        return f"{max(value, 0.1):.1f}"
    if 99.05 < value < 100 - 1e-9:
        return f"{min(value, 99.9):.1f}"
    return f"{value:.0f}"
