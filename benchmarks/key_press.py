"""From a key press to the next edit's frame, on a slow link: python -m benchmarks.key_press"""

import shutil
from statistics import median
from urllib.parse import urlsplit

from benchmarks.site import campaign_with_pool, serving

# isort: split
from playwright.sync_api import sync_playwright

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

if __name__ == "__main__":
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
    print(f"{len(waits)} presses: median {median(waits):.0f} ms, worst {max(waits):.0f} ms")
    print(f"JavaScript, uncompressed: {size / 1000:.0f} KB")
