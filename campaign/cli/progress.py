"""A progress bar, on a terminal only, that keeps out of a command's output."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def progress(things: Iterable[T], total: int, doing: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(
        things, doing, total, console=console, transient=True, disable=not console.is_terminal
    )
