// Carries the outbox to the server, in order and one answer at a time, and brings back new cards.

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15000;
const LONGEST_QUIET_MS = 60000;
const RECEIPT = "Winnow-Receipt";

export class Courier {
  #element;
  #outbox;
  #page;
  #travelling = false;
  #retryMs = FIRST_RETRY_MS;
  #timer;
  #quietUntil = 0;

  /** `page` supplies `waitingIds()`, and hears `delivered(heldIds)`, `refused(why)`, `failed(how)`. */
  constructor(element, outbox, page) {
    this.#element = element;
    this.#outbox = outbox;
    this.#page = page;
    element.addEventListener("htmx:beforeSwap", ({ detail }) => {
      if (detail.requestConfig.elt === element && !detail.xhr.getResponseHeader(RECEIPT)) {
        detail.shouldSwap = false;
      }
    });
  }

  /** Sends whatever is waiting. With nothing to send, it only asks for cards. */
  async go() {
    if (this.#travelling) return;
    if (performance.now() < this.#quietUntil) return this.#reportFailure();
    this.#travelling = true;
    clearTimeout(this.#timer);
    try {
      let arrived;
      do arrived = await this.#trip();
      while (arrived && this.#outbox.entries.length);
      if (arrived) {
        this.#retryMs = FIRST_RETRY_MS;
      } else {
        const waitMs = Math.max(this.#retryMs, this.#quietUntil - performance.now());
        this.#timer = setTimeout(() => {
          this.#quietUntil = 0;
          this.go();
        }, waitMs);
        this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
      }
    } finally {
      this.#travelling = false;
    }
  }

  async #trip() {
    const entries = this.#outbox.entries;
    const [key, fields] = entries[0] ?? [];
    const have = [...this.#page.waitingIds(), ...entries.map(([, { task }]) => task)].join(" ");
    const reply = await this.#request(fields, have);
    const receipt = reply?.getResponseHeader(RECEIPT);
    if (!receipt) {
      // "Too many requests" is no refusal: the answer stays in the outbox until the time given.
      const seconds = reply?.status === 429 ? Number(reply.getResponseHeader("Retry-After")) : 0;
      if (seconds) this.#quietUntil = performance.now() + Math.min(1000 * seconds, LONGEST_QUIET_MS);
      this.#reportFailure(reply?.status);
      return false;
    }
    if (key) this.#outbox.remove(key);
    if (reply.status === 200) this.#page.delivered(JSON.parse(receipt));
    else this.#page.refused(reply.responseText);
    return true;
  }

  #reportFailure(status) {
    const signedOut = [401, 403].includes(status);
    this.#page.failed(signedOut ? "signed-out" : this.#outbox.entries.length ? "unsaved" : "offline");
  }

  async #request(fields, have) {
    const { more, answer, volunteer } = this.#element.dataset;
    let reply;
    const notice = ({ detail }) => {
      if (detail.requestConfig.elt === this.#element) reply = detail.xhr;
    };
    this.#element.addEventListener("htmx:afterRequest", notice);
    await htmx
      .ajax(fields ? "POST" : "GET", fields ? answer : more, {
        source: this.#element,
        target: this.#element,
        swap: "beforeend settle:0ms",
        values: { ...fields, have, volunteer },
        // From the cookie, since signing in again in another tab replaces the token.
        headers: { "X-CSRFToken": document.cookie.match(/\bwinnow_csrf=([^;]+)/)?.[1] ?? "" },
      })
      .catch(() => {}); // A lost connection shows as a missing receipt.
    this.#element.removeEventListener("htmx:afterRequest", notice);
    return reply;
  }
}
