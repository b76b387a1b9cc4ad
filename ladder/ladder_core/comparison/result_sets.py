"""Result sets to compare, read from a measurement, attempts, JUnit files or a folder of them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from ladder_core.adapters.formats.junit_xml import read_junit
from ladder_core.adapters.results import one_each
from ladder_core.documents.attempt import AttemptDocument, SkippedCheck
from ladder_core.documents.comparison import Kind
from ladder_core.documents.figures import Rate
from ladder_core.documents.measurement import Conditions, MeasurementDocument
from ladder_core.errors import UsageError
from ladder_core.files import decode_as_saved

_CURE = "Give JUnit XML, or what `ladder check --json` or `ladder report --json` printed."
_RESULTS = {"skipped": "skipped", "passed": "pass", "failed": "fail"}
_SUREFIRE = "TEST-"  # It writes a file for each class, and these are not tasks.


class ResultKey(NamedTuple):
    check: str  # In a JUnit file, each test is a check.
    task: str | None = None
    seed: str | None = None


@dataclass(frozen=True)
class ResultSet:
    name: str
    kind: Kind
    results: Mapping[ResultKey, str]
    builds: Mapping[str, str] = field(default_factory=dict)
    conditions: Conditions | None = None
    rates: Mapping[str, Rate] = field(default_factory=dict)

    @property
    def tasks(self) -> set[str | None]:
        return {key.task for key in self.results}


def measurement_results(name: str, document: MeasurementDocument) -> ResultSet:
    results = {
        ResultKey(check, seed=seed.id): result
        for seed in document.seeds
        for check, result in seed.results.items()
    }
    rates = {check.name: check.standalone for check in document.checks if check.standalone}
    return ResultSet(
        name, "measurement", results, document.conditions.builds, document.conditions, rates
    )


def attempt_results(name: str, document: AttemptDocument) -> ResultSet:
    results = {ResultKey(check.name, document.task): check.verdict for check in document.checks}
    builds = {
        check.name: check.build
        for check in document.checks
        if not isinstance(check, SkippedCheck) and check.build
    }
    return ResultSet(name, "attempt", results, builds)


def read_results(name: str, path: Path) -> ResultSet:
    return _read_folder(name, path) if path.is_dir() else _read_file(name, path)


def _read_file(name: str, path: Path) -> ResultSet:
    try:
        content = path.read_bytes()
        text = decode_as_saved(content).strip()
        if not text:
            raise ValueError("it is empty")
        if text.startswith(("{", "[")):
            return _json_results(name, json.loads(text))
        return _junit_results(name, content)
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {error.strerror}.", _CURE) from None
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise UsageError(f"Cannot read {name}: {fault}.", _CURE) from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"Cannot read {name}: {error}.", _CURE) from None


def _json_results(name: str, data: object) -> ResultSet:
    version = data.get("schema_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > 1:
        cause = f"Cannot read {name}: it is in format {version}, from a newer release of Ladder."
        raise UsageError(cause, "Upgrade Ladder.")
    if isinstance(data, dict) and "verdict" in data:
        return attempt_results(name, AttemptDocument.model_validate(data))
    if isinstance(data, dict) and "checks" in data:
        return measurement_results(name, MeasurementDocument.model_validate(data))
    raise ValueError("it is neither an attempt nor a measurement")


def _junit_results(name: str, content: bytes) -> ResultSet:
    cases = one_each(read_junit(content))
    return ResultSet(name, "junit", {ResultKey(case.id): _RESULTS[case.status] for case in cases})


def _read_folder(name: str, folder: Path) -> ResultSet:
    parts = list(_parts(name, folder))
    if not parts:
        raise UsageError(f"The folder {name} has no .xml or .json file.", _CURE)
    results: dict[ResultKey, str] = {}
    origins: dict[ResultKey, str] = {}
    builds: dict[str, str] = {}
    for part in parts:
        if part.kind != parts[0].kind or part.kind == "measurement":
            raise UsageError(
                f"{part.name} holds {part.kind} results, which do not fit the folder {name}.",
                "A folder is one run: all JUnit files, or all attempts. Name each measurement.",
            )
        if twice := next((key for key in part.results if key in results), None):
            raise UsageError(
                f"{origins[twice]} and {part.name} both have a result for {twice.check}.",
                "A folder is one run. Name the two files separately to compare them.",
            )
        results |= part.results
        origins |= dict.fromkeys(part.results, part.name)
        builds |= part.builds
    return ResultSet(name, parts[0].kind, results, builds)


def _parts(name: str, folder: Path) -> Iterator[ResultSet]:
    """A result that names no task takes the name of its entry in the folder."""
    files = sorted(
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.suffix.lower() in (".xml", ".json") and path.is_file()
    )
    surefire_folders = {file.parent for file in files if file.name.startswith(_SUREFIRE)}
    for file in files:
        is_surefire = file.name.startswith(_SUREFIRE)
        hidden = any(part.startswith(".") for part in file.parts)
        if hidden or (file.parent in surefire_folders and not is_surefire):
            continue
        task = file.parts[0] if len(file.parts) > 1 else None if is_surefire else file.stem
        run = _read_file(str(name / file), folder / file)
        yield replace(
            run,
            results={
                key._replace(task=key.task or task): result for key, result in run.results.items()
            },
        )
