"""The steps of the GitHub workflows that judge a push or a pull request."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ladder_core.discovery.project_files import ProjectFiles, as_dict, as_list
from ladder_core.discovery.shell import SECRET, UNKNOWN, inside, shell_commands
from ladder_core.discovery.step import (
    DEPLOYS,
    NOT_YAML,
    SETS_UP,
    TOLERATED,
    LeftOut,
    Step,
    named_step,
)

_MOST_ROWS = 256  # GitHub's own limit for a matrix.
_EXPRESSION = re.compile(r"\$\{\{\s*(.*?)\s*\}\}", re.S)
# A matrix's machines and versions. Ladder has the one environment, so they make no more checks.
_PLATFORM = re.compile(
    r"(ubuntu|linux|macos|windows).*|(pypy-?|v|[~^<>=]+)?\d+\.[\dx].*|\d\d|(old)?stable|beta|nightly",
    re.I,
)
_NOT_FOR_A_PATCH = re.compile(
    r"(?<!!)\b(failure|cancelled)\(\)|(?<!!)startsWith\(github.ref, 'refs/tags|ref_type == 'tag'"
    r"|event_name == '(release|schedule|workflow_dispatch)'|^false$",
    re.I,
)
_ON_WINDOWS = re.compile(r"(==|(?<!!)(startsWith|contains)\([\w.-]+,) *'windows", re.I)
_ROUTINE_ACTION = re.compile(
    r"actions/|.*(setup|install|cache|toolchain|upload|download|login|publish|deploy|label|comment"
    r"|alls-green|paths-filter|changed-files|coveralls|harden-runner|preview|codeql-action/[ia][nu][it])",
    re.I,
)
# What an action runs. A field is one of its inputs, and the table gives the defaults.
_ACTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "astral-sh/ruff-action": ("ruff {args} {src}", {"args": "check", "src": ""}),
    "chartboost/ruff-action": ("ruff {args} {src}", {"args": "check", "src": ""}),
    "psf/black": ("black {options} {src}", {"options": "--check", "src": "."}),
    "pre-commit/action": ("pre-commit run {extra_args}", {"extra_args": "--all-files"}),
    "j178/prek-action": ("pre-commit run --all-files", {}),
    "jakebailey/pyright-action": ("pyright {extra-args}", {"extra-args": ""}),
    "liskin/gh-problem-matcher-wrap": ("{run}", {"run": ""}),
    "golangci/golangci-lint-action": ("golangci-lint run {args}", {"args": ""}),
    "dominikh/staticcheck-action": ("staticcheck ./...", {}),
    "actions-rs/cargo": ("cargo {command} {args}", {"command": "", "args": ""}),
    "actions-rs/clippy-check": ("cargo clippy {args}", {"args": ""}),
}
_ON_WINDOWS_ONLY = LeftOut("It runs only on Windows.", is_about_surroundings=True)
_FOR_LATER_STEPS = re.compile(r"""^ *echo +(["']?)(\w+)=(.*?)\1 *>> *"?\$\{?GITHUB_ENV""", re.M)


@dataclass(frozen=True)
class _Context:
    """What a step inherits from its workflow and job."""

    file: str
    job: str
    values: Mapping[str, str]  # By expression: `matrix.folder`, `env.NAME`, `inputs.name`.
    folder: str = "."
    left_out: LeftOut | None = None
    callers: tuple[str, ...] = ()

    def fill(self, text: object) -> str:
        def value(use: re.Match[str]) -> str:
            # A key that only some rows of a matrix have is empty in the others.
            is_empty = "matrix" in self.values and re.fullmatch(r"matrix\.[\w-]+", use[1])
            unknown = SECRET if use[1].startswith("secrets.") else UNKNOWN
            return self.values.get(use[1], "" if is_empty else unknown)

        return _EXPRESSION.sub(value, _as_text(text))

    def given(self, kind: str, table: object) -> "_Context":
        added = {f"{kind}.{name}": self.fill(value) for name, value in as_dict(table).items()}
        return replace(self, values={**self.values, **added})

    def under(self, table: Mapping[str, Any]) -> "_Context":
        defaults = as_dict(as_dict(table.get("defaults")).get("run"))
        context = self.given("env", table.get("env"))
        folder = context.fill({**defaults, **table}.get("working-directory", self.folder))
        left_out = TOLERATED if table.get("continue-on-error") is True else None
        condition = str(table.get("if"))
        if "||" not in condition and _ON_WINDOWS.search(condition):
            left_out = _ON_WINDOWS_ONLY
        return replace(context, folder=inside(".", folder), left_out=self.left_out or left_out)


def _as_text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def workflow_steps(project: ProjectFiles) -> Iterator[Step]:
    for file in sorted(project.files):
        if re.fullmatch(r"\.github/workflows/[^/]+\.ya?ml", file):
            workflow: dict[Any, Any] = project.table(file) or {}
            if file in project.unreadable:
                yield named_step(file, file, NOT_YAML)
            # YAML reads a bare `on` as true.
            elif _judges_patches(workflow.get("on", workflow.get(True, "push"))):
                yield from _workflow(project, _Context(file, "", {"github.workspace": "."}))


def _judges_patches(on: object) -> bool:
    events = on if isinstance(on, dict) else dict.fromkeys(map(str, as_list(on) or [on]))
    push = as_dict(events.get("push"))
    only_tags = "tags" in push and "branches" not in push
    return bool(events.keys() & {"pull_request", "merge_group"}) or (
        "push" in events and not only_tags
    )


def _is_for_a_patch(table: Mapping[str, Any]) -> bool:
    condition = str(table.get("if"))
    return not all(_NOT_FOR_A_PATCH.search(part.strip()) for part in condition.split("||"))


def _workflow(project: ProjectFiles, outer: _Context) -> Iterator[Step]:
    workflow = project.table(outer.file) or {}
    for name, job in as_dict(workflow.get("jobs")).items():
        if not (isinstance(job, dict) and _is_for_a_patch(job)):
            continue
        seen = set()
        for row in _rows(as_dict(job.get("strategy")).get("matrix")):
            context = replace(outer, job=f"{outer.file}:{name}", values={**outer.values, **row})
            context = context.under(workflow).under(job)
            context = replace(context, left_out=context.left_out or _obstacle(job))
            services = tuple(map(str, as_dict(job.get("services"))))
            for step in _steps(project, context, [job] if "uses" in job else job.get("steps")):
                if repr(step) not in seen:
                    seen.add(repr(step))
                    yield replace(step, services=step.services or services)


def _obstacle(job: Mapping[str, Any]) -> LeftOut | None:
    if "environment" in job and re.search("pypi|release|prod|pages", str(job["environment"]), re.I):
        return DEPLOYS
    if str(job.get("runs-on")).startswith("windows"):
        return _ON_WINDOWS_ONLY
    for step in map(as_dict, as_list(job.get("steps"))):
        inputs = as_dict(step.get("with"))
        other = "github." not in str(inputs.get("repository", "github.")) and "path" not in inputs
        if str(step.get("uses")).startswith("actions/checkout") and other:
            return LeftOut(
                "It runs in a checkout of another repository.", is_about_surroundings=True
            )
    return None


def _rows(matrix: object) -> list[dict[str, str]]:
    """The distinct rows of a matrix, by expression."""
    table = as_dict(matrix)
    axes = {key: as_list(values) for key, values in table.items() if not key.endswith("clude")}
    if not table or not all(axes.values()):
        return [{}]
    product = itertools.islice(itertools.product(*axes.values()), _MOST_ROWS if axes else 0)
    rows = [dict(zip(axes, values, strict=True)) for values in product]
    added = []
    for extra in map(as_dict, as_list(table.get("include"))):
        fitting = [row for row in rows if all(row[k] == extra[k] for k in axes if k in extra)]
        for row in fitting:
            row.update(extra)
        added += [] if fitting else [extra]
    distinct = {repr(flat): flat for flat in (dict(_flat("matrix", row)) for row in rows + added)}
    return list(distinct.values()) or [{}]


def _flat(name: str, value: object) -> Iterator[tuple[str, str]]:
    is_known = not isinstance(value, dict | list) and not _PLATFORM.fullmatch(str(value))
    yield name, _as_text(value) if is_known and "${{" not in str(value) else UNKNOWN
    for key, inner in as_dict(value).items():
        yield from _flat(f"{name}.{key}", inner)


def _steps(project: ProjectFiles, outer: _Context, steps: object) -> Iterator[Step]:
    for step in filter(_is_for_a_patch, map(as_dict, as_list(steps))):
        context = outer.under(step)
        action = str(step.get("uses", "")).partition("@")[0]
        if action.startswith("./"):
            yield from _local(project, context.given("inputs", step.get("with")), action)
        elif action in _ACTIONS:
            template, defaults = _ACTIONS[action]
            inputs = defaults | as_dict(step.get("with"))
            folder = context.fill(inputs.get("working-directory", "."))
            script = template.format_map({name: inputs[name] for name in defaults})
            yield from _run(replace(context, folder=inside(".", folder)), script, action)
        elif action:
            yield _action(context, action)
        elif re.match(r"bash|sh\b", str(step.get("shell", "bash"))):
            script = str(step.get("run", ""))
            yield from _run(context, script)
            if "if" not in step:
                outer = outer.given("env", {m[2]: m[3] for m in _FOR_LATER_STEPS.finditer(script)})
        else:
            first = str(step.get("run")).strip().partition("\n")[0]
            left_out = context.left_out or LeftOut(f"It is a script for {step['shell']}.")
            yield named_step(first, context.file, left_out, context.job)


def _action(context: _Context, action: str) -> Step:
    why = _why(action)
    left_out = why if why.is_routine else context.left_out or why
    return named_step(action, context.file, left_out, context.job)


def _why(action: str) -> LeftOut:
    if "/.github/workflows/" in action:
        return LeftOut("It is a workflow of another repository.", may_hide_tools=True)
    if _ROUTINE_ACTION.match(action):
        return SETS_UP
    return LeftOut("It is an action, which only GitHub can run.")


def _run(context: _Context, script: object, via: str = "") -> Iterator[Step]:
    variables = {name[4:]: value for name, value in context.values.items() if name[:4] == "env."}
    for command in shell_commands(context.fill(script), context.folder, variables):
        yield Step(command, context.file, context.job, via, left_out=context.left_out)


def _local(project: ProjectFiles, context: _Context, action: str) -> Iterator[Step]:
    """A workflow or a composite action of this repository."""
    paths = (inside(action, name) for name in (".", "action.yml", "action.yaml"))
    file = next((path for path in paths if path in project.files), None)
    table: dict[Any, Any] = (project.table(file) or {}) if file else {}
    steps = as_dict(table.get("runs")).get("steps")
    if not file or file in context.callers or not (steps or "jobs" in table):
        yield _action(context, action)
        return
    called = as_dict(as_dict(table.get(True)).get("workflow_call")) or table
    inputs = as_dict(called.get("inputs")).items()
    defaults = {f"inputs.{name}": _as_text(as_dict(keys).get("default")) for name, keys in inputs}
    values, callers = defaults | dict(context.values), (*context.callers, file)
    inner = replace(context, file=file, values=values, folder=".", callers=callers)
    yield from _steps(project, inner, steps) if steps else _workflow(project, inner)
