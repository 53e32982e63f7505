// Gets the page ready for threads, fetches the program and runs it.
import * as clipboard from "./clipboard.js";
import { fetchVersion, keepVersion, site } from "./download.js";
import * as files from "./files.js";
import { instantiate } from "./instance.js";
import { keepWork, restoreWork } from "./kept.js";
import * as models from "./models.js";
import { answer, connect, offer } from "./program.js";
import * as tab from "./tab.js";
import { followTouch } from "./touch.js";

/** Never returns if the page has to be loaded again, through the service worker. */
async function isolate() {
  const registered = navigator.serviceWorker?.register(`${site}service-worker.js`);
  const tried = location.search === "?threads";
  if (tried) history.replaceState(null, "", location.pathname + location.hash);
  if (crossOriginIsolated) {
    registered?.catch(console.warn); // it serves only later visits
    return;
  }
  if (!registered || tried) {
    throw new Error("it needs threads, which this browser doesn’t allow here, perhaps because the window is private");
  }
  await registered;
  await navigator.serviceWorker.ready;
  // Not a reload: Chromium would answer the user's next one with this very page.
  location.replace(`?threads${location.hash}`);
  await new Promise(() => {});
}

function showCrash(cause) {
  window.showNotice(`Attention Lab has stopped: ${cause}. Your work was kept as you went.`, {
    text: "Start it again",
    address: location.href,
  });
}

async function start() {
  await isolate();
  const version = await fetchVersion((fraction) => {
    document.getElementById("progress").value = fraction;
  });
  const screen = document.getElementById("screen");
  const program = await instantiate(version, { answer, onAbort: showCrash, qtContainerElements: [screen] });
  const link = tab.linkInAddress();
  await Promise.all([restoreWork(program.FS, link), models.mountKept(program.FS)]);
  connect(program);
  offer({ ...clipboard.calls, ...files.calls, ...models.calls, ...tab.calls, keepWork });
  clipboard.followClipboard();
  files.followDrops(program.FS);
  followTouch(screen);
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && showCrash(error.message));

  if (program.callMain(link === null ? [] : ["--desktop", link]) !== 0) throw new Error("its window didn’t open");
  tab.followTab();
  requestAnimationFrame(() => {
    document.getElementById("notice").hidden = true;
    keepVersion(version).catch(console.warn); // with no room, the next visit fetches it again
  });
}

start().catch((error) => window.showFailure(`Attention Lab couldn’t start: ${error.message}.`));
