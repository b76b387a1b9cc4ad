"""What a probe is aimed at: the hunks of a change that may alter what its code does."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ladder_core.git.trees import Change
from ladder_core.paths import language_name
from ladder_corpus.languages.language import Statement, Unparsable
from ladder_corpus.probe.hunks import ChangedFile, Hunk, changed_file, hunks_of
from ladder_corpus.probe.refactoring import Refactorings, can_be_reverted_alone
from ladder_corpus.probe.suite import NotProbed, checks_that_test
from ladder_corpus.probe.trivia import is_trivial, names_a_platform
from ladder_corpus.target import Target


class NothingToProbe(NotProbed):
    """The change has no code that a test could miss."""


@dataclass(frozen=True)
class ChangedCode:
    hunks: Sequence[Hunk]
    refactorings: Refactorings

    @property
    def by_file(self) -> dict[ChangedFile, list[Hunk]]:
        hunks = defaultdict(list)
        for hunk in self.hunks:
            hunks[hunk.file].append(hunk)
        return hunks

    def statements(self, hunk: Hunk) -> list[Statement]:
        """Those that are new, not only moved, and worth a test."""
        new = (each for each in hunk.new if not self.refactorings.is_moved(each))
        return [each for each in new if not is_trivial(hunk.file.after, each)]

    def lines_to_mutate(self, hunks: Sequence[Hunk]) -> set[int]:
        statements = ((hunk, each) for hunk in hunks for each in self.statements(hunk))
        lines = ((h, line) for h, each in statements if not each.is_message for line in each.lines)
        return {line for hunk, line in lines if hunk.is_new(line)}

    def to_revert(self, *, rewrites: bool) -> list[Hunk]:
        alone = filter(can_be_reverted_alone, self.hunks)
        telling = (hunk for hunk in alone if not self.refactorings.tidies_up(hunk, self.hunks))
        return [hunk for hunk in telling if self.refactorings.rewrites(hunk) == rewrites]

    def for_any_platform(self) -> "ChangedCode":
        """The tests of the other hunks may be those that are skipped here."""
        return replace(self, hunks=[hunk for hunk in self.hunks if not names_a_platform(hunk)])


def read_change(
    target: Target, base: str, changes: Sequence[Change], deadline: float, notes: list[str]
) -> ChangedCode:
    """Raises NotProbed. `notes` gains a sentence for each file that is passed over."""
    if not changes:
        raise NothingToProbe(
            "Nothing has changed since the base. To probe a commit, give --base its parent."
        )
    files = list(_files(target, base, changes, deadline, notes))
    hunks = [hunk for file in files for hunk in hunks_of(file)]
    refactorings = Refactorings(hunks)
    if hunks := [hunk for hunk in hunks if not refactorings.only_rearranges(hunk)]:
        return ChangedCode(hunks, refactorings)
    if notes:
        raise NotProbed("No changed source file has tests that can be probed.")
    raise NothingToProbe(
        "The change only rearranges code, or edits imports, types, comments, logging or messages, "
        "so there is nothing to probe."
        if files
        else "The change touches no source in Python, JavaScript, TypeScript, Go or Rust."
    )


def _files(
    target: Target, base: str, changes: Sequence[Change], deadline: float, notes: list[str]
) -> Iterator[ChangedFile]:
    tested = {_family(path) for path in target.files if target.is_test(path)}
    for change in changes:
        if time.monotonic() > deadline:
            raise NotProbed("The budget ran out while the change was read. Give it more time.")
        try:
            file = changed_file(target, base, change)
        except Unparsable as why:
            notes.append(f"{change.new} was not probed: {why}.")
            continue
        if file and not checks_that_test(target.project, [file.path]):
            notes.append(f"{file.path} was not probed: no check of kind `tests` is for it.")
        elif file and not (_family(file.path) in tested or file.language.test_lines):
            notes.append(f"{file.path} was not probed: no test is in its language.")
        elif file:
            yield file


def _family(path: str) -> str | None:
    name = language_name(path)
    return "JavaScript" if name == "TypeScript" else name
