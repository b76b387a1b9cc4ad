"""Several processes with one PostgreSQL and no shared disk."""

import contextlib
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from sqlalchemy import text

from ladder_app.jobs.cores import ActiveCount, CoreLock
from ladder_core.errors import HarnessFault
from ladder_core.store.database import Records, open_database
from ladder_core.store.measurements import list_measurements
from tests.support.postgres import Postgres
from tests.support.repos import checks_toml
from tests.support.servers import OBEDIENT, Server, eventually, problem

BATCHES = text("SELECT count(*) FROM dbos.workflow_status WHERE name = 'batch'")
SEEDS = 4
CODE = "".join(f"def under_{number}(a, b):\n    return a < b\n" for number in range(SEEDS))
# While `hold` is on the path, the check waits on any change to the code.
HELD = {
    "limits.py": CODE,
    "original": CODE,
    "verify.sh": """
        exec 2>/dev/null
        cmp -s original limits.py && exit
        command -v hold >/dev/null && sleep 617
        echo "limits.py:1: changed"; exit 1
        """,
    "ladder.toml": checks_toml(unit={"command": "sh verify.sh", "timeout": 600})
    + '[corpus]\noperators = ["comparison"]\ncontrols = 0\nmerged_controls = 0\n',
}


def let_go(node):
    for process in node.running("sleep", "617"):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.terminate()


@pytest.mark.usefixtures("_bubblewrap")
def test_a_measurement_outlives_the_database_and_then_a_worker(tmp_path):
    (tools := tmp_path / "tools").mkdir()
    (tools / "hold").touch(0o755)
    with Postgres() as postgres:
        settings = {
            "LADDER_DATABASE_URL": postgres.database(),
            "LADDER_TAKEOVER_SECONDS": "6",
            "LADDER_MEASURE_JOBS": "1",
            "LADDER_SHUTDOWN_SECONDS": "240",
            "PATH": f"{tools}:/usr/bin:/bin",
        }
        server, worker = (Server(tmp_path / name, **settings) for name in ("server", "worker"))
        try:
            client = server.start().add("held", HELD)
            engine = open_database(server.database)
            job = client.ask_to_measure(seeds=SEEDS)
            eventually(lambda: server.running("sleep", "617"))

            postgres.stop()
            assert "database" in problem(client.request("GET", "plan"), 503)
            assert str(postgres.port) not in problem(server.request("GET", "/healthz"), 503)
            problem(client.request("POST", "measurements"), 503)
            postgres.start()
            worker.start_worker()

            def batches():
                with engine.connect() as connection:
                    return connection.scalar(BATCHES)

            eventually(lambda: batches() or let_go(server))
            eventually(lambda: worker.running("sleep", "617"))
            worker.stop(signal.SIGKILL)
            shutil.rmtree(worker.data, ignore_errors=True)
            (tools / "hold").unlink()
            eventually(lambda: let_go(server) or "has gone" in server.log)
            assert client.ending(job)["state"] == "succeeded", server.log
            seeds = client.request("GET", "measurements/latest").json()["seeds"]
            assert [seed["results"] for seed in seeds] == [{"unit": "caught"}] * SEEDS
            assert len(list_measurements(Records(engine, 1))) == 1
            assert batches() == 0
            assert "handed back" not in server.log

            # An orderly stop lets an attempt reach its verdict.
            patient = server.add("patient", OBEDIENT)
            with ThreadPoolExecutor(1) as thread:
                attempt = thread.submit(patient.attempt, {"mode": "sleep 1.618\n"})
                eventually(lambda: attempt.done() or server.running("sleep", "1.618"))
                assert server.stop() == 0
            assert attempt.result()["verdict"] == "pass"
        finally:
            for each in (server, worker):
                if each.process:
                    each.stop(signal.SIGKILL)


def test_a_measurement_gives_way_to_attempts_and_to_other_measurements():
    attempts, request = ActiveCount(), []
    core_lock = CoreLock(attempts)

    def small():
        with core_lock.turn():
            request.append("small")

    other = threading.Thread(target=small)
    with core_lock.turn():
        other.start()
        while not request:
            with core_lock.lent():
                pass
    other.join()

    other = threading.Thread(target=small)
    with attempts.counting():
        other.start()
        other.join(0.2)
        request.append("attempt")
    other.join()
    assert request == ["small", "attempt", "small"]


def test_a_batch_gives_up_on_cores_that_are_kept_and_leaves_the_line():
    core_lock = CoreLock(ActiveCount())

    def batch():
        with core_lock.turn(patience=0.01):
            return "ran"

    with ThreadPoolExecutor(1) as thread:
        with core_lock.turn(), pytest.raises(HarnessFault, match="using its cores"):
            thread.submit(batch).result()
        assert batch() == "ran"
