// Adds the two headers that threads need, which a static host may not send, and answers from what download.js has
// kept. It is the same in every version.
const patience = 3000; // ms for the host, before a kept page is shown

function isolated(response) {
  if (response.status === 0) return response; // a redirect, which the browser follows itself
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** The host is asked first, so that a new version replaces the kept one. */
async function page(request) {
  const kept = await caches.match(self.registration.scope);
  if (kept && new URL(request.url).search === "?kept") return kept; // the new one couldn't be fetched
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, patience, kept));
  const sound = fresh.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept);
  return Promise.race([sound, late]);
}

/** A version's files are in a folder named after their contents, so what is kept is never out of date. */
async function file(request) {
  return (await caches.match(request)) ?? fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const scope = self.registration.scope;
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === scope || address === `${scope}index.html`) event.respondWith(page(event.request).then(isolated));
  else if (address.startsWith(`${scope}version-`)) event.respondWith(file(event.request));
});
