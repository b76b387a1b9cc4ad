"""The GitHub App's jobs: the workflow that runs them, and asking for those that recur."""

import logging
import threading
import time
from collections.abc import Sequence

import tenacity
from dbos import DBOS

from ladder_app.github.api.credentials import load_credentials
from ladder_app.github.app import App
from ladder_app.github.events.recovery import AFTER_DOWNTIME, CATCH_UP_SECONDS
from ladder_app.github.jobs import run_app_job
from ladder_app.github.pulls.weekly import start_weeks
from ladder_app.jobs.cores import ActiveCount
from ladder_app.jobs.dispatch import APP_WORKFLOW, Dispatcher, queue_for
from ladder_app.jobs.queues import Queues
from ladder_core.store.database import OUTAGES
from ladder_core.store.deliveries import Delivery
from ladder_core.store.jobs import Job, JobSpec, ask_for, put_off, start_job
from ladder_core.store.locks import PROCESS
from ladder_core.store.workers import all_workers

log = logging.getLogger("ladder")

_WEEKS_SECONDS = 2  # Between looks for a repository whose week has ended.


def _report(state: tenacity.RetryCallState) -> None:
    error = state.outcome.exception() if state.outcome else None
    if not isinstance(error, OUTAGES):  # The heartbeat reports those.
        log.error("A job could not be ended, and runs again.", exc_info=error)


class AppJobs:
    """They wait until the service has an App."""

    def __init__(
        self, app: App, queues: Queues, dispatcher: Dispatcher, running: ActiveCount
    ) -> None:
        self._app, self._dispatcher, self._engine = app, dispatcher, app.runtime.engine
        self._caught_up_at: float | None = None
        self._weeks_at = 0.0
        self.ended = threading.Event()  # One has, and may have asked for others.

        # It has no steps, since a job records its own progress.
        @DBOS.workflow(name=APP_WORKFLOW, max_recovery_attempts=None)
        def workflow(*numbers: int) -> None:
            with running.counting():
                jobs = [self._run(number) for number in numbers]
            for queue in {queue_for(job.spec.kind) for job in jobs if job}:
                queues.wake(queue)
            self.ended.set()

    def store_deliveries(self, deliveries: Sequence[Delivery]) -> None:
        self._dispatcher.store_deliveries(deliveries, dispatch=self._app.registered)

    def tick(self) -> None:
        """Ask for those that recur, and dispatch all that are due."""
        app = self._app
        # A server with the same data folder may have registered one.
        if not app.registered and (stored := load_credentials(app.runtime.settings)).app_id:
            app.adopt(stored)
        if app.registered:
            self._catch_up()
            if time.monotonic() - self._weeks_at > _WEEKS_SECONDS:
                start_weeks(self._engine)
                self._weeks_at = time.monotonic()
            self._dispatcher.dispatch_app_jobs()

    def note_outage(self) -> None:
        """Deliveries are refused while the database is down, so GitHub must be asked for them."""
        self._caught_up_at = None

    def _catch_up(self) -> None:
        if self._caught_up_at is None:
            ask_for(self._engine, JobSpec("catch-up", subject=AFTER_DOWNTIME))
        elif time.monotonic() - self._caught_up_at < CATCH_UP_SECONDS:
            return
        elif all(worker.id >= PROCESS for worker in all_workers(self._engine) if worker.has_app):
            ask_for(self._engine, JobSpec("catch-up"))  # One asks for all, to spare GitHub.
        self._caught_up_at = time.monotonic()

    # It raises only if it cannot store how the job ended. Given up, the job would never end.
    @tenacity.retry(wait=tenacity.wait_fixed(1), before_sleep=_report)
    def _run(self, number: int) -> Job | None:
        job = start_job(self._engine, number)
        if job and self._app.registered:
            run_app_job(self._app, job)
        elif job:
            why = "It was taken by a process that lacks the GitHub App's settings."
            put_off(self._engine, job, time.time() + 1, why, tries=job.tries - 1)
        return job
