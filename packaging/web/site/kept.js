// Mirrors the program's kept folder in the browser's store. Each tab has a folder of its own, and holds a lock on it.
import { read, write } from "./database.js";
import { site } from "./download.js";

export const keptFolder = "/kept";
export const filesFolder = `${keptFolder}/files`;

const memo = `attention-lab ${site} tab`;
const sleepTime = 60 * 24 * 3600 * 1000; // 60 days
const isWorthKeeping = (path) => /\.(attn|lesson|origin)$|\/place\.json$/i.test(path);
const isUnsaved = (record) => record.path.startsWith(`${keptFolder}/unsaved/`);
const pathsOf = (tab) => IDBKeyRange.bound([tab], [tab, []]);

let fs = null;
let ownTab = null;
let stored = new Map();

/** Whether the lock was got. It is then held for as long as the page lives. */
function claim(tab, options = { ifAvailable: true }) {
  return new Promise((resolve) => {
    const hold = (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(tab, options, hold).catch(() => resolve(false));
  });
}

/** The folder that this tab had before a reload. A copy of a tab remembers it too, but can't get its lock. */
async function tabBeforeReload() {
  const tab = sessionStorage.getItem(memo);
  return tab && (await claim(tab, { signal: AbortSignal.timeout(1000) })) ? tab : null;
}

async function lastClosedWithUnsavedWork(records) {
  for (const { tab } of records.filter(isUnsaved).sort((a, b) => b.time - a.time)) {
    if (await claim(tab)) return tab;
  }
  return null;
}

/** A tab with no lock may be only asleep, as on a tablet or after a restart, so it is given time to come back. */
function forgetClosedTabs(records) {
  const isPrecious = (record) => isUnsaved(record) || Date.now() - record.time < sleepTime;
  const precious = new Set(records.filter(isPrecious).map(({ tab }) => tab));
  for (const tab of new Set(records.map(({ tab }) => tab))) {
    const forget = (lock) => lock && write("work", (table) => table.delete(pathsOf(tab)));
    if (!precious.has(tab)) navigator.locks.request(tab, { ifAvailable: true }, forget);
  }
}

/** A tab's name begins with this, so that its work can be found again by the link that it began with. */
async function digestOf(link) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(link)), 0, 8).join(".");
}

/** A mark for each file under the folder, which changes whenever the file does. */
export function marksIn(folder, marks = new Map()) {
  for (const name of fs.readdir(folder).filter((entry) => entry !== "." && entry !== "..")) {
    const path = `${folder}/${name}`;
    const { mode, ino, mtime, size } = fs.stat(path);
    if (fs.isDir(mode)) marksIn(path, marks);
    else marks.set(path, `${ino} ${mtime.getTime()} ${size}`);
  }
  return marks;
}

const marksOfWork = () => new Map([...marksIn(keptFolder)].filter(([path]) => isWorthKeeping(path)));

/** Fills the kept folder. A visit by a link takes up only work that began with the same link. */
export async function restoreWork(fileSystem, link) {
  fs = fileSystem;
  fs.mkdirTree(filesFolder);
  fs.chdir(filesFolder); // so that messages name a file as the user does
  const reloaded = link === null && (await tabBeforeReload());
  const records = await read("work", (table) => table.getAll());
  const prefix = link === null ? "" : await digestOf(link);
  ownTab = reloaded || (await lastClosedWithUnsavedWork(records.filter(({ tab }) => tab.startsWith(prefix))));
  if (!ownTab) {
    ownTab = `${prefix} ${crypto.randomUUID()}`;
    await claim(ownTab);
  }
  sessionStorage.setItem(memo, ownTab);

  for (const { path, bytes, time } of records.filter(({ tab }) => tab === ownTab)) {
    fs.mkdirTree(path.replace(/\/[^/]*$/, ""));
    fs.writeFile(path, bytes);
    fs.utime(path, time, time);
  }
  stored = marksOfWork();
  if (!reloaded && stored.has(`${keptFolder}/place.json`)) fs.unlink(`${keptFolder}/place.json`);
  forgetClosedTabs(records);
}

/** Stores what has changed since the last time. */
export async function keepWork() {
  const before = stored;
  const now = marksOfWork();
  stored = now;
  try {
    await write("work", (table) => {
      for (const path of before.keys()) {
        if (!now.has(path)) table.delete([ownTab, path]);
      }
      for (const [path, mark] of now) {
        if (before.get(path) !== mark) table.put({ tab: ownTab, path, bytes: fs.readFile(path), time: Date.now() });
      }
    });
  } catch (error) {
    stored = new Map([...before.keys(), ...stored.keys()].map((path) => [path, null])); // all is tried again
    throw error;
  }
}
