"""Carrying a trace over to a later tree, on which only the affected tests were run."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ladder_core.adapters.python.selection.sources import Sources
from ladder_core.adapters.traces import joined
from ladder_core.model.coverage import Block, Coverage, pack
from ladder_core.model.selection import file_of


def renewed(
    sources: Sources, old: Coverage, selected: Collection[str], fresh: Sequence[Coverage]
) -> Coverage:
    """What was shared stays so: a part of the suite does not show all that the whole shares."""
    again = {*selected, *(test.id for coverage in fresh for test in coverage.tests)}
    loaded = {file for coverage in fresh for file in coverage.collecting}
    kept = [at for at, test in enumerate(old.tests) if not {test.id, file_of(test.id)} & again]
    places = {at: place for place, at in enumerate(kept)}
    ids = {old.tests[at].id for at in kept}
    moves = {path: _moves(sources, path) for path in sources.changed if path.endswith(".py")}

    def moved(path: str, lines: Collection[int]) -> tuple[int, ...]:
        # No function holds line 0, which stands for all that lies outside them.
        return tuple({moves[path].get(line, 0) for line in lines} if path in moves else lines)

    def carried(path: str, block: Block) -> Block:
        lines = moved(path, block.lines)
        tests = tuple(places[at] for at in block.tests if at in places)
        first, last = (min(lines), max(lines)) if path in moves else (block.first, block.last)
        return Block(block.name, first, last, lines, tests)

    blocks = {path: [carried(path, block) for block in old.blocks(path)] for path in old.packed}
    rest = replace(
        old,
        tests=tuple(old.tests[at] for at in kept),
        packed={path: pack(b for b in found if b.tests) for path, found in blocks.items()},
        shared_by={
            path: {sharer: moved(path, lines) for sharer, lines in sharers.items()}
            for path, sharers in old.shared_by.items()
        },
        failed=tuple(test for test in old.failed if test not in again | loaded),
        skipped=tuple(test for test in old.skipped if test in ids),
        reads={
            path: tuple(user for user in users if user in ids or "::" not in user)
            for path, users in (old.reads or {}).items()
        },
    )
    # A file of which only some tests were collected loaded sooner than it does whole.
    whole = {file: took for file, took in old.collecting.items() if file not in selected}
    both = joined([rest, *fresh])
    return replace(both, collecting={**both.collecting, **whole})


def _moves(sources: Sources, path: str) -> dict[int, int]:
    """For each line of a function, one of the same function now."""
    old, new = sources.outlines(path)
    moves: dict[int, int] = {}
    if old is None or new is None:
        return moves
    for name in old.functions.keys() & new.functions.keys():
        lines = new.functions[name].body_lines
        for at, line in enumerate(old.functions[name].body_lines):
            moves[line] = lines[min(at, len(lines) - 1)]
    return moves
