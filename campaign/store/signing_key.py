"""The key that signs cookies. It is in the database so that every server has the same."""

import secrets

from sqlmodel import Field, Session, select

from campaign.store.row import Row


class SigningKey(Row, table=True):
    __tablename__ = "signing_key"

    secret: str = Field(primary_key=True, repr=False)


def get_or_make(session: Session) -> str:
    key = session.exec(select(SigningKey)).first() or SigningKey(secret=secrets.token_hex(32))
    session.add(key)
    return key.secret
