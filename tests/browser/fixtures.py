import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support import CODE
from web.server import Server

# Chromium would load two pages for the address bar of every phone, which is a third of a test's time.
# This switch replaces Playwright's own, so it also names the features that would call out or hold a paint back.
_UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PreconnectToSearch HttpsUpgrades HttpsFirstBalancedModeAutoEnable PaintHolding
    DestroyProfileOnBrowserClose AvoidUnnecessaryBeforeUnloadCheckSync AvoidCorsURLLoaderRestartOnRedirect
""".split()
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PATIENCE_MS = 30_000
_NO_REACTION_TIME = """if (location.protocol === "http:") addEventListener("DOMContentLoaded", () =>
  import("/static/taps.js").then(({ reaction }) => Object.assign(reaction, { glance: 0, doubleTap: 0 }), () => {}))"""
expect.set_options(timeout=_PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=path, args=[*_QUIET, f"--disable-features={','.join(_UNWANTED)}"]
            )
        except Error:
            if path:
                raise
            pytest.skip("Chromium is not installed")
        yield chromium
        chromium.close()


@pytest.fixture
def url(app, station):
    server = Server(app, "127.0.0.1", 0)
    station.address = lambda: f"127.0.0.1:{server.port}"
    yield f"http://127.0.0.1:{server.port}/"
    server.stop()


@pytest.fixture
def phone(browser, url):
    """Opens the page on a new phone. A script error on any of them fails the test.

    A `hasty` phone does not hold taps back for the time that a person needs to see a change.
    """
    contexts, errors = [], []

    def open_page(locale="en-GB", *, joined=True, width=360, height=700, hasty=True, **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(locale=locale, viewport=viewport, has_touch=True, **options)
        context.set_default_timeout(_PATIENCE_MS)
        contexts.append(context)
        if hasty:
            context.add_init_script(_NO_REACTION_TIME)
        else:
            context.clock.install()
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{url}?code={CODE}" if joined else url)
        page.wait_for_selector("header")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
