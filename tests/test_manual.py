"""What the manual points to is there."""

import re

from tests.support import manual


def test_every_promise_names_tests_that_exist():
    named = re.findall(r"`(\w+/test_\w+\.py)(?: -k ([^`]+))?`", manual.page("data.md"))
    assert len(named) > 20
    for file, chosen in named:
        source = (manual.ROOT / "tests" / file).read_text(encoding="utf-8")
        for words in chosen.strip('"').split(" or "):
            assert re.search(rf"^def test_\w*{words}", source, re.MULTILINE), (file, words)
