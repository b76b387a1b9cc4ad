"""What was seen of a base while the packages and generated files were still its own."""

from dataclasses import dataclass, replace

from ladder_core.cache import FileCache, cache_key
from ladder_core.judge.lifetimes import taken_at
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Baseline
from ladder_core.toolchain.environment import Environment


@dataclass(frozen=True)
class Sighting:
    baseline: Baseline
    installed: str  # The identity of its toolchain.
    versions: dict[str, str]  # Of its Python packages.

    @property
    def at(self) -> float:
        return taken_at(self.baseline)


def last_sighting(environment: Environment, check: Check, base: str) -> Sighting | None:
    return _cache(environment).get(_key(environment, check, base))


def keep_sighting(environment: Environment, check: Check, baseline: Baseline) -> None:
    from ladder_core.toolchain.installed import versions_of  # Most attempts need not load it.

    toolchain = environment.toolchains[check.name]
    runs = tuple(
        replace(run, log="", reading=replace(run.reading, passed_tests=(), skipped_tests=()))
        for run in baseline.runs
    )
    seen = Sighting(replace(baseline, runs=runs), toolchain.identity, versions_of(toolchain.python))
    _cache(environment).put(_key(environment, check, baseline.base), seen)


def _cache(environment: Environment) -> FileCache[Sighting]:
    return FileCache(environment.project.state, "sightings", Sighting)


def _key(environment: Environment, check: Check, base: str) -> str:
    return cache_key(base, replace(check, scope="whole").behaviour, environment.extras.settings)
