"""Setting a campaign up in a browser, as a site admin would."""

import re

from playwright.sync_api import expect

from labeling.sources.dumps import read_site
from tests.browsing import follow

IMPORT_MILLISECONDS = 60_000


def set_up_campaign(page, dump_path, *, labels_per_task, name="Spring patrol"):
    """From the home page to the People page. Returns the campaign's id."""
    follow(page.get_by_role("link", name="New campaign"))
    page.get_by_label("Campaign name").fill(name)
    page.get_by_label("Register a wiki").fill(read_site(dump_path).wiki_name)
    page.get_by_label("Labels for each item").fill(str(labels_per_task))
    follow(page.get_by_role("button", name="Continue"))

    page.get_by_label("An XML history dump").check()
    page.get_by_label("File", exact=True).set_input_files(dump_path)
    follow(page.get_by_role("button", name="Preview the pool"))

    expect(page.locator("article.card").first).to_be_visible(timeout=IMPORT_MILLISECONDS)
    expect(page.locator("#preview progress")).to_have_count(0, timeout=IMPORT_MILLISECONDS)
    campaign_id = int(re.search(r"/campaigns/(\d+)/", page.url)[1])
    follow(page.get_by_role("button", name="Launch"))
    expect(page).to_have_url(re.compile("/people/"))
    return campaign_id
