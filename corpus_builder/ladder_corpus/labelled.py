"""Seeds that somebody wrote: rejections, failed attempts and manual ones. Each keeps its base."""

from collections.abc import Callable, Iterable

from ladder_core.digests import digest, keyed
from ladder_core.errors import PatchRefused, UsageError
from ladder_core.git.pins import pin, restore
from ladder_core.git.repository import GitFailed
from ladder_core.git.trees import apply_patch, diff
from ladder_core.model.seeds import Exclusion, Label, Seed, Source
from ladder_corpus.draft import CorpusDraft
from ladder_corpus.patches import first_change
from ladder_corpus.target import Target

# Where two are the same change, the earlier source's label stands.
LABELLED: tuple[Source, ...] = ("rejection", "manual", "attempt")


def labelled_seed(target: Target, source: Source, label: Label, base: str, tree: str) -> Seed:
    """The change from `base` to `tree`, with the base pinned. The caller adds its provenance."""
    patch = diff(target.repository, base, tree)
    if not patch:
        raise UsageError(
            "That changes nothing, so it cannot be a seed.", "Name a change to some file."
        )
    path, line = first_change(target, base, patch)
    pin(target.repository, base)
    name = digest(source, base, patch, length=12)
    return Seed(name, source, label, base, patch, cluster=name, path=path, line=line)


def non_defect(target: Target, seed: Seed) -> Exclusion | None:
    if seed.source != "rejection" or seed.label == "control":
        return None
    if target.settings.counts_as_defect(seed.reason):
        return None
    return Exclusion(seed.id, "not_a_defect", seed.reason or "no reason yet")


def admit_labelled(
    draft: CorpusDraft,
    sources: Iterable[Source],
    master_seed: int,
    pack_for: Callable[[str], bytes | None],
) -> None:
    """No screen applies: in a patch that an agent really wrote, a syntax error is a defect."""
    target = draft.target
    for source in (source for source in LABELLED if source in sources):
        seeds = [entry.seed for entry in draft.stored.values() if entry.seed.source == source]
        room = target.settings.attempts if source == "attempt" else len(seeds)
        for seed in sorted(seeds, key=lambda seed: keyed(master_seed, "sample", seed.id)):
            if room == 0:
                break
            if unrated := non_defect(target, seed):
                draft.exclude(seed, "unrated", unrated)
            elif why := _unusable(target, seed, pack_for(seed.base)):
                draft.exclude(seed, "stale", Exclusion(seed.id, "stale", why))
            elif draft.admit(seed, on_any_base=True) is None:
                room -= 1


def missing_base(seed: Seed) -> str:
    return f"Its base, {seed.base[:12]}, is not in this clone. Fetch that commit."


def _unusable(target: Target, seed: Seed, pack: bytes | None) -> str | None:
    if not restore(target.repository, seed.base, pack):
        return missing_base(seed)
    try:
        apply_patch(target.repository, seed.base, seed.patch)
    except (PatchRefused, GitFailed) as error:
        return error.cause
    return None
