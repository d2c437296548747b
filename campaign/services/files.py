"""Naming a file, and writing it whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_UNFIT_FOR_A_FILE_NAME = re.compile(r'[\\/:*?"<>|#%]')
LONGEST_STEM = 200
"""In bytes, of the 255 that file systems allow."""


def stem(campaign: str) -> str:
    """As much of a campaign's name as every file system takes."""
    words = " ".join(_UNFIT_FOR_A_FILE_NAME.sub(" ", campaign).split()).strip(". ")
    return words.encode()[:LONGEST_STEM].decode(errors="ignore")


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """An empty, private file to fill. It takes the name `file` once it is safely on the disk."""
    partial = file.with_name(f"{file.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
