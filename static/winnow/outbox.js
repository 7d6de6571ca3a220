// Answers that the server has not confirmed. They live in localStorage, one key each, so that they
// outlast the page and two tabs never overwrite each other's.

export class Outbox {
  #prefix;
  #unstored = new Map(); // For a browser that refuses storage: these last as long as the page.
  #lastTime = 0;

  constructor(volunteer, campaign) {
    this.#prefix = `winnow:outbox:${volunteer}:${campaign}:`;
  }

  add(fields) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const saveId = randomId();
    const key = `${this.#prefix}${this.#lastTime}:${saveId}`;
    const value = JSON.stringify({ ...fields, save_id: saveId });
    try {
      localStorage.setItem(key, value);
    } catch {
      this.#unstored.set(key, value);
    }
  }

  remove(key) {
    if (!this.#unstored.delete(key)) localStorage.removeItem(key);
  }

  /** `[key, fields]` pairs, oldest first. */
  get entries() {
    return [...stored(), ...this.#unstored]
      .filter(([key]) => key.startsWith(this.#prefix))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, value]) => [key, JSON.parse(value)]);
  }

  get wouldBeLost() {
    return this.#unstored.size > 0;
  }

  onAddedElsewhere(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (newValue && key.startsWith(this.#prefix)) listener(JSON.parse(newValue));
    });
  }
}

function stored() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

// crypto.randomUUID exists only over HTTPS.
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
