// Asks the service worker to keep a page that has `data-keep-offline`, with the links marked on it.
// The event "keep-offline" on the document says that the page has changed since.
(() => {
  "use strict";

  const DELAY = 3000;

  // Browsers have service workers only on HTTPS or localhost.
  if (!("serviceWorker" in navigator) || !document.querySelector("[data-keep-offline]")) return;

  const workerUrl = document.currentScript.dataset.worker;
  let registration = null;
  let timer = null;

  function keepNow() {
    clearTimeout(timer);
    timer = null;
    const links = [...document.querySelectorAll("a.to-rules, a[data-keep]")].map((link) => link.href);
    registration?.active.postMessage({ page: location.pathname, links });
  }

  function keepSoon() {
    timer ??= setTimeout(keepNow, DELAY);
  }

  function keepIfChanged() {
    if (timer) keepNow();
  }

  async function start() {
    await window.otherVisitorForgotten;
    // Without a connection this may fail, and the worker that is there already carries on.
    await navigator.serviceWorker.register(workerUrl).catch(() => {});
    registration = await navigator.serviceWorker.ready;
    keepNow();
  }

  addEventListener("load", start);
  addEventListener("online", keepSoon);
  document.addEventListener("keep-offline", keepSoon);
  // A phone that is put away may close the page without a "pagehide".
  addEventListener("pagehide", keepIfChanged);
  document.addEventListener("visibilitychange", keepIfChanged);
  // A new release's worker has taken over, and may have missed this page.
  if (navigator.serviceWorker.controller) {
    navigator.serviceWorker.addEventListener("controllerchange", keepNow);
  }
})();
