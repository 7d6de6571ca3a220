"""A volunteer at the labeling page, in Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from django.urls import reverse
from playwright.sync_api import Route, expect, sync_playwright

from labeling.community import accounts
from labeling.models import Label
from tests.requirements import require
from tests.waiting import wait_for

pytest_plugins = ["tests.live_server"]

expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
SAVES = "**/answer/"
# An animated scroll would run on into the test's next step.
FLAGS = ["--disable-quic", "--disable-smooth-scrolling"]


@pytest.fixture(scope="module")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    path = require(found or shutil.which("google-chrome"), "Chromium is not on the PATH")
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def browser(chromium):
    """No page outlives its test."""
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def open_page(browser, live_server, settings):
    settings.WINNOW_URL = live_server.url
    errors = []

    def open_page(member, **options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        destination = reverse("label", args=[member.campaign_id])
        page.goto(accounts.issue_sign_in_link(member.user, destination=destination))
        return page

    yield open_page
    for context in browser.contexts:
        context.close()  # Which also brings in the last errors.
    assert errors == []


def follow(control):
    """Clicks, and waits until the whole of the next page is there, with its scripts."""
    with control.page.expect_navigation():
        control.click()


def shown(page):
    return int(page.locator(".card:visible").get_attribute("data-task"))


def answer(page, *keys):
    task_id = shown(page)
    for key in keys:
        page.keyboard.press(key)
    return task_id


def saved(page):
    """The current labels, once the outbox is empty. A tab hears late of another's answers."""
    wait_for(lambda: not any(tab.evaluate("localStorage.length") for tab in page.context.pages))
    return dict(Label.objects.current().values_list("task", "answers"))


@contextmanager
def intercepted(page, handle=Route.abort, url=SAVES):
    """The route outlasts the block: `unroute` would take a request from a handler that has it."""
    active = True
    page.route(url, lambda route: handle(route) if active else route.continue_())
    yield
    active = False
