// Pretrained models: fetched from the site or the hub, or chosen by the user. They stay in the browser's store, and
// the program reads pieces of them from there, so that only the weights themselves take memory.
import { BlobReader } from "./blob-reader.js";
import { read, write } from "./database.js";
import { blobOf, contents, site } from "./download.js";
import { choose } from "./files.js";

const ownFolders = "/models";
let fs = null;
let chosen = [];

function mount({ path, blob }) {
  fs.mkdirTree(path.replace(/\/[^/]*$/, ""));
  fs.writeFile(path, "");
  const { node } = fs.lookupPath(path);
  const reader = new BlobReader(blob);
  node.usedBytes = blob.size;
  node.stream_ops = {
    ...node.stream_ops,
    read(_stream, target, offset, count, first) {
      try {
        return reader.read(target, offset, count, first);
      } catch {
        throw new fs.ErrnoError(29); // EIO
      }
    },
    close: () => reader.forget(),
  };
}

/** Files that are no longer among these are dropped from `replacedFolder`. */
async function keep(files, replacedFolder) {
  await write("models", (table) => {
    if (replacedFolder) table.delete(IDBKeyRange.bound(`${replacedFolder}/`, `${replacedFolder}/\uffff`));
    for (const file of files) table.put(file);
  });
  if (replacedFolder && fs.analyzePath(replacedFolder).exists) {
    for (const name of namesIn(replacedFolder)) fs.unlink(`${replacedFolder}/${name}`);
  }
  for (const { path } of files) mount(await read("models", (table) => table.get(path)));
}

const namesIn = (folder) => fs.readdir(folder).filter((name) => name !== "." && name !== "..");

export async function mountKept(fileSystem) {
  fs = fileSystem;
  fs.mkdirTree(ownFolders);
  for (const file of await read("models", (table) => table.getAll())) mount(file);
}

export const modelFacts = () => ({
  hub: contents.hub,
  siteModels: contents.models,
  modelFolders: namesIn(ownFolders).map((name) => `${ownFolders}/${name}`),
  gigabytes: navigator.deviceMemory,
});

const options = (signal) => ({ signal, cache: "no-store", credentials: "same-origin", referrerPolicy: "no-referrer" });

export const calls = {
  /** The browser follows redirects, so these are the headers of the last server. */
  async lookUp(address, { signal }) {
    const { status, headers } = await fetch(new URL(address, site), { ...options(signal), method: "HEAD" });
    const size = headers.get("Content-Length");
    return { status, size, commit: headers.get("X-Repo-Commit"), code: headers.get("X-Error-Code") };
  },
  /** Keeps the file only if all of it has come. */
  async fetchModelFile(address, path, size, { signal, report }) {
    const response = await fetch(new URL(address, site), options(signal));
    if (!response.ok) return { status: response.status };
    const blob = await blobOf(response, report);
    // Another origin doesn't tell whether the size was that of a compressed file.
    if (size !== null && blob.size < size) throw new TypeError("cut short");
    await keep([{ path, blob }]);
    return { status: 200 };
  },
  record: (path, text) => keep([{ path, blob: new Blob([text]) }]),
  async freeSpace() {
    const { quota, usage } = await navigator.storage.estimate();
    return quota - usage;
  },
  /** Returns what must be known of the folder before it is copied. Its subfolders and other formats are left out. */
  async chooseFolder() {
    const all = await choose({ webkitdirectory: true });
    if (all.length === 0) return null;
    chosen = all.filter((file) => /^[^/]+\/[^/]+\.(json|jinja|txt|safetensors)$/.test(file.webkitRelativePath));
    return {
      name: all[0].webkitRelativePath.split("/")[0],
      size: chosen.reduce((sum, file) => sum + file.size, 0),
    };
  },
  async keepFolder(name) {
    const folder = `${ownFolders}/${name}`;
    const files = [];
    // A stored file of the user's would only point at the disk, so its bytes are copied.
    for (const file of chosen)
      files.push({ path: `${folder}/${file.name}`, blob: await new Response(file.stream()).blob() });
    await keep(files, folder);
    return folder;
  },
};
