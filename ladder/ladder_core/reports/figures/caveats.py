"""What a measurement leaves unknown, a sentence each, gravest first."""

from collections.abc import Iterator

from ladder_core.documents.measurement import CheckEntry, MeasurementDocument
from ladder_core.reports.phrases import listed
from ladder_core.text import count

FEW_DEFECTS = 30
_REDUNDANT = 0.7  # An effective n below this share of the seeds earns a warning.


def caveats(document: MeasurementDocument) -> tuple[str, ...]:
    checks = document.checks
    return (
        *_of_corpus(document),
        *(caveat for check in checks if document.seeds for caveat in _of_check(check)),
        *fine_print(document),
    )


def fine_print(document: MeasurementDocument) -> tuple[str, ...]:
    """The caveats that are for the reader of the full report."""
    return *_of_sample(document), *_of_precision(document), *_of_latency(document.checks)


def _of_sample(document: MeasurementDocument) -> Iterator[str]:
    if not document.sampled:
        return
    defects, controls = (
        f"{sum(not seed.not_run for seed in seeds):,} of {count(len(seeds), noun)}"
        for seeds, noun in ((document.seeds, "defect"), (document.controls, "control"))
    )
    yield f"To fit the budget, {listed(document.sampled)} ran on {defects} and {controls}."
    if unknown := sum(seed.is_caught is None for seed in document.seeds):
        yield (
            f"Outside that sample, no check has caught {count(unknown, 'defect')} so far. "
            "None of those counts as a miss or an escape."
        )


def _of_corpus(document: MeasurementDocument) -> Iterator[str]:
    if not document.seeds:
        yield "There are no defects in the corpus, so no catch rate is known."
    if not document.controls:
        yield "No harmless changes (controls) were tried, so false alarms are not known."


def _of_precision(document: MeasurementDocument) -> Iterator[str]:
    defects = len(document.seeds)
    if 0 < defects < FEW_DEFECTS:
        yield f"With {count(defects, 'defect')}, every rate is rough."
    if document.stop_reason:
        yield (
            f"The run chose when to stop ({document.stop_reason.rstrip('.')}), "
            "so no rate has an interval. Fix `--seeds` beforehand for figures to publish."
        )
    effective = document.caught and document.caught.clustered.effective_n
    if effective and not document.sampled and effective < _REDUNDANT * defects:
        yield (
            f"Many seeds are alike: {defects:,} in {count(document.clusters, 'cluster')} "
            f"say about as much as {effective:,.0f} independent ones."
        )


def _of_check(check: CheckEntry) -> Iterator[str]:
    if check.no_rate:
        yield f"{check.name} has no rate: {' '.join(check.no_rate.split()).rstrip('.')}."
        return
    calibration = check.calibration
    caught_any = bool(check.standalone and check.standalone.k)
    if calibration and calibration.saw_planted_fault is False and not caught_any:
        yield (
            f"{check.name} caught nothing, not even a planted syntax error. "
            "If it should have, see that it reads the patched code."
        )
    if check.false_alarms and check.false_alarms.k:
        alarms = check.false_alarms
        harmless = count(alarms.n, "harmless change")
        yield f"{check.name} raised a false alarm on {alarms.k} of {harmless}."
    if calibration and calibration.flaky_tests:
        flaky = count(len(calibration.flaky_tests), "flaky test")
        yield f"{check.name} has {flaky}, whose failures earn no catch."


def _of_latency(checks: tuple[CheckEntry, ...]) -> Iterator[str]:
    if names := [check.name for check in checks if check.latency.bimodal]:
        yield f"Runs of {listed(names)} are either fast or slow, with none between (bimodal)."
