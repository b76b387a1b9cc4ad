"""Keeping a pull request's rejections and the corpus in step with what reviewers did."""

from collections.abc import Iterable
from dataclasses import replace

from ladder_app.hosting.bare_clone import keep_commit
from ladder_app.reviews.actions import ReviewAction
from ladder_app.reviews.heads import HeadHistory
from ladder_app.reviews.inherited import as_inherited
from ladder_app.reviews.rejections import MERGED_UNCHANGED, rejections_from
from ladder_app.reviews.repository import PullTips, ReviewedRepository
from ladder_app.reviews.rulings import ruling_actions
from ladder_app.workflows.corpus import target_of
from ladder_app.workflows.curation import (
    AuthoredChange,
    SeedLabels,
    change_of_commits,
    decide_on_seed,
    record_accepted_revision,
    record_rejection,
)
from ladder_core.errors import UsageError
from ladder_core.git.trees import MAX_PATCH_BYTES, diff, tree_of
from ladder_core.model.seeds import StoredSeed
from ladder_core.project import Project
from ladder_core.store.locks import locked
from ladder_core.store.pulls import PullRecord, Rejection, rejected_pulls, save_pull
from ladder_core.store.seeds import load_seeds
from ladder_core.text import shorten
from ladder_corpus.labelled import labelled_seed
from ladder_corpus.patches import fingerprint


def record_reviews(
    repository: ReviewedRepository,
    old: PullRecord,
    tips: PullTips,
    actions: Iterable[ReviewAction],
    heads: HeadHistory,
) -> PullRecord:
    """Store what all of a pull request's actions come to. The caller has `old` locked."""
    actions = [*as_inherited(actions, old.inherited), *ruling_actions(old)]
    # People's pull requests are closed for many reasons, and are not asked about.
    found = rejections_from(actions, heads, repository.reasons.defects, candidates=bool(old.rule))
    if old.rule and old.open and old.head in found.discussed:
        _keep(repository, tips.head)  # The push that makes it a candidate may also destroy it.
    rejections = tuple(
        _with_answer(repository, _with_seed(repository, tips, rejection, old))
        for rejection in found.rejections
    )
    record = replace(old, rejections=rejections, unclear=found.unclear)
    record, accepted = _after_merge(repository, tips, record)
    with locked(repository.runtime.engine, "seeds", repository.records.repository):
        record = replace(record, control=_update_corpus(repository, old, record, accepted))
        save_pull(repository.records, record)
    return record


def _with_seed(
    repository: ReviewedRepository, tips: PullTips, rejection: Rejection, known: PullRecord
) -> Rejection:
    """With its commit pinned, and its base and seed found. These never change once known."""
    for old in known.rejections:
        if old.commit == rejection.commit and (old.seed or old.trouble):
            if old.seed:  # This machine may not have it yet.
                _keep(repository, old.commit)
            return replace(rejection, base=old.base, seed=old.seed, trouble=old.trouble)
    if not _keep(repository, rejection.commit, tips.base):
        return replace(rejection, trouble=f"{repository.forge} no longer had the commit")
    if repository.project is None:
        return rejection
    target = target_of(repository.project, repository.records, repository.configured)
    try:
        work = change_of_commits(target.repository, rejection.commit, tips.base)
        seed = labelled_seed(target, "rejection", "defect", work.base, work.tree)
    except UsageError:
        limit = MAX_PATCH_BYTES // 2**20
        return replace(
            rejection, trouble=f"its change is empty, has no base, or is over {limit} MB"
        )
    return replace(rejection, base=work.base, seed=seed.id)


def _with_answer(repository: ReviewedRepository, rejection: Rejection) -> Rejection:
    is_kept = rejection.answer and not rejection.trouble and _keep(repository, rejection.answer)
    return rejection if is_kept else replace(rejection, answer=None)


def _after_merge(
    repository: ReviewedRepository, tips: PullTips, record: PullRecord
) -> tuple[PullRecord, AuthoredChange | None]:
    """A rejected change that was merged as it stood was overruled. Otherwise it was fixed."""
    project, merged_at = repository.project, tips.merged_at
    if not (project and merged_at and record.rejections):
        return record, None
    if not _keep(repository, tips.head, tips.base):
        return record, None
    try:
        merged = change_of_commits(project.repository, tips.head, tips.base)
    except UsageError:
        return record, None
    change = _change(project, merged.base, merged.tree)
    same = [old for old in record.rejections if _change(project, old.base, old.commit) == change]
    overruled = [old for old in same if old.at <= merged_at and not old.withdrawn]
    rejections = tuple(
        replace(old, withdrawn=MERGED_UNCHANGED) if old in overruled else old
        for old in record.rejections
    )
    standing = [new for new in rejections if new.seed and not new.withdrawn]
    # A revert or a reason that came after the merge says that the merged change may be bad.
    is_good = not any(new in same for new in standing) and change != fingerprint(b"")
    accepted = is_good and any(new.reason for new in standing)
    work = _work(project, record, merged.base, tips.head) if accepted else None
    return replace(record, rejections=rejections), work


def _update_corpus(
    repository: ReviewedRepository,
    old: PullRecord,
    new: PullRecord,
    accepted: AuthoredChange | None,
) -> str | None:
    """Returns the control's id, if there is one."""
    project, records, control = repository.project, repository.records, None
    if project is None or not (old.rejections or new.rejections):
        return None
    if accepted:
        stored = record_accepted_revision(project, records, accepted, repository.curator)
        control = _restore(repository, stored)
    # One change can be rejected in two pull requests, and is then one seed.
    pulls = [*(pull for pull in rejected_pulls(records) if pull.number != new.number), new]
    touched = {rejection.seed for rejection in (*old.rejections, *new.rejections)} | {old.control}
    stored_seeds = {stored.seed.id: stored for stored in load_seeds(records)}
    for seed in filter(None, touched - {control}):
        _update_seed(repository, project, seed, stored_seeds.get(seed), pulls)
    return control


def _update_seed(
    repository: ReviewedRepository,
    project: Project,
    seed: str,
    stored: StoredSeed | None,
    pulls: list[PullRecord],
) -> None:
    records, defects = repository.records, repository.reasons.defects
    claims = [(each, pull) for pull in pulls for each in pull.rejections if each.seed == seed]
    standing = [(rejection, pull) for rejection, pull in claims if not rejection.withdrawn]
    if not standing:
        if stored and not stored.retraction:
            why = claims[0][0].withdrawn if claims else "the objection behind it was removed"
            decide_on_seed(records, seed, "retract", f"Withdrawn: {why}.", repository.curator)
        return
    rejection, pull = max(
        standing, key=lambda claim: (claim[0].reason in defects, bool(claim[0].reason), claim[0].at)
    )
    _keep(repository, rejection.commit)  # Another machine may have found it a moment ago.
    work = _work(project, pull, rejection.base or "", rejection.commit)
    label = rejection.by, rejection.reason, rejection.note
    if not stored or _label_of(stored) != ("defect", work.origin, *label):
        stored = record_rejection(project, records, work, SeedLabels(*label))
    _restore(repository, stored)


def _label_of(stored: StoredSeed) -> tuple[str | None, ...]:
    seed = stored.seed
    return seed.label, seed.origin, seed.labelled_by, seed.reason, seed.note


def _restore(repository: ReviewedRepository, stored: StoredSeed) -> str:
    """What a person retracted stays retracted."""
    curator = repository.curator
    if stored.retraction and stored.retraction.by == curator:
        decide_on_seed(repository.records, stored.seed.id, "restore", "It stands again.", curator)
    return stored.seed.id


def _work(project: Project, pull: PullRecord, base: str, commit: str) -> AuthoredChange:
    tree = tree_of(project.repository, commit)
    return AuthoredChange(base, tree, f"pull request {pull.number}", shorten(pull.title, 200))


def _change(project: Project, base: str | None, tree: str) -> str | None:
    return fingerprint(diff(project.repository, base, tree)) if base else None


def _keep(repository: ReviewedRepository, *commits: str) -> bool:
    return all(
        keep_commit(repository.runtime, repository.registration, commit) for commit in commits
    )
