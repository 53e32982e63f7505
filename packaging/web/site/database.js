// The browser's store for this site. Its table "work" holds {tab, path, bytes, time}, and "models" {path, blob}.
import { site } from "./download.js";

/** What a request gives. */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const opening = indexedDB.open(`attention-lab ${site}`, 1);
opening.onupgradeneeded = () => {
  opening.result.createObjectStore("work", { keyPath: ["tab", "path"] });
  opening.result.createObjectStore("models", { keyPath: "path" });
};
let database = null;
const opened = result(opening).then((found) => (database = found));

export async function read(table, ask) {
  await opened;
  return result(ask(database.transaction(table).objectStore(table)));
}

/** All of the changes are made, or none. They are handed over at once, so they outlive a page that is closing. */
export function write(table, change) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(table, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    change(transaction.objectStore(table));
    transaction.commit();
  });
}
