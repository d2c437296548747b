"""What several servers share: the key that signs cookies, and word of each other's changes."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "signing_key",
        sa.Column("secret", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("secret", name=op.f("pk_signing_key")),
    )
    if op.get_context().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION announce_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "PERFORM pg_notify('campaign_changed', "
            "NEW.id || ' ' || current_setting('application_name')); "
            "RETURN NULL; END $$"
        )
        op.execute(
            "CREATE TRIGGER campaign_changed AFTER UPDATE OF revision ON campaign "
            "FOR EACH ROW EXECUTE FUNCTION announce_change()"
        )
