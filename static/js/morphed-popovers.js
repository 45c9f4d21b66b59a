// Loaded with the popover polyfill, which shows a popover by giving it a class. Merging a redrawn
// page takes that class away. This puts it back, since a browser's own popover would stay open.
(() => {
  "use strict";

  const OPEN = ":popover-open";
  const openPopovers = new WeakSet();

  const observer = new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (openPopovers.has(target) && !target.classList.contains(OPEN)) target.classList.add(OPEN);
    }
  });

  document.addEventListener("beforetoggle", ({ target }) => {
    openPopovers.delete(target);
    // By then the polyfill has opened or closed it, or a listener has refused.
    queueMicrotask(() => {
      if (!target.classList.contains(OPEN)) return;
      openPopovers.add(target);
      observer.observe(target, { attributeFilter: ["class"] });
    });
  }, { capture: true });
})();
