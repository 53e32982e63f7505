// Copying and pasting. Qt's own can't copy a picture together with text, and sees the clipboard only at Ctrl+V.
import { contentOf } from "./files.js";
import { tell } from "./program.js";

let copying = false;

export const calls = {
  async copy({ text, png }) {
    const parts = {};
    if (text) parts["text/plain"] = new Blob([text], { type: "text/plain" });
    if (png) parts["image/png"] = new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))], { type: "image/png" });
    copying = true;
    try {
      await navigator.clipboard.write([new ClipboardItem(parts)]);
    } finally {
      copying = false;
    }
  },
  async paste() {
    const [item] = await navigator.clipboard.read();
    const part = async (type) => (item?.types.includes(type) ? (await item.getType(type)).text() : "");
    return { text: await part("text/plain"), html: await part("text/html") };
  },
};

export function followClipboard() {
  const keepFromQt = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const paste = async (event) => {
    keepFromQt(event);
    tell("paste", await contentOf(event.clipboardData));
  };
  addEventListener("copy", (event) => copying && keepFromQt(event), true);
  addEventListener("paste", paste, true);
}
