// The service worker's store: fetching pages, and keeping them with all that they load.
// SITE comes from shadowfate_site/offline.py.
/* global SITE */
/* exported keyOf, findKept, keepPage, keepLinks, forgetPage, fillCaches, deleteOldCaches */
"use strict";

// Pages and portraits are one user's, and forget.js deletes them. The shell is anyone's.
const PAGES_PREFIX = "shadowfate-pages-";
const PAGES = `${PAGES_PREFIX}${SITE.version}`;
const SHELL = `shadowfate-shell-${SITE.version}`;

// These only choose what the page shows first, so its one kept copy stands in for them all.
const VIEW_PARAMETERS = ["tab", "show", "open", "entry", "picked", "log"];
const GONE = [403, 404];
// What a proxy or a tunnel answers while the site behind it is down.
const UNREACHABLE = [502, 503, 504];

function keyOf(address) {
  const url = new URL(address, location.origin);
  VIEW_PARAMETERS.forEach((name) => url.searchParams.delete(name));
  url.hash = "";
  return url.href;
}

const isOurs = (url) => new URL(url).origin === location.origin;
const isStatic = (url) => new URL(url).pathname.startsWith(SITE.staticUrl);
const isHtml = (response) => response.headers.get("Content-Type")?.startsWith("text/html");

function addressesIn(text, pattern, base) {
  const found = [...text.matchAll(pattern)].map(([, address]) => address.replaceAll("&amp;", "&"));
  const urls = found.filter((address) => /^[./]/.test(address)).map((address) => new URL(address, base).href);
  return [...new Set(urls)].filter(isOurs);
}

const staticFilesIn = (html) => addressesIn(html, /(?:src|href)="([^"]+)"/g, location.origin).filter(isStatic);
const picturesIn = (html) => addressesIn(html, /<img\b[^>]*\ssrc="([^"]+)"/g, location.origin).filter((url) => !isStatic(url));

async function findKept(key) {
  const options = { ignoreVary: true };
  return await caches.match(key, { ...options, cacheName: PAGES })
    ?? await caches.match(key, { ...options, cacheName: SHELL });
}

// Rejects if the site cannot be reached.
async function download(url) {
  const response = await fetch(url, { headers: { "X-Keep": "1" }, redirect: "manual", priority: "low" });
  if (UNREACHABLE.includes(response.status)) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function keepStaticFile(url) {
  const shell = await caches.open(SHELL);
  if (await shell.match(url, { ignoreVary: true })) return;
  const response = await download(url);
  if (!response.ok) return;
  if (url.endsWith(".css")) {
    const fonts = addressesIn(await response.clone().text(), /url\("([^"]+)"\)/g, url);
    await Promise.all(fonts.map(keepStaticFile));
  }
  await shell.put(url, response);
}

// The headers stay, and with them the Content Security Policy.
function copyOf(html, response) {
  const headers = new Headers(response.headers);
  ["Content-Encoding", "Content-Length", "Vary"].forEach((name) => headers.delete(name));
  if (/<[^>]*\sdata-keep-offline[\s=>]/.test(html)) headers.set("X-Asked-To-Be-Kept", "1");
  return new Response(html.replace("<html", "<html data-kept-copy"), { headers });
}

// Take `cache` before fetching. If its user logs out meanwhile, the copy then goes into a cache
// that has been deleted, and is never found.
async function keep(cache, key) {
  const response = await download(key);
  if (GONE.includes(response.status)) return forgetPage(key);
  if (!response.ok) return;
  if (!isHtml(response)) return cache.put(key, response);

  // The page goes in last, so that a kept page never lacks a file.
  const html = await response.text();
  await Promise.all(staticFilesIn(html).map(keepStaticFile));
  await Promise.all(picturesIn(html).map((url) => keep(cache, url)));
  await cache.put(key, copyOf(html, response));
}

// One at a time, which leaves the connection to the player.
async function keepMissing(cache, keys) {
  for (const key of keys) {
    if (!await cache.match(key, { ignoreVary: true })) await keep(cache, key);
  }
}

async function keepPage(path) {
  const cache = await caches.open(PAGES);
  const [key, start] = [keyOf(path), keyOf(SITE.startUrl)];
  const isNew = !await cache.match(key);
  await keep(cache, key);
  // The installed app starts on the list of characters, which has to lead here.
  if (isNew && key !== start) await keep(cache, start);
  await keepMissing(cache, [start]);
}

async function keepLinks(links) {
  await keepMissing(await caches.open(PAGES), links.filter((link) => link && isOurs(link)).map(keyOf));
}

async function forgetPage(key) {
  const kept = await caches.match(key, { cacheName: PAGES, ignoreVary: true });
  if (!kept) return;
  const cache = await caches.open(PAGES);
  const pictures = isHtml(kept) ? picturesIn(await kept.text()) : [];
  await Promise.all([key, ...pictures].map((each) => cache.delete(each, { ignoreVary: true })));
}

// Fetches the offline page, and afresh whatever an earlier release had kept.
async function fillCaches() {
  await keep(await caches.open(SHELL), keyOf(SITE.offlineUrl));
  const cache = await caches.open(PAGES);
  for (const name of await caches.keys()) {
    if (!name.startsWith(PAGES_PREFIX) || name === PAGES) continue;
    const requests = await (await caches.open(name)).keys();
    await keepMissing(cache, requests.map((request) => request.url));
  }
}

async function deleteOldCaches() {
  const isOld = (name) => name.startsWith("shadowfate-") && name !== PAGES && name !== SHELL;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
}
