"""Decisions that are made on the dashboard or the command line, and not in the conversation."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ladder_app.reviews.actions import ActionKind, ReviewAction
from ladder_app.reviews.rejections import decided
from ladder_app.reviews.repository import ReviewedRepository
from ladder_core.errors import UsageError
from ladder_core.store.links import require_access
from ladder_core.store.pulls import (
    PullRecord,
    Rejection,
    ReviewerRuling,
    load_pull,
    locked_pull,
    save_pull,
)
from ladder_core.text import plain


class RulingConflict(UsageError):
    """The rejection has changed since the reviewer saw it."""


def label_commit(
    repository: ReviewedRepository,
    number: int,
    commit: str,
    reason: str,
    by: str,
    note: str,
    *,
    replacing: str | None = None,
) -> None:
    """Give a rejection its reason, or change it. Doing so twice changes nothing.

    `replacing` is the reason that the reviewer saw on it. The pull request's record shows the
    change at once, and the corpus follows in the background.
    """
    note = " ".join(plain(note).split())
    with locked_pull(repository.records, number) as record:
        rejection = _as_seen(record, commit, by, replacing)
        if (rejection.reason, rejection.note, rejection.withdrawn) != (reason, note, None):
            _add_ruling(repository, record, rejection, reason, by, note)


def unlabel_commit(
    repository: ReviewedRepository, number: int, commit: str, by: str, *, replacing: str | None
) -> None:
    """Make a rejection a candidate again: undo its reason, or `withdraw_commit`."""
    with locked_pull(repository.records, number) as record:
        rejection = _as_seen(record, commit, by, replacing)
        if not rejection.awaits_reason:
            _add_ruling(repository, record, rejection, None, by)


def withdraw_commit(
    repository: ReviewedRepository,
    number: int,
    commit: str,
    by: str,
    *,
    replacing: str | None = None,
) -> None:
    """Say that it was no rejection, as `/ladder retract COMMIT` does."""
    with locked_pull(repository.records, number) as record:
        rejection = _as_seen(record, commit, by, replacing)
        if not rejection.withdrawn:
            _add_ruling(repository, record, rejection, None, by, withdraws=True)


def withdrawn_by_ruling(record: PullRecord, rejection: Rejection) -> bool:
    """Only such a withdrawal can be undone here. Any other has its cause on the pull request."""
    return bool(rejection.withdrawn) and any(
        ruling.withdraws and (ruling.commit, ruling.at) == (rejection.commit, rejection.at)
        for ruling in record.rulings
    )


def label_pulls(repository: ReviewedRepository, words: str, numbers: Sequence[int], by: str) -> str:
    """Give the last rejection of each a reason: of all of them, or of none. Returns the reason."""
    records, reasons = repository.records, repository.reasons
    require_access(records)
    reason = reasons.named(words)
    if reason is None:
        raise UsageError(f"{words!r} is not a reason.", f"Use {', '.join(reasons.all)}.")
    if lacking := [str(number) for number in numbers if not _last(load_pull(records, number))]:
        name = repository.registration.name
        raise UsageError(
            f"There is no rejection on pull request {', '.join(lacking)}, so nothing was labelled.",
            f"`ladder app rejections {name} --all` lists those that have one.",
        )
    for number in numbers:
        with locked_pull(records, number) as record:
            if last := _last(record):
                _add_ruling(repository, record, last, reason, by)
    return reason


def ruling_actions(record: PullRecord) -> Iterator[ReviewAction]:
    """Rulings count as commands do, each time the pull request is read."""
    return map(_action, record.rulings)


def _action(ruling: ReviewerRuling) -> ReviewAction:
    kind: ActionKind = "retract" if ruling.withdraws else "explain"
    said = ruling.commit, ruling.reason, ruling.note
    return ReviewAction(kind, ruling.at, ruling.by, "", *said, quiet=True)


def _as_seen(record: PullRecord, commit: str, by: str, replacing: str | None) -> Rejection:
    """Nobody overwrites another's decision without having seen it."""
    rejection, cure = record.rejection_of(commit), "Load the list again."
    if (
        rejection is None
        or rejection.trouble
        or (rejection.withdrawn and not withdrawn_by_ruling(record, rejection))
    ):
        raise RulingConflict("That rejection no longer stands.", cure)
    if rejection.reason not in (None, replacing) and rejection.by != by:
        cause = f"{rejection.by} has already given it the reason {rejection.reason}."
        raise RulingConflict(cause, f"{cure} You can then change it.")
    return rejection


def _add_ruling(
    repository: ReviewedRepository,
    record: PullRecord,
    rejection: Rejection,
    reason: str | None,
    by: str,
    note: str = "",
    *,
    withdraws: bool = False,
) -> None:
    # The job first, which waits for the lock: a crash can then strand no ruling.
    repository.ask_for("pull", record.number)
    # After all that the reviewer could see, even if this clock is behind the forge's.
    at = max(time.time(), max(rejection.at, record.active_at) + 0.001)
    ruling = ReviewerRuling(rejection.commit, reason, by, at, note, withdraws)
    ruled = decided(rejection, _action(ruling))
    rejections = tuple(ruled if each is rejection else each for each in record.rejections)
    rulings = (*record.rulings, ruling)
    save_pull(repository.records, replace(record, rulings=rulings, rejections=rejections))


def _standing(record: PullRecord) -> list[Rejection]:
    return [each for each in record.rejections if not (each.withdrawn or each.trouble)]


def _last(record: PullRecord) -> Rejection | None:
    """One that awaits a reason comes before one that has it."""
    newest_first = reversed(_standing(record))
    return max(newest_first, key=lambda rejection: rejection.awaits_reason, default=None)
