"""Alembic's entry point. `campaign.store.schema` supplies the connection and its transaction."""

from typing import Literal

from alembic import context
from sqlmodel import AutoString
from sqlmodel.sql.sqltypes import UTCDateTime

from campaign.store.schema import is_modelled, metadata


def plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Keep SQLModel's own types out of migrations, which must outlive its versions."""
    if kind == "type" and isinstance(item, AutoString):
        return "sa.String()"
    if kind == "type" and isinstance(item, UTCDateTime):
        return "sa.DateTime(timezone=True)"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    include_name=is_modelled,
    render_as_batch=True,
    render_item=plain_type,
)
context.run_migrations()
