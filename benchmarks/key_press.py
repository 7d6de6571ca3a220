"""From a key press to the next edit's frame, on a slow link."""

import shutil
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.site import campaign_with_pool, serving
from labeling.community import accounts

PRESSES, PAUSE_MS, DELAY_MS = 40, 700, 300
WATCH = """() => addEventListener("keydown", ({ timeStamp }) => {
  const shown = () => document.querySelector(".card:not([hidden])")?.dataset.task;
  const before = shown();
  const look = () => shown() && shown() !== before
    ? setTimeout(() => (window.waits ??= []).push(performance.now() - timeStamp))
    : requestAnimationFrame(look);
  requestAnimationFrame(look);
}, true)"""


def tables() -> str:
    campaign, scripts = campaign_with_pool(2000), []
    link = accounts.issue_sign_in_link(
        accounts.create_site_admin("Timer"), destination=f"{campaign.get_absolute_url()}label/"
    )
    with serving() as port, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("response", lambda reply: reply.url.endswith(".js") and scripts.append(reply))
        page.goto(f"http://127.0.0.1:{port}{urlsplit(link).path}")
        page.wait_for_selector("body[data-ready]")
        link_is = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", link_is | {"latency": DELAY_MS})
        page.evaluate(WATCH)
        for _ in range(PRESSES):
            page.keyboard.press("1")
            page.wait_for_timeout(PAUSE_MS)
        waits, size = page.evaluate("waits"), sum(len(reply.body()) for reply in scripts)
    assert len(waits) == PRESSES
    return (
        f"With {DELAY_MS} ms of network delay, the next edit shows {median(waits):.0f} ms after a "
        f"key is pressed, and at worst {max(waits):.0f} ms.\n"
        f"The page loads {size / 1000:.0f} KB of JavaScript, uncompressed."
    )


if __name__ == "__main__":
    print(tables())
