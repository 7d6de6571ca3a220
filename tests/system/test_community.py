import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browsing import follow
from tests.builders import dump, eventful_history, page
from tests.web.setup_steps import set_up_campaign

pytestmark = pytest.mark.slow

EDITS = 8


def test_from_an_empty_site_to_the_download_in_a_browser(site, browser, write):
    admin = browser.new_page()
    admin.goto(site.serve().stdout.readline().decode().strip())
    set_up_campaign(admin, write(dump(page(eventful_history(EDITS)))), labels_per_task=3)
    admin.get_by_label("Links").fill("3")
    follow(admin.get_by_role("button", name="Make links"))
    links = admin.locator("#links").input_value().split()

    for name, link in zip(["Ada", "Борис", "Chidi O."], links, strict=True):
        tab = browser.new_page()
        tab.goto(link)
        tab.locator("[name=username]").fill(name)
        for field in tab.locator("[type=password]").all():
            field.fill("tern-gull-9")
        follow(tab.get_by_role("button", name="Join and start"))
        for number in range(EDITS):
            expect(tab.locator(".card:visible")).to_have_count(1)
            tab.keyboard.press("3" if (name, number) == ("Ada", 0) else "1")
            expect(tab.locator("#progress")).to_contain_text(f"{number + 1} judged")
        expect(tab.locator("#idle")).to_contain_text("Thank you")

    follow(admin.get_by_role("link", name="Review", exact=True))
    expect(admin.locator(".line")).to_have_count(1)
    follow(admin.locator(".line a"))
    expect(admin.locator(".line", has_text="Ada")).to_contain_text("Vandalism")
    admin.get_by_label("Comment or explanation").fill("Wrong, but well meant.")
    follow(admin.get_by_role("button", name="Damaging, good faith"))
    expect(admin.get_by_text("Nothing here.")).to_be_visible()

    with admin.expect_download() as download:
        admin.get_by_role("link", name="Download JSONL").click()
    rows = map(json.loads, Path(download.value.path()).read_text().splitlines())
    assert sorted((row["label_source"], row["damaging"], row["goodfaith"]) for row in rows) == [
        *[("person", False, True)] * (EDITS - 1),
        ("review", True, True),
    ]
    assert "Traceback" not in site.log
