"""Telling hunks that change what code does from those that only rearrange it, by their words.

A refactoring can always be reverted unnoticed, so doubt leaves a hunk out.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ladder_corpus.languages.language import Statement
from ladder_corpus.probe.hunks import Hunk, Version, names_in

_NEUTRAL = frozenset(
    {"<return>", "<else>", "self", "cls", "<this>", "<function>", "<func>", "<fn>"}
)
_EXITS = frozenset({"<raise>", "<throw>", "<return>", "<continue>", "<break>"})


class Refactorings:
    def __init__(self, hunks: Sequence[Hunk]) -> None:
        old = [each for hunk in hunks for each in hunk.old]
        new = [each for hunk in hunks for each in hunk.new]
        self._moved = {each.words for each in old} & {each.words for each in new}
        self._added, self._removed = _helpers(new, old), _helpers(old, new)

    def is_moved(self, statement: Statement) -> bool:
        return statement.words in self._moved

    def only_rearranges(self, hunk: Hunk) -> bool:
        """It renames, moves, or extracts a variable or a function."""
        gained, lost = self._difference(hunk)
        if len(hunk.old) == len(hunk.new) == 1 and not (gained or lost):
            old, new = hunk.old[0].words, hunk.new[0].words
            return sorted(old) != sorted(new)  # The same words in another order are a change.
        sizes = [[len(each.words) for each in side] for side in (hunk.old, hunk.new)]
        if lost and not gained and sizes[0] == sizes[1] and all(map(str.isidentifier, lost)):
            return True  # It follows another hunk, which gave a value a variable of its own.
        if [each.words for each in hunk.old] == [each.words for each in hunk.new]:
            return False  # They are in another block now.
        return not (gained or lost) or all(map(self.is_moved, (*hunk.old, *hunk.new)))

    def rewrites(self, hunk: Hunk) -> bool:
        """It says the thing in other words, which may or may not mean the same."""
        gained, lost = self._difference(hunk)
        return bool(lost) and (not gained or len(gained) + len(lost) > 2)

    def tidies_up(self, hunk: Hunk, hunks: Sequence[Hunk]) -> bool:
        """It only takes words out of a function to which another hunk adds the work instead."""
        gained, lost = self._difference(hunk)
        near = (h for h in hunks if h.file is hunk.file and h.function == hunk.function)
        return bool(lost and not gained) and any(lost <= _words(h.new) for h in near if h != hunk)

    def _difference(self, hunk: Hunk) -> tuple[set[str], set[str]]:
        old, new = _expanded(hunk.old, self._removed), _expanded(hunk.new, self._added)
        before, after = hunk.file.before, hunk.file.after
        # A variable that only one side has was renamed, or holds a part of what the other says.
        renamed = _variables(hunk.old, before) ^ _variables(hunk.new, after)
        ignored = _NEUTRAL | renamed if hunk.old and hunk.new else frozenset()
        return new - old - ignored, old - new - ignored


def can_be_reverted_alone(hunk: Hunk) -> bool:
    """Not new definitions, whose lines are mutated, nor a hunk that others cannot do without."""
    if not hunk.new:
        return not hunk.old[0].defines and not _EXITS.isdisjoint(_words(hunk.old))
    if not hunk.old and (hunk.new[0].defines or not hunk.function):
        return False
    before, after = hunk.file.before, hunk.file.after
    if {each.defines for each in hunk.new if each.defines} != {
        each.defines for each in hunk.old if each.defines
    }:
        return False
    own = after.functions[hunk.function]
    earlier = _words(each for each in own if each.first < hunk.new[0].first)
    later = _words(each for each in own if each.first > hunk.new[-1].last)
    # A variable that it brings in, and that the lines after it use.
    if any(word.isidentifier() for word in (_words(hunk.new) - earlier - before.words) & later):
        return False
    # A name that the old lines took from elsewhere in the file, and that has gone.
    inside = names_in(b"".join(before.lines[hunk.old_lines]))
    names = (word.removesuffix("(").encode() for word in _words(hunk.old))
    return not any(before.names[name] > inside[name] and not after.names[name] for name in names)


def _words(statements: Iterable[Statement]) -> set[str]:
    return {word for statement in statements for word in statement.words}


def _variables(statements: Sequence[Statement], version: Version) -> set[str]:
    functions = {statement.function for statement in statements}
    words = _words(each for name in functions for each in version.functions[name])
    return set(filter(str.isidentifier, words))


def _helpers(own: Sequence[Statement], other: Sequence[Statement]) -> dict[str, set[str]]:
    """For each function that only this side defines, the words that a call of it stands for."""
    known = {statement.defines for statement in other}
    helpers: dict[str, set[str]] = {}
    bodies = defaultdict(list)
    for statement in (each for each in own if not each.defines):
        bodies[statement.function].append(statement)
    for head in (each for each in own if each.defines and each.defines not in known):
        words = {word for word in _words(bodies[head.function]) if not word.isidentifier()}
        helpers |= dict.fromkeys((f"{head.defines}(", f".{head.defines}"), words)
    return helpers


def _expanded(statements: Sequence[Statement], helpers: dict[str, set[str]]) -> set[str]:
    return {part for word in _words(statements) for part in helpers.get(word, {word})}
