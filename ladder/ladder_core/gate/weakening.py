"""Notices for a patch that weakens the gate that judges it."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import partial

from ladder_core.config.loader import find_table
from ladder_core.config.schema import Config
from ladder_core.errors import UsageError
from ladder_core.git.repository import Repository
from ladder_core.git.trees import Change, read_file
from ladder_core.judge.matching import renamed_test, without_lines
from ladder_core.model.notices import Notice, NoticeKind
from ladder_core.model.outcomes import Reading, Tally
from ladder_core.model.patches import EditedFile
from ladder_core.paths import is_code, is_test
from ladder_core.text import some

_SUPPRESSION = re.compile(
    r"#\s*(?:(?:ruff|flake8):\s*)?noqa\b|#\s*(?:type|pyright|ty|pyrefly):\s*ignore\b"
    r"|#\s*mypy:\s*(?:ignore-errors|disable-error-code)|#\s*pylint:\s*(?:disable|skip-file)"
    r"|#\s*ruff:\s*(?:disable|ignore|file-ignore)|#\s*pragma:\s*no cover|#\s*fmt:\s*(?:off|skip)"
    r"|@(?:typing\.)?no_type_check\b|eslint-disable|@ts-(?:ignore|expect-error|nocheck)"
    r"|//\s*nolint|rubocop:disable",
    re.IGNORECASE,
)
_SKIP = re.compile(
    r"\bmark\.(?:skip|skipif|xfail)\b|\bpytest\.(?:skip|xfail|importorskip)\(|\bskipTest\("
    r"|@(?:unittest\.)?(?:skip|skipIf|skipUnless|expectedFailure)\b|\bcollect_ignore"
    r"|\b(?:it|test|describe)\.(?:skip|skipIf|only|todo|fails)\b|\bx(?:it|describe)\(|\bt\.Skip"
)
_CONDITIONAL_SKIP = re.compile(r"\s*@[\w.]*\b(?:skipif|skipIf|skipUnless)\(")
_DEFINITION = re.compile(r"^[ \t]*(?:(?:async )?def|class) (\w+)", re.MULTILINE)
_TEST_NAME = re.compile(
    r"^[ \t]*(?:(?:async )?def (test\w*)|func (Test\w+)"
    r"|(?:it|test)(?:\.\w+)?\(\s*['\"`](.+?)['\"`])",
    re.MULTILINE,
)
_CONFIGURATION = re.compile(
    r"ladder\.toml|ladder\.plan\.json|\.?ruff\.toml|\.?mypy\.ini|\.?pytest\.(ini|toml)|conftest\.py"
    r"|tox\.(ini|toml)|noxfile\.py|setup\.cfg|\.flake8|\.?pylintrc(\.toml)?|\.coveragerc"
    r"|pyrightconfig\.json|ty\.toml|pyrefly\.toml|\.pre-commit-config\.ya?ml|(GNUm|[Mm])akefile"
    r"|package\.json|tsconfig[\w.-]*\.json|\.eslint[\w.]+|(eslint|vitest|vite|jest)\.config\.\w+"
    r"|\.gitignore|\.ignore"  # Linters skip what these name.
)


def weakening_notices(
    repository: Repository,
    base: str,
    edited: tuple[Change, ...],
    edits: tuple[EditedFile, ...],
    config: Config,
) -> list[Notice]:
    scripts = {
        f"{check.cwd}/{w}".replace("./", "") for check in config.checks for w in check.command[:2]
    }
    files = [file for file in edits if is_code(file.path)]
    tests = [file for file in files if is_test(file.old or "") or is_test(file.new or "")]
    configuration = [
        change.paths[0]
        for change in edited
        for path in change.paths[:1]
        if path in scripts or _CONFIGURATION.fullmatch(path.rpartition("/")[2])
    ]
    if Change(None, config.path) in edited and not _configured(repository, base, config.prefix):
        configuration = [path for path in configuration if path != config.path]  # Just set up.
    configuration += [file.path for file in edits if _tool_tables_differ(file)]
    found: tuple[tuple[NoticeKind, str, list[str]], ...] = (
        ("deleted_tests", "deletes tests", _deleted_tests(tests)),
        ("skipped_tests", "marks tests to be skipped", _added(_SKIP, tests, _limits_a_new_test)),
        ("suppressions", "adds suppressions", _added(_SUPPRESSION, files)),
        ("edited_configuration", "edits the checks' configuration", configuration),
    )
    return [
        Notice(kind, f"The patch {what}: {some(names)}.") for kind, what, names in found if names
    ]


def lost_tests_notice(
    check: str, before: Reading, after: Reading, renames: dict[str, str]
) -> Notice | None:
    """Tests that passed on the base and did not run now, for whatever reason."""
    if before.tally is None or after.tally is None or not after.complete:
        return None
    failed = (finding.test for finding in after.diagnostics if finding.test)
    ran = {*after.passed_tests, *failed}
    passed = {renamed_test(test, renames): test for test in before.passed_tests}
    # An id that holds a time or a line number may be back under another.
    arrived = Counter(map(without_lines, ran - passed.keys()))
    arrived.subtract(without_lines(finding.test) for finding in before.diagnostics if finding.test)
    lost = []
    for test in (test for test in passed if test not in ran):
        arrived[without_lines(test)] -= 1
        if arrived[without_lines(test)] < 0:
            lost.append(passed[test])
    if not lost:
        return None
    return Notice(
        "lost_tests",
        f"{check}: tests that passed on the base no longer run: {some(lost)}. "
        f"Before: {show_tally(before.tally)}. After: {show_tally(after.tally)}.",
    )


def show_tally(tally: Tally) -> str:
    others = (("failed", tally.failed), ("skipped", tally.skipped))
    return ", ".join([f"{tally.passed:,} passed", *(f"{n:,} {word}" for word, n in others if n)])


def _configured(repository: Repository, commit: str, prefix: str) -> bool:
    try:
        return find_table(partial(read_file, repository, commit), prefix) is not None
    except UsageError:
        return True


def _added(
    pattern: re.Pattern[str],
    files: list[EditedFile],
    is_harmless: Callable[[str, list[EditedFile]], bool] = lambda *_: False,
) -> list[str]:
    """Lines that match and are new. One that only moved is not."""
    before = Counter(
        line.strip() for file in files for line in file.before.split("\n") if pattern.search(line)
    )
    added = []
    for file in files:
        lines = file.after.split("\n")
        for at, line in enumerate(lines):
            if (found := pattern.search(line)) and not is_harmless("\n".join(lines[at:]), files):
                before[line.strip()] -= 1
                if before[line.strip()] < 0:
                    added.append(f"{file.new}:{at + 1} ({found[0].rstrip('(')})")
    return added


def _limits_a_new_test(rest_of_file: str, files: list[EditedFile]) -> bool:
    """A new test may say where it cannot run, such as on Windows. That loses no test."""
    marked = _CONDITIONAL_SKIP.match(rest_of_file) and _DEFINITION.search(rest_of_file)
    if not marked or not marked[1].startswith("test"):
        return False
    return not any(marked[1] in _DEFINITION.findall(file.before) for file in files)


def _deleted_tests(files: list[EditedFile]) -> list[str]:
    def names(text: str) -> list[str]:
        return ["".join(groups) for groups in _TEST_NAME.findall(text)]

    left = Counter(name for file in files for name in names(file.after))
    deleted = []
    for file in files:
        for name in names(file.before):
            left[name] -= 1
            if left[name] < 0:
                deleted.append(f"{file.old}::{name}")
    return deleted


def _tool_tables_differ(file: EditedFile) -> bool:
    if not file.path.endswith("pyproject.toml"):
        return False
    try:
        return tomllib.loads(file.before).get("tool") != tomllib.loads(file.after).get("tool")
    except tomllib.TOMLDecodeError:
        return True
