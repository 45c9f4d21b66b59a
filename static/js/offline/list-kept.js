// Lists the kept sheets on the offline page.
(async () => {
  "use strict";

  const list = document.getElementById("kept-sheets");

  async function keptSheets() {
    const sheets = new Map();
    for (const name of await caches.keys()) {
      if (!name.startsWith("shadowfate-pages-")) continue;
      const cache = await caches.open(name);
      for (const request of await cache.keys()) {
        const response = await cache.match(request);
        const isStartPage = new URL(request.url).pathname === list.dataset.except;
        if (!response?.headers.has("X-Asked-To-Be-Kept") || isStartPage) continue;
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        sheets.set(request.url, page.title.replace(/ · ShadowFate$/, ""));
      }
    }
    return [...sheets].sort(([, one], [, other]) => one.localeCompare(other));
  }

  document.getElementById("try-again").addEventListener("click", () => location.reload());

  await window.otherVisitorForgotten;
  const sheets = "caches" in window ? await keptSheets() : [];
  for (const [href, textContent] of sheets) {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("a"), { className: "button", href, textContent }));
    list.append(item);
  }
  document.getElementById(sheets.length ? "some-kept" : "none-kept").hidden = false;
})();
