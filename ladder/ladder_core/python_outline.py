"""The statements of a Python module or class, with their names and lines."""

import ast
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    owner: str  # `Class::` inside a class, as in a test's id; otherwise empty.

    @property
    def first(self) -> int:
        return first_line(self.node)

    @property
    def last(self) -> int:
        return self.node.end_lineno or self.node.lineno

    @property
    def names(self) -> list[str]:
        """Those that it defines or assigns to."""
        node = self.node
        if isinstance(node, FunctionNode | ast.ClassDef):
            return [node.name]
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        return [target.id for target in targets if isinstance(target, ast.Name)]

    @property
    def member_owner(self) -> str:
        """For a class, the `owner` of the statements in it."""
        return f"{self.owner}{self.names[0]}::"


def parse_module(content: bytes) -> ast.Module | None:
    """None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(content)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parse_function(lines: Sequence[bytes], first: int = 1) -> FunctionNode | None:
    """None unless the lines, with their ends, hold just one. They are numbered from `first`."""
    text = b"".join(lines)
    indented = text[:1].isspace()
    above = b"\n" * (first - 2) + b"if 1:\n" if indented else b"\n" * (first - 1)
    module = parse_module(above + text)
    body = module.body if module else []
    if indented and len(body) == 1 and isinstance(body[0], ast.If) and not body[0].orelse:
        body = body[0].body
    return body[0] if len(body) == 1 and isinstance(body[0], FunctionNode) else None


def first_line(node: ast.stmt) -> int:
    """With its decorators."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def scope_statements(
    body: Iterable[ast.stmt],
    owner: str = "",
    nested: Callable[[ast.stmt], Iterable[ast.stmt]] = lambda _: (),
) -> Iterator[Statement]:
    """One scope, in order. `nested` gives the statements to count under an `if` and the like."""
    for node in body:
        yield Statement(node, owner)
        yield from scope_statements(nested(node), owner, nested)
