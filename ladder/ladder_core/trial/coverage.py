"""Tracing a test check, and keeping its coverage for each of the last few trees."""

from contextlib import suppress
from dataclasses import replace

from ladder_core.adapters.recognise import recognise
from ladder_core.adapters.registry import ADAPTERS
from ladder_core.cache import FileCache, cache_key, environment_key
from ladder_core.git.repository import GitFailed
from ladder_core.git.trees import changes, tree_of
from ladder_core.model.checks import Check
from ladder_core.model.coverage import Coverage
from ladder_core.model.outcomes import Reading
from ladder_core.model.twins import wholes
from ladder_core.project import Project
from ladder_core.scratch.copies import ScratchCopy
from ladder_core.toolchain.environment import Environment
from ladder_core.trial.runner import run_check

_KEPT_TREES = 8
_NEAR_FILES = 20


def trace_commit(copy: ScratchCopy, check: Check, commit: str, limit: float) -> Reading:
    """Run the whole check under the tracer. The coverage of a sound run is cached."""
    tree = tree_of(copy.environment.project.repository, commit)
    whole = replace(check, scope="whole")
    reading = run_check(copy, whole, commit, tree, limit, trace=True).reading
    if reading.coverage and reading.complete and not reading.problem:
        cache_coverage(copy.environment, check, commit, reading.coverage)
    return reading


def cache_coverage(environment: Environment, check: Check, commit: str, coverage: Coverage) -> None:
    """That of a whole run on the commit."""
    tree = tree_of(environment.project.repository, commit)
    keep_coverage(environment, check, tree, coverage, whole_on=commit)


def cached_coverage(project: Project, check: Check, commit: str) -> Coverage | None:
    """Checks with one command share a coverage, whatever their names and scopes."""
    return _cache(project, check).get(tree_of(project.repository, commit))


def keep_coverage(
    environment: Environment, check: Check, tree: str, coverage: Coverage, whole_on: str | None
) -> None:
    """`whole_on` is the base, if the coverage comes from a whole run."""
    wrapped = bool(check.before or check.services or recognise(check.command) != check.parser)
    conditions = _conditions(environment, check, coverage)
    stamped = replace(coverage, conditions=conditions, wrapped=wrapped)
    _cache(environment.project, check).put(tree, stamped)
    if whole_on:
        _traced_bases(environment).put(_base_key(environment, check, whole_on), True)


def wants_trace(
    environment: Environment, check: Check, base: str, tree: str, *, is_late: bool
) -> bool:
    """A scoped check always does. Its twin is slowed by one, so it does as seldom as will serve."""
    project = environment.project
    # In the service a patch is a stranger's code, and has no say in what later ones are tested by.
    if project.sandbox or not ADAPTERS[check.parser].traces:
        return False
    if check.scope == "changed":
        return True
    is_twin = check.name in wholes(project.config.checks).values()
    if not is_twin or environment.toolchains[check.name].env.get("CI"):  # No attempt follows there.
        return False
    if not is_late and _has_near_trace(environment, check, base):
        return False  # Someone is waiting, or after a head start soon will be.
    if valid_coverage(environment, check, tree):
        return False
    return not _traced_bases(environment).get(_base_key(environment, check, base))


def nearest_coverage(
    environment: Environment, check: Check, base_tree: str, tree: str
) -> tuple[str, Coverage] | None:
    """That of the base, or else the last. The tree's own would leave nothing to run on it."""
    cache = _cache(environment.project, check)
    for traced in (base_tree, *(key for key in cache.newest_keys() if key != tree)):
        if coverage := valid_coverage(environment, check, traced):
            with suppress(GitFailed):  # An attempt's tree is not kept for ever.
                return tree_of(environment.project.repository, traced), coverage
    return None


def valid_coverage(environment: Environment, check: Check, tree: str) -> Coverage | None:
    """The tree's own, if it was traced under today's conditions."""
    coverage = _cache(environment.project, check).get(tree)
    holds = coverage and coverage.conditions == _conditions(environment, check, coverage)
    return coverage if holds else None


def _has_near_trace(environment: Environment, check: Check, base: str) -> bool:
    repository = environment.project.repository
    base_tree = tree_of(repository, base)
    traced = nearest_coverage(environment, check, base_tree, base_tree)
    return bool(traced and len(changes(repository, traced[0], base_tree)) <= _NEAR_FILES)


def _conditions(environment: Environment, check: Check, coverage: Coverage) -> str:
    """With other packages, variables or ignored files, tests take other ways."""
    env, ignored = environment.toolchains[check.name].env, environment.extras.copies
    stamps = []
    for path in sorted(ignored.keys() & (coverage.reads or {}).keys()):
        with suppress(OSError):
            status = ignored[path].stat()
            stamps.append((path, status.st_size, status.st_mtime_ns))
    inputs = environment.inputs(replace(check, scope="whole"))
    variables = {name: env[name] for name in coverage.variables if name in env}
    return cache_key(environment_key(inputs, variables), stamps)


def _base_key(environment: Environment, check: Check, base: str) -> str:
    return cache_key(base, environment.key(replace(check, scope="whole")))


def _traced_bases(environment: Environment) -> FileCache[bool]:
    return FileCache(environment.project.state, "traced-bases", bool)


def _cache(project: Project, check: Check) -> FileCache[Coverage]:
    name = f"coverage/{cache_key(check.command, check.cwd, check.env)}"
    return FileCache(project.state, name, Coverage, most=_KEPT_TREES)
