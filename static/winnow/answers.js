// A form's controls as plain fields, `{name: word}` or `{name: [words]}`, and back.

const INPUTS = "input, textarea";
const isTickable = ({ type }) => type === "radio" || type === "checkbox";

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
    if (isTickable(input)) input.checked = [fields[input.name]].flat().includes(input.value);
    else input.value = fields[input.name] ?? "";
  }
  form.querySelector(".sheet:not(:has(.guide[open]))")?.scrollTo(0, 0);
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
