// The sheet's tabs. Each is on the page already, so showing one needs no request.
(() => {
  "use strict";

  const WIDE = matchMedia("(min-width: 64rem)");
  let current = new URLSearchParams(location.search).get("tab");

  function show() {
    // A wide screen shows the log beside whichever tab is chosen.
    const wanted = current === "log" && WIDE.matches ? null : document.getElementById(`tab-${current}`);
    const page = wanted ?? document.querySelector(".tab-page");
    for (const other of document.querySelectorAll(".tab-page")) other.classList.toggle("is-current", other === page);
    for (const link of document.querySelectorAll("#tab-bar a")) {
      if (`tab-${link.dataset.tab}` === page.id) {
        link.setAttribute("aria-current", "true");
      } else {
        link.removeAttribute("aria-current");
      }
    }
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-tab]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    current = link.dataset.tab;
    const url = new URL(location.href);
    for (const name of ["open", "show", "entry"]) url.searchParams.delete(name);
    url.searchParams.set("tab", current);
    history.replaceState(null, "", url);
    show();
    // Back to the top of the tab, but not as far as the masthead if that has been scrolled away.
    const top = document.querySelector(".sheet-page").getBoundingClientRect().top;
    if (top < 0) scrollBy(0, top);
    document.dispatchEvent(new Event("tab-shown"));
  });

  // A tap beside the menu closes it, and so does Escape.
  const closeOverlay = () => document.querySelector(".overlay:target [data-closes]")?.click();
  document.addEventListener("click", (event) => event.target.matches(".overlay") && closeOverlay());
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeOverlay());
  addEventListener("hashchange", () => {
    if (location.hash === "#_") document.querySelector('a[href="#menu"]').focus({ preventScroll: true });
  });

  // Turning a tablet brings tabs into view that may be out of date.
  WIDE.addEventListener("change", () => {
    show();
    document.dispatchEvent(new Event("layout-changed"));
  });

  document.addEventListener("merged", show);
  show();
})();
