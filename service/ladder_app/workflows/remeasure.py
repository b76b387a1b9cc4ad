"""The main flow: build the corpus, measure it, plan, and report."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from filelock import FileLock, Timeout

from ladder_app.workflows.corpus import CorpusRequest, corpus_for
from ladder_app.workflows.failed_attempts import next_sample
from ladder_app.workflows.plans import replan
from ladder_app.workflows.reports import report_of
from ladder_core.documents.measurement import MeasurementDocument
from ladder_core.errors import LadderError, UsageError
from ladder_core.git.repository import fields, git, head
from ladder_core.measure.batch import Spread
from ladder_core.measure.budget import CORPUS_SHARE, Budget, BudgetTooSmall
from ladder_core.measure.derive import derive_matrix
from ladder_core.measure.pool import Pool
from ladder_core.measure.run import Engine, Options, measure
from ladder_core.model.matrix import Matrix, Timing
from ladder_core.model.measurements import Measurement
from ladder_core.model.seeds import SOURCES, Corpus
from ladder_core.paths import is_code
from ladder_core.process.cores import cores
from ladder_core.progress import Progress, silent
from ladder_core.project import Project
from ladder_core.store.cache_table import CacheTable
from ladder_core.store.database import Records
from ladder_core.store.measurements import list_measurements, save_measurement
from ladder_core.text import count
from ladder_core.toolchain.environment import Environment, find_environment
from ladder_corpus.assembly import is_hurried

ProjectFor = Callable[[str], Project]  # The project, in the environment of a base commit.

# A first measurement with a long budget stops after this long to make a plan, and then goes on.
_EARLY_SECONDS = 900
_PROVISIONAL = (
    "This first measurement had only the start of its budget, so as to put a plan in force early. "
    "The next one carries on from it."
)


def remeasure(
    project: Project,
    records: Records,
    request: CorpusRequest,
    *,
    jobs: int | None = None,
    engine: Engine | None = None,
    settle_pp: float | None = None,
    budget_seconds: float | None = None,
    reuse: bool = True,
    ci_timings: tuple[tuple[str, Timing], ...] = (),
    spread: Spread | None = None,
    project_for: ProjectFor | None = None,
    progress: Progress = silent,
    tell: Callable[[str], None] = lambda _: None,
    saving: Callable[[str], None] = lambda _: None,
) -> MeasurementDocument:
    """Measure HEAD. If it fails, the last plan stays.

    `saving` is given the final measurement's id just before it is stored.
    """
    budget = Budget(budget_seconds, time.time()) if budget_seconds else None
    options = Options(engine, settle_pp, budget, reuse, spread, tell)
    with _alone(project):
        commit, troubles = head(project.repository), list[str]()
        pool = pool_for(project, jobs or cores(), progress, project_for, troubles.append)

        def run(options: Options, *, early: bool = False) -> tuple[Measurement, Matrix, bool]:
            """The measurement, its matrix, and whether its budget cut it short."""
            budget = options.budget
            deadline = time.time() + CORPUS_SHARE * budget.left if budget else None

            def build(pool: Pool) -> Corpus:
                corpus = corpus_for(pool, records, replace(request, deadline=deadline), commit)
                return _noting_edits(project, corpus)

            def draw(mutants: int) -> Corpus:
                until = time.time() + 2 * CORPUS_SHARE * budget.left if budget else None
                larger = replace(request, seeds=mutants, deadline=until)
                return corpus_for(pool, records, larger, commit)

            may_draw = request.seeds is None and "mutant" in (request.sources or SOURCES)
            options = replace(options, draw=draw if may_draw and not early else None)
            # The service's locks are one thread's, and a failed attempt is tried by running checks.
            can_overlap = not (project_for or spread or next_sample(project, records))
            if budget and pool.jobs > 1 and request.seeds is None and can_overlap:
                # Building it and timing the base would each leave a core idle.
                with pool.meanwhile(build) as (beside, built):
                    made = measure(beside, commit, built, CacheTable(records), options)
                    corpus = built()
            else:
                corpus = build(pool)
                made = measure(pool, commit, corpus, CacheTable(records), options)
            is_whole = not made.sampled and len(made.corpus.seeds) >= len(corpus.seeds)
            cut = is_hurried(corpus) or not is_whole
            made = replace(made, notes=(*made.notes, *troubles), ci_timings=ci_timings)
            if early and cut:
                made = replace(made, notes=(*made.notes, _PROVISIONAL))
            else:
                made = replace(made, budget_seconds=budget_seconds)
                saving(made.id)
            save_measurement(records, made)
            matrix = derive_matrix(made)
            replan(project, records, made, matrix)
            return made, matrix, cut

        if budget and budget.seconds >= 4 * _EARLY_SECONDS and not list_measurements(records):
            with suppress(BudgetTooSmall):
                short = replace(budget, seconds=_EARLY_SECONDS)
                made, matrix, cut = run(replace(options, budget=short), early=True)
                if not cut:
                    return report_of(records, made, matrix)
                tell("A provisional plan is in force. The measurement goes on.")
            options = replace(options, reuse=True)
        made, matrix, _ = run(options)
        return report_of(records, made, matrix)


def pool_for(
    project: Project,
    jobs: int,
    progress: Progress,
    project_for: ProjectFor | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> Pool:
    own = find_environment(replace(project, patient=True))
    by_root, by_base = {project.repository.root: own}, dict[str, Environment]()

    def environment_for(base: str) -> Environment:
        if base not in by_base:
            try:
                other = project_for(base) if project_for else project
            except LadderError as error:
                note(f"Seeds on {base[:12]} ran with today's dependencies. {error.cause}")
                other = project
            if (root := other.repository.root) not in by_root:
                by_root[root] = find_environment(replace(other, patient=True))
            by_base[base] = by_root[root]
        return by_base[base]

    return Pool(own, jobs, progress, environment_for)


def _noting_edits(project: Project, corpus: Corpus) -> Corpus:
    if project.sandbox is not None:
        return corpus  # The service's checkout has no edits.
    status = git(project.repository, "status", "--porcelain", "--no-renames", "-uno", "-z")
    code = list(filter(is_code, fields(status)))
    note = f"HEAD was measured, without the uncommitted changes to {count(len(code), 'file')}."
    return replace(corpus, notes=(*corpus.notes, note)) if code else corpus


@contextmanager
def _alone(project: Project) -> Iterator[None]:
    """Two measurements at once would each time the other's load."""
    try:
        held = FileLock(project.state / "measure.lock").acquire(blocking=False)
    except Timeout:
        raise UsageError(
            "This project is being measured already.", "Wait for that run, or stop it."
        ) from None
    with held:
        yield
