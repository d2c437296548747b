import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1440, "height": 900}
NO_BROWSER = (
    "No browser. Install Chromium or Chrome (on Debian: apt install chromium), "
    "or name one in CAMPAIGN_BROWSER."
)


def pytest_itemcollected(item):
    """On an overloaded machine a wait can run out. The summary names each test that is rerun."""
    item.add_marker(pytest.mark.flaky(reruns=1, only_rerun=["Locator expected", "TimeoutError"]))


def find_browser(playwright):
    names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    names += ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"]
    if chosen := os.environ.get("CAMPAIGN_BROWSER"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = find_browser(playwright) or pytest.skip(NO_BROWSER)
        expect.set_options(timeout=15_000)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def device(browser):
    """Opens a page in a context of its own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def open_page(size=PHONE, **options):
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def at_table(server, device, group):
    """Opens the Table, or a page below it, as one of the group's clients."""

    def open_as(client, path="", size=PHONE, url=server, **options):
        page = device(size, **options)
        page.context.add_cookies([{"name": "campaign", "value": client.cookie, "url": url}])
        page.goto(url + group.url + path)
        return page

    return open_as
