"""One build: seeds from every source, screened, merged with what is stored, and put in order."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain

from ladder_core.digests import keyed
from ladder_core.git.repository import is_shallow
from ladder_core.model.seeds import Corpus, Funnel, Mark, Seed, Source, StoredSeed
from ladder_core.progress import Progress
from ladder_core.text import count
from ladder_corpus.controls import comment_edits, merged_commits
from ladder_corpus.draft import CorpusDraft
from ladder_corpus.fixes.funnel import admit_fixes
from ladder_corpus.labelled import admit_labelled
from ladder_corpus.languages.registry import LANGUAGES
from ladder_corpus.languages.screen import ScreenRunner
from ladder_corpus.mutants import SiteSample, harmless_edits, mutable_files, mutants
from ladder_corpus.screener import Screener
from ladder_corpus.target import Target

_DEFECTS_PER_CONTROL = 5
_HURRIED = "The budget left time to"
_FEWEST_MUTANTS = 20  # Drawn however late it is.


@dataclass(frozen=True)
class BuildOptions:
    mutants: int
    master_seed: int
    sources: tuple[Source, ...]
    deadline: float | None = None  # By `time.time()`. After it, no more seeds are screened.

    def is_late(self) -> bool:
        return self.deadline is not None and time.time() > self.deadline

    def with_half_the_time(self) -> "BuildOptions":
        """So that a long history leaves time for mutants."""
        return replace(self, deadline=self.deadline and (time.time() + self.deadline) / 2)


@dataclass(frozen=True)
class BuiltCorpus:
    corpus: Corpus
    seeds: tuple[StoredSeed, ...]  # Every seed, old or new, with the corpus's own first.


def assemble(
    target: Target,
    options: BuildOptions,
    stored: Sequence[StoredSeed],
    pack_for: Callable[[str], bytes | None],
    progress: Progress,
) -> BuiltCorpus:
    """Of two seeds that are the same change, the one from the more real source is kept."""
    with ExitStack() as cleanup:
        screener = Screener(ScreenRunner(target, cleanup))
        draft = CorpusDraft(target, stored, screener)
        admit_labelled(draft, options.sources, options.master_seed, pack_for)
        funnel, hurried = None, []
        if "fix" in options.sources:
            funnel, whole = admit_fixes(draft, progress, options.with_half_the_time().is_late)
            hurried += [] if whole else [f"read only {count(funnel.commits, 'commit')} for fixes"]
        sample = SiteSample(target, options.master_seed, progress)
        if "mutant" in options.sources:
            drawn = mutants(target, sample)
            for done in _admit(draft, drawn, options.mutants):
                progress("Screening mutants", done, options.mutants)
                if _FEWEST_MUTANTS <= done < options.mutants and options.is_late():
                    hurried.append(f"screen only {done} mutants")
                    break
        _admit_controls(draft, options, sample)
    _set_aside_the_rest(draft, sample)

    seeds = sorted(draft.active, key=lambda seed: (keyed(options.master_seed, seed.id), seed.id))

    def marked(mark: Mark) -> tuple[str, ...]:
        return tuple(seed.id for seed in seeds if draft.entries[seed.id].mark == mark)

    corpus = Corpus(
        master_seed=options.master_seed,
        seeds=tuple(seeds),
        excluded=tuple(draft.excluded),
        screens=screener.ran,
        funnel=funnel,
        equivalent=marked("equivalent"),
        distinct=marked("distinct"),
        notes=(
            *_notes(target, options, funnel, seeds),
            *(f"{_HURRIED} {done}; a later run goes further." for done in hurried),
            *sample.skipped,
            *screener.notes,
        ),
    )
    in_order = {seed.id: draft.entries[seed.id] for seed in seeds} | draft.entries
    return BuiltCorpus(corpus, tuple(in_order.values()))


def is_hurried(corpus: Corpus) -> bool:
    """Whether a build with more time would go further."""
    return any(note.startswith(_HURRIED) for note in corpus.notes)


def _admit(draft: CorpusDraft, seeds: Iterator[Seed], wanted: int) -> Iterator[int]:
    """Draw until enough are taken, and give the count after each."""
    taken = 0
    while taken < wanted and (seed := next(seeds, None)):
        taken += draft.admit(seed, screen=seed.label == "defect") is None
        yield taken


def _admit_controls(draft: CorpusDraft, options: BuildOptions, sample: SiteSample) -> None:
    target, wanted = draft.target, draft.target.settings.controls
    if wanted is None:
        wanted = math.ceil(draft.count("defect") / _DEFECTS_PER_CONTROL)
    if "fix" in options.sources:
        merged = min(target.settings.merged_controls, (wanted - draft.count("control")) // 2)
        list(_admit(draft, merged_commits(target), merged))
    edits = chain(
        harmless_edits(target, sample),
        comment_edits(target, options.master_seed),
    )
    list(_admit(draft, edits, wanted - draft.count("control")))


def _set_aside_the_rest(draft: CorpusDraft, sample: SiteSample) -> None:
    for stored in draft.unvisited():
        seed = stored.seed
        is_mutant = (seed.source, seed.label) == ("mutant", "defect")
        if is_mutant and not sample.has_site_of(seed):
            draft.set_aside(
                stored, "stale", "The code that it edits has changed, is gone, or is excluded."
            )
        elif stored.standing == "active" or (is_mutant and stored.standing == "stale"):
            draft.set_aside(stored, "spare")
        else:
            draft.set_aside(stored, stored.standing, stored.detail)


def _notes(
    target: Target, options: BuildOptions, funnel: Funnel | None, seeds: Sequence[Seed]
) -> Iterator[str]:
    if "mutant" in options.sources and not mutable_files(target):
        source = ", ".join(target.project.config.source)
        names = [language.name for language in LANGUAGES if language.find_sites]
        yield f"Ladder mutates {', '.join(names)}. The source ({source}) has none of these."
    if len(languages := sorted({seed.language for seed in seeds if seed.language})) > 1:
        yield (
            f"The seeds are in several languages ({', '.join(languages)}). Each has its own "
            "operators and screens, so their catch rates are not comparable."
        )
    if funnel and funnel.valid == target.settings.fixes > 0:
        yield f"Only the newest {funnel.valid} fixes are replayed. `corpus.fixes` sets how many."
    elif funnel and is_shallow(target.repository):
        yield "This is a shallow clone, so older fixes are missing. Run `git fetch --unshallow`."
