"""Real Chromium, in front of a real router over stand-in replicas."""

import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.harness import RouterProcess

PATIENCE_MS = 30_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
# Under this name the page is no secure context, as on plain HTTP from another machine.
OTHER_HOST = "--host-resolver-rules=MAP office.test 127.0.0.1"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("The page's tests need Chromium: `apt install chromium`.")
    return path


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(chromium):
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium, args=[*QUIET, OTHER_HOST])


@pytest.fixture(scope="session")
def router(chromium, tmp_path_factory):
    with RouterProcess(tmp_path_factory.mktemp("router"), [{"name": "a", "slots": 2}]) as router:
        yield router


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def tab(browser):
    """One for all tests: opening a tab takes longer than most tests."""
    tab = await browser.new_page()
    tab.set_default_timeout(PATIENCE_MS)
    return tab


@pytest_asyncio.fixture(loop_scope="session")
async def page(tab, router):
    """A test fails if the page throws, logs anything or breaks its content security policy."""
    errors = []

    def logged(message):
        # Chromium itself logs a connection that a test has cut.
        if not message.text.startswith("Failed to load resource: net::"):
            errors.append(message.text)

    def thrown(error):
        errors.append(error.stack)

    tab.on("console", logged)
    tab.on("pageerror", thrown)
    await tab.set_viewport_size({"width": 1400, "height": 800})
    await tab.emulate_media(color_scheme="light")
    yield tab
    await tab.goto("about:blank")
    devtools = await tab.context.new_cdp_session(tab)
    await devtools.send("Storage.clearDataForOrigin", {"origin": router.url, "storageTypes": "indexeddb"})
    await devtools.detach()
    await tab.unroute_all(behavior="ignoreErrors")
    tab.remove_listener("console", logged)
    tab.remove_listener("pageerror", thrown)
    assert errors == []
