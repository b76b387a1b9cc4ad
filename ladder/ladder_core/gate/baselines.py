"""Baselines, cached for as long as nothing that could change them has."""

import dataclasses
from datetime import UTC, datetime

from ladder_core.cache import FileCache, cache_key
from ladder_core.judge.lifetimes import baseline_at, baseline_to_keep
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Baseline
from ladder_core.toolchain.environment import Environment


def cached_baseline(
    environment: Environment, check: Check, base: str, variant: str = ""
) -> Baseline | None:
    """`variant` names how the runs' surroundings were altered from `environment`."""
    kept = _cache(environment).get(_key(environment, check, base, variant))
    return kept and baseline_at(datetime.now(UTC), check, kept)


def cache_baseline(
    environment: Environment, check: Check, baseline: Baseline, variant: str = ""
) -> None:
    if kept := baseline_to_keep(baseline):
        _cache(environment).put(_key(environment, check, baseline.base, variant), kept)


def _cache(environment: Environment) -> FileCache[Baseline]:
    return FileCache(environment.project.state, "baselines", Baseline)


def _key(environment: Environment, check: Check, base: str, variant: str) -> str:
    # On the base a scoped check runs whole, so it shares its twin's baseline.
    inputs = environment.inputs(dataclasses.replace(check, scope="whole"))
    return cache_key(base, inputs, environment.extras.settings, variant)
