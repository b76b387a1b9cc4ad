"""Finding the edits whose effect on a linter or type checker stays inside one function."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ladder_core.model.function_edits import FunctionEdit
from ladder_core.python_outline import FunctionNode, parse_function, parse_module, scope_statements

# These act on the whole file or on other modules, wherever they stand.
_FAR_REACHING = re.compile(rb"\b(import|global|yield|mypy:|ruff:|flake8:|isort:|fmt:|__all__)")
_EMPTY_CALLS = ("list", "dict", "set", "defaultdict", "OrderedDict")

_OpenNames = set[tuple[str, Literal["None", "container"]]]


@dataclass(frozen=True)
class _Place:
    function: FunctionNode
    first: int
    last: int
    infers_until: int  # Its last line that other code takes a type from; 0 if there is none.


class FileFunctions:
    """The outermost functions of one file."""

    def __init__(self, path: str, content: bytes) -> None:
        self.path, self.lines = path, content.splitlines(keepends=True)
        module = parse_module(content) or ast.Module([], [])
        self._places = list(_places(module, _open_names(module)))

    def edit(self, content: bytes) -> FunctionEdit | None:
        """How `content` differs from the file, if all of that is inside one function's body."""
        old, new = self.lines, content.splitlines(keepends=True)
        head = _common(old, new)
        tail = _common(old[head:][::-1], new[head:][::-1])
        changed = b"".join([*old[head : len(old) - tail], *new[head : len(new) - tail]])
        place = next(
            (place for place in self._places if place.first <= head + 1 <= place.last + 1), None
        )
        if place is None or len(old) - tail > place.last or _FAR_REACHING.search(changed):
            return None
        lines = new[place.first - 1 : place.last + len(new) - len(old)]
        before, after = place.function, parse_function(lines)
        if after is None or _heading(before) != _heading(after) or _names(after) - _names(before):
            return None
        same = _stores(before) == _stores(after) and not (_trivial(before) or _trivial(after))
        only_comments = b"type:" not in changed and ast.dump(before) == ast.dump(after)
        keeps_types = only_comments or (same and head + 1 > place.infers_until)
        return FunctionEdit(self.path, place.first, place.last, tuple(lines), keeps_types)


def _common(one: Sequence[bytes], other: Sequence[bytes]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _nested(node: ast.AST) -> Iterator[ast.stmt]:
    """What runs in the same scope: the branches of an `if`, a `try` and the like."""
    if not isinstance(node, FunctionNode | ast.ClassDef | ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from [child] if isinstance(child, ast.stmt) else _nested(child)


def _places(scope: ast.Module | ast.ClassDef, open_names: _OpenNames) -> Iterator[_Place]:
    members = list(scope_statements(scope.body, nested=_nested))
    known = {
        name
        for member in members
        if isinstance(member.node, ast.AnnAssign) and _is_typed(member.node)
        for name in member.names
    }
    for member in members:
        node = member.node
        if isinstance(node, ast.ClassDef):
            yield from _places(node, open_names)
        elif isinstance(node, FunctionNode):
            until = _last_definition(node, known)  # It adds to `known`.
            completes = any(_may_complete(part, open_names) for part in ast.walk(node))
            yield _Place(node, member.first, member.last, member.last if completes else until)


def _may_complete(node: ast.AST, open_names: _OpenNames) -> bool:
    """A container is filled in many ways, and `None` only by assignment."""
    if not isinstance(node, ast.Name | ast.Attribute):
        return False
    name = node.id if isinstance(node, ast.Name) else node.attr
    is_none = (name, "None") in open_names and isinstance(node.ctx, ast.Store)
    return is_none or (name, "container") in open_names


def _last_definition(method: FunctionNode, known: set[str]) -> int:
    """Mypy takes an attribute's type from the first assignment through `self` in its class."""
    until, receiver = 0, [each.arg for each in (*method.args.posonlyargs, *method.args.args)][:1]
    statements = [part for part in ast.walk(method) if isinstance(part, ast.stmt)]
    for statement in sorted(statements, key=lambda part: part.lineno):
        own = (node for node in ast.iter_child_nodes(statement) if not isinstance(node, ast.stmt))
        stored = (part for node in own for part in _stored(node))
        fresh = {part.attr for part in stored if ast.unparse(part.value) in receiver} - known
        if fresh and not (isinstance(statement, ast.AnnAssign) and _is_typed(statement)):
            # A later line can still complete the type of `None` or an empty container.
            partial = _is_empty(getattr(statement, "value", None))
            until = max(until, (method if partial else statement).end_lineno or 0)
        known |= fresh
    return until


def _open_names(scope: ast.Module | ast.ClassDef) -> _OpenNames:
    """Names of a module or class whose type a function may complete, as after `cache = {}`."""
    names: _OpenNames = set()
    for member in scope_statements(scope.body, nested=_nested):
        node = member.node
        if isinstance(node, ast.ClassDef):
            names |= _open_names(node)
        elif isinstance(node, ast.Assign) and _is_empty(node.value):
            is_none = isinstance(node.value, ast.Constant)
            names.update((name, "None" if is_none else "container") for name in member.names)
    return names


def _is_empty(value: ast.expr | None) -> bool:
    text = ast.unparse(value) if value else ""
    return text in ("None", "[]", "{}") or text.split("(")[0].split(".")[-1] in _EMPTY_CALLS


def _is_typed(assignment: ast.AnnAssign) -> bool:
    return not ast.unparse(assignment.annotation).endswith(("Final", "ClassVar"))


def _heading(function: FunctionNode) -> list[object]:
    parts = (function.args, function.returns, *function.decorator_list)
    more = getattr(function, "type_params", ())
    return [type(function), function.name, *(part and ast.dump(part) for part in (*parts, *more))]


def _names(function: FunctionNode) -> set[str]:
    """A new use of a name could hide another edit's removal of the last one."""
    return {part.id for part in ast.walk(function) if isinstance(part, ast.Name)}


def _stores(node: ast.AST) -> list[str]:
    return sorted(map(ast.unparse, _stored(node)))


def _stored(node: ast.AST) -> Iterator[ast.Attribute]:
    attributes = (part for part in ast.walk(node) if isinstance(part, ast.Attribute))
    return (part for part in attributes if isinstance(part.ctx, ast.Store))


def _trivial(function: FunctionNode) -> bool:
    """Mypy takes such a method for abstract."""
    body = function.body[ast.get_docstring(function) is not None :]
    return len(body) <= 1 and all(
        isinstance(part, ast.Pass | ast.Raise) or ast.unparse(part) == "..." for part in body
    )
