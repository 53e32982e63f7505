// Fetches this version's files, and keeps them for visits with no network.

export const site = new URL("..", import.meta.url).href;

/** What packaging/web/make-site wrote into the page: {files: {name: bytes}, models}. */
export const contents = JSON.parse(document.getElementById("contents").textContent);

const cachePrefix = `attention-lab ${site} `;
const folder = new URL(".", import.meta.url).href;

/** The body as a blob, with `report` told how many bytes have come. */
export function blobOf(response, report) {
  let done = 0;
  const transform = (piece, next) => {
    done += piece.length;
    report(done);
    next.enqueue(piece);
  };
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  return new Response(response.body.pipeThrough(new TransformStream({ transform })), { headers }).blob();
}

/** Each file as a blob, by its name. */
export async function fetchVersion(report) {
  const fetchOne = async ([name, bytes]) => {
    const response = await fetch(folder + name);
    if (!response.ok) throw new Error(`the site answered ${response.status} for ${name}`);
    const isProgram = name.endsWith(".bin"); // the others are small beside it
    const blob = await blobOf(response, (done) => isProgram && report(done / bytes));
    if (isProgram && blob.size !== bytes) throw new Error(`${name} arrived cut short`);
    return [name, blob];
  };
  return Object.fromEntries(await Promise.all(Object.entries(contents.files).map(fetchOne)));
}

/** The page is kept last and the older versions go after it, so that one whole version is there at any time. */
export async function keepVersion(files) {
  const cache = await caches.open(cachePrefix + folder);
  for (const [name, blob] of Object.entries(files)) {
    if (!(await cache.match(folder + name))) await cache.put(folder + name, new Response(blob));
  }
  const page = await (await fetch(site)).blob();
  if (!(await page.text()).includes(folder.slice(site.length))) return; // the host has a newer one by now
  await cache.put(site, new Response(page));
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cachePrefix + folder) await caches.delete(name);
  }
}
