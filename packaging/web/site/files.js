// The user's files: chosen or dropped into the program's folder for them, and saved from there as downloads.
import { filesFolder, marksIn } from "./kept.js";
import { tell } from "./program.js";

const largestSmallFile = 2 ** 21;

let fs = null;
let beforeSaving = new Map();

/** The files that the user chooses; none if the dialog is cancelled. */
export function choose(properties) {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, ...properties });
    input.onchange = input.oncancel = () => {
      resolve([...input.files]);
      input.remove();
    };
    document.body.append(input);
    input.click();
  });
}

/** Returns the file's name, under which the program can read it. */
export async function bringIn(file) {
  fs.writeFile(`${filesFolder}/${file.name}`, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
  return file.name;
}

function download(path) {
  const address = URL.createObjectURL(new Blob([fs.readFile(path)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export const calls = {
  // No kind is asked for: a tablet would grey out the suffixes that it doesn't know.
  async chooseFile() {
    const [file] = await choose({});
    return file && bringIn(file);
  },
  /** Copies a folder into memory, but not into the store, and returns its path. Large files are cut short. */
  async chooseSmallFiles() {
    const files = await choose({ webkitdirectory: true });
    if (files.length === 0) return null;
    const root = `/tmp/${crypto.randomUUID()}`;
    for (const file of files) {
      const path = `${root}/${file.webkitRelativePath}`;
      const bytes = await file.slice(0, file.size > largestSmallFile ? 100 : file.size).arrayBuffer();
      fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      fs.writeFile(path, new Uint8Array(bytes), { canOwn: true });
    }
    return `${root}/${files[0].webkitRelativePath.split("/")[0]}`;
  },
  beginSaving() {
    beforeSaving = marksIn(filesFolder);
  },
  /** Downloads what has been written since. Only a scene or a lesson is needed here afterwards. */
  endSaving() {
    for (const [path, mark] of marksIn(filesFolder)) {
      if (beforeSaving.get(path) === mark) continue;
      download(path);
      if (!/\.(attn|lesson)$/i.test(path)) fs.unlink(path);
    }
  },
};

/** What a drop or a paste holds: {text, html, file}, or {unreadable}, the name of a folder or a lost file. */
export async function contentOf(transfer) {
  const [text, html, file] = [transfer.getData("text/plain"), transfer.getData("text/html"), transfer.files[0]];
  if (!file || (text && file.type.startsWith("image/"))) return { text, html }; // copied cells come with a picture
  return bringIn(file).then(
    (name) => ({ file: name }),
    () => ({ unreadable: file.name }),
  );
}

/** Qt's own handling deletes a dropped file before the program has asked about unsaved work. */
export function followDrops(fileSystem) {
  fs = fileSystem;
  const take = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const drop = async (event) => {
    take(event);
    tell("drop", { x: event.pageX, y: event.pageY, ...(await contentOf(event.dataTransfer)) });
  };
  addEventListener("dragover", take, true);
  addEventListener("dragleave", take, true);
  addEventListener("drop", drop, true);
}
