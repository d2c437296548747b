"""A progress bar, on a terminal only, that keeps out of a command's output."""

from collections.abc import Iterable

from rich.console import Console
from rich.progress import track


def counting(times: int, doing: str) -> Iterable[int]:
    console = Console(stderr=True)
    return track(
        range(times), doing, console=console, transient=True, disable=not console.is_terminal
    )
