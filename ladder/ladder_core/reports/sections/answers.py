"""The first screen: what agents wait for, what that saves, what gets through, what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ladder_core.documents.measurement import MeasuredSeed, MeasurementDocument
from ladder_core.documents.plan import plan_from
from ladder_core.model.seeds import Source
from ladder_core.reports.blocks import (
    Block,
    Bullets,
    NamedSeed,
    Paragraph,
    Section,
    SeedList,
    section,
)
from ladder_core.reports.fates import Fate, defects_by_fate, real_defects
from ladder_core.reports.headline import headline
from ladder_core.reports.phrases import in_order, listed, percent, seed_words
from ladder_core.reports.plan_text import resident_words
from ladder_core.reports.sections.next_steps import Door, next_steps
from ladder_core.text import count, seconds

_NAMED_ESCAPES, _NAMED_OTHERS = 5, 3
_ORIGINS: dict[Source, tuple[str, str]] = {
    "fix": ("past bug", "past bugs"),
    "rejection": ("patch rejected in review", "patches rejected in review"),
    "attempt": ("failed attempt", "failed attempts"),
    "manual": ("defect of your own", "defects of your own"),
    "mutant": ("made-up slip", "made-up slips"),
}


def answers(document: MeasurementDocument, door: Door, *more_steps: str) -> tuple[Section, ...]:
    steps = (*next_steps(document, door), *more_steps)
    return (
        section("What agents wait for", *_wait(document)),
        section("What that saves", *_saving(document)),
        section("What gets through", *_gets_through(document)),
        section("What to do next", Bullets(steps or ("Nothing needs doing.",))),
    )


def _wait(document: MeasurementDocument) -> Iterator[Block]:
    plan, wait = plan_from(document.plan), headline(document).wait_seconds
    time = "" if wait is None else f": about {seconds(wait)} an attempt"
    yield Paragraph(f"Agents wait for {in_order(plan.order) or 'no check'}{time}.", "lead")
    # Whenever its whole twin runs, a scoped check has nothing to add.
    if deferred := [rung.check for rung in plan.deferred if not rung.part_of]:
        yield Paragraph(f"Left until before merging: {listed(deferred)}.")
    yield Paragraph(resident_words(plan))
    adoption = plan.adoption
    if adoption and (adoption.leaving or adoption.decision in ("pinned", "restored")):
        yield Paragraph(adoption.reason)


def _saving(document: MeasurementDocument) -> Iterator[Block]:
    figures, plan = headline(document), plan_from(document.plan)
    saved, wait, before = figures.saved_seconds, figures.wait_seconds, figures.configured_seconds
    if saved is None or wait is None or before is None:
        yield Paragraph("Not known: no plan has been made from this measurement.", "lead")
        return
    every = "Running every check in the configured order takes"
    if saved > 0:
        yield Paragraph(f"{figures.saving_figure.value} {figures.saving_figure.note}.", "lead")
        yield Paragraph(f"{every} {seconds(before)}.")
    else:
        yield Paragraph("Nothing yet.", "lead")
        yield Paragraph(f"{every} {f'only {seconds(before)}' if saved else 'just as long'}.")
    if plan.resident and not plan.pinned and (local := plan.resident.attempt_seconds) < wait:
        share = percent((before - local) / before)
        yield Paragraph(f"On your own machine it saves {seconds(before - local)} ({share}).")


def _gets_through(document: MeasurementDocument) -> Iterator[Block]:
    figures, fates = headline(document), defects_by_fate(document)
    real = real_defects(fates["escaped"])
    if real:
        noun = "real past bug" if all(seed.source == "fix" for seed in real) else "real defect"
        back = "if it came back" if len(real) == 1 else "if they came back"
        yield Paragraph(f"{count(len(real), noun)} would get through today, {back}:", "lead")
        yield _named(real, _NAMED_ESCAPES, with_ids=True)
    if figures.caught is None:
        yield Paragraph("Not known: the checks that agents wait for have no catch rate.", "lead")
        return
    catch = figures.catch_figure
    rate = f"about {catch.value} of defects, {catch.note}"
    if not figures.is_estimate:
        rate = f"{catch.note} ({catch.value})"
    yield Paragraph(f"The checks catch {rate}.", "plain" if real else "lead")
    rest = len(document.seeds) - len(fates["caught"])
    others = (
        f" Of those {len(document.seeds):,}, {rest:,} are not counted as caught:"
        if rest > 1
        else " Not counted as caught:" * rest
    )
    yield Paragraph(f"To try them, Ladder planted {_origins(document)}.{others}")
    yield Bullets(tuple(_not_caught(fates, len(real))))
    yield _named(fates["own_test"], _NAMED_OTHERS, with_ids=False)


def _origins(document: MeasurementDocument) -> str:
    sources = Counter(seed.source for seed in document.seeds)
    return listed([count(sources[each], *_ORIGINS[each]) for each in _ORIGINS if sources[each]])


def _not_caught(fates: dict[Fate, list[MeasuredSeed]], real: int) -> Iterator[str]:
    """These add up to the defects that the ladder is not credited with."""
    later = listed(list(dict.fromkeys(seed.catchers[0] for seed in fates["deferred"])))
    lines = (
        (real, "real one, named above", "real ones, named above"),
        (
            len(fates["escaped"]) - real,
            "made-up slip that no check notices",
            "made-up slips that no check notices",
        ),
        (len(fates["deferred"]), f"caught only before merging, by {later}", None),
        (len(fates["harmless"]), "marked as harmless", None),
        (len(fates["no_verdict"]), "on which a check hung or broke, which is no catch", None),
        (len(fates["unknown"]), "not tried on the slow checks", None),
    )
    for number, one, many in lines:
        if number:
            yield f"{count(number, one, many or one)}."
    if own := len(fates["own_test"]):
        yield (
            f"{count(own, 'past bug')} caught today, but only by the test that came with the fix. "
            "A new bug would have no such test:"
        )


def _named(seeds: Sequence[MeasuredSeed], most: int, *, with_ids: bool) -> SeedList:
    named = (
        NamedSeed(seed.id, seed.place, seed_words(seed) + f" (seed {seed.id})" * with_ids)
        for seed in seeds[:most]
    )
    return SeedList(tuple(named), more=max(len(seeds) - most, 0))
