"""The manual's commands, run as a reader would run them. Each test follows one page."""

import json
import os
import re
import shutil
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from ladder_core.process.sandbox import Sandbox
from tests.manual.pages import example_with, examples
from tests.manual.terminal import Terminal
from tests.support.agents import payload, sent_back
from tests.support.postgres import fresh_database
from tests.support.repos import Repo, checks_toml
from tests.support.servers import eventually
from tests.support.tools import missing

# It has one mutant, which its test misses.
PROJECT = {
    ".gitignore": "__pycache__\n",
    "Makefile": "test:\n\tpython -m unittest\n",
    "ruff.toml": '[lint]\nselect = ["F"]\n',
    "calc/__init__.py": "def is_small(number):\n    return number < 10\n",
    "tests/__init__.py": "",
    "tests/test_calc.py": """
        import unittest

        from calc import is_small


        class Sizes(unittest.TestCase):
            def test_small(self):
                self.assertTrue(is_small(1))
        """,
}
UNUSED_IMPORT = {"calc/new.py": "import os\n"}
POSTGRESQL = "postgresql://ladder:PASSWORD@db.example.com/ladder"


@pytest.fixture(scope="session")
def path(tmp_path_factory):
    """Without mypy, which `ladder init` would find and which is slow to start."""
    ours, tools = Path(sys.executable).parent, tmp_path_factory.mktemp("tools")
    for name in ("ladder", "ruff", "python"):
        (tools / name).symlink_to(ours / name)
    others = (folder for folder in os.environ["PATH"].split(os.pathsep) if Path(folder) != ours)
    return os.pathsep.join([str(tools), *others])


@pytest.fixture(scope="session")
def quick_start(tmp_path_factory, path):
    """The project and the terminal as the README leaves them, and what each command printed."""
    home = tmp_path_factory.mktemp("reader")
    repo = Repo.create(home / "your-repository", PROJECT)
    terminal = Terminal(home, home)
    terminal.env["PATH"] = path
    commit = {"ladder check": lambda: repo.commit("Configure Ladder")}
    return repo, terminal, terminal.follow("README.md", before=commit)


@pytest.fixture
def repo(quick_start, tmp_path):
    """A copy, without the hook."""
    hook = shutil.ignore_patterns(".claude")
    return Repo(shutil.copytree(quick_start[0].root, tmp_path / "project", ignore=hook))


@pytest.fixture
def reader(quick_start, repo, tmp_path):
    """With the same variables, a later measurement reuses the runs of the first."""
    terminal = Terminal(tmp_path, repo.root)
    terminal.env = {**quick_start[1].env, "PWD": str(repo.root)}
    return terminal


@pytest.fixture
def origin(make_repo):
    return make_repo({**PROJECT, "ladder.toml": checks_toml(lint="ruff check .")}, "origin")


@pytest.fixture
def operator(tmp_path):
    if trouble := Sandbox().probe():
        missing(trouble)
    terminal = Terminal(tmp_path, tmp_path)
    with socket.socket() as unanswered:  # In GitHub's place, though nothing here has an App.
        unanswered.bind(("127.0.0.1", 0))
        terminal.env["LADDER_GITHUB_URL"] = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        yield terminal
        terminal.close()


def printed(outputs, words):
    """By the last command that has these words."""
    return [output for line, output in outputs.items() if words in line][-1]


def latest_measurement(reader):
    return re.match(r"Measurement (\S+)", reader.enter("ladder report"))[1]


def seeds_from(reader, source):
    listed = reader.ladder("corpus", "list", "--source", source, "--json").json
    return [seed["id"] for seed in listed["seeds"]]


def save_patch(repo, name, files):
    repo.write(files)
    (repo.root.parent / name).write_bytes(repo.take_patch())
    return repo.root.parent / name


def new_postgresql(terminal):
    url = fresh_database(migrated=False)
    terminal.addresses.add(urlsplit(url).netloc.rpartition("@")[2])
    return url


def test_readme(quick_start, repo, reader):
    original, _, outputs = quick_start
    assert "PASS" in printed(outputs, "ladder check")
    assert "ladder hook claude" in (original.root / ".claude/settings.json").read_text()

    # Its samples are of the example project. Their layout must be today's.
    sample = example_with("README.md", "What agents wait for").text
    report = printed(outputs, "measure")
    headings = [part.partition("\n")[0] for part in sample.split("\n\n")]
    assert [title for title in headings if f"\n{title}" not in report] == []

    repo.edit("calc/__init__.py", "<", ">")
    sample, attempt = example_with("README.md", "$ ladder check").text, reader.ladder("check")
    for words in ("tests passed, 1 failed", "To see it yourself:", "found what the base does not"):
        assert words in sample
        assert words in attempt.stdout


def test_agents(repo, reader):
    repo.git("remote", "add", "origin", repo.root)
    requirement = printed(reader.follow("agents.md"), "git+")
    assert requirement == f"git+{repo.root}@{repo.git('rev-parse', 'HEAD')}\n"

    reader.ladder("hook", "claude", stdin=payload("claude", repo.root, start=True))
    repo.write(UNUSED_IMPORT)
    answer = reader.ladder("hook", "claude", stdin=payload("claude", repo.root)).json
    shown = example_with("agents.md", "Ladder: this attempt").text
    expected = re.sub(r"\b[0-9a-f]{12}\b", repo.git("rev-parse", "--short=12", "HEAD"), shown)
    tools = re.compile(r"PATH=\S+|\S*/bin/")  # They are wherever the tests' own are.
    assert tools.sub("", sent_back("claude", answer)).strip() == tools.sub("", expected).strip()


def test_corpus(repo, reader):
    repo.git("switch", "-qc", "topic")
    commit = repo.commit("Add a module", {"calc/more.py": "LIMIT = 10\n"})
    repo.commit("Raise the limit", {"calc/more.py": "LIMIT = 11\n"})
    repo.git("switch", "-q", "main")
    mutant = seeds_from(reader, "mutant")[0]
    bug = save_patch(repo, "bug.patch", {"calc/new.py": "def add(to=[]):\n    return to\n"})

    reader.follow("corpus.md", {"2f0307": mutant, "4be1c07": commit, "bug.patch": bug})

    assert repo.git("status", "--porcelain") == "M calc/__init__.py"
    assert len(seeds_from(reader, "manual")) == 2


def test_reports(repo, reader):
    outputs = reader.follow("reports.md", {"20260302": latest_measurement(reader)[:8]})
    assert json.loads(printed(outputs, "--json"))["schema_version"] == 1
    assert "<svg" in (repo.root / "report.html").read_text()


def test_large_repositories(reader):
    """tests/app/workflows runs this page's service, on a workspace."""
    reader.follow("large-repositories.md")
    assert "Budget" in reader.enter("ladder report --full")


def test_resident(reader):
    assert "No resident gate" in printed(reader.follow("resident.md"), "status")


def test_compare(repo, reader):
    first = latest_measurement(reader)
    reader.enter("ladder measure")
    for name, files in (("first.json", {}), ("second.json", UNUSED_IMPORT)):
        repo.write(files)
        repo.write({name: reader.ladder("check", "--json").output})
    suite = '<testsuite><testcase classname="login" name="works">{}</testcase></testsuite>'
    repo.write(dict.fromkeys(("before.xml", "policy-a/login.xml"), suite.format("")))
    repo.write(dict.fromkeys(("after.xml", "policy-b/login.xml"), suite.format("<failure/>")))

    ids = {"20260302": first, "20260309": latest_measurement(reader)}
    outputs = reader.follow("compare.md", ids)

    assert "lint" in printed(outputs, "first.json")
    assert "works" in printed(outputs, "before.xml")


def test_scoring(repo, reader):
    scanner = """
        import glob, json
        found = [path for path in glob.glob("calc/*.py") if "eval(" in open(path).read()]
        print(json.dumps([{"path": hit, "rule": "no-eval", "message": "eval"} for hit in found]))
        """
    repo.commit("Add a scanner", {"tools/scan.py": scanner})
    stand_ins = {
        "eval.patch": save_patch(repo, "eval.patch", {"calc/new.py": "eval(input())\n"}),
        "comment.patch": save_patch(repo, "comment.patch", {"calc/new.py": "# No eval here.\n"}),
        "3f2a9c": lambda: seeds_from(reader, "manual")[0],
    }
    assert "1/1" in printed(reader.follow("scoring.md", stand_ins), "--min-recall")


def test_records(reader):
    measurement = latest_measurement(reader)
    assert measurement in printed(reader.follow("records.md"), "ladder verify")


def test_service(operator, origin):
    outputs = operator.follow("service.md", {"git@git.example.com:acme/shop.git": origin.root})
    asked = json.loads(printed(outputs, "/measurements"))
    poll = next(line for line in outputs if "/jobs/latest" in line)
    job = eventually(lambda: (polled := json.loads(operator.enter(poll)))["finished_at"] and polled)
    assert (job["id"], job["state"]) == (asked["id"], "succeeded"), job


def test_api(operator, origin, tmp_path, monkeypatch, capsys):
    operator.enter(f"ladder repo add acme/shop --git {origin.root}")
    operator.enter("ladder serve")
    operator.enter(f"git clone -q {origin.root} clone && cd clone")
    clone = Repo(tmp_path / "clone")
    clone.write(UNUSED_IMPORT)

    assert json.loads(printed(operator.follow("api.md"), "/attempts"))["verdict"] == "fail"

    for name in ("LADDER_URL", "LADDER_TOKEN"):
        monkeypatch.setenv(name, operator.env[name])
    monkeypatch.chdir(clone.root)
    given = {"base": clone.git("rev-parse", "HEAD"), "patch": clone.git("diff", "HEAD") + "\n"}
    for example in examples("python", page="api.md"):
        exec(example.text, given)
    assert "lint `os` imported but unused" in capsys.readouterr().out


def test_fleet(operator):
    operator.follow("fleet.md", {POSTGRESQL: new_postgresql(operator)})
    assert "\nladder_workers 2.0" in operator.server.request("GET", "/metrics").text


def test_operations(operator, origin, tmp_path):
    backups = tmp_path / "backups"
    backups.mkdir()
    operator.enter(f"ladder repo add acme/shop --git {origin.root}")
    stand_ins = {
        "/var/backups/ladder": backups,
        "FILE": lambda: next(backups.glob("*.zip")),
        POSTGRESQL: new_postgresql(operator),
    }
    new_folder = {"LADDER_DATA_DIR": str(tmp_path / "restored")}

    outputs = operator.follow(
        "operations.md", stand_ins, {"ladder data restore": lambda: operator.env.update(new_folder)}
    )

    # So the repository came through the backup, the restore and the move.
    assert "acme/shop" in printed(outputs, "repo remove")
    assert operator.ladder("repo", "list", "--json").json["repositories"] == []


def test_github_app(operator):
    operator.addresses.add("localhost")
    log = printed(operator.follow("github-app.md", {"ladder.example.com": "localhost"}), "serve")
    link = httpx.URL(re.search(r"https://localhost/\S*[\w-]", log)[0])
    assert "<form" in operator.server.request("GET", link.raw_path.decode()).text
