// The service worker: it answers from the network, and from what it has kept when that fails.
/* global SITE, GONE, UNREACHABLE, isOurs, isStatic, keyOf, findKept, keepPage, keepLinks */
/* global forgetPage, fillCaches, deleteOldCaches */
"use strict";

const PATIENCE = 3000;
const HASHED_NAME = /\.[0-9a-f]{12}\.\w+$/;

// If the connection drops half way, installing fails. The old worker and its copies then stay in
// use until a later visit tries again.
addEventListener("install", (event) => event.waitUntil(fillCaches().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(deleteOldCaches().then(() => clients.claim())));

// Pages are kept in turn, so that an older copy never replaces a newer one. Links have a queue of
// their own, to hold up no page. What fails is asked for again by the page.
let keepingPages = Promise.resolve();
let keepingLinks = Promise.resolve();

addEventListener("message", (event) => {
  const { page, links } = event.data;
  keepingPages = keepingPages.then(() => keepPage(page)).catch(() => {});
  keepingLinks = Promise.all([keepingPages, keepingLinks]).then(() => keepLinks(links)).catch(() => {});
  event.waitUntil(keepingLinks);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const isLive = request.headers.has("X-Live") || request.headers.has("HX-Request");
  if (request.method !== "GET" || isLive || !isOurs(request.url)) return;

  if (isStatic(request.url) && HASHED_NAME.test(request.url)) {
    event.respondWith(keptFirst(request));
  } else if (request.mode === "navigate" || request.destination === "image" || isStatic(request.url)) {
    event.respondWith(networkFirst(event));
  }
});

// A browser's storage can fail, which must not take the site down with it.
const keptOrNothing = (key) => findKept(key).catch(() => undefined);

async function keptFirst(request) {
  return await keptOrNothing(request.url) ?? fetch(request);
}

async function networkFirst(event) {
  const { request } = event;
  const key = keyOf(request.url);
  const answer = fetch(request).then(async (response) => {
    if (GONE.includes(response.status)) await forgetPage(key).catch(() => {});
    return response;
  }).catch(() => null);
  event.waitUntil(answer); // A late refusal still removes the copy.

  const prompt = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  if (prompt && !UNREACHABLE.includes(prompt.status)) return prompt;

  // With no copy, a slow page is worth the wait.
  return await keptOrNothing(key) ?? await answer ?? await offlinePage(request) ?? Response.error();
}

function offlinePage(request) {
  return request.mode === "navigate" ? keptOrNothing(keyOf(SITE.offlineUrl)) : undefined;
}
