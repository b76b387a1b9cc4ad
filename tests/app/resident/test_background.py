"""A head start, and deferred checks that run after the answer."""

import json
import os
import subprocess
import threading
from pathlib import Path

import psutil
import pytest

from ladder_app.agents.hosts import HOSTS
from ladder_app.agents.installation import install, uninstall
from ladder_app.agents.protocol import read_event
from ladder_app.resident.control import describe_gates
from ladder_app.workflows.background import resident_gate_will_run
from ladder_core.caller import Cancellation
from ladder_core.gate import activity
from ladder_core.gate.late_results import late_result
from ladder_core.gate.plan_files import format_plan
from ladder_core.gate.spool import local_spool, read_records, spooled
from ladder_core.model.plans import Plan, Rung
from ladder_core.project import open_project
from tests.support.agents import BROKEN, FIXED, PROJECT, payload
from tests.support.attempts import noticed, site_packages
from tests.support.processes import alive, wait_until
from tests.support.repos import checks_toml

pytestmark = pytest.mark.usefixtures("shared_gate")
HELD = {"app.py": "HOLD = 1\n"}


@pytest.fixture
def runs(tmp_path):
    """The process of each run of the check `scan` so far."""
    (tmp_path / "runs").touch()
    return lambda: [*map(int, (tmp_path / "runs").read_text().split())]


@pytest.fixture
def project_with(make_repo, tmp_path, runs):
    """`scan` never ends on a tree with the word HOLD."""

    def make(*, background=True, deferred=False):
        scan = {"command": "sh scan.sh", "background": background}
        script = f"echo $$ >> {tmp_path}/runs; grep -q HOLD app.py && exec sleep 600\n"
        files = {
            "ladder.toml": checks_toml(quick="true", scan=scan),
            "scan.sh": script + PROJECT["scan.sh"],
        }
        if deferred:
            plan = Plan("deferring", (Rung("quick", 600),), (Rung("scan", 600),))
            files["ladder.plan.json"] = format_plan(plan)
        return make_repo({**PROJECT, **files})

    return make


def hook(repo, event="Stop"):
    content = payload("claude", repo.root, hook_event_name=event)
    return repo.ladder("hook", "claude", stdin=content).json


def until_idle():
    wait_until(lambda: not any(gate.requests for gate in describe_gates(os.environ)))


def scan(attempt):
    return next(check for check in attempt["checks"] if check["name"] == "scan")


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_each_hosts_edit_event_is_installed_and_known(project_with, host):
    repo = project_with()
    install(host, repo.root, "ladder", None)
    assert not install(host, repo.root, "ladder", None).changed
    assert host.edit_event in json.loads((repo.root / host.file).read_text())["hooks"]
    named = {"toolName": "edit"} if host.name == "copilot" else {"hook_event_name": host.edit_event}
    assert read_event(host, payload(host.name, repo.root, **named)).kind == "edit"
    uninstall(host, repo.root)
    assert not (repo.root / host.file).exists()


def test_the_answer_is_there_at_the_end_of_the_turn(project_with, runs):
    repo = project_with()
    assert hook(repo, "SessionStart") == {}
    until_idle()
    assert len(runs()) == 1  # On the base.
    repo.write(BROKEN)
    assert hook(repo, "PostToolUse") == {}
    until_idle()
    before = runs()
    assert "app.py:2" in hook(repo)["reason"]
    assert runs() == before
    repo.write(FIXED)  # No hook sees this edit.
    assert hook(repo) == {}


def test_without_background_a_check_runs_only_when_asked(project_with, runs):
    repo = project_with(background=False, deferred=True)
    repo.write(BROKEN)
    assert [hook(repo, event) for event in ("SessionStart", "PostToolUse", "Stop")] == [{}] * 3
    repo.commit("Make it a rung", {"ladder.plan.json": None, **FIXED})
    repo.write(BROKEN)
    edit = payload("claude", repo.root, hook_event_name="PostToolUse", session="another")
    repo.ladder("hook", "claude", stdin=edit)
    until_idle()
    assert runs() == []


@pytest.mark.parametrize("event", ["PostToolUse", "Stop"])
def test_a_head_start_gives_way_and_ends_once_the_tree_has_changed(project_with, runs, event):
    repo = project_with()
    repo.write(HELD)
    assert hook(repo, "PostToolUse") == {}
    wait_until(runs)
    (held,) = runs()
    assert (niceness := psutil.Process(held).nice()) > os.nice(0)
    for session in Path(f"/proc/{held}").glob("autogroup"):  # Not every kernel has it.
        assert session.read_text().split()[-1] == str(niceness)
    repo.write(FIXED)
    assert hook(repo, event) == {}
    until_idle()
    assert (alive(held), len(runs())) == (False, 2)


def test_installing_a_package_ends_a_head_start(project_with, runs):
    repo = project_with()
    packages = site_packages(repo)
    repo.write({**HELD, ".gitignore": ".venv\n"})
    hook(repo, "PostToolUse")
    wait_until(runs)
    (packages / "extra-1.0.dist-info").mkdir()
    until_idle()
    assert not alive(*runs())


@pytest.mark.parametrize(
    ("awaited", "runnable", "cancelled"), [(True, 1, False), (True, 999, True), (False, 1, True)]
)
def test_an_attempt_awaits_its_own_head_start_unless_the_machine_is_crowded(
    project_with, monkeypatch, awaited, runnable, cancelled
):
    project = open_project(project_with().root)
    cancellation, begun, looks = Cancellation(), threading.Event(), []
    monkeypatch.setattr(activity, "runnable_processes", lambda: looks.append(1) or runnable)
    monkeypatch.setattr(activity, "_CROWDED_SECONDS", 0.05 if cancelled else 600)

    def head_start():
        with activity.in_background(project, "mine", cancellation, lambda: False):
            begun.set()
            wait_until(lambda: cancellation.cancelled or (not cancelled and len(looks) > 8))

    thread = threading.Thread(target=head_start)
    thread.start()
    begun.wait()
    with activity.in_foreground(project, awaits=lambda _: awaited, spares=lambda _: False):
        assert activity.wanted_run(project) == ""
    thread.join()
    assert cancellation.cancelled == cancelled


def test_a_head_start_is_not_crowded_out_by_its_own_checks(project_with, monkeypatch):
    project = open_project(project_with().root)
    cancellation, begun, looks = Cancellation(), threading.Event(), []
    monkeypatch.setattr(activity, "cores", lambda: 1)
    monkeypatch.setattr(activity, "runnable_processes", lambda: looks.append(1) or 3)
    monkeypatch.setattr(activity, "_CROWDED_SECONDS", 0.5)

    def head_start():
        with activity.in_background(project, "mine", cancellation, lambda: False):
            checks = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(2)]
            begun.set()
            try:
                wait_until(lambda: cancellation.cancelled or len(looks) > 40)
            finally:
                for check in checks:
                    check.kill()
                    check.wait()

    thread = threading.Thread(target=head_start)
    thread.start()
    begun.wait()
    with activity.in_foreground(project, awaits=lambda _: True, spares=lambda _: False):
        thread.join()
    assert not cancellation.cancelled


def test_a_late_failure_is_recorded_and_its_check_runs_until_it_passes(project_with):
    repo = project_with(deferred=True)
    project = open_project(repo.root)
    assert [resident_gate_will_run(project, check) for check in project.config.checks] == [
        False,
        True,
    ]
    repo.write(BROKEN)
    assert scan(repo.check())["reason"] == "deferred"
    until_idle()
    first, late = read_records(spooled(local_spool(project))).values()
    assert [check.verdict for check in first.attempt.checks] == ["pass", "skipped"]
    assert [check.verdict for check in late.attempt.checks] == ["pass", "fail"]

    again = repo.check()
    assert (again["verdict"], scan(again)["reused"]) == ("fail", True)
    assert noticed(again, "scan is deferred")
    repo.write({"app.py": "\n" + BROKEN["app.py"] + "three = 3\n", "other": ""})
    assert "app.py:2" in hook(repo)["reason"]
    repo.write(FIXED)
    fixed = repo.check()
    assert (scan(fixed)["verdict"], noticed(fixed, "deferred")) == ("pass", False)
    assert scan(repo.check())["reason"] == "deferred"
    until_idle()
    assert late_result(project) is None


def test_a_late_failure_that_was_committed_is_still_told(project_with):
    repo = project_with(deferred=True)
    repo.write(BROKEN)
    base = repo.check()["base"]
    until_idle()
    repo.commit("Done")
    assert noticed(repo.check(), "app.py", f"--all --base {base[:12]}")


def test_a_late_harness_error_is_told_once(project_with):
    repo = project_with(deferred=True)
    repo.write({"outage": ""})
    assert hook(repo) == {}
    until_idle()
    repo.write({"outage": None, **FIXED})
    assert "no-such-scanner" in hook(repo)["systemMessage"]
    until_idle()
    assert hook(repo) == {}


def test_a_late_failure_wakes_claude_and_holds_no_other_host(project_with):
    repo = project_with(deferred=True)
    install(HOSTS["claude"], repo.root, "ladder", None)
    _, (entry,) = (
        group["hooks"]
        for group in json.loads((repo.root / ".claude/settings.json").read_text())["hooks"]["Stop"]
    )
    assert entry["asyncRewake"] is True
    repo.write(BROKEN)
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(entry["command"], shell=True, **pipes) as waker:
        waker.stdin.write(payload("claude", repo.root))
        waker.stdin.close()
        wait_until(lambda: any(gate.requests for gate in describe_gates(os.environ)))
        assert hook(repo) == {}
        assert (b"app.py:2" in waker.stderr.read(), waker.wait()) == (True, 2)
    for command in (entry["command"], entry["command"].replace("ladder", "sh -c 'exit 2'", 1)):
        cursors = subprocess.run(command, shell=True, input=payload("cursor", repo.root))
        assert cursors.returncode == 0
