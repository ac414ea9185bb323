"""Chromium from PATH, with its own networking off."""

import os
import shutil
from contextlib import contextmanager

import pytest

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    program = next(found, None)
    if program is None:
        reason = "The page is tested in a real browser, and there is no chromium on PATH."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def watched(browser):
    """A page that must ask for nothing but files, raise no error and open no alert."""
    context = browser.new_context()
    page, troubles = context.new_page(), []
    context.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
    page.on("request", lambda request: request.url.startswith("file:") or troubles.append(request))
    page.on("pageerror", troubles.append)
    page.on("console", lambda message: troubles.append(message.text))  # the policy's refusals
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.troubles = troubles
    yield page
    context.close()
    assert troubles == []
