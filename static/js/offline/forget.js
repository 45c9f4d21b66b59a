// Clears what this browser kept for one user, before a page is drawn for another.
// accounts/visitor_cookie.py says who the user is. A kept page could not: it is as old as its copy.
(() => {
  "use strict";

  const KEY = "visitor";
  const LAPSED = "lapsed-";

  const visitorNow = () => document.cookie.match(/\bshadowfate_visitor=([\w-]+)/)?.[1] ?? "";

  function forgetMoves() {
    for (const storage of [localStorage, sessionStorage]) {
      const outboxes = Object.keys(storage).filter((key) => key.startsWith("outbox:"));
      outboxes.forEach((key) => storage.removeItem(key));
    }
  }

  async function forgetPages() {
    if (!("caches" in window)) return; // On plain HTTP none were kept.
    const names = (await caches.keys()).filter((name) => name.startsWith("shadowfate-pages-"));
    await Promise.all(names.map((name) => caches.delete(name)));
  }

  async function forgetOtherVisitor() {
    const before = localStorage.getItem(KEY) ?? "";
    const now = visitorNow();
    if (now === before) return;

    // A guest's characters come along to the account.
    if (before.startsWith("guest-") && now.startsWith("account-")) {
      localStorage.setItem(KEY, now);
      return;
    }

    // Someone whose session has lapsed may log in again, and then send their moves.
    const isSameUser = now.replace(LAPSED, "") === before.replace(LAPSED, "");
    if (!isSameUser) forgetMoves();

    const page = document.documentElement;
    const isTheirPage = "keptCopy" in page.dataset;
    if (isTheirPage) page.hidden = true;
    await forgetPages();
    localStorage.setItem(KEY, now);
    if (isTheirPage) location.reload();
  }

  // Storage throws where the user has blocked it, and then nothing was kept.
  window.otherVisitorForgotten = forgetOtherVisitor().catch(() => {});
})();
