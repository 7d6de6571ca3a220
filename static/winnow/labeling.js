// The labeling page. An answer goes into the outbox and the next card shows at once.

import { fill, guard, inWords, matches, read, wording } from "./answers.js";
import { Courier } from "./courier.js";
import { Deck } from "./deck.js";
import { bindKeys } from "./keys.js";
import { Outbox } from "./outbox.js";

const IDLE_POLL_MS = 15000;
const FAILURES = ["unsaved", "signed-out", "offline"];

const byId = (id) => document.getElementById(id);
const [stage, stack, status, form] = ["stage", "deck", "status", "answers"].map(byId);
const shortcuts = [...document.querySelectorAll("button[data-fields]")];

let stepsWanted = 0; // While steps back are under way, an answer would land on the wrong item.

const outbox = new Outbox(stack.dataset.volunteer, stack.dataset.campaign);
const deck = new Deck(stack);
const courier = new Courier(stack, outbox, {
  waitingIds: () => deck.waitingIds,
  delivered(heldIds) {
    deck.keepOnly(heldIds.map(String));
    showFailure(null);
    render();
  },
  refused(reason) {
    showFailure(null);
    Object.assign(byId("alert-refused"), { textContent: reason, hidden: false });
  },
  failed: showFailure,
});

function showFailure(failure) {
  for (const name of FAILURES) byId(`alert-${name}`).hidden = name !== failure;
}

function shortcutFor(fields) {
  return shortcuts.find((button) => matches(fields, JSON.parse(button.dataset.fields)));
}

function describe(fields) {
  const { last, skipped } = status.dataset;
  const name = shortcutFor(fields)?.querySelector("span").textContent ?? inWords(form, fields);
  return `${last} ${fields.skip ? skipped : name}`;
}

function render() {
  const changed = deck.show();
  const { current, given } = deck;
  byId("idle").hidden = Boolean(current);
  for (const button of [...shortcuts, byId("skip"), byId("save")]) button.disabled = !current;
  if (changed || !current) {
    const chosen = given && shortcutFor(given);
    for (const button of shortcuts) button.setAttribute("aria-current", button === chosen);
    fill(form, given ?? {});
    if (given && !given.skip && !chosen) byId("separately")?.setAttribute("open", "");
    scrollTo(0, 0);
  }
}

// Space or an arrow, meant to scroll, would otherwise work the last control on an unseen item.
function releaseFocus(control) {
  if (!control.matches(":focus-visible")) stage.focus({ preventScroll: true });
}

async function goBack() {
  for (; stepsWanted; stepsWanted--) {
    const outcome = deck.stepBack() ? "revisiting" : await fetchEarlier();
    status.textContent = status.dataset[outcome];
    render();
    if (outcome !== "revisiting") stepsWanted = 1;
  }
}

async function fetchEarlier() {
  const link = byId("back");
  let outcome = "unreachable";
  const notice = ({ detail }) => {
    if (detail.xhr.status === 204) outcome = "oldest";
  };
  link.addEventListener("htmx:afterRequest", notice, { once: true });
  stage.ariaBusy = "true";
  const request = { source: link, target: stack, swap: "afterbegin settle:0ms", select: ".card" };
  await htmx.ajax("GET", `${link.pathname}?from=${deck.oldestId}`, request).catch(() => {});
  stage.ariaBusy = "false";
  return deck.stepBack() ? "revisiting" : outcome;
}

function chosenFields(button) {
  if (button.name === "skip") return { skip: "1" };
  // Where buttons alone answer, Enter after retouching a note keeps the answer given before.
  const pressed = button.dataset.fields ? button : form.querySelector("[data-sole] [aria-current=true]");
  if (pressed) return { ...JSON.parse(pressed.dataset.fields), ...read(form, ".extra") };
  const isAnswered = !form.querySelector(".main, [data-sole]") || form.querySelector(".main :checked");
  return isAnswered ? read(form, ".question") : null;
}

// The server would refuse it too, but only once the item and the typing had left the screen.
function isComplete(fields) {
  const required = [...form.querySelectorAll("[data-required]")];
  const open = fields.skip ? null : required.find(({ dataset }) => !fields[dataset.required]);
  if (open) status.textContent = `${status.dataset.needed} ${wording(open.querySelector(".asks, label"))}`;
  return !open;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!deck.current || stepsWanted) return;
  const chosen = chosenFields(event.submitter);
  if (!chosen) {
    status.textContent = status.dataset.unanswered;
    return releaseFocus(event.submitter);
  }
  if (!isComplete(chosen)) return;
  const fields = { task: deck.current.dataset.task, ...chosen };
  status.textContent = describe(chosen.skip && deck.given ? deck.given : chosen);
  byId("alert-refused").hidden = true;
  outbox.add(fields);
  deck.record(fields);
  render();
  courier.go();
  releaseFocus(event.submitter);
});

// The second half of a double click or tap would judge an item unseen.
byId("controls").addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

byId("back").addEventListener("click", (event) => {
  event.preventDefault();
  releaseFocus(event.currentTarget);
  if (++stepsWanted === 1) goBack();
});

byId("retry").addEventListener("click", () => courier.go());
addEventListener("online", () => courier.go());
addEventListener("beforeunload", (event) => outbox.wouldBeLost && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden || courier.go());
setInterval(() => deck.current || document.hidden || courier.go(), IDLE_POLL_MS);
outbox.onAddedElsewhere((fields) => {
  deck.record(fields);
  render();
  if (deck.waitingIds.length < 2) courier.go();
});
guard(form);
bindKeys({ help: byId("help"), save: byId("save"), stage });

// A reload should bring the next item, not the one that this address names.
history.replaceState(null, "", stack.dataset.more);
for (const [, fields] of outbox.entries) deck.record(fields);
render();
if (outbox.entries.length) courier.go();
document.body.dataset.ready = "";
