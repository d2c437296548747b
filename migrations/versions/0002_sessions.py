"""Game sessions and table talk."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "talk_bookmark",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "id"],
            ["member.campaign_id", "member.id"],
            name=op.f("fk_talk_bookmark_campaign_id_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaign.id"],
            name=op.f("fk_talk_bookmark_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_talk_bookmark")),
    )
    op.create_table(
        "talk_message",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("deleter_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "author_id"],
            ["member.campaign_id", "member.id"],
            name=op.f("fk_talk_message_campaign_id_author_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "deleter_id"],
            ["member.campaign_id", "member.id"],
            name=op.f("fk_talk_message_campaign_id_deleter_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaign.id"],
            name=op.f("fk_talk_message_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_talk_message")),
        sa.UniqueConstraint(
            "campaign_id",
            "author_id",
            "key",
            name=op.f("uq_talk_message_campaign_id_author_id_key"),
        ),
    )
    op.create_table(
        "game_session",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("notes", sa.String(), nullable=False),
        sa.Column("is_cancelled", sa.Boolean(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("first_entry_id", sa.Integer(), nullable=True),
        sa.Column("last_entry_id", sa.Integer(), nullable=True),
        sa.Column("recap", sa.String(), nullable=False),
        sa.Column("published_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "first_entry_id"],
            ["entry.campaign_id", "entry.id"],
            name=op.f("fk_game_session_campaign_id_first_entry_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "last_entry_id"],
            ["entry.campaign_id", "entry.id"],
            name=op.f("fk_game_session_campaign_id_last_entry_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaign.id"],
            name=op.f("fk_game_session_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_game_session")),
        sa.UniqueConstraint("campaign_id", "key", name=op.f("uq_game_session_campaign_id_key")),
    )
