// The tab around the window: its address, title, colours and full screen, and its end.
import { site } from "./download.js";
import { modelFacts } from "./models.js";
import { tell } from "./program.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
const windows = () => document.getElementById("qt-shadow-container").shadowRoot;
const hiddenField = () => document.querySelector("body > input[type=text]");

/** The link that the address holds, or null. */
export function linkInAddress() {
  return /^#(scene|lesson)\b/.test(location.hash) ? location.hash : null;
}

/** Once it is open, a reload must bring back the work and not the link. */
function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

let description = null;
let started = false;

/** What is on the screen, or in the menu or dialog on top: a list of {name, value, enabled, within, place}. */
export function describe() {
  tell("describe");
  return description;
}

export const calls = {
  setDescription({ items }) {
    description = items;
  },
  facts: () => ({ site, dark: dark.matches, ...modelFacts() }),
  forgetOpeningLink() {
    if (started) forgetLink();
  },
  setTitle(title) {
    document.title = title;
  },
  /** For the frames of dialogs. */
  setColours(frame, text) {
    document.body.style.setProperty("--frame", frame);
    document.body.style.setProperty("--frame-text", text);
  },
  setFullScreen(on) {
    if (on === (document.fullscreenElement !== null)) return;
    // Where it is refused, the window still fills the tab.
    (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  },
  /** Qt sends all keys through one hidden field, for which a tablet would show its keyboard at every tap. */
  setTyping(typing) {
    const field = hiddenField();
    field.inputMode = typing ? "text" : "none";
    field.autocapitalize = field.autocomplete = "off";
  },
};

/** Qt draws a dialog's frame in HTML, grey and with its own logo. */
function styleFrames() {
  const textContent = `
    .qt-window.has-border { border: 1px solid #8886; border-radius: 8px; background: var(--frame); overflow: hidden; }
    .title-bar { height: 32px; padding: 0 4px 0 8px; color: var(--frame-text); }
    .title-bar > :first-child { display: none !important; }
    .title-bar .window-name { font: 600 14px system-ui, sans-serif; }
    .title-bar .image-button { width: 32px; height: 32px; }
    .title-bar .action-button img { filter: invert(0.5); }`;
  windows().append(Object.assign(document.createElement("style"), { textContent }));
}

export function followTab() {
  styleFrames();
  // Qt focuses a dialog's canvas as it is shown, though typing works only through its hidden field.
  windows().addEventListener("focusin", ({ target }) => target.tagName === "CANVAS" && hiddenField().focus());
  started = true;
  addEventListener("hashchange", () => {
    const link = linkInAddress();
    forgetLink();
    if (link !== null) tell("link", { link });
  });
  dark.addEventListener("change", () => tell("dark"));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || tell("leftFullScreen"));
  // A tablet ends a hidden page with no further word.
  document.addEventListener("visibilitychange", () => document.hidden && tell("leaving"));
  addEventListener("beforeunload", () => tell("leaving"));
}
