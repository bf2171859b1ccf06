"""What the engine finds in finished games, and players' tries at their mistakes and at the lessons."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "assessments",
        sa.Column("game", ID, primary_key=True),
        sa.Column("attempt", sa.Integer, primary_key=True),
        sa.Column("player", ID, nullable=False),
        sa.Column("claimed_at", sa.BigInteger, nullable=False),
        sa.Column("best", sa.Integer),
        sa.Column("weight", sa.Integer),
        sa.Column("luck", sa.Integer),
    )
    op.create_index("assessments_by_player", "assessments", ["player"])
    op.create_table(
        "faults",
        sa.Column("game", ID, primary_key=True),
        sa.Column("attempt", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("player", ID, nullable=False),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("loss", sa.Integer, nullable=False),
        sa.Column("explanation", sa.Text, nullable=False),
    )
    op.create_index("faults_by_player", "faults", ["player"])
    op.create_table(
        "tries",
        sa.Column("id", ID, primary_key=True),
        sa.Column("exercise", ID, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
    )
