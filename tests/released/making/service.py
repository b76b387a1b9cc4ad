"""A service that has been in use, stored while work is waiting."""

import shutil
from dataclasses import replace

from ladder_app.github.api.credentials import Credentials, store_credentials
from ladder_app.hosting.bare_clone import project_in_clone
from ladder_app.runtime import open_runtime
from ladder_app.settings import Settings
from ladder_app.workflows.corpus_exchange import export_corpus
from ladder_core.store.repositories import registration_named
from tests.app.dashboard.visitors import Visitor
from tests.released.making import answers
from tests.released.making.dumps import dump, dump_postgresql
from tests.released.making.project import changed
from tests.released.samples import POSTGRESQL_DUMP
from tests.support.postgres import fresh_database
from tests.support.servers import Client, Server

_CREDENTIALS = Credentials("77", "not a key", "not a secret", "Iv1.sample", "not a secret either")


def use_service(world, repository, out):
    """Returns an export of the App's corpus, which has rejections."""
    repository.select()
    world.start().settle()
    _review(world, repository)
    server = world.server
    assert server.ladder("repo", "add", "acme/plain", "--git", repository.git.root).status == 0
    shop, plain = (_client(server, name, repository) for name in ("acme/shop", "acme/plain"))
    revoked = _client(server, "acme/plain", repository).token
    assert server.ladder("token", "revoke", revoked).status == 0
    attempts = _attempt(shop)
    jobs = shop.ask_to_measure(), plain.ask_to_measure(seeds=1, seed=7)
    world.settle()

    server.stop()
    server.start("--no-worker")
    waiting = plain.ask_to_measure(seeds=2)
    repository.pulls[3].comment("reviewer", "/ladder reject incomplete")
    world.github.deliver(world.post)
    with Visitor(server.url) as visitor:
        assert visitor.submit("/sign-in", token=plain.token).url.path == "/"

    seeds = shop.request("GET", "corpus?state=all").json()["seeds"]
    paths = {
        shop: [*(f"corpus/{seed['id']}" for seed in seeds), *attempts, f"jobs/{jobs[0]}"],
        plain: ["corpus?state=all", "plan", f"jobs/{jobs[1]}", f"jobs/{waiting}"],
    }
    routes = {client.name: _ask(client, asked) for client, asked in paths.items()}
    lines = "repo list", "token list", "app jobs", "app rejections acme/shop --all"
    commands = {line: server.ladder(*line.split(), "--json").json for line in lines}
    tokens = {shop.name: shop.token, plain.name: plain.token, "revoked": revoked}
    answers.save(out / "service.json", {"tokens": tokens, "commands": commands, "routes": routes})
    dump(server.data / "ladder.db", out / "service.sql")
    server.stop()
    _back_up(server, out)
    _on_postgresql(server, out)

    runtime = open_runtime(Settings(data_dir=server.data))
    registration = registration_named(runtime.engine, shop.name)
    project = project_in_clone(runtime, registration, repository.git.git("rev-parse", "main"))
    return export_corpus(replace(project, sandbox=None), runtime.records(registration))


def _review(world, repository):
    changes = ("kg >= 20", "kg >= 2"), (">= 50", ">= 5"), ("== 0", "== 1"), ("total", "amount")
    fixed, closed, silent, renamed, late = (
        repository.open(changed(*change), author="agent")
        for change in (*changes, ("kg >=", "kg <"))
    )
    world.settle()
    fixed.label("reviewer", "ladder:regression")
    fixed.force_push(changed("kg >= 20", "kg >= 20.0"))
    closed.comment("reviewer", "/ladder reject wrong-behavior It's free from 50 €, not 5.")
    silent.close("reviewer")
    late.close("reviewer")
    renamed.review("reviewer", body="/ladder reject style")
    world.settle()
    assert world.server.ladder("app", "label", "acme/shop", "scope", late.number).status == 0
    renamed.comment("reviewer", "/ladder retract")
    fixed.merge("reviewer")
    world.settle()


def _client(server, name, repository):
    token = server.ladder("token", "create", name, "--label", "sample").stdout.strip()
    return Client(server, name, token, repository.git)


def _attempt(client):
    """One of each verdict, and one that ran elsewhere. Returns their paths."""
    paths = []
    for verdict, new in (("fail", "== 2"), ("harness_error", "== 0  # CRASH"), ("pass", "< 1")):
        text = (client.origin.root / "shop.py").read_text().replace("== 0", new)
        body = {**client.body({"shop.py": text}), "task": "empty-basket"}
        answer = client.request("POST", "attempts", {"Idempotency-Key": verdict}, json=body)
        assert answer.json()["verdict"] == verdict
        paths.append(answer.headers["content-location"].partition(f"{client.name}/")[2])
    record = {"id": "elsewhere", "host_class": "laptop", "attempt": answer.json()}
    assert client.request("POST", "records", json={"records": [record]}).json()["stored"] == 1
    return paths


def _ask(client, paths):
    found = {path: client.request("GET", path).raise_for_status().json() for path in paths}
    report = client.request("GET", "measurements/latest").json()
    return {**found, "measurements/latest": answers.of_report(report)}


def _on_postgresql(server, out):
    """The same service, once it has moved there and been started."""
    moved = Server(
        server.folder, **server.env | {"LADDER_DATABASE_URL": fresh_database(migrated=False)}
    )
    assert moved.ladder("data", "move").status == 0
    moved.start("--no-worker")
    moved.stop()
    dump_postgresql(moved.database, out / POSTGRESQL_DUMP)


def _back_up(server, out):
    """Without the App's settings, so that the backup has no key that works."""
    store_credentials(Settings(data_dir=server.data), _CREDENTIALS)
    file = server.folder / "backup.zip"
    assert Server(server.folder).ladder("data", "backup", file).status == 0
    shutil.copyfile(file, out / file.name)
