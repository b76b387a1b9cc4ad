"""A probe: lines that no test runs, then reverts, then mutants, then tests that need no change."""

import time
from collections import Counter
from collections.abc import Container, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace

from ladder_core.cache import MemoryCache
from ladder_core.documents.probe import ProbeDocument
from ladder_core.git.trees import changes
from ladder_core.judge.probe import Outcome
from ladder_core.process.cores import has_free_core
from ladder_core.project import Project
from ladder_core.scratch.copies import ScratchCopy, scratch_copy
from ladder_core.scratch.lanes import in_lanes
from ladder_core.text import count, some
from ladder_core.toolchain.environment import find_environment
from ladder_corpus.languages.language import Unparsable
from ladder_corpus.probe import edits
from ladder_corpus.probe.changed_code import ChangedCode, NothingToProbe, read_change
from ladder_corpus.probe.edits import Edit, by_function
from ladder_corpus.probe.findings import Findings, tree_with
from ladder_corpus.probe.new_tests import tests_on_base, touched_tests
from ladder_corpus.probe.on_base import OnBase, needless_test, run_on_base
from ladder_corpus.probe.suite import NotProbed, OutOfTime, Suite, checks_that_test
from ladder_corpus.probe.trivia import predates
from ladder_corpus.probe.weakened import weakened_gaps
from ladder_corpus.target import Target


def probe(
    project: Project, base: str, tree: str, seconds: float, dismissed: Container[str] = ()
) -> ProbeDocument:
    """Gaps whose ids are `dismissed` are not looked for."""
    started = time.monotonic()
    run = _Probe(Target(project, tree, MemoryCache()), base, started + seconds, dismissed)
    try:
        run.find_gaps()
        document = run.document()
    except NotProbed as why:
        document = ProbeDocument(
            base=base,
            tree=tree,
            not_probed=str(why),
            nothing_to_probe=isinstance(why, NothingToProbe),
            notes=tuple(run.notes),
        )
    return document.model_copy(update={"duration_ms": round(1000 * (time.monotonic() - started))})


class _Probe:
    def __init__(
        self, target: Target, base: str, deadline: float, dismissed: Container[str]
    ) -> None:
        self._target, self._base, self._deadline = target, base, deadline
        self._changes = changes(target.repository, base, target.commit)
        self._own = touched_tests(target, base, self._changes)
        self._findings = Findings(target, dismissed)
        self._suites: list[Suite] = []
        self._copies: list[ScratchCopy] = []
        self._outcomes: Counter[Outcome] = Counter()
        self._not_tried: Counter[str] = Counter()  # By the reason.
        self.notes: list[str] = []

    def find_gaps(self) -> None:
        target, findings, on_base = self._target, self._findings, OnBase()
        code = read_change(target, self._base, self._changes, self._deadline, self.notes)
        # In the service a change is a stranger's code, and must leave no cache behind.
        private = target.project.sandbox is not None
        environment = find_environment(target.project)
        with ExitStack() as stack:
            self._copies = [stack.enter_context(scratch_copy(environment, private=private))]
            self._observe(self._copies[0], [file.path for file in code.by_file])
            in_two = all(suite.may_run_beside_itself for suite in self._suites)
            if in_two and not private and has_free_core():
                self._copies.append(stack.enter_context(scratch_copy(environment)))
            with suppress(OutOfTime):
                tree = tests_on_base(target, self._base, self._changes)
                on_base = run_on_base(self._suites, self._own, tree)
            for gap in weakened_gaps(target, self._suites, on_base.is_shown, self.notes):
                findings.add_in_tests(gap)
            if self._own_tests_all_run():
                self._find_uncovered(code)
            else:
                code = code.for_any_platform()
            self._try(edits.reverts(code.to_revert(rewrites=False)))
            if on_base.is_shown:  # Otherwise a rewrite may well be a refactoring.
                self._try(edits.reverts(code.to_revert(rewrites=True)))
            with suppress(OutOfTime):
                if needless := needless_test(on_base, code.hunks, findings):
                    findings.add_in_tests(needless)
            self._try(self._mutants(code))

    def document(self) -> ProbeDocument:
        shown = self._findings.best()
        if more := len(self._findings) - len(shown):
            self.notes.append(f"{count(more, 'more gap')} will show once these are closed.")
        for why, number in self._not_tried.items():
            self.notes.append(f"Not tried, since {why}: {count(number, 'edit')}.")
        return ProbeDocument(
            base=self._base,
            tree=self._target.commit,
            gaps=shown,
            tried=self._outcomes.total(),
            caught=self._outcomes["caught"],
            not_tried=self._not_tried.total(),
            harness_errors=self._outcomes["unknown"],
            notes=tuple(self.notes),
        )

    def _observe(self, copy: ScratchCopy, paths: Sequence[str]) -> None:
        for check in checks_that_test(self._target.project, paths):
            suite = Suite(copy, check, self._base, self._target.commit, self._deadline)
            try:
                suite.observe(self._own)
            except OutOfTime:
                why = f"The budget ran out before {check.name} had run once. Give it more time."
                raise NotProbed(why) from None
            self._suites.append(suite)
            if suite.unsound:
                tests = some(suite.unsound, 3)
                self.notes.append(f"Left out, as flaky or failing on the base too: {tests}.")
        if not self._own.files:
            self.notes.append("The change adds no test and edits none.")

    def _own_tests_all_run(self) -> bool:
        if skipped := [test for suite in self._suites for test in self._own.ids(suite.skipped)]:
            why = f"The change has tests that are skipped here: {some(skipped, 3)}."
            if not any(self._own.ids(suite.passed) for suite in self._suites):
                raise NotProbed(f"{why} Probe it where they run.")
            self.notes.append(f"{why} So lines that no test runs were not looked for.")
        return not skipped

    def _find_uncovered(self, code: ChangedCode) -> None:
        findings = self._findings

        def is_open(trap: Edit) -> bool:
            return not (findings.has_gap_at(trap) or any(s.has_run(trap) for s in self._suites))

        traps = by_function(
            trap
            for file, hunks in code.by_file.items()
            for trap in edits.traps(file, [each for h in hunks for each in code.statements(h)])
            if is_open(trap)
        )
        # Where each block costs a run, half of the time is kept for the other steps.
        until = (time.monotonic() + self._deadline) / 2
        with suppress(OutOfTime):
            while traps and time.monotonic() < until and findings.has_room_for("uncovered"):
                trap, tree = traps[0], tree_with(self._target, traps[0])
                if not any(s.reaches(trap, tree, len(traps)) for s in self._suites_for(trap)):
                    findings.add(edits.with_rest_of_block(trap))
                traps = list(filter(is_open, traps[1:]))
        if traps:
            self.notes.append(
                f"No time was left to see whether tests run {count(len(traps), 'block')}."
            )

    def _mutants(self, code: ChangedCode) -> list[Edit]:
        mutants = []
        for file, hunks in code.by_file.items():
            lines, language = code.lines_to_mutate(hunks), file.language
            if lines and time.monotonic() > self._deadline:
                self._not_tried["the budget ran out"] += len(lines)
            elif lines and language.find_sites:
                try:
                    sites = language.find_sites(
                        file.path, language.excerpt(file.after.content, lines)
                    )
                    near = (site for site in sites if site.line in lines)
                    mutants += edits.mutants(file, (s for s in near if not predates(s, hunks)))
                except Unparsable as why:
                    self.notes.append(f"{file.path} was not mutated: {why}.")
        return by_function(mutants)

    def _try(self, waiting: Sequence[Edit]) -> None:
        findings = self._findings
        with in_lanes(self._copies, waiting, self._outcome) as outcomes:
            for edit, outcome_of in zip(waiting, outcomes, strict=True):
                if findings.has_gap_at(edit):
                    continue
                if edit.id in findings.dismissed:
                    findings.add(edit)
                elif not findings.has_room_for(edit.kind):
                    self._not_tried["there were gaps enough"] += 1
                elif (outcome := outcome_of()) is None:
                    self._not_tried["the budget ran out"] += 1
                else:
                    self._outcomes[outcome] += 1
                    if outcome == "survived":
                        findings.add(edit)

    def _outcome(self, copy: ScratchCopy, edit: Edit) -> Outcome | None:
        """None if the budget has run out, or if the result is sure not to be asked for."""
        if self._findings.has_gap_at(edit) or edit.id in self._findings.dismissed:
            return None
        with suppress(OutOfTime):
            if time.monotonic() < self._deadline:
                tree = tree_with(self._target, edit)
                suites = (replace(suite, copy=copy) for suite in self._suites_for(edit))
                each = (suite.outcome(edit, tree, self._own) for suite in suites)
                return next((outcome for outcome in each if outcome != "survived"), "survived")
        return None

    def _suites_for(self, edit: Edit) -> list[Suite]:
        checks = checks_that_test(self._target.project, [edit.file.path])
        return [suite for suite in self._suites if suite.check in checks]
