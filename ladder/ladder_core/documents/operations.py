"""What the operator's commands print."""

from pydantic import Field

from ladder_core.documents.base import Document


class BackupDocument(Document):
    """What a backup holds. The backup has this document as its `manifest.json`."""

    file: str
    version: str = Field(description="Of the Ladder that made it.")
    created_at: str
    rows: dict[str, int] = Field(description="By table.")
    has_credentials: bool = Field(description="Those of the GitHub App, unencrypted.")


class MoveDocument(Document):
    """What was copied from SQLite."""

    source: str
    target: str
    rows: dict[str, int] = Field(description="By table.")


class TidyDocument(Document):
    """How many of each one round of retention removed."""

    attempts: int
    workflows: int
    scratch_copies: int
    objects: int
    folders: int = Field(description="Those of deleted repositories.")


class SignOutDocument(Document):
    """How many of the dashboard's sessions were ended."""

    sessions: int
