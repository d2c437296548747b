"""Plays a step and a hunt turn against an installed command: python play.py path/to/campaign

Moves are sent by the forms that the pages offer. What came of them is read from the GM's export,
whose format, unlike a page's wording, is a promise.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PEOPLE = ("GM", "Hadid", "Zuberi")
HADID, ZUBERI = 1, 2
TASK = ("task", "jungle")
TURN_MOVES = ("walk", "sail", "go", "leave_stone")
PATIENCE = 120  # In seconds.


class Page(HTMLParser):
    """The files that it loads, and what each form would send if its first button were pressed."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.files: set[str] = set()
        self.forms: list[tuple[str, dict[str, str]]] = []
        self._fields: dict[str, str] = {}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in ("link", "script", "img", "use"):
            self.files.add(given.get("src", given.get("href", "")).partition("#")[0])
        elif tag == "form":
            self._fields = {}
            self.forms.append((given.get("action", ""), self._fields))
        elif "name" in given and (tag == "button" or given.get("type") == "hidden"):
            self._fields.setdefault(given["name"], given.get("value", ""))


class Browser:
    """Any answer that is not a success raises."""

    def __init__(self, link: str) -> None:
        self._opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        with self._opener.open(link, timeout=PATIENCE) as table:
            self.table: str = table.url

    def fetch(self, url: str, fields: dict[str, str] | None = None) -> bytes:
        body = urlencode(fields).encode() if fields else None
        with self._opener.open(urljoin(self.table, url), body, PATIENCE) as answer:
            return bytes(answer.read())

    def page(self, url: str) -> Page:
        return Page(self.fetch(url).decode())

    def move(self, url: str, *kinds: str) -> None:
        """Make the first of these kinds of move that the page offers."""
        forms = self.page(url).forms
        offered = [form for kind in kinds for form in forms if form[0].endswith(f"/moves/{kind}")]
        assert offered, f"{url} offers none of {kinds}"
        self.fetch(*offered[0])

    def export(self) -> Any:
        return json.loads(self.fetch(f"{self.table}/export.json"))


def load_files(browser: Browser, url: str) -> set[str]:
    """Those that the page names, and those that its style sheets name."""
    files = {urljoin(url, file) for file in browser.page(url).files if file}
    for sheet in [file for file in files if ".css" in file]:
        named = re.findall(r"url\([\"']?(?!data:|#)([^\"')#]+)", browser.fetch(sheet).decode())
        files |= {urljoin(sheet, file) for file in named}
    contents = [browser.fetch(file) for file in files]
    assert any(content.startswith(b"wOF2") for content in contents), "There is no font."
    assert any(b"HX-Request" in content for content in contents), "There is no htmx."
    return files


def play_a_step(gm: Browser, hadid: Browser, zuberi: Browser) -> str:
    before = gm.export()
    zuberi.move(gm.table, "let_stand")
    hadid.move(gm.table, "roll")
    zuberi.move(gm.table, "roll")
    after = gm.export()

    entries = after["chronicle"][len(before["chronicle"]) :]
    rolls = [entry["data"] for entry in entries if entry["kind"] == "rolled"]
    assert [roll["nobleman"] for roll in rolls] == [HADID, ZUBERI], rolls
    dice = [die["face"] for die in after["dice"][len(before["dice"]) :] if die["why"] in TASK]
    assert dice == [roll[die] for roll in rolls for die in ("own_die", "jungle_die")], dice
    quest = after["games"][0]["state"]["quests"][str(rolls[0]["quest"])]
    assert quest["contenders"][0]["steps"] == rolls[0]["steps_left"], quest
    return " and ".join(roll["outcome"]["verdict"] for roll in rolls)


def play_a_hunt_turn(gm: Browser, hadid: Browser, url: str) -> str:
    before = after = gm.export()
    assert before["games"][1]["state"]["turn"] == HADID
    while after["games"][1]["state"]["turn"] == HADID:
        hadid.move(url, *TURN_MOVES)
        moves, after = len(after["moves"]), gm.export()
        assert len(after["moves"]) > moves, "The move was not kept."

    log = after["hunt_log"][len(before["hunt_log"]) :]
    path = next(entry["data"]["path"] for entry in log if entry["kind"] == "pawn_moved")
    pawns = (export["games"][1]["state"]["hunters"][str(HADID)] for export in (before, after))
    assert [pawn["square"] for pawn in pawns] == [path[0], path[-1]], path
    return f"{path[0]} to {path[-1]}"


@contextmanager
def demo(command: str, folder: Path) -> Iterator[list[Browser]]:
    arguments = [command, "demo", "--port", "0", "--instance", str(folder)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            links = {}
            for line in server.stdout or ():
                if found := re.fullmatch(r"(.+) \((GM|player)\): (\S+)\n", line):
                    links["GM" if found[2] == "GM" else found[1]] = found[3]
                if links.keys() >= set(PEOPLE):
                    break
            else:
                sys.exit("The demo did not start.")
            yield [Browser(links[person]) for person in PEOPLE]
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()


def main(command: str) -> None:
    with tempfile.TemporaryDirectory() as data_home:
        with demo(command, Path(data_home, "stars-over-africa")) as (gm, hadid, zuberi):
            hunt = f"{gm.table}/hunts/1"
            files = load_files(hadid, gm.table) | load_files(hadid, hunt)
            step, turn = play_a_step(gm, hadid, zuberi), play_a_hunt_turn(gm, hadid, hunt)
        # With no --instance, since an installation must look in the user's data folder.
        subprocess.run(
            [command, "check"], env=os.environ | {"XDG_DATA_HOME": data_home}, check=True
        )
    print(f"{command} served {len(files)} files, a step ({step}) and a hunt turn ({turn}).")


if __name__ == "__main__":
    main(sys.argv[1])
