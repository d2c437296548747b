"""A file from anywhere is imported whole and opens, or is refused with the cause."""

import json
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.store.campaigns import Campaign
from tests.support.transfer import GONE, changed, download, imported, kept, places, send

GOOD = kept()
TABLE = ("games", 0, "state")


def test_seats_keep_their_order_though_an_editor_sorts_10_before_2(group):
    foes = {str(n): GOOD["games"][0]["state"]["foes"]["1"] for n in (1, 10, 2)}
    file = changed(changed(GOOD, (*TABLE, "foes"), foes), (*TABLE, "counts", "foe"), 10)
    state = json.loads(download(group.gm, imported(group.gm, file)))["games"][0]["state"]
    assert list(state["foes"]) == ["1", "2", "10"]


def test_an_oversized_upload_is_refused_before_it_is_read(group):
    answer = group.gm.http.post(
        "/campaigns/import",
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": "2000000000"},
    )
    assert (answer.status_code, "150 MB" in answer.text) == (413, True)


def test_a_failure_while_storing_leaves_nothing_behind(group, monkeypatch):
    before = group.everything_stored()
    monkeypatch.setattr("campaign.store.search.reindex", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        send(group.gm, GOOD)
    assert group.everything_stored() == before


@cache
def kinds_of_place():
    """Grouped, or nearly every draw would fall in one of the long lists."""
    grouped = {}
    for path in places(GOOD):
        grouped.setdefault(tuple(key for key in path if not str(key).isdecimal()), []).append(path)
    return list(grouped.values())


ODD_VALUES = st.one_of(
    st.sampled_from([GONE, None, True, False, [], {}, "", " ", 0, -1, 1, 2, 3]),
    st.sampled_from(["\0", "\ud800", "\u202e𓃭", "{{7*7}}", "[[#123456]]", "x" * 20_001]),
    st.sampled_from([9_999_999, 2**31, -(2**63), 10**400, 0.5, float("nan"), float("inf")]),
    st.text(max_size=8),
)
MAIN_PAGES = ["", "/chronicle", "/book.md", "/noblemen/1", "/dice", "/hunts/1", "/codex", "/talk"]


@settings(
    max_examples=int(os.environ.get("RANDOM_IMPORTS", "60")),
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.randoms(use_true_random=True), ODD_VALUES)
def test_whatever_is_changed_it_is_refused_and_nothing_is_stored_or_it_opens(group, random, value):
    path = random.choice(random.choice(kinds_of_place()))
    before = len(group.rows(Campaign))
    page = send(group.gm, changed(GOOD, path, value))
    assert (page.status, len(group.rows(Campaign)) - before) in ((422, 0), (200, 1)), path
    if page.status == 422:
        assert page.text(".error").startswith("This "), path
    else:
        url = page.path.removesuffix("/people")
        for each in MAIN_PAGES:
            assert group.gm.get(url + each, htmx=True).status == 200, (path, each)
