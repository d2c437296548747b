"""What docs/hosting.md says, for the tests that hold it to its word."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOSTING = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def listing(language):
    (found,) = re.findall(rf"^```{language}\n(.*?)^```", HOSTING, re.DOTALL | re.MULTILINE)
    return found


def table(heading):
    """The rows of the section's table, by their first cells."""
    section = HOSTING.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line[:2] == "| "]
    return {first.strip("`"): rest for first, *rest in rows[1:]}
