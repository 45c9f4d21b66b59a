// Makes a wizard step live. htmx posts the form; this decides what is sent, and merges the reply
// without disturbing what the player is doing. Everything here also works without JavaScript.
(() => {
  const form = document.getElementById("wizard");
  const savedStatus = document.getElementById("saved");
  const notSaved = document.getElementById("not-saved");
  const FIELDS = "input:not([type=hidden]), textarea, select";
  const SECOND = 1000;
  // Longer than the site waits for a locked database, so that its own answer gets here.
  const GIVE_UP_AFTER = 30 * SECOND;
  const RETRY_AFTER = { first: 2 * SECOND, longest: 30 * SECOND };

  // What the server last saw of each field. A field that differs is still being typed in.
  const known = new WeakMap();
  const stateOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const fields = () => [...form.querySelectorAll(FIELDS)];
  const isDirty = (field) => known.has(field) && known.get(field) !== stateOf(field);
  const remember = (field) => known.set(field, stateOf(field));

  let sending = false;
  let failed = null; // The press, or {}, of a request that did not get through.
  let press = null; // The button behind the request in flight.
  let destination = null; // Where to go once everything is saved.
  let retryTimer;
  let retryAfter = RETRY_AFTER.first;
  const isBusy = () => sending || fields().some(isDirty);
  const firstUnsaved = () => form.querySelector("[aria-invalid]");

  fields().forEach(remember);

  // Noted at once, since the request may wait behind another that redraws the button.
  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.dataset.url) {
      event.preventDefault();
      event.stopImmediatePropagation();
      leaveFor(button.dataset.url);
    } else if (button?.name) {
      event.press = { button, name: button.name, value: button.value };
    }
  }, { capture: true });

  form.addEventListener("htmx:configRequest", (event) => {
    const trigger = event.detail.triggeringEvent;
    if (trigger.type !== "submit" && !fields().some(isDirty)) {
      event.preventDefault();
      return;
    }
    // htmx would send whichever button has focus, pressed or not.
    const { formData } = event.detail;
    form.querySelectorAll("button[name]").forEach((button) => formData.delete(button.name));
    press = trigger.press ?? failed?.press ?? null;
    if (press) {
      // A quick second choice among the same buttons must start from the first one's result.
      // So must a second undo, and one that follows typing.
      const rebase = press.button.isConnected && press.button.matches("[aria-pressed], #undo, #redo");
      formData.set(press.name, rebase ? press.button.value : press.value);
    }
    fields().forEach(remember);
    clearTimeout(retryTimer);
    event.detail.timeout = GIVE_UP_AFTER;
    sending = true;
    savedStatus.textContent = "Saving…";
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    sending = false;
    const arrived = [200, 422].includes(event.detail.xhr.status);
    failed = arrived ? null : { press };
    notSaved.hidden = arrived;
    savedStatus.textContent = event.detail.xhr.status === 200 ? "Saved" : "";
    if (!arrived) {
      destination = null;
      explainAndRetry(event.detail.xhr);
      return;
    }
    retryAfter = RETRY_AFTER.first;
    // After the queue has had its turn to start the next request.
    if (destination) setTimeout(() => destination && leaveFor(destination));
  });

  const why = notSaved.querySelector("p").appendChild(document.createElement("span"));

  // Only the site's own word that nothing was stored makes it safe to repeat a press unasked.
  function explainAndRetry(xhr) {
    const reason = xhr.getResponseHeader("X-Not-Saved");
    why.textContent = reason ? ` ${decodeURIComponent(reason)} This page keeps trying.` : "";
    if (!reason) return;
    retryTimer = setTimeout(() => failed && !sending && form.requestSubmit(), retryAfter);
    retryAfter = Math.min(2 * retryAfter, RETRY_AFTER.longest);
  }

  document.getElementById("retry").addEventListener("click", () => form.requestSubmit());
  window.addEventListener("online", () => failed && form.requestSubmit());

  htmx.defineExtension("keep-typing", {
    handleSwap(style, target, fragment) {
      const typing = new Set(fields().filter(isDirty));
      const before = new Set(fields());
      const anchor = press?.button.isConnected ? press.button : document.activeElement;
      const top = anchor.getBoundingClientRect().top;

      Idiomorph.morph(target, [...fragment.children], {
        morphStyle: "innerHTML",
        callbacks: {
          beforeNodeMorphed: (node) => !typing.has(node),
          beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS"),
        },
      });

      fields().filter((field) => !typing.has(field)).forEach(remember);
      const fresh = fields().find((field) => !before.has(field) && isBlankText(field));
      if (press && fresh && !press.button.closest(".undo-bar, .ideas")) {
        fresh.focus();
      } else if (anchor.isConnected && anchor !== document.body) {
        // Keep what was pressed under the finger, however the page grew above it.
        window.scrollBy(0, anchor.getBoundingClientRect().top - top);
      }
      form.querySelector(".notice .primary")?.focus({ preventScroll: true });
      return [];
    },
  });

  function isBlankText(field) {
    return field.name.startsWith("text:") && field.value === "";
  }

  function leaveFor(url) {
    destination = url;
    if (sending) return;
    if (failed || fields().some(isDirty)) {
      form.requestSubmit();
      return;
    }
    destination = null;
    if (firstUnsaved()) {
      firstUnsaved().focus();
    } else {
      window.location.assign(url);
    }
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    link.closest(":popover-open")?.hidePopover();
    if (isBusy()) {
      event.preventDefault();
      leaveFor(link.href);
    }
  });

  // In a text field these keys keep the browser's own meaning.
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.target.matches("textarea, input:not([type=checkbox])")) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    // A held key would queue presses that go on landing after it is let go.
    if (event.repeat && sending) return;
    document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });

  window.addEventListener("beforeunload", (event) => {
    if (isBusy() || failed || firstUnsaved()) event.preventDefault();
  });

  const steps = document.getElementById("steps");
  const current = steps.querySelector("[aria-current]");
  if (current) {
    steps.scrollLeft = current.offsetLeft - (steps.clientWidth - current.offsetWidth) / 2;
  }
})();
