import pytest
from axe_playwright_python.sync_playwright import Axe

from labeling.campaigns.lifecycle import clone
from labeling.community import accounts
from tests.web.routes import populate

pytestmark = pytest.mark.django_db(transaction=True)

LOOKS = {
    "wide and light": {"locale": "en"},
    "a dark phone in Arabic": {
        "locale": "ar",
        "color_scheme": "dark",
        "viewport": {"width": 375, "height": 700},
    },
}
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A poll would replace part of the page, or all of it, while axe reads it.
STOP_POLLS = "addEventListener('htmx:beforeRequest', (event) => event.preventDefault())"
NEXT_EDIT_IS_SHOWN = """() => {
  const shown = () => document.querySelector(".card:not([hidden])").dataset.task;
  const before = shown();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
  return shown() !== before;
}"""


@pytest.mark.slow
@pytest.mark.parametrize("look", LOOKS)
def test_axe_finds_nothing_on_any_page(
    look, browser, live_server, settings, make_campaign, join, client_of
):
    settings.WINNOW_URL = live_server.url
    site, axe, found = populate(make_campaign, join), Axe(), {}
    root = site.users["site admin"]
    client, draft = client_of(root), clone(site.campaign, root, "Draft")
    del site.urls["frame"]  # No script runs in there, and so axe would wait for ever.
    pages = [
        url
        for url in [*site.urls.values(), f"/campaigns/{draft.pk}/setup/source/", "/nowhere/"]
        if (reply := client.get(url)).status_code not in {302, 405} and not reply.streaming
        if reply.content.lstrip().startswith(b"<!doctype")
    ]
    assert len(pages) > 20
    with browser.new_context(**LOOKS[look]) as context:
        context.add_init_script(STOP_POLLS)
        page = context.new_page()

        def check(url):
            page.goto(url)
            results = axe.run(page, options={"runOnly": STANDARDS, "resultTypes": ["violations"]})
            for violation in results.response["violations"]:
                found[url, violation["id"]] = violation["nodes"][0]["html"][:150]
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                found[url, "reflow"] = "The page scrolls sideways."

        check(accounts.invite(site.campaign))
        page.goto(accounts.issue_sign_in_link(root))
        for url in pages:
            check(live_server.url + url)
    assert found == {}


def test_the_next_edit_needs_no_network_and_little_script(
    browser, live_server, settings, volunteer
):
    settings.WINNOW_URL, scripts = live_server.url, []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("response", lambda reply: reply.url.endswith(".js") and scripts.append(reply))
        destination = f"/campaigns/{volunteer.campaign_id}/label/"
        page.goto(accounts.issue_sign_in_link(volunteer.user, destination=destination))
        page.wait_for_selector("body[data-ready]")
        assert 10_000 < sum(len(reply.body()) for reply in scripts) < 100_000
        context.set_offline(True)
        assert page.evaluate(NEXT_EDIT_IS_SHOWN)
