"""Verdicts kept for a tree that comes again, with the same tools, settings and environment.

The files are beyond a sandboxed check's reach, and a verdict serves only the tree that earned it.
"""

from dataclasses import dataclass, replace

from ladder_core.cache import FileCache, cache_key
from ladder_core.judge.lifetimes import may_be_reused
from ladder_core.model.attempts import RungResult
from ladder_core.model.notices import Notice
from ladder_core.model.outcomes import Failed, Invocation, Passed
from ladder_core.trial.trial import Trial

# A check can also depend on what no key covers, such as a database or the date.
_LASTS_SECONDS = 15 * 60


@dataclass(frozen=True)
class KeptResult:
    passed: Passed | None
    failed: Failed | None
    runs: tuple[Invocation, ...]
    notices: tuple[Notice, ...]


def reused(trial: Trial) -> RungResult | None:
    if trial.copy.environment.linked.everything is None:
        return None
    if (kept := _cache(trial).get(_key(trial))) is None:
        return None
    verdict = kept.passed or kept.failed
    return None if verdict is None else RungResult(verdict, kept.runs, kept.notices, reused=True)


def keep(trial: Trial, result: RungResult) -> None:
    verdict, cache, key = result.verdict, _cache(trial), _key(trial)
    cache.discard(key)
    if not isinstance(verdict, Passed | Failed) or not may_be_reused(trial.check, verdict):
        return
    kept = KeptResult(
        passed=verdict if isinstance(verdict, Passed) else None,
        failed=verdict if isinstance(verdict, Failed) else None,
        runs=tuple(map(_slim, result.runs)),
        notices=result.notices,
    )
    cache.put(key, kept)


def _slim(run: Invocation) -> Invocation:
    reading = replace(run.reading, diagnostics=(), passed_tests=(), skipped_tests=())
    return replace(run, reading=reading, selection=run.selection[:1], log="")


def _cache(trial: Trial) -> FileCache[KeptResult]:
    state = trial.copy.environment.project.state
    return FileCache(state, "results", KeptResult, seconds=_LASTS_SECONDS)


def _key(trial: Trial) -> str:
    environment, check = trial.copy.environment, trial.check
    ignored = environment.extras.everything
    asked = (
        trial.base,
        trial.tree,
        check,
        trial.first_stage_only,
        environment.project.config.strict_builds,
    )
    return cache_key(asked, environment.key(check), ignored, environment.linked.everything)
