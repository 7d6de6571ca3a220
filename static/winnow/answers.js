// A form's controls as plain fields, `{name: word}` or `{name: [words]}`, and back.

const INPUTS = "input, textarea";
const isTickable = ({ type }) => type === "radio" || type === "checkbox";
const ticks = (fields, { name, value }) => [fields[name]].flat().includes(value);

/** What is ticked or typed in the questions that `selector` finds. */
export function read(form, selector) {
  const fields = {};
  for (const input of form.querySelectorAll(`${selector} :is(${INPUTS})`)) {
    const { name, value } = input;
    if (isTickable(input) ? !input.checked : !value.trim()) continue;
    fields[name] = input.closest("[role=group]") ? [...(fields[name] ?? []), value] : value;
  }
  return fields;
}

export function fill(form, fields) {
  for (const input of form.querySelectorAll(`.question :is(${INPUTS})`)) {
    if (isTickable(input)) input.checked = ticks(fields, input);
    else input.value = fields[input.name] ?? "";
  }
  form.querySelector(".sheet:not(:has(.guide[open]))")?.scrollTo(0, 0);
}

/** The labels of the boxes that these fields tick. */
export function inWords(form, fields) {
  const ticked = [...form.querySelectorAll(".main input")].filter((input) => ticks(fields, input));
  return ticked.map((input) => wording(input.labels[0])).join(", ");
}

/** Without the key that is shown beside it. */
export function wording(label) {
  const parts = [...label.childNodes].filter((node) => node.nodeName !== "KBD");
  return parts.map((node) => node.textContent).join("").trim();
}

export function matches(fields, wanted) {
  return Object.entries(wanted).every(([name, words]) => String(fields[name]) === String(words));
}

/** "None of these" and "Unsure" cannot stand beside another tick. */
export function guard(form) {
  form.addEventListener("change", ({ target }) => {
    for (const box of target.closest("[role=group]")?.querySelectorAll(":checked") ?? []) {
      if (box !== target && ("alone" in box.dataset || "alone" in target.dataset)) box.checked = false;
    }
  });
}
