"""What each remeasure job takes from a week's budget."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("remeasure_jobs", sa.Column("week", sa.String(8), nullable=True))
    op.add_column("remeasure_jobs", sa.Column("spent_seconds", sa.Float(), nullable=True))
