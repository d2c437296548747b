"""The full-text index over documents."""

from alembic import op

revision = "0002"
down_revision = "0001"

COLUMNS = "campaign_id, words, links"


def upgrade() -> None:
    """Documents are folded and split before they are stored, so there is nothing to parse."""
    if op.get_context().dialect.name == "sqlite":
        _fts5()
    else:
        _tsvector()


def _tsvector() -> None:
    terms = "string_to_array(words || replace(' ' || links, ' ', ' #'), ' ')"
    op.execute(
        "ALTER TABLE document ADD COLUMN document_index tsvector "
        f"GENERATED ALWAYS AS (array_to_tsvector(array_remove({terms}, ''))) STORED"
    )
    op.execute("CREATE INDEX document_index_terms ON document USING gin (document_index)")


def _fts5() -> None:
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
