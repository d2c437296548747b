"""The full-text index over documents."""

from alembic import op

revision = "0002"
down_revision = "0001"

COLUMNS = "campaign_id, words, links"


def upgrade() -> None:
    # Documents are folded and split before they are stored, so the tokenizer has nothing to do.
    op.execute(
        f"CREATE VIRTUAL TABLE document_index USING fts5({COLUMNS}, "
        "content=document, content_rowid=id, tokenize=ascii, prefix='2 3')"
    )
    # A document is replaced and never updated.
    op.execute(
        "CREATE TRIGGER document_added AFTER INSERT ON document BEGIN "
        f"INSERT INTO document_index (rowid, {COLUMNS}) "
        "VALUES (new.id, new.campaign_id, new.words, new.links); END"
    )
    op.execute(
        "CREATE TRIGGER document_removed AFTER DELETE ON document BEGIN "
        f"INSERT INTO document_index (document_index, rowid, {COLUMNS}) "
        "VALUES ('delete', old.id, old.campaign_id, old.words, old.links); END"
    )
