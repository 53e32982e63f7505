// The tab around the window: its address, title, colours and full screen, and its end.
import { site } from "./download.js";
import { modelFacts } from "./models.js";
import { tell } from "./program.js";

const dark = matchMedia("(prefers-color-scheme: dark)");

/** The link that the address holds, or null. */
export function linkInAddress() {
  return /^#(scene|lesson)\b/.test(location.hash) ? location.hash : null;
}

/** Once it is open, a reload must bring back the work and not the link. */
function forgetLink() {
  history.replaceState(null, "", location.pathname + location.search);
}

let description = null;

/** What is on the screen, or in the menu or dialog on top: a list of {name, value, within, place}. */
export function describe() {
  tell("describe");
  return description;
}

export const calls = {
  setDescription({ items }) {
    description = items;
  },
  facts: () => ({ site, dark: dark.matches, ...modelFacts() }),
  setTitle(title) {
    document.title = title;
  },
  setFullScreen(on) {
    if (on === (document.fullscreenElement !== null)) return;
    // Where it is refused, the window still fills the tab.
    (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  },
  /** Qt sends all keys through one hidden field, for which a tablet would show its keyboard at every tap. */
  setTyping(typing) {
    const field = document.querySelector("body > input[type=text]");
    field.inputMode = typing ? "text" : "none";
    field.autocapitalize = field.autocomplete = "off";
  },
};

export function followTab() {
  forgetLink();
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
