// The cards in the page: those still waiting, and the last few that were answered.

const REMEMBERED = 30;

export class Deck {
  #element;
  #past = []; // `{card, fields}`, oldest first.
  #stepsBack = 0;
  #unseen = new Map(); // Another tab's answers to cards that have yet to arrive here.

  constructor(element) {
    this.#element = element;
    this.stepBack();
  }

  get current() {
    return this.#revisited?.card ?? this.#waiting[0];
  }

  /** The answer already given to the current card, if any. */
  get given() {
    return this.#revisited?.fields;
  }

  get oldestId() {
    return this.#past[0]?.card.dataset.task ?? "";
  }

  get waitingIds() {
    return this.#waiting.map((card) => card.dataset.task);
  }

  record(fields) {
    const card = this.#cards.find((card) => card.dataset.task === fields.task);
    if (!card) return void this.#unseen.set(fields.task, fields);
    if (card === this.current) this.#stepsBack = 0;
    const earlier = this.#past.find((entry) => entry.card === card);
    if (!earlier) {
      this.#past.push({ card, fields });
      if (this.#stepsBack) this.#stepsBack += 1;
      else if (this.#past.length > REMEMBERED) this.#past.shift().card.remove();
    } else if (!fields.skip) {
      earlier.fields = fields;
    }
  }

  /** False where the page remembers nothing earlier. */
  stepBack() {
    // The server marks the cards that were answered before this page was loaded.
    for (const card of this.#cards.filter((card) => card.dataset.given)) {
      this.#past.unshift({ card, fields: JSON.parse(card.dataset.given) });
      delete card.dataset.given;
    }
    if (this.#stepsBack === this.#past.length) return false;
    this.#stepsBack += 1;
    return true;
  }

  /** Drop waiting cards that are no longer ours, but never the one being read. */
  keepOnly(heldIds) {
    const reading = this.current;
    for (const card of this.#waiting) {
      if (card !== reading && !heldIds.includes(card.dataset.task)) card.remove();
    }
  }

  show() {
    // A reply may bring a card again that was answered while it travelled.
    const seen = new Set();
    for (const card of this.#cards) {
      if (seen.has(card.dataset.task)) card.remove();
      seen.add(card.dataset.task);
    }
    for (const { dataset } of this.#waiting) {
      if (this.#unseen.has(dataset.task)) this.record(this.#unseen.get(dataset.task));
    }
    const current = this.current;
    const changed = current?.hidden ?? false;
    for (const card of this.#cards) card.hidden = card !== current;
    return changed;
  }

  get #revisited() {
    return this.#stepsBack ? this.#past.at(-this.#stepsBack) : undefined;
  }

  get #cards() {
    return [...this.#element.querySelectorAll(":scope > .card")];
  }

  get #waiting() {
    const answered = new Set(this.#past.map(({ card }) => card.dataset.task));
    return this.#cards.filter((card) => !answered.has(card.dataset.task) && !card.dataset.given);
  }
}
