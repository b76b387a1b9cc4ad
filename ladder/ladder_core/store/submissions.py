"""Attempts that callers have asked for: their idempotency keys, and who is running each.

The server that runs one holds it for a few seconds at a time. If it dies the hold lapses, and
whichever server is next asked for the result starts it again.
"""

import hashlib
import secrets
import time
from dataclasses import dataclass, fields

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    UniqueConstraint,
    Update,
    delete,
    select,
    update,
)

from ladder_core.digests import digest
from ladder_core.documents.attempt_records import SERVICE_PREFIX, AttemptRecord
from ladder_core.store.attempts import add_attempt
from ladder_core.store.database import Records, metadata, upsert
from ladder_core.store.repositories import repositories

HOLD_SECONDS = 15.0
KEPT_SECONDS = 24 * 3600

submissions = Table(
    "attempt_requests",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("repository", ForeignKey(repositories.c.id), nullable=False),
    Column("key", String(64), nullable=False),
    Column("content", String(64), nullable=False),
    Column("created_at", Float, nullable=False, index=True),
    Column("held_until", Float, nullable=False),
    Column("starts", Integer, nullable=False),
    Column("status", Integer),
    Column("detail", Text),
    Column("base", String(64), nullable=False),
    Column("task", String(200)),
    Column("deferred_too", Boolean, nullable=False),
    Column("patch", LargeBinary),
    UniqueConstraint("repository", "key"),
)


@dataclass(frozen=True)
class Order:
    """What the caller asked for."""

    base: str
    task: str | None
    deferred_too: bool
    patch: bytes

    @property
    def content(self) -> str:
        patch = hashlib.sha256(self.patch).hexdigest()
        return digest(self.base.lower(), self.task, self.deferred_too, patch, length=64)


@dataclass(frozen=True)
class Submission:
    id: str
    content: str
    held_until: float
    starts: int  # It also names the holder, so that one who was replaced can change nothing.
    status: int | None  # How the last start ended, as an HTTP status. None if it has not.
    detail: str | None

    @property
    def held(self) -> bool:
        return self.held_until > time.time()


def submit(records: Records, key: str | None, order: Order) -> Submission | None:
    """A new submission, held by the caller. None if the key is taken."""
    name, now = SERVICE_PREFIX + secrets.token_hex(14), time.time()
    new = Submission(name, order.content, now + HOLD_SECONDS, 1, None, None)
    row = {"repository": records.repository, "key": _hashed(key or name), "created_at": now}
    with records.engine.begin() as connection:
        connection.execute(delete(submissions).where(submissions.c.created_at < now - KEPT_SECONDS))
        insert = upsert(connection, submissions).values(row | vars(new) | vars(order))
        added = connection.scalar(insert.on_conflict_do_nothing().returning(submissions.c.id))
    return new if added else None


def submission_with_key(records: Records, key: str) -> Submission | None:
    return _find(records, submissions.c["key"] == _hashed(key))


def find_submission(records: Records, name: str) -> Submission | None:
    return _find(records, submissions.c.id == name)


def take_over(
    records: Records, seen: Submission, patch: bytes | None = None
) -> tuple[Submission, Order] | None:
    """None if another server was first, or the holder has come back to life."""
    now = time.time()
    taken = Submission(seen.id, seen.content, now + HOLD_SECONDS, seen.starts + 1, None, None)
    unchanged = submissions.c.status.is_not_distinct_from(seen.status)
    lapsed = _own(seen).where(submissions.c.held_until <= now, unchanged).values(vars(taken))
    if patch is not None:
        lapsed = lapsed.values(patch=patch)
    columns = (submissions.c[field.name] for field in fields(Order))
    with records.engine.begin() as connection:
        row = connection.execute(lapsed.returning(*columns)).first()
    return None if row is None else (taken, Order(*row))


def keep_holding(records: Records, held: Submission) -> None:
    running = _own(held).where(submissions.c.status.is_(None))
    with records.engine.begin() as connection:
        connection.execute(running.values(held_until=time.time() + HOLD_SECONDS))


def give_up(records: Records, held: Submission, status: int, detail: str) -> None:
    """Unless the trouble will pass, the patch is emptied: only a new POST can start it again."""
    ended = _own(held).values(status=status, detail=detail, held_until=0)
    with records.engine.begin() as connection:
        connection.execute(ended if status == 503 else ended.values(patch=b""))


def finish(records: Records, record: AttemptRecord) -> None:
    """Should two servers have run it, the first verdict stands."""
    done = update(submissions).filter_by(id=record.id)
    with records.engine.begin() as connection:
        add_attempt(connection, records, record, "api")
        connection.execute(done.values(status=200, detail=None, held_until=0, patch=None))


def _own(submission: Submission) -> Update:
    unfinished = update(submissions).where(submissions.c.patch.is_not(None))
    return unfinished.filter_by(id=submission.id, starts=submission.starts)


def _find(records: Records, condition: ColumnElement[bool]) -> Submission | None:
    query = select(*(submissions.c[field.name] for field in fields(Submission))).where(
        condition,
        submissions.c.repository == records.repository,
        submissions.c.created_at >= time.time() - KEPT_SECONDS,
    )
    with records.engine.connect() as connection:
        row = connection.execute(query).first()
    return None if row is None else Submission(*row)


def _hashed(key: str) -> str:
    return digest(key, length=64)
