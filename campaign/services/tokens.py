"""Secrets that travel in links and cookies."""

import hashlib
import secrets


def new() -> str:
    return secrets.token_urlsafe(18)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
