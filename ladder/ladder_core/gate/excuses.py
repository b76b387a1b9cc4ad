"""Finding proof that what a rung excuses is old for the user too."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ladder_core.adapters.dependence import reads_code_alone
from ladder_core.digests import digest
from ladder_core.gate.baselines import cache_baseline, cached_baseline
from ladder_core.gate.sightings import Sighting, keep_sighting, last_sighting
from ladder_core.judge import excuses
from ladder_core.judge.lifetimes import baseline_to_keep, taken_at
from ladder_core.judge.rungs import patient_base_run
from ladder_core.model.attempts import RungResult
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Baseline, Passed, Verdict
from ladder_core.model.patches import PatchFacts
from ladder_core.text import some
from ladder_core.toolchain import ignored_files
from ladder_core.toolchain.environment import Environment
from ladder_core.toolchain.missing_dependencies import checked_manifests
from ladder_core.trial.loop import run_until_verdict
from ladder_core.trial.trial import Trial

if TYPE_CHECKING:
    from ladder_core.toolchain.base_packages import DependencyChange, PackageDifference


def proven_verdict(trial: Trial, patch: PatchFacts, result: RungResult) -> Verdict:
    """The rung's verdict, held against the base under its own packages and generated files."""
    # The service installs and generates nothing from a patch.
    if trial.copy.environment.project.sandbox or not result.runs:
        return result.verdict
    proof, verdict = _Proof(trial, patch, result), result.verdict
    if excuses.rests_on_base(verdict) and proof.dependencies:
        verdict = proof.under_own_packages(proof.dependencies)
    if isinstance(verdict, Passed) and verdict.old and proof.regenerated:
        verdict = proof.under_own_files(verdict)
    proof.remember_base()
    return verdict


@dataclass(frozen=True)
class _Proof:
    trial: Trial
    patch: PatchFacts
    result: RungResult

    @property
    def environment(self) -> Environment:
        return self.trial.copy.environment

    @cached_property
    def sighting(self) -> Sighting | None:
        return last_sighting(self.environment, self.trial.check, self.trial.base)

    @cached_property
    def dependencies(self) -> "DependencyChange | None":
        """None unless the patch changes some that bear on the check."""
        trial, paths = self.trial, checked_manifests(self.environment, self.patch.touched)
        if not paths:
            return None
        # Most attempts touch no manifest, and need not wait for this to load.
        from ladder_core.toolchain.base_packages import DependencyChange

        change = DependencyChange(self.environment, trial.check, trial.base, trial.tree, paths)
        return change if change.names or change.unknown() else None

    @cached_property
    def generated(self) -> dict[str, float]:
        alone = reads_code_alone(self.trial.check)
        return {} if alone else ignored_files.generated_files(self.environment)

    @cached_property
    def edits(self) -> dict[str, float]:
        repository = self.environment.project.repository
        return ignored_files.edits_in_work_tree(repository, self.trial.base, self.patch.touched)

    @cached_property
    def regenerated(self) -> dict[str, float]:
        """The ignored files that may have been made from the patch, and when."""
        if not self.generated or not self.edits:
            return {}
        # A source may have been saved again since, so the time of its last edit is not enough.
        since = min(*self.edits.values(), self.sighting.at if self.sighting else math.inf)
        built = ignored_files.built_from(self.generated, self.edits)
        born = ignored_files.committed_at(self.environment.project.repository, self.trial.base)
        return {
            name: at
            for name, at in self.generated.items()
            if at >= since or (name in built and at >= born)
        }

    def under_own_packages(self, change: "DependencyChange") -> Verdict:
        from ladder_core.toolchain.base_venv import CannotBuild
        from ladder_core.toolchain.installed import versions_of

        trial, verdict, seen = self.trial, self.result.verdict, self.sighting
        toolchain = self.environment.toolchains[trial.check.name]
        then = change.differences(seen.versions) if seen else []
        as_declared = all(each.may_be_unused for each in then)
        if seen and (seen.installed == toolchain.identity or not as_declared):
            seen = None  # It may have had the patch's packages, as after `git stash`.
        differences, unknown = change.differences(versions_of(toolchain.python)), change.unknown()
        own, obstacle = None, "Ladder cannot build the base's own environment from that."
        if differences and not unknown:
            try:
                own = self._run_with_own_packages(differences)
            except CannotBuild as error:
                obstacle = str(error)
        if own := own or (seen.baseline if seen else None):
            runs = self.result.runs
            judging = excuses.with_own_packages(trial.check, verdict, runs, own, self.patch)
            return run_until_verdict(judging, trial.run)
        if not differences and not unknown:
            return verdict  # What is installed is as much the base's as the patch's.
        changed = some(unknown or list(map(str, differences)))
        return excuses.without_own_packages(verdict, f"The patch changes {changed}.", obstacle)

    def under_own_files(self, verdict: Passed) -> Verdict:
        files, seen, environment = self.regenerated, self.sighting, self.environment
        built = ignored_files.built_from(files, self.edits)
        before = seen and all(seen.at < at for at in files.values())
        if seen and before and excuses.were_seen(verdict, seen.baseline, self.patch):
            return verdict
        # Without code that it needs, a test can fail in the same words as with the wrong code.
        if not built or self.trial.check.before:
            with_files = self._baseline(environment, "", since=max(files.values()))
            bare = ignored_files.without(environment, files)
            if excuses.fail_alike(with_files, self._baseline(bare, digest(sorted(files)))):
                return verdict
        return excuses.with_regenerated(verdict, sorted(built or files))

    def remember_base(self) -> None:
        """If nothing that it has been run with came from the patch."""
        trial, runs = self.trial, self.result.runs
        installed = self.environment.toolchains[trial.check.name].identity
        adds_nothing = self.patch.touched or self.result.reused
        if adds_nothing and self.sighting and self.sighting.installed == installed:
            return
        baseline = cached_baseline(self.environment, trial.check, trial.base)
        if not self.patch.touched and not self.result.reused and not runs[0].reading.scoped:
            baseline = baseline_to_keep(Baseline(trial.check.name, trial.base, runs[:1]))
        if baseline is None or self.dependencies or self.regenerated:
            return
        # A cached run may be from before the files were last generated.
        if taken_at(baseline) >= max(self.generated.values(), default=0):
            keep_sighting(self.environment, trial.check, baseline)

    def _run_with_own_packages(self, differences: "list[PackageDifference]") -> Baseline:
        from ladder_core.toolchain.base_venv import CannotBuild, base_venv

        environment, check, base = self.environment, self.trial.check, self.trial.base
        variant = digest(list(map(str, differences)))
        if cached := cached_baseline(environment, check, base, variant):
            return cached
        with base_venv(environment, check, base, differences) as built:
            if excuses.may_need(self.result.verdict, built.lacks):
                raise CannotBuild(f"No package manager's cache has the base's {some(built.lacks)}.")
            baseline = self._run_base(built.environment, built.check)
        if not built.lacks:
            cache_baseline(environment, check, baseline, variant)
        return baseline

    def _baseline(self, environment: Environment, variant: str, since: float = 0) -> Baseline:
        check = self.trial.check
        baseline = cached_baseline(environment, check, self.trial.base, variant)
        if baseline is None or taken_at(baseline) < since:
            baseline = self._run_base(environment, check)
            cache_baseline(environment, check, baseline, variant)
        return baseline

    def _run_base(self, environment: Environment, check: Check) -> Baseline:
        copy = replace(self.trial.copy, environment=environment)
        trial = replace(self.trial, copy=copy, check=replace(check, scope="whole"))
        return Baseline(check.name, trial.base, (trial.run(patient_base_run(check, trial.limit)),))
