// Keeps the screen on while the page has an element with `data-stay-awake`.
// Browsers allow that only on HTTPS or localhost, and end it whenever the page is hidden.
(() => {
  "use strict";

  if (!("wakeLock" in navigator)) return;

  let lock = null;
  let updating = Promise.resolve();

  async function holdOrRelease() {
    const isWanted = !document.hidden && document.querySelector("[data-stay-awake]");
    const isHeld = lock && !lock.released;
    if (isWanted && !isHeld) lock = await navigator.wakeLock.request("screen");
    if (!isWanted && isHeld) await lock.release();
  }

  function update() {
    // A phone refuses when its battery is low, and Safari may until the page has been tapped.
    updating = updating.then(holdOrRelease).catch(() => {});
  }

  update();
  for (const name of ["visibilitychange", "redrawn", "click"]) document.addEventListener(name, update);
})();
