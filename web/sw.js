// Keeps the site for use with no network. `tweaklab site` writes RELEASE and FILES above this.

// Other sites may share the origin, and so its caches.
const prefix = `tweaklab ${registration.scope} `;
const store = prefix + RELEASE;
const PATIENCE_MS = 3000;

// A release is kept whole or not at all, so an old page never meets a new program.
addEventListener("install", event => {
  const requests = FILES.map(file => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(store).then(cache => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", event => {
  const drop = names => Promise.all(names.filter(name => name.startsWith(prefix) && name !== store).map(name => caches.delete(name)));
  event.waitUntil(caches.keys().then(drop).then(() => clients.claim()));
});

// A page is asked for afresh, which is how a new release is noticed. The program's files have their hashes in their names.
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const kept = await caches.match(address, { cacheName: store });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  const fresh = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => kept);
  // A host may have redirected the kept page, and a browser will not navigate to such an answer.
  return fresh.status < 400 && fresh !== kept ? fresh : new Response(kept.body, kept);
}

addEventListener("fetch", event => event.request.method === "GET" && event.respondWith(answer(event.request)));
