"""What becomes of each step of CI: a check, or the reason why it is none."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from ladder_core.discovery.composed import (
    coverage_floor,
    generated_files,
    generators_in,
    has_floor,
    leaving_no_change,
    wants_a_clean_tree,
)
from ladder_core.discovery.pre_commit import HOOKS_FILE
from ladder_core.discovery.project_files import ProjectFiles
from ladder_core.discovery.proposal import Proposal, for_checker, for_text, for_tool
from ladder_core.discovery.routine import changes_the_machine, is_routine
from ladder_core.discovery.shell import inside
from ladder_core.discovery.step import (
    SETS_UP,
    TOLERATED,
    UNSAFE_SCRIPT,
    LeftOut,
    Step,
    StepOutcome,
    role_hinted,
    role_named,
)
from ladder_core.discovery.tasks import shell_script
from ladder_core.discovery.tools import NOT_A_RUN, TOOLS, checker_of, tool_of

SHELL_LOGIC = LeftOut("It uses shell logic, such as `if` or `for`, which Ladder does not follow.")
PARTLY_UNKNOWN = LeftOut("Part of it is known only when CI runs.")
# By the start of a command.
_OUT_OF_REACH = {
    r"cargo (\+|miri|fuzz|.* --target[ =])|cross ": "It needs another Rust toolchain.",
    r"(pyproject-)?build\b|(uv|poetry|pdm|hatch|flit) build": (
        "It builds a package, for which it downloads the build tools."
    ),
    r"twine|check-wheel-contents": "It checks a package that CI has built.",
    r"(cargo|npm|pnpm|yarn) (audit|deny|outdated)|pip-audit|safety|govulncheck|.*linkcheck": (
        "Its answer comes from the network, so it can change without a patch."
    ),
}
_BUILDS = re.compile(
    r"tsc\b(?!.*--noEmit)|.*\b(build|unbuild|compile|babel|swc|ts(up|down)|rollup)\b"
)
_READ_THE_BUILD = ("node", "mocha", "ava", "tap", "attw", "publint")
_EDITS = re.compile(r"--(fix|write|in-place|update)\b")
_LOCAL_SERVER = re.compile(r"(://|@|^)(localhost|127\.0\.0\.1)\b")
_QUOTED_TOOL = re.compile(rf"""["'`]({"|".join(tool.name for tool in TOOLS)})["'` ]""")


def outcomes_of(project: ProjectFiles, steps: Sequence[Step]) -> list[StepOutcome]:
    outcomes: list[StepOutcome] = []
    for step in steps:
        job = [earlier for earlier in outcomes if earlier.step.job == step.job]
        result = _result(project, step, job, steps)
        if isinstance(result, Proposal) and wants_a_clean_tree(step.command):
            for generator in generators_in(job):
                outcomes[outcomes.index(generator)] = replace(generator, result=result)
        outcomes.append(StepOutcome(step, result))
    return outcomes


def _result(
    project: ProjectFiles, step: Step, job: list[StepOutcome], steps: Sequence[Step]
) -> Proposal | LeftOut:
    """`job` has what came before it in its job."""
    command = step.command
    if has_floor(project, command) and not step.left_out:
        return coverage_floor(project, step, steps)
    if not wants_a_clean_tree(command) and is_routine(command):
        return SETS_UP
    if step.left_out:
        return step.left_out
    if command.form == "tolerated" or "--exit-zero" in command.words:
        return TOLERATED
    if wants_a_clean_tree(command):
        return generated_files(step, job)
    result = _obstacle(project, step) or _as_check(project, step)
    return result if isinstance(result, LeftOut) else _in_its_job(project, step, result, job)


def _obstacle(project: ProjectFiles, step: Step) -> LeftOut | None:
    command, words = step.command, " ".join(step.command.words)
    if command.form == "block" or command.words[0] in ("test", "[", "[[", "exit"):
        return SHELL_LOGIC
    for pattern, reason in _OUT_OF_REACH.items():
        if re.match(pattern, words):
            return LeftOut(reason)
    if not (tool_of(command.words) or checker_of(command.words)) and changes_the_machine(words):
        is_vague = role_hinted(words) != "other"
        return LeftOut("It needs a container, the network or root.", may_hide_tools=is_vague)
    if command.form == "unknown":
        return PARTLY_UNKNOWN
    if command.folder != "." and not project.holds(command.folder):
        return LeftOut(f"Its folder, {command.folder}, is not in the repository.")
    return None


def _as_check(project: ProjectFiles, step: Step) -> Proposal | LeftOut:
    """A command that is not known is run on the user's machine only if it looks like a check."""
    command = step.command
    if tool := tool_of(command.words):
        return for_tool(project, tool, step.file, command)
    if checker := checker_of(command.words):
        return for_checker(step.file, command, checker)
    leading = " ".join([command.plain.split()[0], *command.words[:3]])
    role = role_named(step.task) or role_hinted(leading) or role_hinted(step.task)
    is_hook = step.file == HOOKS_FILE
    role = role or ("other" if is_hook or "--check" in command.words else None)
    paths = [inside(command.folder, word) for word in command.plain.split()[:2]]
    scripts = filter(None, (shell_script(project, path) for path in paths))
    if any(changes_the_machine(script.text) for script in scripts):
        return UNSAFE_SCRIPT
    if not role or set(command.words) & set(NOT_A_RUN) or _EDITS.search(command.plain):
        reason = "Ladder cannot tell that it only checks. If it does, add it as a check."
        runs_tools = any(_QUOTED_TOOL.search(project.text(path)) for path in paths)
        return LeftOut(reason, may_hide_tools=runs_tools)
    name = role if role != "other" else _name_of(step)
    found = for_text(step.file, command, name, role, () if command.words[0] == "make" else (1, 2))
    # Pre-commit also fails a hook that edits a file.
    return replace(found, commands=(leaving_no_change([command.plain]),)) if is_hook else found


def _name_of(step: Step) -> str:
    launcher = re.compile(r"python|(ba)?sh$|node$|-|manage")
    word = next((word for word in step.command.words if not launcher.match(word)), "")
    return "-".join(re.findall(r"[^\W_]+", step.task or posixpath.splitext(word)[0])) or "check"


def _in_its_job(
    project: ProjectFiles, step: Step, proposal: Proposal, job: list[StepOutcome]
) -> Proposal | LeftOut:
    is_tests, earlier = proposal.role == "tests", [each.step for each in job]
    if (is_tests and step.services) or any(map(_LOCAL_SERVER.search, proposal.variables.values())):
        reason = f"It needs CI's {', '.join(step.services) or 'server'}. Define that in [services]."
        # Its variables would point at whatever listens on that port of the user's machine.
        return LeftOut(reason, without_services=replace(proposal, variables={}))
    removal = next((each for each in earlier if "uninstall" in each.command.words), None)
    if is_tests and removal:
        reason = f"It runs in an environment changed by `{removal.command.text}`."
        return LeftOut(reason, is_about_surroundings=True)
    # What reads compiled files would otherwise read the user's last build.
    builds = (
        each.command.plain
        for each in earlier
        if proposal.tool in _READ_THE_BUILD or (is_tests and step.via and each.via == step.via)
        if each.command.folder == step.command.folder and each.command.form == "simple"
        if each.file.endswith("package.json") or each.command.words[0] == "tsc"
        if _builds(project, each) and each.command.plain != step.command.plain
    )
    return replace(proposal, before=" && ".join(dict.fromkeys(builds)))


def _builds(project: ProjectFiles, step: Step) -> bool:
    if step.command.words == ("tsc",):
        settings = project.text(inside(step.command.folder, "tsconfig.json"))
        return not re.search(r'(?m)^[^/\n]*"noEmit"\s*:\s*true', settings)
    return bool(_BUILDS.match(step.command.plain))
