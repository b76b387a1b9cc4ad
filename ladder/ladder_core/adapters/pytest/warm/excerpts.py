"""Cutting a changed file down to the part that must be parsed and compiled again."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ladder_core.adapters.pytest.warm.entry_lines import Source, span
from ladder_core.python_outline import FunctionNode


@dataclass(frozen=True)
class Excerpt:
    """Both texts, with blank lines for the functions that neither change nor move."""

    old: bytes
    new: bytes
    first: int  # From this line to `last`, nothing of the old text is left out.
    last: int


def excerpt(source: Source, content: bytes) -> Excerpt:
    old, new = list(source.lines), content.splitlines()
    pairs = enumerate(zip(old, new, strict=False), 1)
    changed = [number for number, (one, other) in pairs if one != other] or [len(old)]
    low, high = min(changed[0], len(new)), changed[-1] if len(old) == len(new) else len(old)
    # A neighbour stays too: the change could join it, as a last line or as a decorator.
    statements = list(_statements(source.tree.body))
    spans = [span(node) for node in statements]
    first = max((lines.start for lines in spans if lines.stop <= low), default=1)
    last = min((lines.stop - 1 for lines in spans if lines.start > high), default=len(old))
    for node, lines in zip(statements, spans, strict=True):
        if isinstance(node, FunctionNode) and (lines.stop <= first or lines.start > last):
            blank = [old[node.lineno - 1][: node.col_offset] + b"pass", *[b""] * (len(lines) - 1)]
            for text in (old, new):
                text[lines.start - 1 : lines.stop - 1] = blank
    return Excerpt(b"\n".join([*old, b""]), b"\n".join([*new, b""]), first, last)


def _statements(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """With a class's own in place of the class."""
    for node in body:
        yield from _statements(node.body) if isinstance(node, ast.ClassDef) else [node]
