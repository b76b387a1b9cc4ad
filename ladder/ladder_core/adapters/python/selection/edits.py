"""What an edit to a module can change: some functions, the meaning of some names, or anything."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ladder_core.adapters.python.selection.outlines import ModuleOutline, Step
from ladder_core.injected.path.ladder_hooks.lasting_state import written_names

_LOOKS_UP_ITS_OWN = re.compile(rb"\b(globals|locals|vars)\(\)|modules\[__name__\]|object\(__name__")
_VERSION = re.compile(r"_*version(_info)?_*", re.IGNORECASE)
_BINDINGS = ("import", "constant", "value")
_LINTERS = ("ruff", "mypy", "pyright", "ty", "pyrefly", "pylint", "black", "isort", "codespell")


@dataclass
class Edit:
    acts_at_import: bool = False  # Whatever loads the module may be affected.
    functions: list[str] = field(default_factory=list)  # New, gone, or with other code.
    # Code that mentions one of these names may now mean something else by it.
    names_here: set[str] = field(default_factory=set)
    names_anywhere: set[str] = field(default_factory=set)
    constants: set[str] = field(default_factory=set)  # Only their value changed.
    # Functions and classes with other annotations or docstrings, and "" for the module.
    described: set[str] = field(default_factory=set)
    # New methods. If no code names one, a framework may be looking for it.
    methods: set[str] = field(default_factory=set)
    lines: bytes = b""  # The text of those that are new or gone.
    # Names through which the edited code changes state that outlasts a test.
    writes: set[str] = field(default_factory=set)
    # In a file of tests: its functions and classes that are new, gone, edited or marked otherwise.
    cases: set[str] = field(default_factory=set)

    @property
    def may_be_settings(self) -> bool:
        """Whether one of its constants has a name that a framework could look for."""
        return not all(map(_is_no_setting, self.constants))


def edit_between(old: ModuleOutline, new: ModuleOutline, *, of_tests: bool = False) -> Edit:
    edit = Edit()
    for name in {**new.functions, **old.functions}:
        before, after = old.functions.get(name), new.functions.get(name)
        if not before or not after or (before.text != after.text and before.code != after.code):
            edit.functions.append(name)
        elif before.text != after.text and before.notes != after.notes:
            edit.described.add(name)
    edit.described |= {
        owner.removesuffix("::")
        for owner, text in new.docstrings.items()
        if old.docstrings.get(owner, text) != text
    }
    added = Counter(new.steps) - Counter(old.steps)
    removed = Counter(old.steps) - Counter(new.steps)
    own = [step for step in added + removed if of_tests and step.kind == "test"]
    classes = [step for step in added if step.kind == "class" or step in own]
    if of_tests:
        edit.cases = {*edit.functions, *(step.owner + step.name for step in (*own, *classes))}
    fresh = tuple(f"{step.owner}{step.name}::" for step in classes)
    edit.constants = set() if of_tests else _own_constants(added, removed, new)
    own += [step for step in added + removed if not step.owner and step.name in edit.constants]
    for step in (step for step in added if step not in own):
        if not (step.owner.startswith(fresh) and (step.name or "Call(" not in step.code)):
            _add(edit, step, old, new)
    for step in (step for step in removed if step not in own):
        # An import that nothing here uses is there for its effects.
        unused = step.kind == "import" and not _is_used(step.name, old)
        edit.acts_at_import |= unused or step.kind not in ("function", "import")
        edit.names_anywhere.add(step.name)
    kept = [[s for s in side.steps if s not in added and s not in removed] for side in (old, new)]
    edit.acts_at_import |= kept[0] != kept[1]
    edit.acts_at_import |= "" in edit.described and b"__doc__" in new.source
    edit.lines = _differing(old.source, new.source)
    edit.writes = written_names(_differing(old.at_import, new.at_import)).union(
        *(
            side.functions[n].writes
            for side in (old, new)
            for n in edit.functions
            if n in side.functions
        )
    )
    return edit


def _own_constants(added: Counter[Step], removed: Counter[Step], new: ModuleOutline) -> set[str]:
    """Those that changed, less any that nothing here uses, which a framework may."""

    def constants(steps: Iterable[Step]) -> set[str]:
        return {step.name for step in steps if step.kind == "constant"}

    def is_for_this_project(name: str) -> bool:
        texts = (function.text for function in new.functions.values())
        is_special = name.startswith("__")
        return _is_no_setting(name) or (not is_special and any(map(word(name).search, texts)))

    others = {step.name for step in added + removed if step.kind != "constant"}
    changed = (constants(added) & constants(removed)) - others
    return set(filter(is_for_this_project, () if _LOOKS_UP_ITS_OWN.search(new.source) else changed))


def _is_no_setting(name: str) -> bool:
    is_private = name.startswith("_") and not name.startswith("__")
    return is_private or _VERSION.fullmatch(name) is not None


def differs_only_for_linters(old: bytes, new: bytes) -> bool:
    """Of two versions of a pyproject.toml."""

    def for_tests(content: bytes) -> dict[str, object]:
        tables = tomllib.loads(content.decode())
        tools = tables.get("tool", {}).items()
        return tables | {"tool": {name: table for name, table in tools if name not in _LINTERS}}

    try:
        return for_tests(old) == for_tests(new)
    except (ValueError, AttributeError):
        return False


def _differing(old: bytes, new: bytes) -> bytes:
    before, after = (Counter(map(bytes.strip, text.splitlines())) for text in (old, new))
    return b"\n".join((before - after) + (after - before))


def word(*names: str) -> re.Pattern[bytes]:
    """Each name comes before the look behind it, since a search for plain text is far quicker."""
    texts = (re.escape(name.encode()) for name in names)
    return re.compile(rb"(?:%s)(?!\w)" % b"|".join(rb"%s(?<!\w%s)" % (t, t) for t in texts))


def _add(edit: Edit, step: Step, old: ModuleOutline, new: ModuleOutline) -> None:
    if step.kind in ("other", "test") or _LOOKS_UP_ITS_OWN.search(new.source):
        edit.acts_at_import = True
    elif step.kind == "export":
        edit.described.add("__all__")
    elif step.owner:
        edit.methods.add(step.name)
        edit.names_anywhere.add(step.name)
        if step.owner in new.derived and not step.name.startswith("_"):  # It may override.
            edit.names_anywhere.add(step.owner.split("::")[-2])
    else:
        # A setting that nothing here uses may be read by a framework.
        edit.acts_at_import |= step.kind in _BINDINGS and not _is_used(step.name, new)
        rebound = any(each.name in (step.name, "*") and not each.owner for each in old.steps)
        (edit.names_anywhere if rebound else edit.names_here).add(step.name)
        edit.described.add(step.name)


def _is_used(name: str, module: ModuleOutline) -> bool:
    mention = word(name)
    lines = (line for line in module.source.splitlines() if mention.search(line.partition(b"#")[0]))
    return sum(1 for _ in lines) > 1
