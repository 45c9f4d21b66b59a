// Runs before the page is drawn. It tells the CSS that scripts work, and gives popovers to a
// browser that lacks them.
(() => {
  "use strict";

  document.documentElement.classList.add("scripts");

  if (!("popover" in HTMLElement.prototype)) {
    const { polyfillSrc, mendingSrc } = document.currentScript.dataset;
    // Written, not appended, so that both have run before any script that opens a popover.
    for (const src of [polyfillSrc, mendingSrc]) document.write(`<script src="${src}"></script>`);
  }
})();
