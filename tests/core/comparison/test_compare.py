"""Comparing runs: only what they share can differ, and sharing nothing is not agreeing."""

import json
import subprocess
import sys
from dataclasses import replace

import jsonschema
import pytest
from pydantic import ValidationError

from benchmarks.planning.synthetic import LINT, UNIT, Case
from ladder_app.cli.compare import compare as compare_command
from ladder_core.comparison.compare import compare
from ladder_core.comparison.result_sets import (
    ResultKey,
    ResultSet,
    measurement_results,
    read_results,
)
from ladder_core.documents.comparison import ComparisonDocument
from ladder_core.errors import UsageError
from tests.support.reports import ENVIRONMENT, matrix, report, with_seeds, words
from tests.support.repos import ladder

TWO = {LINT: 0.1, UNIT: 2.0}
SCHEMA = ComparisonDocument.model_json_schema(mode="serialization")


def run(kind="junit", task=None, **results):
    return ResultSet(
        "run", kind, {ResultKey(name, task): result for name, result in results.items()}
    )


def junit(path, **results):
    bodies = {"pass": "", "fail": '<failure message="no"/>', "skipped": "<skipped/>"}
    cases = "".join(
        f'<testcase classname="t" name="{name}">{bodies[result]}</testcase>'
        for name, result in results.items()
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'<testsuite name="t">{cases}</testsuite>')
    return path


def as_json(*runs):
    data = compare(runs).model_dump(mode="json")
    jsonschema.validate(data, SCHEMA)
    return data


def test_a_check_of_one_run_alone_is_no_change():
    data = as_json(run(a="pass", b="pass", c="fail"), run(a="pass", b="pass", d="pass"))
    assert (data["discrimination"], data["changed"], data["shared_checks"]) == ("none", [], 2)
    assert data["check_set_origin"] == "mixed"
    assert data["runs"][0]["results"] == {"pass": 2, "fail": 1}


def test_a_shared_check_that_moves_in_any_run_is_listed():
    data = as_json(run(a="pass", b="pass"), run(a="pass", b="pass"), run(a="pass", b="fail"))
    assert (data["discrimination"], data["changed"]) == ("some", ["b"])
    assert data["check_set_origin"] == "fixed"
    assert data["changes"] == [{"check": "b", "seed": None, "results": ["pass", "pass", "fail"]}]


@pytest.mark.parametrize("other", [run(b="pass"), run()])
def test_sharing_nothing_is_incomparable_and_has_no_list(other):
    data = as_json(run(a="pass"), other)
    assert (data["discrimination"], data["shared_checks"]) == ("incomparable", 0)
    assert data["check_set_origin"] == "generated_by_run"
    assert not {"changed", "changes"} & data.keys()


@pytest.mark.parametrize(
    "fields",
    [
        {"changed": []},
        {"changed": ["a"]},
        {"discrimination": "none"},
        {"discrimination": "none", "changed": []},
        {"discrimination": "some", "changed": [], "shared_checks": 1},
    ],
)
def test_the_schema_and_the_type_forbid_a_contradiction(fields):
    data = as_json(run(task="t", a="pass"), run(task="t", b="pass"))
    for wrong in (data | fields, data | {"tasks": [data["tasks"][0] | fields]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, SCHEMA)
        with pytest.raises(ValidationError):
            ComparisonDocument.model_validate(wrong)


def test_a_newly_skipped_test_has_changed_and_one_always_skipped_is_not_shared():
    data = as_json(run(a="pass", b="skipped"), run(a="skipped", b="skipped"))
    assert (data["changed"], data["shared_checks"], data["unjudged"]) == (["a"], 1, ["b"])


def test_a_harness_error_is_neither_a_change_nor_agreement():
    first = run("attempt", lint="harness_error", unit="pass")
    second = run("attempt", lint="fail", unit="skipped")
    data = as_json(first, second)
    assert (data["discrimination"], data["unjudged"]) == ("incomparable", ["lint", "unit"])


def test_folders_are_compared_task_by_task(tmp_path):
    junit(tmp_path / "a/login.xml", basic="pass")
    junit(tmp_path / "b/login.xml", basic="fail")
    junit(tmp_path / "a/search/junit.xml", basic="pass", mine="pass")
    junit(tmp_path / "b/search/out.xml", basic="pass")
    junit(tmp_path / "a/upload.xml", one="pass")
    junit(tmp_path / "b/upload.xml", other="pass")
    junit(tmp_path / "a/only.xml", basic="pass")
    ran = ladder("compare", "a", "b", "--json", cwd=tmp_path)
    assert (ran.status, ran.json["changed"]) == (0, ["login: t::basic"])
    assert {
        task["task"]: (task["discrimination"], [run["checks"] for run in task["runs"]])
        for task in ran.json["tasks"]
    } == {
        "login": ("some", [1, 1]),
        "only": ("incomparable", [1, 0]),
        "search": ("none", [2, 1]),
        "upload": ("incomparable", [1, 1]),
    }
    text = words(ladder("compare", "a", "b", "--origin", "generated_by_run", cwd=tmp_path).stdout)
    assert "1 of 2 shared tests changed. Origin: generated_by_run" in text
    assert "login: t::basic pass → fail" in text


def test_surefire_files_are_one_run_with_no_tasks(tmp_path):
    junit(tmp_path / "a/TEST-Cart.xml", add="pass")
    junit(tmp_path / "a/TEST-Price.xml", total="pass")
    (tmp_path / "a/failsafe-summary.xml").write_text("<failsafe-summary/>")
    whole = junit(tmp_path / "b.xml", add="pass", total="fail")
    data = as_json(read_results("a", tmp_path / "a"), read_results("b", whole))
    assert (data["shared_checks"], data["changed"], data["tasks"]) == (2, ["t::total"], [])


def test_one_file_is_matched_by_name_with_a_folder_of_shards(tmp_path):
    junit(tmp_path / "a/1.xml", add="pass")
    junit(tmp_path / "a/2.xml", total="pass")
    whole = junit(tmp_path / "b.xml", add="pass", total="fail")
    assert as_json(read_results("a", tmp_path / "a"), read_results("b", whole))["changed"] == [
        "t::total"
    ]


def test_junit_files_from_real_pytest_runs(tmp_path):
    for name, answer in (("a", 2), ("b", 3)):
        tests = f"def test_sum():\n    assert 1 + 1 == {answer}\n\ndef test_same():\n    pass\n"
        (tmp_path / "test_it.py").write_text(tests)
        command = [sys.executable, "-B", "-m", "pytest", f"--junitxml={name}.xml", "test_it.py"]
        subprocess.run(command, cwd=tmp_path, capture_output=True)
    data = ladder("compare", "a.xml", "b.xml", "--json", "-C", tmp_path).json
    assert (data["shared_checks"], data["changed"]) == (2, ["test_it::test_sum"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b'<testsuite><testcase name="a">', "not well-formed"),
        (b"<project/>", "<project>"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><testsuite>&b;</testsuite>', "Entities"),
        (b'{"verdict": "pass", "checks": [', "line 1"),
        (b'{"verdict": "pass"}', "checks: Field required"),
        (b'{"schema_version": 2, "verdict": "pass"}', "from a newer release"),
        (b"[1]", "neither an attempt nor a measurement"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, content, cause):
    junit(tmp_path / "run/good.xml", a="pass")
    (tmp_path / "run/bad.xml").write_bytes(content)
    with pytest.raises(UsageError, match=rf"Cannot read run/bad\.xml: .*{cause}"):
        read_results("run", tmp_path / "run")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a.xml"], "only one run"),
        (["a.xml", "gone.xml"], "no file or folder gone.xml"),
        (["a.xml", "empty"], "has no .xml or .json file"),
        (["a.xml", "m.json"], "a.xml holds junit results and m.json measurement results"),
        (["a.xml", "c0ffee"], "c0ffee is not a file or folder"),
    ],
)
def test_bad_usage_gets_a_cause(tmp_path, names, cause):
    junit(tmp_path / "a.xml", a="pass")
    (tmp_path / "empty").mkdir()
    (tmp_path / "m.json").write_text(report(matrix([Case()], [], TWO)).model_dump_json())
    with pytest.raises(UsageError, match=cause):
        compare_command(names, directory=tmp_path)


def test_measurements_are_compared_on_the_seeds_that_they_share(tmp_path):
    before = report(matrix([Case(["unit"]), Case()], [], TWO))
    after = report(matrix([Case(["unit"]), Case(["unit"]), Case(["lint"]), Case()], [], TWO))
    saved = tmp_path / "before.json"  # As Windows PowerShell redirects it.
    saved.write_text(json.dumps(before.model_dump(mode="json")), encoding="utf-16")
    data = as_json(read_results("before", saved), measurement_results("after", after))
    assert (data["comparable"], data["shared_checks"], data["changed"]) == (True, 2, ["unit"])
    assert data["changes"][0]["seed"] == "defect-1"
    assert {rate["check"]: rate["difference_pp"] for rate in data["rates"]} == {
        "lint": 25,
        "unit": 0,
    }


@pytest.mark.parametrize(
    ("fields", "path", "named"),
    [
        ({"target": "other:."}, "a.py", "target: root:. against other:."),
        ({"corpus": {"screens": ()}}, "a.py", "screens: syntax against none"),
        (
            {"environment": replace(ENVIRONMENT, python="3.13")},
            "a.py",
            "Python: 3.11.2 against 3.13",
        ),
        ({}, "a.go", "languages: Python against Go"),
    ],
)
def test_other_conditions_are_not_comparable_and_are_named(fields, path, named):
    made = matrix([Case(["unit"])], [], TWO)
    other = report(with_seeds(made, {0: {"path": path}}), **fields)
    data = as_json(measurement_results("a", report(made)), measurement_results("b", other))
    assert (data["comparable"], data["differences"]) == (False, [named])
    assert [rate["difference_pp"] for rate in data["rates"]] == [None, None]
