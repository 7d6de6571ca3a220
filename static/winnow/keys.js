// Each key presses the control that names it in `data-key`, so keys and taps cannot drift apart.

const YEAR = 365 * 24 * 3600;

export function bindKeys({ help, save, stage }) {
  // Speech input and some screen readers type single keys for other ends.
  const switchedOn = document.getElementById("keys-on");
  switchedOn.checked = !document.cookie.includes("winnow_keys=off");
  switchedOn.addEventListener("change", () => {
    document.cookie = `winnow_keys=off; path=/; samesite=lax; max-age=${switchedOn.checked ? 0 : YEAR}`;
  });

  document.addEventListener("keydown", (event) => {
    if (event.target.matches("textarea, [type=text]")) return whileTyping(event, save, stage);
    if (!switchedOn.checked) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const onControl = event.target.matches("a, button, summary");
    if (event.key === "?" || event.key === "؟") {
      event.preventDefault();
      if (!event.repeat) help.togglePopover();
    } else if (event.key === "Enter" && onControl) {
      if (event.repeat) event.preventDefault();
    } else if (!help.matches(":popover-open")) {
      const control = event.key === "Enter" ? save : controlFor(keyName(event));
      if (!control) return;
      event.preventDefault();
      if (!event.repeat) press(control);
    }
  });
}

function whileTyping(event, save, stage) {
  if (event.isComposing) return;
  const saves = event.target.type === "text" || event.ctrlKey || event.metaKey;
  if (event.key === "Escape") {
    stage.focus({ preventScroll: true });
  } else if (event.key === "Enter" && saves) {
    event.preventDefault();
    if (!event.repeat) save.click();
  }
}

// By position where the layout types something else there, as Russian or French ones do.
function keyName({ key, code }) {
  return (/^[a-z0-9]$/i.test(key) ? key : (code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? "")).toLowerCase();
}

function controlFor(name) {
  const selector = `:is(#controls, .card:not([hidden])) [data-key="${name}"]`;
  return name ? document.querySelector(selector) : null;
}

function press(control) {
  if (control.matches("input, textarea")) {
    control.closest("details")?.setAttribute("open", "");
    control.focus({ preventScroll: true });
    // Into view within a long form, without moving the item.
    if (control.closest(".long-form")) control.scrollIntoView({ block: "nearest" });
  }
  control.click();
}
