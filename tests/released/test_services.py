"""What each release's service stored opens whole: in place, from a backup, and on PostgreSQL."""

import json
import subprocess
import zipfile

import pytest
from sqlalchemy import MetaData, select

from ladder_core.process.sandbox import Sandbox
from ladder_core.store.copies import LEFT_BEHIND
from ladder_core.store.database import open_database
from tests.released.samples import POSTGRESQL_DUMP, losses, lost_rows, rows_of
from tests.support.postgres import fresh_database, program
from tests.support.servers import Client, Server
from tests.support.tools import missing


@pytest.fixture
def server(tmp_path):
    """Not yet started. It has no App, so it never calls GitHub."""
    private = Server(tmp_path, LADDER_TAKEOVER_SECONDS="1")
    yield private
    if private.process:
        private.stop()
        assert "Traceback" not in private.log


def lost_answers(sample, server):
    then = sample.read("service.json")["commands"]
    return losses(then, {line: server.ladder(*line.split(), "--json").json for line in then})


def serving(sample, server, *options):
    """A client for each repository, with the token that the sample's release made."""
    if trouble := Sandbox().probe():
        missing(trouble)
    origin, stored = sample.project(server.folder / "origin"), sample.read("service.json")
    for name in stored["routes"]:
        assert server.ladder("repo", "add", name, "--git", origin.root).status == 0
    server.start(*options)
    return {name: Client(server, name, stored["tokens"][name], origin) for name in stored["routes"]}


def lost_routes(sample, clients):
    then = sample.read("service.json")["routes"]
    now = {
        name: {path: clients[name].request("GET", path).json() for path in paths}
        for name, paths in then.items()
    }
    return losses(then, now)


def lost_in_copy(sample, server):
    """A copy has Ladder's own tables, less those of live processes and sessions."""
    engine, tables = open_database(server.database), MetaData()
    tables.reflect(engine)
    with engine.connect() as connection:
        now = {
            name: [row._asdict() for row in connection.execute(select(table))]
            for name, table in tables.tables.items()
        }
    engine.dispose()
    with zipfile.ZipFile(sample.folder / "backup.zip") as backup:
        copied = json.loads(backup.read("manifest.json"))["rows"]
    rows = rows_of(sample.database("service.sql", server.folder / "original.db"))
    then = {name: rows[name] for name in copied}
    for task in then.get("tasks", ()):
        task["state"] = "waiting"
    # A copy hands its unfinished jobs to the queue anew.
    for job in (job for job in then.get("jobs", ()) if job["state"] == "queued"):
        job |= {"due_at": 0, "state": "queued" if job["kind"] == "measurement" else "waiting"}
    return lost_rows(then, now, LEFT_BEHIND)


def test_the_database_answers_as_it_did(sample, server):
    file = sample.database("service.sql", server.data / "ladder.db")
    rows = rows_of(file)
    assert lost_answers(sample, server) == []
    assert lost_rows(rows, rows_of(file)) == []

    assert lost_routes(sample, serving(sample, server, "--no-worker")) == []
    revoked = {"Authorization": f"Bearer {sample.read('service.json')['tokens']['revoked']}"}
    assert server.request("GET", "/v1/token", headers=revoked).status_code == 401


def test_the_backup_restores_every_row_and_the_credentials(sample, server):
    ran = server.ladder("data", "restore", sample.folder / "backup.zip")
    assert ran.status == 0, ran.stderr
    assert lost_in_copy(sample, server) == []
    with zipfile.ZipFile(sample.folder / "backup.zip") as backup:
        then = json.loads(backup.read("github-app.json"))
    assert losses(then, json.loads((server.data / "secrets/github-app.json").read_bytes())) == []


def test_the_database_moves_to_postgresql(sample, server):
    sample.database("service.sql", server.data / "ladder.db")
    server.env["LADDER_DATABASE_URL"] = fresh_database()
    ran = server.ladder("data", "move")
    assert ran.status == 0, ran.stderr
    assert lost_in_copy(sample, server) == []


def test_a_measurement_that_was_waiting_is_made_and_builds_on_the_last(sample, server):
    sample.database("service.sql", server.data / "ladder.db")
    finish_the_waiting_measurement(sample, serving(sample, server)["acme/plain"])


def test_its_postgresql_database_answers_as_it_did_and_goes_on(postgresql_sample, server):
    sample, url = postgresql_sample, fresh_database(migrated=False)
    load = [program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", "-f", sample.folder / POSTGRESQL_DUMP]
    subprocess.run([*load, url], check=True, stdout=subprocess.DEVNULL)
    server.env["LADDER_DATABASE_URL"] = url
    assert lost_in_copy(sample, server) == []
    assert lost_routes(sample, serving(sample, server, "--no-worker")) == []
    server.stop()
    finish_the_waiting_measurement(sample, serving(sample, server)["acme/plain"])


def finish_the_waiting_measurement(sample, client):
    then = sample.read("service.json")["routes"][client.name]
    (waiting,) = (answer["id"] for answer in then.values() if answer.get("state") == "queued")
    job = client.ending(waiting)
    assert job["state"] == "succeeded", job
    report = client.request("GET", "measurements/latest").json()
    assert report["id"] == job["measurement"]
    assert then["measurements/latest"]["id"] in json.dumps(report["trend"])
