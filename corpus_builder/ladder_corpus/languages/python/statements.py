"""A Python file as statements, without its imports, types, docstrings, logging and messages."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ladder_core.python_outline import FunctionNode, first_line, parse_module
from ladder_corpus.languages.language import Statement, Unparsable
from ladder_corpus.languages.slips import holds_message, is_logging, says_something

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_UNREAD = frozenset({*_BLOCKS, "annotation", "returns", "type_params", "ctx", "msg"})
# Which way these go depends on the machine, and not on the tests.
_ELSEWHERE = re.compile(
    rb"\b(TYPE_CHECKING|__name__ *==|sys\.(version_info|platform)|os\.name|platform\.system)"
    rb"|except .*(ImportError|ModuleNotFoundError)|pragma: no ?cover"
)
_UNFINISHED = re.compile(rb"raise (NotImplementedError|AssertionError)|assert False|assert_never\(")
_OF_TYPING = re.compile(r"(t\.|typing\.)?(Union|Optional|Callable|Tuple|List|Dict|Iterable)")
_SILENT = (ast.Import, ast.ImportFrom, ast.Pass, ast.Global, ast.Nonlocal)
_WORDLESS = (
    *(ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.BinOp, ast.BoolOp, ast.UnaryOp),
    *(ast.Compare, ast.arguments, ast.withitem, ast.FormattedValue, ast.JoinedStr),
)
_Head = ast.stmt | ast.ExceptHandler | ast.match_case


def statements(content: bytes) -> list[Statement]:
    """Raises Unparsable."""
    module = parse_module(content)
    if module is None:
        raise Unparsable("this Python cannot parse it")
    try:
        return list(_inside(module, content.splitlines(), Statement(0, 0, ()), ""))
    except RecursionError:
        raise Unparsable("it is nested too deeply") from None


def _inside(owner: ast.AST, lines: list[bytes], head: Statement, scope: str) -> Iterator[Statement]:
    function = scope if isinstance(owner, FunctionNode) else head.function
    for name in _BLOCKS:
        for node in getattr(owner, name, ()):
            first, last = _own_lines(node)
            text = b"\n".join(lines[first - 1 : last]).lstrip()
            if _is_silent(node) or _ELSEWHERE.search(text) or _UNFINISHED.match(text):
                continue
            starts_line = not lines[first - 1][: getattr(node, "col_offset", 0)].strip()
            defines = node.name if isinstance(node, FunctionNode | ast.ClassDef) else ""
            inner = f"{scope}.{defines}".strip(".")
            statement = Statement(
                *(first, last, tuple(_words(node)), function),
                nesting=(*head.nesting, name),
                under=head.first,
                defines=defines,
                stands_alone=starts_line and isinstance(node, ast.stmt) and text[:5] != b"elif ",
                is_message=isinstance(node, ast.Raise) or _is_message(getattr(node, "value", None)),
            )
            if isinstance(node, FunctionNode):
                statement = replace(statement, function=inner)
            held = list(_inside(node, lines, statement, inner))
            if held or not isinstance(node, ast.If | ast.For | FunctionNode):
                yield from (statement, *held)


def _own_lines(node: _Head) -> tuple[int, int]:
    """Without those of its blocks."""
    if isinstance(node, ast.match_case):
        return node.pattern.lineno, (node.guard or node.pattern).end_lineno or 0
    first = first_line(node) if isinstance(node, ast.stmt) else node.lineno
    if not any(hasattr(node, name) for name in _BLOCKS):
        return first, node.end_lineno or first
    parts = (part for part in ast.iter_child_nodes(node) if not isinstance(part, _Head))
    ends = (getattr(inner, "end_lineno", 0) for part in parts for inner in ast.walk(part))
    return first, max((node.lineno, *ends))


def _is_silent(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            return True
        case ast.AnnAssign(annotation=kind) if _dotted(kind).endswith("TypeAlias"):
            return True
        case ast.Assign(value=ast.Subscript(value=kind)) if _OF_TYPING.fullmatch(_dotted(kind)):
            return True
        case ast.Expr(value=ast.Call(func=called)):
            return is_logging(_dotted(called))
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name)):
            is_text = isinstance(node.value, ast.Constant | ast.JoinedStr)
            return name in ("__all__", "__version__") or (is_text and holds_message(name))
    return isinstance(node, _SILENT)


def _is_message(node: object) -> bool:
    return isinstance(node, ast.Call) and says_something(_dotted(node.func))


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return _dotted(node.func) if isinstance(node, ast.Call) else getattr(node, "id", "")


def _words(node: ast.AST) -> Iterator[str]:
    parts = [value for name, value in ast.iter_fields(node) if name not in _UNREAD]
    match node:
        case ast.Name(id=name) | ast.arg(arg=name):
            yield name
        case ast.Constant(value=value):
            yield f"<{value!r}>"
        case ast.Attribute(attr=name):
            yield f".{name}"
        case ast.keyword(arg=name):
            if name and holds_message(name):
                return
            yield f"{name}="
        case ast.Call(func=ast.Name(id="cast"), args=[_, value]):
            parts = [value]
        case ast.Raise(exc=ast.Call(func=called)):
            parts = []
            yield from ("<raise>", f"{_dotted(called)}(")
        case ast.Call(func=called) if _is_message(node):
            parts = [word for word in (*node.args, *node.keywords) if not _is_text(word)]
            yield f"{_dotted(called)}("
        case ast.Call(func=ast.Name(id=name)):
            parts = [node.args, node.keywords]
            yield f"{name}("
        case ast.IfExp(test=test, body=chosen, orelse=other):
            parts = [test, chosen, other]
            yield from ("<if>", "<else>")
        case ast.Lambda(args=arguments, body=value):
            parts = [arguments, value]
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            yield f"{name}("
        case _ if not isinstance(node, (*_WORDLESS, ast.Call)):
            yield f"<{type(node).__name__.lower()}>"
    for part in parts:
        for inner in part if isinstance(part, list) else [part]:
            if isinstance(inner, ast.AST):
                yield from _words(inner)


def _is_text(node: ast.AST) -> bool:
    parts = (part for part in ast.walk(node) if isinstance(part, ast.Constant))
    return any(isinstance(part.value, str) and " " in part.value for part in parts)
