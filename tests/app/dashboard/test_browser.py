"""The dashboard in a real Chromium."""

from dataclasses import replace

from sqlalchemy import update

from benchmarks.planning.synthetic import DEFECTS, plan_of
from ladder_app.workflows.dismissals import remember_gaps
from ladder_app.workflows.summaries import summarise
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.documents.attempt_records import record_of
from ladder_core.documents.probe import Gap
from ladder_core.errors import HarnessFault
from ladder_core.store.attempts import save_attempts
from ladder_core.store.jobs import JobSpec, add_job, app_jobs, park_job
from ladder_core.store.measurement_jobs import fail_measurement, queue_measurement
from ladder_core.store.plans import save_plan
from ladder_core.store.sessions import sessions
from tests.app.dashboard.browsing import follow, look
from tests.app.dashboard.visitors import MARKUP
from tests.support.reports import matrix, report


def add_troubles(site):
    engine, records = site.world.engine, site.world.records(site.shop)
    erred = {"name": "lint", "verdict": "harness_error", "reason": "timeout", "build": None}
    erred |= {"duration_ms": 9000, "timeout_s": 9, "command": "sh lint.sh"}
    attempt = AttemptDocument(
        verdict="harness_error",
        checks=[{**erred, "detail": "It ran for 9 s.", "log": MARKUP}],
        notices=(),
        base="b",
        tree="t",
        task=None,
        plan={"id": "p", "measurement": None},
        duration_ms=9000,
    )
    save_attempts(records, [record_of(attempt, (), "here")], "api")
    fail_measurement(
        engine, queue_measurement(records, None, None).id, HarnessFault(MARKUP, "Fix it.")
    )
    with engine.begin() as connection:
        add_job(connection, JobSpec("reconcile", records.repository))
    park_job(engine, app_jobs(engine)[-1], f"GitHub said {MARKUP}")


def add_history(records):
    earlier, made = report(matrix(DEFECTS[60:])), matrix()
    plan = replace(plan_of(made), measurement="second")
    save_plan(records, plan)
    summarise(records, report(made, earlier=[earlier], plan=plan, id="second"))


def test_a_reviewer_reads_and_labels_and_sees_nobody_else_s_repository(site, page):
    pull = site.shop.open({"notes": f"{MARKUP}\n"}, title=f"Round prices {MARKUP}")
    asked = pull.comment("maya", f"@codex this rounds the wrong way {MARKUP}")
    on_line = pull.comment_on_line("tom", "Off by a cent?")
    pull.push({"notes": "rounded\n"})
    site.world.settle()
    add_troubles(site)
    add_history(site.world.records(site.vault))

    site.github.login.person = "maya"
    page.goto(site.url)
    assert "acme" not in look(page, "sign-in")
    follow(page, "Sign in with GitHub")
    listed = look(page, "repositories")
    assert all(words in listed for words in ("acme/shop", "measurement failed", "1 to label"))
    assert "vault" not in listed

    follow(page, "acme/shop")
    overview = look(page, "overview")
    assert all(words in overview for words in ("Agents wait for lint", "Why this ladder", MARKUP))
    follow(page, "Report")
    assert "Catch rates" in look(page, "report")
    follow(page, "Harness errors")
    assert MARKUP in look(page, "errors")
    follow(page, "See those seeds")
    assert "rules.py:6" not in page.inner_text("main")
    follow(page, "rules.py:2")
    assert f"return a <= b  # {MARKUP}" in look(page, "seed")
    assert page.inner_text(".output").strip() == MARKUP
    follow(page, "Corpus")
    assert "caught by lint" in look(page, "corpus")

    follow(page, "Rejections")
    assert MARKUP in look(page, "rejections")
    follow(page, "Start labelling")
    shown = look(page, "labelling-inferred")
    assert all(words in shown for words in (asked["body"], on_line["body"], "+rounded"))
    links = [link.get_attribute("href") for link in page.locator(".said article a").all()]
    assert [link.partition("#")[2] for link in links] == [
        f"issuecomment-{asked['id']}",
        f"discussion_r{on_line['id']}",
    ]
    page.get_by_label("A note").fill(f"Off by a cent {MARKUP}")
    follow(page, "regression", "button")
    assert "recorded as regression, by maya" in page.inner_text("main")
    assert "No rejection awaits a reason." in page.inner_text("main")

    follow(page, "Jobs")
    assert look(page, "jobs").count(MARKUP) == 2
    follow(page, "Try again", "button")
    site.world.settle()
    assert not app_jobs(site.world.engine)
    assert site.world.seeds(pull) == [("active", "defect", "regression")]
    page.goto(f"{site.url}/repos/acme/shop/corpus/{site.world.stored_seeds(pull)[0].seed.id}")
    assert f"Off by a cent {MARKUP}" in look(page, "labelled")

    assert page.goto(f"{site.url}/repos/vault/plans").status == 404
    assert "vault" not in look(page, "missing")
    follow(page, "Sign out", "button")
    site.github.login.person = "vera"
    page.goto(f"{site.url}/repos/vault/plans/report")
    follow(page, "Sign in with GitHub")
    assert "Agents wait for lint, types" in look(page, "trend")
    assert page.get_by_role("img", name="over the last measurements").count() == 1
    assert page.goto(f"{site.url}/repos/acme/shop").status == 404


def test_a_gap_is_dismissed_even_if_the_sign_in_expires_meanwhile(site, page):
    diff = f"@@ -2 +2 @@\n-return a < b\n+return a <= b # {MARKUP}\n"
    message = "No test fails with this edit in `fits`. Assert the result exactly at this boundary."
    place = {"path": "rules.py", "line": 2}
    gap = Gap(id="3f9c01b7a2de", kind="surviving_mutant", message=message, diff=diff, **place)
    remember_gaps(site.world.records(site.shop), [gap])
    site.github.login.person = "maya"
    page.goto(f"{site.url}/repos/acme/shop/gaps/{gap.id}")
    follow(page, "Sign in with GitHub")
    assert MARKUP in look(page, "gap")
    with site.world.engine.begin() as connection:
        connection.execute(update(sessions).values(expires_at=1))
    follow(page, "Dismiss", "button")
    follow(page, "Sign in with GitHub")
    follow(page, "Dismiss", "button")
    assert "Dismissed as harmless by maya" in look(page, "gap-dismissed")
