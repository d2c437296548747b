import pytest


@pytest.mark.parametrize("settings", [{"public_url": "http://127.0.0.1/games"}])
def test_chromium_would_install_the_app_from_under_a_prefix(server, device):
    page = device()
    page.goto(f"{server}/games/")
    chromium = page.context.new_cdp_session(page)
    manifest = chromium.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["scope"] == manifest["manifest"]["startUrl"] == f"{server}/games/"
    # Only a whole Chromium judges this. The headless shell never objects.
    objections = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in objections} <= {"in-incognito"}
