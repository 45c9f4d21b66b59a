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
  const PAUSE_IN_TYPING = 0.4 * SECOND;
  const RETRY_AFTER = { first: 2 * SECOND, longest: 30 * SECOND };

  // What the server last saw of each field. A field that differs is still being typed in.
  const known = new WeakMap();
  const stateOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const fields = () => [...form.querySelectorAll(FIELDS)];
  const isDirty = (field) => known.has(field) && known.get(field) !== stateOf(field);
  const remember = (field) => known.set(field, stateOf(field));

  const waiting = []; // Presses that have not been sent, oldest first.
  let request = null; // What was sent and has had no answer: its press and its form data.
  let sending = false;
  let destination = null; // Where to go once everything is saved.
  let retryTimer;
  let retryAfter = RETRY_AFTER.first;
  const hasUnsent = () => Boolean(request || waiting.length || fields().some(isDirty));
  const firstUnsaved = () => form.querySelector("[aria-invalid]");
  const send = () => sending || htmx.trigger(form, "send");

  fields().forEach(remember);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    acknowledge(button);
    if (button?.dataset.url) return leaveFor(button.dataset.url);
    const press = button?.name ? pressOf(button) : {};
    if (button?.closest(".notice")) {
      waiting.unshift(press);
    } else if (!isARepeat(press)) {
      waiting.push(press);
    }
    send();
  });

  // Asks for the step again, as its address now stands.
  form.addEventListener("redraw", ({ detail: control }) => {
    acknowledge(control);
    waiting.push({});
    send();
  });

  // Shows at once that a tap has arrived. The reply's own markup takes the marks away.
  function acknowledge(control) {
    control?.setAttribute("data-waiting", "");
    if (control?.matches(".remove")) control.closest("li")?.setAttribute("data-waiting", "");
  }

  function stopWaiting() {
    document.querySelectorAll("[data-waiting]").forEach((each) => each.removeAttribute("data-waiting"));
  }

  function pressOf(button) {
    const { id, name, value, dataset } = button;
    // A choice among buttons starts from the result of the press before it, and so does an undo.
    const followsOn = button.matches("[aria-pressed], .undo, .redo");
    return { id, name, value, followsOn, choice: dataset.choice, repeats: "repeats" in dataset };
  }

  // Tapping again while nothing seems to happen asks for the same thing, not for a second one.
  function isARepeat(press) {
    const last = waiting.at(-1) ?? request?.press;
    return Boolean(last) && !press.repeats && last.id === press.id && last.value === press.value;
  }

  function buttonOf(press) {
    const byChoice = press.choice && form.querySelector(`[data-choice="${CSS.escape(press.choice)}"]`);
    return byChoice || document.getElementById(press.id);
  }

  form.addEventListener("htmx:configRequest", (event) => {
    if (!hasUnsent()) {
      event.preventDefault();
      return;
    }
    const { formData } = event.detail;
    event.detail.path = location.pathname + location.search;
    if (request) {
      // It may have been saved, and only its answer lost. Sent again unchanged, it has one effect.
      [...formData.keys()].forEach((name) => formData.delete(name));
      request.entries.forEach(([name, value]) => formData.append(name, value));
      formData.set("retry", "1");
    } else {
      // htmx would send whichever button has focus, pressed or not.
      form.querySelectorAll("button[name]").forEach((button) => formData.delete(button.name));
      const press = waiting.shift() ?? {};
      if (press.name) formData.set(press.name, (press.followsOn && buttonOf(press)?.value) || press.value);
      fields().forEach(remember);
      request = { press, entries: [...formData] };
    }
    // From the cookie, since logging in from another tab makes the page's own token stale.
    formData.set("csrfmiddlewaretoken", document.cookie.match(/\bshadowfate_csrf=(\w+)/)?.[1] ?? "");
    clearTimeout(retryTimer);
    event.detail.timeout = GIVE_UP_AFTER;
    sending = true;
    savedStatus.textContent = "Saving…";
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    const { xhr } = event.detail;
    const arrived = [200, 422].includes(xhr.status);
    sending = false;
    notSaved.hidden = arrived;
    savedStatus.textContent = "";
    if (!arrived) {
      destination = null;
      explainAndRetry(xhr);
      return;
    }
    request = null;
    retryAfter = RETRY_AFTER.first;
    // A notice about one press must be read before the next is sent.
    const isPaused = Boolean(form.querySelector("#notices .notice"));
    if (isPaused) destination = null;
    if (hasUnsent() && !isPaused) {
      savedStatus.textContent = "Saving…";
      setTimeout(send, waiting.length || destination ? 0 : PAUSE_IN_TYPING);
      return;
    }
    if (xhr.status === 200) savedStatus.textContent = "Saved";
    if (destination) leaveFor(destination);
  });

  const why = notSaved.querySelector("p").appendChild(document.createElement("span"));
  const REASONS = {
    403: "The site would not take it. It needs cookies, and only its owner can edit a character.",
    404: "This character has been deleted, or you have logged out. Restore it under Characters, or log in, and then try again.",
  };

  function explainAndRetry(xhr) {
    const reason = decodeURIComponent(xhr.getResponseHeader("X-Not-Saved") ?? "");
    const willPass = reason || [0, 502, 503, 504].includes(xhr.status);
    if (willPass) {
      why.textContent = ` ${reason || "There is no connection."} This page keeps trying.`;
      retryTimer = setTimeout(send, retryAfter);
      retryAfter = Math.min(2 * retryAfter, RETRY_AFTER.longest);
    } else if (xhr.status in REASONS) {
      why.textContent = ` ${REASONS[xhr.status]}`;
    } else {
      // Sent again it would fail again, and hold up all that follows. Only the text is kept.
      why.textContent = " The site could not do that, and your last tap was dropped.";
      request = null;
      stopWaiting();
      waiting.unshift({});
    }
  }

  document.getElementById("retry").addEventListener("click", send);
  window.addEventListener("online", () => request && send());

  htmx.defineExtension("keep-typing", {
    handleSwap(style, target, fragment) {
      const typing = new Set(fields().filter(isDirty));
      const pressed = request.press.name ? buttonOf(request.press) : null;
      form.dispatchEvent(new CustomEvent("merging", { detail: pressed }));

      Idiomorph.morph(target, [...fragment.children], {
        morphStyle: "innerHTML",
        callbacks: {
          beforeNodeMorphed: (node, reply) => !typing.has(node) && !isUnchanged(node, reply),
          beforeAttributeUpdated: (name, node, change) => name !== "open" || mayOpen(node, change),
        },
      });

      fields().filter((field) => !typing.has(field)).forEach(remember);
      waiting.filter((press) => press.id).map(buttonOf).forEach(acknowledge);
      form.dispatchEvent(new Event("merged"));
      document.dispatchEvent(new Event("redrawn"));
      return [];
    },
  });

  // Most of a reply is what the page has already. A field's markup does not say what it holds.
  function isUnchanged(node, reply) {
    if (node.matches?.("[data-loaded]")) return true; // A reply lacks what a fold has fetched.
    return node.isEqualNode(reply) && !node.matches?.(FIELDS) && !node.querySelector?.(FIELDS);
  }

  // The player opens and closes things. A reply opens only one that has begun to need attention.
  function mayOpen(fold, change) {
    return change === "update" && fold.matches(".chosen > :not([data-attention])");
  }

  function leaveFor(url) {
    destination = url;
    if (sending) return;
    if (hasUnsent()) {
      send();
      return;
    }
    destination = null;
    if (firstUnsaved()) {
      stopWaiting();
      for (let part = firstUnsaved(); part; part = part.parentElement) {
        if (part.matches("details")) part.open = true;
      }
      firstUnsaved().focus();
    } else {
      window.location.assign(url);
    }
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || link.target || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.closest(".steps")) acknowledge(link);
    if (hasUnsent()) {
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
    if (hasUnsent() || firstUnsaved()) event.preventDefault();
  });

  window.addEventListener("pageshow", stopWaiting);
})();
