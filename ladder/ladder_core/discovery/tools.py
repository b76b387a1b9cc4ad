"""The tools that `ladder init` knows: how each shows itself, and how it is run as a check."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ladder_core.config.layout import find_source
from ladder_core.discovery.project_files import ProjectFiles, as_list
from ladder_core.paths import is_under

Role = Literal["format", "lint", "types", "other", "tests", "coverage"]
Words = tuple[str, ...]


def _whole_folder(_: ProjectFiles) -> list[Words]:
    return [(".",)]


def _own_choice(_: ProjectFiles) -> list[Words]:
    return [()]


def _source(project: ProjectFiles) -> list[Words]:
    source = find_source(project.files, ".", project.packages)
    python = [path for path in project.files if path.endswith(".py")]
    return [
        tuple(folder for folder in source if any(is_under(path, [folder]) for path in python))
        or (".",)
    ]


def _mypy_targets(project: ProjectFiles) -> list[Words]:
    tables = (("mypy.ini", "mypy"), (".mypy.ini", "mypy"), ("pyproject.toml", "tool", "mypy"))
    found = (project.table(*where) for where in (*tables, ("setup.cfg", "mypy")))
    settings = next((table for table in found if table is not None), {})
    if not settings.keys() & {"files", "packages", "modules"}:
        return _source(project)
    files = settings.get("files")
    named = re.split(r"[,\s]+", files) if isinstance(files, str) else map(str, as_list(files))
    # A source distribution often lacks a folder that the configuration names.
    present = tuple(path for path in named if path and project.holds(path))
    return [(), present or _source(project)[0]]


def _tsc_targets(project: ProjectFiles) -> list[Words]:
    # A file that only refers to others checks nothing without --build.
    return [("--build",) if '"references"' in project.text("tsconfig.json") else ("--noEmit",)]


def _unittest_targets(project: ProjectFiles) -> list[Words]:
    folders = [name for name in ("tests", "test") if project.holds(name)]
    return [("discover",), *(("discover", "-s", name) for name in folders)]


def _go_packages(project: ProjectFiles) -> list[Words]:
    # `./...` stops at the edge of a module, so a workspace names each of its own.
    used = re.findall(r"^(?:use)?\s+(\.[\w./-]*)", project.text("go.work"), re.M)
    return [tuple(f"{folder.rstrip('/')}/..." for folder in used or ["."])]


def _crates(project: ProjectFiles) -> list[Words]:
    return [() if project.table("Cargo.toml", "workspace") is None else ("--workspace",)]


@dataclass(frozen=True)
class Tool:
    words: Words  # What a command for it starts with.
    role: Role
    files: str = ""  # A pattern for its own configuration files.
    section: str = ""  # Its table in pyproject.toml, setup.cfg or tox.ini.
    targets: Callable[[ProjectFiles], list[Words]] = _own_choice  # Arguments to try, best first.
    check_mode: Words = ()  # What keeps it from editing files, or from watching them.
    editing: Words = ()  # Options and subcommands to leave out for the same reason.
    fail_exit_codes: tuple[int, ...] = ()  # For when it is read as text.
    # Its options choose what it looks at, so a project's own command gets no `targets` added.
    is_complete: bool = False

    @property
    def name(self) -> str:
        return self.words[0]


_WATCH = ("--watch", "-w")
_GO, _CARGO = r"go\.(mod|work)", r"Cargo\.toml"
_WRITE = ("--write", "--fix", "--apply", "--unsafe")


def _go(words: str, role: Role, files: str = "") -> Tool:
    return Tool(tuple(words.split()), role, files, "", _go_packages, (), ("--fix",), (1, 2), True)


def _cargo(words: str, role: Role, files: str = "") -> Tool:
    editing = ("--fix", "--allow-dirty")
    return Tool(("cargo", *words.split()), role, files, "", _crates, (), editing, (101,), True)


TOOLS = (
    Tool(("gofmt",), "format", _GO, "", _whole_folder, ("-l",), ("-w", "-d")),
    Tool(("cargo", "fmt"), "format", r"\.?rustfmt\.toml", check_mode=("--check",)),
    Tool(("ruff", "format"), "format", "", "", _whole_folder, ("--check",), ("--diff",)),
    Tool(("black",), "format", "", "", _whole_folder, ("--check",), ("--diff",)),
    Tool(("isort",), "format", "", "", _whole_folder, ("--check",), ("--check-only", "--diff")),
    Tool(
        ("prettier",),
        "format",
        "",
        "",
        _whole_folder,
        ("--check",),
        ("--write", "-w", "-l", "-c", "--list-different"),
    ),
    Tool(
        ("ruff", "check"),
        "lint",
        r"\.?ruff\.toml",
        "ruff",
        _whole_folder,
        editing=("--fix", "--unsafe-fixes", "--exit-non-zero-on-fix", "--show-fixes", *_WATCH),
    ),
    Tool(("flake8",), "lint", r"\.flake8", "flake8"),
    Tool(("pylint",), "lint", r"\.?pylintrc(\.toml)?", "pylint", _source),
    Tool(
        ("eslint",), "lint", r"eslint\.config\.\w+|\.eslintrc.*", "", _whole_folder, (), ("--fix",)
    ),
    Tool(
        ("mypy",),
        "types",
        r"\.?mypy\.ini",
        "mypy",
        _mypy_targets,
        (),
        ("--install-types", "--non-interactive"),
    ),
    Tool(("pyright",), "types", r"pyrightconfig\.json", "pyright", editing=_WATCH),
    Tool(("basedpyright",), "types", "", "basedpyright", editing=_WATCH),
    Tool(("ty", "check"), "types", r"ty\.toml", "ty", editing=_WATCH),
    Tool(("pyrefly", "check"), "types", r"pyrefly\.toml", "pyrefly", editing=_WATCH),
    Tool(("tsc",), "types", r"tsconfig\.json", "", _tsc_targets, editing=_WATCH),
    Tool(("pytest",), "tests", r"\.?pytest\.(ini|toml)|(tests?/)?conftest\.py", "pytest"),
    Tool(("unittest",), "tests", targets=_unittest_targets),
    Tool(
        ("vitest",),
        "tests",
        r"vitest\.config\.\w+",
        "",
        _own_choice,
        ("run",),
        ("watch", "dev", "--run", "--ui", "-u", "--update", *_WATCH),
    ),
    Tool(
        ("jest",),
        "tests",
        r"jest\.config\.\w+",
        editing=("--watch", "--watchAll", "-u", "--updateSnapshot"),
    ),
    Tool(("mocha",), "tests", r"\.mocharc\.\w+", editing=_WATCH),
    Tool(("node", "--test"), "tests", editing=("--watch",)),
    Tool(("biome", "check"), "lint", r"biome\.jsonc?", editing=_WRITE),
    Tool(("biome", "ci"), "lint"),
    Tool(("biome", "lint"), "lint", editing=_WRITE),
    Tool(("biome", "format"), "format", editing=_WRITE),
    Tool(("oxlint",), "lint", r"\.oxlintrc\.json", editing=_WRITE),
    _go("go vet", "lint", _GO),
    _go("staticcheck", "lint", r"staticcheck\.conf"),
    _go("golangci-lint run", "lint", r"\.golangci\.\w+"),
    _go("go test", "tests", _GO),
    _cargo("clippy", "lint", r"\.?clippy\.toml"),
    _cargo("check", "types", _CARGO),
    _cargo("test", "tests", _CARGO),
    _cargo("nextest run", "tests"),
)
# With `--exit-zero`, a project says that it only wants advice.
NOT_A_RUN = ("--exit-zero", "--version", "--help", "--init", "--collect-only", "bench", "list")


def tool_of(words: Words) -> Tool | None:
    if set(words) & {*NOT_A_RUN, "--verifytypes", "--no-run"}:
        return None
    return next((tool for tool in TOOLS if words[: len(tool.words)] == tool.words), None)


@dataclass(frozen=True)
class Checker:
    """A command that is known only to check, and is taken as the project wrote it."""

    pattern: str  # For the start of its command.
    name: str
    fail_exit_codes: tuple[int, ...] = (1, 2)
    may_have_adapter: bool = False
    only_reads: bool = True  # It runs none of the project's code, and builds nothing.


_CHECKERS = (
    Checker(r"uv lock .*--(check|locked)|poetry (check|lock .*--check)|pdm lock .*--check", "lock"),
    Checker(r"pipenv verify|go mod (verify|tidy .*-diff)", "lock"),
    Checker(r"codespell|typos", "spelling", (2, 65)),
    Checker(r"cog(app)? .*--check", "generated", (1, 5), only_reads=False),
    Checker(r"sphinx(-build)?|mkdocs build|cargo doc", "docs", (1, 2, 101), only_reads=False),
    Checker(r"(based)?pyright .*--verifytypes", "public-types", (1,)),
    Checker(r"(go|cargo) build", "build", (1, 2, 101), may_have_adapter=True, only_reads=False),
    Checker(r"(vite|next) build|cargo test .*--no-run", "build", (1, 2, 101), only_reads=False),
    Checker(r"python\S* \S*manage\.py makemigrations .*--check", "migrations", only_reads=False),
    Checker(r"tsup|tsdown|unbuild|rollup|webpack|esbuild", "build", only_reads=False),
    Checker(r"vue-tsc|svelte-check|tsgo", "types"),
    Checker(r"vulture", "", (1, 3)),
    Checker(r"zizmor", "", (11, 12, 13, 14)),
    Checker(r"bandit|deptry|pyflakes|py(code|doc)style|interrogate|knip|attw", ""),
    Checker(r"(action|yaml|style|markdown|pydoc|pub)lint|shellcheck|lint-imports", ""),
    Checker(r"doctest|slotscheck|stubtest", "", only_reads=False),
)


def checker_of(words: Words) -> Checker | None:
    text = " ".join(words)
    return next((each for each in _CHECKERS if re.match(rf"({each.pattern})( |$)", text)), None)
