// Copy and Share buttons. Each names the field that holds its text, and may come with a redraw.
(() => {
  "use strict";

  function report(field, text) {
    document.getElementById(`${field.id}-status`).textContent = text;
  }

  async function putOnClipboard(field) {
    try {
      await navigator.clipboard.writeText(field.value);
      return true;
    } catch {
      // A page on plain HTTP, as on a home network, has no navigator.clipboard.
      field.focus({ preventScroll: true });
      field.setSelectionRange(0, field.value.length);
      return document.execCommand("copy");
    }
  }

  async function copy(field, button) {
    if (await putOnClipboard(field)) {
      report(field, "Copied.");
      button.focus();
    } else {
      report(field, "Your browser would not copy it. The text is selected: copy it by hand.");
    }
  }

  async function share(field, button) {
    try {
      // eslint-disable-next-line no-restricted-syntax -- The button shows only where this exists.
      await navigator.share({ title: document.title, url: field.value });
    } catch (error) {
      const wasDismissed = error.name === "AbortError";
      if (!wasDismissed) await copy(field, button);
    }
  }

  document.documentElement.classList.toggle("can-share", "share" in navigator);

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-copies], [data-shares]");
    if (!button) return;
    const { copies, shares } = button.dataset;
    const field = document.getElementById(copies ?? shares);
    report(field, "");
    if (copies) copy(field, button);
    else share(field, button);
  });
})();
