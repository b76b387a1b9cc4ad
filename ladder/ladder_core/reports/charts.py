"""The four charts of the HTML report."""

import math
from collections import Counter
from itertools import pairwise

from ladder_core.documents.figures import Rate
from ladder_core.documents.measurement import MeasurementDocument
from ladder_core.reports.blocks import ChartName
from ladder_core.reports.svg import Canvas
from ladder_core.reports.wording import day, listed, rate_words
from ladder_core.text import seconds as duration
from ladder_core.text import shorten

_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_LABEL = 36  # Characters that fit on a telephone.
_PATTERNS = 8


def draw(name: ChartName, document: MeasurementDocument) -> str:
    charts = {"rates": _rates, "latency": _latency, "overlap": _overlap, "trend": _trend}
    return charts[name](document)


def _rates(document: MeasurementDocument) -> str:
    row = 56
    bottom = row * len(document.checks)
    canvas = Canvas("Standalone and marginal catch rate of each check", bottom + 18)
    for index, check in enumerate(document.checks):
        top = row * index
        canvas.text(0, top + 14, shorten(check.name, _LABEL), "label")
        if not check.standalone:
            canvas.text(0, top + 38, "no rate", "note")
            continue
        for x in _QUARTERS:
            canvas.line((x, top + 20), (x, top + 50), "grid")
        for y, rate, style in ((28, check.standalone, "second"), (42, check.marginal, "first")):
            if rate is None:
                continue
            if rate.low is not None and rate.high is not None:
                canvas.line((rate.low, top + y), (rate.high, top + y), f"range {style}")
            canvas.dot(rate.rate, top + y, style, rate_words(rate))
    canvas.axis(((x, f"{x:.0%}") for x in _QUARTERS), bottom + 12)
    return canvas.figure([("key second", "standalone"), ("key first", "marginal: what it adds")])


def _latency(document: MeasurementDocument) -> str:
    limits = {
        each.check: each.timeout_s for each in (*document.plan.rungs, *document.plan.deferred)
    }
    times = [*limits.values()] + [
        max(milliseconds, 1) / 1000
        for check in document.checks
        for milliseconds in (check.latency.p50_ms, check.latency.p95_ms)
        if milliseconds is not None
    ]
    first = math.floor(math.log10(min(times, default=1)))
    last = max(math.ceil(math.log10(max(times, default=1))), first + 1)

    def place(seconds: float) -> float:
        return max(math.log10(max(seconds, 0.001)) - first, 0) / (last - first)

    ticks = [(place(10**power), f"{10**power:,g} s") for power in range(first, last + 1)]
    row = 46
    bottom = row * len(document.checks)
    canvas = Canvas("Latency of each check against its timeout, on a log scale", bottom + 18)
    for index, check in enumerate(document.checks):
        y = row * index + 30
        canvas.text(0, y - 16, shorten(check.name, _LABEL), "label")
        for x, _ in ticks:
            canvas.line((x, y - 10), (x, y + 10), "grid")
        marks = [
            (milliseconds / 1000, style, name)
            for milliseconds, style, name in (
                (check.latency.p95_ms, "first hollow", "p95"),
                (check.latency.p50_ms, "first", "p50"),
            )
            if milliseconds is not None
        ]
        for (slow, *_), (fast, *_) in pairwise(marks):
            canvas.line((place(fast), y), (place(slow), y), "range first")
        for seconds, style, name in marks:
            canvas.dot(place(seconds), y, style, f"{name} {duration(seconds)}")
        if limit := limits.get(check.name):
            canvas.line((place(limit), y - 9), (place(limit), y + 9), "limit")
    canvas.axis(ticks, bottom + 12)
    return canvas.figure(
        [("key first", "p50"), ("key first hollow", "p95"), ("key limit", "timeout")]
    )


def _overlap(document: MeasurementDocument) -> str:
    patterns = Counter(seed.catchers for seed in document.seeds if not seed.not_run).most_common()
    bars = [
        (_pattern_name(checks), number, {0: "limit", 1: "first"}.get(len(checks), "second"))
        for checks, number in patterns[:_PATTERNS]
    ]
    if rest := patterns[_PATTERNS:]:
        bars.append(("other combinations", sum(number for _, number in rest), "second"))
    row, longest = 34, max(number for _, number, _ in bars)
    canvas = Canvas("Defects by the set of checks that catch them", row * len(bars))
    for index, (name, number, style) in enumerate(bars):
        canvas.text(0, row * index + 14, shorten(name, _LABEL))
        canvas.text(1, row * index + 14, f"{number:,}", "note end")
        canvas.bar(number / longest, row * index + 20, style)
    return canvas.figure([("", "Defects, by the checks that catch them")])


def _pattern_name(checks: tuple[str, ...]) -> str:
    return listed(checks) if len(checks) > 1 else f"only {checks[0]}" if checks else "no check"


def _trend(document: MeasurementDocument) -> str:
    top, height, points = 18, 150, document.trend
    canvas = Canvas("Catch rate over the last measurements", top + height + 24)

    def down(share: float) -> float:
        return top + height * (1 - share)

    def across(index: int) -> float:
        return 0.15 + 0.81 * index / (len(points) - 1)

    for share in _QUARTERS:
        canvas.line((0, down(share)), (1, down(share)), "grid")
        canvas.text(0, down(share) - 3, f"{share:.0%}", "note")
    series: list[tuple[str, float, list[Rate | None]]] = [
        ("second", -0.008, [point.caught for point in points]),
        ("first", 0.008, [point.caught_by_ladder for point in points]),
    ]
    for style, shift, rates in series:
        before = None
        for index, (point, rate) in enumerate(zip(points, rates, strict=True)):
            x = across(index) + shift
            # A line says "the same thing, later", so it joins comparable points only.
            here = (x, down(rate.rate)) if rate and point.comparable else None
            if before and here:
                canvas.line(before, here, f"path {style}")
            before = here
            if rate and rate.low is not None and rate.high is not None:
                canvas.line((x, down(rate.low)), (x, down(rate.high)), f"range {style}")
            if rate:
                tip = f"{day(point.created_at)}: {rate_words(rate)}"
                canvas.dot(x, down(rate.rate), style if here else f"{style} hollow", tip)
    canvas.text(0.12, top + height + 18, day(points[0].created_at), "note")
    canvas.text(1, top + height + 18, day(points[-1].created_at), "note end")
    legend = [("key first", "the ladder"), ("key second", "all checks")]
    if not all(point.comparable for point in points):
        legend.append(("key second hollow", "not comparable"))
    return canvas.figure(legend)
