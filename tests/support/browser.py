"""A real Chromium on the live site. Tests under tests/journeys/ get these fixtures.

page = visit("/matches/", language="zh", phone=True)
assert_accessible(page)
"""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1366, "height": 850}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LOCALES = {"en": "en-GB", "zh": "zh-CN"}
PATIENCE_MS = 20_000
# Every journey goes without these, which Safari gained only after iOS 15.
AS_ON_IOS_15 = """
for (const [owner, names] of [
  [AbortSignal, "timeout any"],
  [Array, "fromAsync"],
  [Array.prototype, "toReversed toSorted toSpliced with"],
  [Element.prototype, "checkVisibility"],
  [HTMLElement.prototype, "showPopover hidePopover togglePopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [Map, "groupBy"],
  [Navigator.prototype, "userActivation wakeLock"],
  [Object, "groupBy"],
  [Promise, "try withResolvers"],
  [Set.prototype, "difference intersection isSubsetOf union"],
  [URL, "canParse parse"],
  [URLSearchParams.prototype, "size"],
  [window, "requestIdleCallback"],
]) for (const name of names.split(" ")) delete owner[name];
"""


# Not for the session: while Playwright runs, so does its event loop, and asyncio.run() fails.
@pytest.fixture(scope="module")
def browser(django_db_setup):
    executable = next(filter(None, map(shutil.which, NAMES)), None)
    if executable is None:
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=executable, args=ARGUMENTS)
        connections.close_all()


@pytest.fixture
def visit(browser, live_server, settings):
    """Opens a path as a new visitor. Other options are those of Playwright's `new_context`.

    The test fails on a console error that does not contain `tolerate`, and on any request to
    another host.
    """
    settings.WOLFCAST_SITE_URL = live_server.url
    contexts, faults = [], []

    def open_page(path, *, language="en", phone=False, tolerate=None, **options):
        def on_console(message):
            if message.type == "error" and not (tolerate and tolerate in message.text):
                faults.append(f"{message.text} ({message.location['url']})")

        def on_request(request):
            if request.url.startswith("http") and not request.url.startswith(live_server.url):
                faults.append(f"a request left the site: {request.url}")

        options = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"} | options
        context = browser.new_context(base_url=live_server.url, locale=LOCALES[language], **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(AS_ON_IOS_15)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
        page = context.new_page()
        assert page.goto(path).status < 500
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


def assert_accessible(page):
    """axe finds nothing serious or critical."""
    violations = Axe().run(page).response["violations"]
    findings = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]
    assert not findings, "\n".join(findings)


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def audio_time(page):
    return page.evaluate("document.querySelector('audio').currentTime")


def seek(page, seconds):
    """Drag the player's progress bar to a time."""
    drag = "(bar, time) => { bar.value = time; bar.dispatchEvent(new Event('input')); }"
    page.locator(".seek").evaluate(drag, seconds)
