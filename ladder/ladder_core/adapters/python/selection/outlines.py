"""A module as its functions and what runs at import, free of comments and layout."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from ladder_core.injected.path.ladder_hooks.lasting_state import written_names
from ladder_core.python_outline import FunctionNode, first_line, parse_function, parse_module

# Other decorators may register a function, or read its annotations and docstring.
_PLAIN_DECORATORS = frozenset(
    (
        *("property", "setter", "getter", "deleter", "cached_property", "staticmethod"),
        *("classmethod", "abstractmethod", "overload", "override", "final", "contextmanager"),
    )
)
# These say how one test runs, and nothing of any other.
_MARKS = re.compile(
    r"([\w.]+\.)?(mark\.\w+|patch(\.\w+)?|skip|skipIf|skipUnless|expectedFailure"
    r"|given|settings|example|freeze_time)(\(|$)"
)
_PLAIN_BASES = ("Error", "Exception", "Warning", "NamedTuple", "Protocol", "TypedDict", "Enum")
_ON_ITSELF = re.compile(rb"\b(list|dict|set)\.\w+\(self\b")  # A subclass calls its base so.

StepKind = Literal["function", "class", "test", "constant", "value", "import", "export", "other"]


@dataclass(frozen=True)
class Step:
    """A statement that runs at import. Unless it is `other`, all it does is to bind `name`.

    A `test` is a function or class that looks like one. Only in a file of tests is it one.
    A `constant` is a value that is written out, with no name in it.
    """

    kind: StepKind
    owner: str  # `Class::` inside a class.
    name: str
    code: str


@dataclass
class Function:
    """All the definitions of one name, such as a property's getter and setter."""

    nodes: list[FunctionNode] = field(default_factory=list)
    text: bytes = b""

    @property
    def body_lines(self) -> list[int]:
        """With no statement, a function is known to a tracer only by its `def` line."""
        starts = (node.body[0] if _without_docstring(node.body) else node for node in self.nodes)
        spans = zip(map(first_line, starts), self.nodes, strict=True)
        return [line for first, node in spans for line in range(first, (node.end_lineno or 0) + 1)]

    @property
    def code(self) -> list[object]:
        """With its parameters and their defaults, and without its annotations and docstring."""
        return [
            (
                type(node),
                [(name, _names(value)) for name, value in ast.iter_fields(node.args)],
                [ast.dump(part) for part in _without_docstring(node.body)],
            )
            for node in self.nodes
        ]

    @property
    def notes(self) -> list[object]:
        return [
            (ast.get_docstring(node), ast.dump(node.args), node.returns and ast.dump(node.returns))
            for node in self.nodes
        ]

    @property
    def writes(self) -> set[str]:
        """Names outside the function through which it changes something."""
        if not (written := written_names(_ON_ITSELF.sub(b"(", self.text)) - {"self"}):
            return written
        used: set[str] = set()
        local: set[str] = set()
        declared = {"cls"}
        for part in (part for node in self.nodes for part in ast.walk(node)):
            if isinstance(part, ast.Name):
                (used if isinstance(part.ctx, ast.Load) else local).add(part.id)
            elif isinstance(part, ast.arg | FunctionNode | ast.ClassDef):
                local.add(part.arg if isinstance(part, ast.arg) else part.name)
            elif isinstance(part, ast.Global):
                declared.update(part.names)
        return written & (used - local | declared)


@dataclass
class ModuleOutline:
    source: bytes
    functions: dict[str, Function] = field(default_factory=dict)  # By `Class::name`.
    steps: list[Step] = field(default_factory=list)
    docstrings: dict[str, str | None] = field(default_factory=dict)  # Of it and its classes.
    derived: set[str] = field(default_factory=set)  # The `owner` of each class with a base.
    # The text of its steps, less the bodies of functions and `__all__`, in two parts.
    bindings: bytes = b""  # Constants, and imports under their own names.
    uses: bytes = b""

    @property
    def at_import(self) -> bytes:
        return self.bindings + self.uses


@lru_cache(maxsize=32)
def outline(source: bytes) -> ModuleOutline | None:
    """None if this Python cannot parse it."""
    module = parse_module(source)
    if module is None:
        return None
    found = ModuleOutline(source)
    _enter(found, source.splitlines(), module, "")
    return found


@lru_cache(maxsize=8)
def outlines_of(before: bytes, after: bytes) -> tuple[ModuleOutline | None, ModuleOutline | None]:
    old = outline(before)
    return old, (old and _with_one_body_edited(old, after)) or outline(after)


def _with_one_body_edited(module: ModuleOutline, source: bytes) -> ModuleOutline | None:
    """Most seeds change one line of one function, and the rest need not be parsed again."""
    old, new = module.source.splitlines(keepends=True), source.splitlines(keepends=True)
    changed = [at for at, pair in enumerate(zip(old, new, strict=False), 1) if pair[0] != pair[1]]
    for name, function in module.functions.items() if changed and len(old) == len(new) else ():
        node, *others = function.nodes
        start, first, last = node.body[0], first_line(node), node.end_lineno or 0
        if others or not start.lineno <= changed[0] <= changed[-1] <= last:
            continue
        shares_its_line = old[start.lineno - 1][: start.col_offset].strip()
        edited, owner = parse_function(new[first - 1 : last], first), name.removesuffix(node.name)
        if shares_its_line or not edited or _definition(edited, owner) != _definition(node, owner):
            return None
        functions = {name: Function([edited], _function_text(source.splitlines(), edited))}
        return replace(module, source=source, functions=module.functions | functions)
    return None


def _function_text(lines: list[bytes], node: FunctionNode) -> bytes:
    return b"\n".join(lines[first_line(node) - 1 : node.end_lineno]) + b"\n"


def _enter(
    found: ModuleOutline, lines: list[bytes], scope: ast.Module | ast.ClassDef, owner: str
) -> None:
    found.docstrings[owner] = ast.get_docstring(scope)
    for node in _without_docstring(scope.body):
        if isinstance(node, FunctionNode):
            function = found.functions.setdefault(owner + node.name, Function())
            function.nodes.append(node)
            function.text += _function_text(lines, node)
            found.steps.append(step := _definition(node, owner))
            defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
            # A decorator may read annotations, and a call in one is made at import.
            typed = (part.annotation for part in ast.walk(node.args) if isinstance(part, ast.arg))
            is_read = step.kind == "other" and node.decorator_list
            notes = (part for part in (*typed, node.returns) if part and (is_read or _calls(part)))
            found.uses += _text(lines, [*node.decorator_list, *defaults, *notes])
        elif isinstance(node, ast.ClassDef):
            header: list[ast.expr | ast.keyword] = [
                *node.decorator_list,
                *node.bases,
                *node.keywords,
            ]
            plain = all(_last_name(part).endswith((*_PLAIN_BASES, "dataclass")) for part in header)
            code = repr([*map(ast.dump, (*header, *getattr(node, "type_params", ())))])
            is_test = all(_last_name(part).endswith("TestCase") for part in header)
            kind: StepKind = "class" if plain else "test" if is_test else "other"
            found.steps.append(Step(kind, owner, node.name, code))
            found.uses += _text(lines, header)
            if header:
                found.derived.add(f"{owner}{node.name}::")
            _enter(found, lines, node, f"{owner}{node.name}::")
        else:
            found.steps += (steps := [*_statement(node, owner)])
            kinds = {step.kind for step in steps} - {"export"}
            renames = any(alias.asname for alias in getattr(node, "names", ()) if "import" in kinds)
            if kinds and kinds <= {"import", "constant"} and not renames:
                found.bindings += _text(lines, [node])
            elif kinds:
                found.uses += _text(lines, [node])


def _text(lines: list[bytes], nodes: Iterable[ast.stmt | ast.expr | ast.keyword]) -> bytes:
    return b"".join(line + b"\n" for n in nodes for line in lines[n.lineno - 1 : n.end_lineno])


def _definition(node: FunctionNode, owner: str) -> Step:
    decorators = [*map(ast.dump, node.decorator_list)]
    marks = (_MARKS.match(ast.unparse(each)) for each in node.decorator_list)
    if node.name.startswith("test") and all(marks):
        return Step("test", owner, node.name, repr(decorators))
    if not _PLAIN_DECORATORS.issuperset(map(_last_name, node.decorator_list)):
        return Step("other", owner, node.name, repr((decorators, Function([node]).notes)))
    # A call among the defaults is made at import.
    defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
    calls = [ast.dump(default) for default in defaults if _calls(default)]
    hook = node.name.startswith(("__", "pytest_", "setup", "teardown", "setUp", "tearDown"))
    return Step("other" if hook else "function", owner, node.name, repr((decorators, calls)))


def _statement(node: ast.stmt, owner: str) -> Iterator[Step]:
    match node:
        case ast.If(test=test, orelse=[]) if _last_name(test) == "TYPE_CHECKING":
            return
        case ast.Import(names=names) | ast.ImportFrom(names=names) if not owner:
            module = getattr(node, "module", None)
            for alias in names:
                plain = alias.name != "*" and module != "__future__"
                name = alias.asname or alias.name.partition(".")[0]
                code = f"{getattr(node, 'level', 0)} {module} {alias.name}"
                yield Step("import" if plain else "other", owner, name, code)
        case ast.Assign([ast.Name("__all__")], ast.List(names) | ast.Tuple(names)):
            yield from (Step("export", owner, "", code) for code in sorted(map(ast.dump, names)))
        # In a class, an annotation may make a field.
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
            not owner and value
        ):
            kind: StepKind = (
                "value"
                if any(isinstance(part, ast.Name) for part in ast.walk(value))
                else "constant"
            )
            yield Step("other" if _calls(value) else kind, owner, name, ast.dump(value))
        case _:
            yield Step("other", owner, "", ast.dump(node))


def _without_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    return [
        node
        for node in body
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    ]


def _names(part: object) -> object:
    if isinstance(part, list):
        return [*map(_names, part)]
    if isinstance(part, ast.arg):
        return part.arg
    return ast.dump(part) if isinstance(part, ast.AST) else part


def _calls(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))


def _last_name(node: ast.AST) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))
