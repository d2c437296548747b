import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE

PAGES = ["", "/chronicle", "/people", "/settings", "/noblemen/new", "/noblemen/1"]
PAGES += ["/noblemen/1/edit", "/quests/1/edit", "/quests/1/opposition", "/nowhere"]
PAGES += ["/throne", "/cities", "/jungle", "/dice", "/rules", "/undo", "/noblemen/1/correction"]
PAGES += ["/hunts", "/hunts/new", "/hunts/1", "/hunts/1/replay", "/hunts/2", "/hunts/3"]
PAGES += ["/codex", "/codex/new", "/search?q=city", "/sessions", "/book", "/talk", "/by-post"]
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
TARGETS = "button, summary, select, .button, .link, .choice, nav a"
TOO_SMALL = """targets => targets
    .filter((target) => target.checkVisibility() && target.getBoundingClientRect().height < 43.5)
    .map((target) => target.outerHTML)"""


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "night"), (LAPTOP, "parchment")])
def test_pages_fit_the_screen_have_large_targets_and_pass_axe(group, at_table, server, size, theme):
    group.begin()
    group.roll(1, 5, 4)
    group.win_hunt()
    group.begin_hunt()
    group.open_hunt(1)
    group.gm.get(f"{group.url}/noblemen/1/edit").form().send(name="W" * 60, notes="W" * 500)
    page = at_table(group.gm, size=size)
    page.context.add_cookies([{"name": "theme", "value": theme, "url": server}])
    for path in ["/", "/account", *(group.url + below for below in PAGES)]:
        page.goto(server + path)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"], path
        assert page.locator(TARGETS).evaluate_all(TOO_SMALL) == [], path
        found = Axe().run(page, options=WCAG)
        assert found.violations_count == 0, (path, found.generate_report())


def test_the_theme_switches_in_place_and_is_remembered(group, at_table):
    page = at_table(group.hadid)
    with page.expect_response("**/theme"):
        page.get_by_role("button", name="Switch between night and parchment").click()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
