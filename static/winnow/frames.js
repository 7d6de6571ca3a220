// A sandboxed page runs no script of its own, so this fits it into the card from outside.

class WikiFrame extends HTMLElement {
  #isPresented = false;
  #showing = new IntersectionObserver(() => this.#present());
  #refit = () => this.#fit();

  connectedCallback() {
    this.#frame.addEventListener("load", () => this.#adopt());
    if (this.#page?.readyState === "complete") this.#adopt();
    this.#showing.observe(this);
    addEventListener("resize", this.#refit);
  }

  disconnectedCallback() {
    this.#showing.disconnect();
    removeEventListener("resize", this.#refit);
  }

  get #frame() {
    return this.querySelector("iframe");
  }

  get #page() {
    const page = this.#frame.contentDocument;
    return page?.URL === "about:blank" ? null : page;
  }

  #adopt() {
    this.#page?.addEventListener("keydown", (event) => this.#passOn(event));
    this.#isPresented = false;
    this.#present();
  }

  // A click in the page takes the keyboard with it, and the answer keys must go on working.
  #passOn(event) {
    if (event.key === "Enter" && event.target.matches("a")) return;
    if (!this.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  }

  #present() {
    if (!this.offsetParent) {
      this.#isPresented = false;
      if (document.activeElement === this.#frame) this.closest(".stage")?.focus({ preventScroll: true });
    } else if (!this.#isPresented && this.#page?.readyState === "complete") {
      this.#isPresented = true;
      this.#fit();
      this.#reveal(this.#page.getElementById("winnow-statement"));
    }
  }

  // Where the card stands alone, the window scrolls as it does for a diff, by any key or gesture.
  get #grows() {
    return this.matches(".stage *, .session-note");
  }

  #fit() {
    if (this.#grows && this.offsetParent && this.#page?.body) {
      this.#frame.style.height = `${this.#page.documentElement.offsetHeight + 1}px`;
    }
  }

  #reveal(statement) {
    if (!statement) return;
    const [view, frameTop] = this.#grows
      ? [window, this.#frame.getBoundingClientRect().top]
      : [this.#frame.contentWindow, 0];
    const top = frameTop + statement.getBoundingClientRect().top;
    if (top > view.innerHeight / 2) view.scrollBy(0, top - view.innerHeight / 4);
  }
}

customElements.define("wiki-frame", WikiFrame);
