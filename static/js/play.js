// The live pages: moves wait in an outbox until the site has taken them, and polling merges
// everyone else's. Only #live is polled, and whatever is typed is in #dock.
(() => {
  "use strict";

  const SECOND = 1000;
  const POLL = { active: 2.5 * SECOND, idle: 10 * SECOND, hidden: 30 * SECOND };
  const IDLE_AFTER = 10 * 60 * SECOND;
  // A move outwaits a locked database, so that the site's own answer gets here.
  const GIVE_UP_AFTER = { GET: 12 * SECOND, POST: 30 * SECOND };
  const RETRY_AFTER = 2 * SECOND;
  const OUTBOX_KEY = `outbox:${location.pathname}`;

  const byId = (id) => document.getElementById(id);
  const outbox = JSON.parse(sessionStorage.getItem(OUTBOX_KEY) ?? "[]");
  let isSending = false;
  let trouble = ""; // Why the last request got no answer.
  let lastLife = Date.now();
  let pollTimer;
  // Each rises when what an answer on its way was asked for is no longer what the page shows.
  let dockVersion = 0;
  let liveVersion = 0;

  function address(parameters = {}) {
    const url = new URL(location.pathname, location.href);
    const log = new URLSearchParams(location.search).get("log");
    url.search = new URLSearchParams({ ...(log ? { log } : {}), ...parameters });
    return url;
  }

  // Resolves to the site's answer, or to null if none came.
  async function ask(url, options = {}) {
    let answer = null;
    let why = "No connection.";
    try {
      const response = await fetch(url, {
        ...options,
        headers: { "X-Live": "1" },
        signal: AbortSignal.timeout(GIVE_UP_AFTER[options.method ?? "GET"]),
      });
      if (response.status < 500) {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        answer = { status: response.status, page };
      } else {
        why = decodeURIComponent(response.headers.get("X-Not-Saved") ?? "The site is not working just now.");
      }
    } catch {
      // Shown below as a lost connection.
    }
    // Reading may work while saving does not.
    if (!answer || options.method || !outbox.length) trouble = answer ? "" : why;
    showConnection();
    return answer;
  }

  function showConnection() {
    const waiting = outbox.map((move) => `${move.label} ${move.typed}`.trim()).join(", ");
    byId("connection").hidden = !trouble;
    byId("connection").textContent = !trouble ? "" : waiting
      ? `${trouble} Not saved yet, and still being tried: ${waiting}.`
      : `${trouble} What you see may be out of date.`;
  }

  function merge(page) {
    const live = page.getElementById("live");
    if (!live) return;
    lastLife = Date.now();
    Idiomorph.morph(byId("live"), live, {
      callbacks: { beforeAttributeUpdated: (name) => name !== "open" },
    });
    document.dispatchEvent(new Event("redrawn"));
  }

  function showDock(page) {
    const dock = page.getElementById("dock");
    if (!dock) return;
    byId("dock").replaceWith(dock);
    const firstText = dock.querySelector("form > .asks > :first-child :is(input:not([type]), textarea)");
    (firstText ?? dock).focus({ preventScroll: true });
    document.dispatchEvent(new Event("redrawn"));
  }

  function closeDock() {
    dockVersion += 1;
    byId("dock").hidden = true;
  }

  function reportLost(move, why) {
    const notice = document.createElement("p");
    notice.className = "banner refusal";
    notice.textContent = `Not done: ${move.label}. ${why} ${move.typed} `;
    const dismiss = Object.assign(document.createElement("button"), { className: "link", textContent: "OK" });
    dismiss.addEventListener("click", () => notice.remove());
    notice.append(dismiss);
    byId("lost-moves").append(notice);
  }

  function keepOutbox() {
    sessionStorage.setItem(OUTBOX_KEY, JSON.stringify(outbox));
  }

  async function send() {
    if (isSending || !outbox.length) return;
    isSending = true;
    liveVersion += 1;
    const move = outbox[0];
    const body = new URLSearchParams(move.body);
    // From the cookie, since logging in from another tab makes the page's own token stale.
    body.set("csrfmiddlewaretoken", document.cookie.match(/\bshadowfate_csrf=(\w+)/)?.[1] ?? "");
    const answer = await ask(address(), { method: "POST", body });
    isSending = false;
    if (!answer) {
      setTimeout(send, RETRY_AFTER);
      return;
    }
    outbox.shift();
    keepOutbox();
    const refusal = answer.page.querySelector(".refused p")?.textContent;
    const ownsDock = move.dockVersion === dockVersion;
    if (!answer.page.getElementById("live")) {
      reportLost(move, "The site would not take it. Reload the page.");
    } else if (refusal && !ownsDock) {
      reportLost(move, refusal);
    }
    merge(answer.page);
    if (ownsDock) showDock(answer.page);
    send();
  }

  function newToken() {
    return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(16).padStart(8, "0")).join("");
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const button = event.submitter;
    if (!form.closest("#live, #dock") || !button) return;
    event.preventDefault();
    // A form in the dock is sent once. A button of the page counts each time it is pressed.
    if (form.dataset.sent) return;
    if (form.closest("#dock")) form.dataset.sent = "true";
    const body = new URLSearchParams(new FormData(form, button));
    body.set("token", newToken());
    const texts = [...form.querySelectorAll("input:not([type]), textarea")].map((field) => field.value);
    button.dataset.waiting = "";
    dockVersion += 1;
    outbox.push({
      body: body.toString(),
      label: button.getAttribute("aria-label") ?? form.querySelector("[data-asks] h2")?.textContent ?? button.textContent.trim(),
      typed: texts.filter(Boolean).map((text) => `“${text}”`).join(" "),
      dockVersion,
    });
    keepOutbox();
    showConnection();
    send();
  });

  document.addEventListener("click", async (event) => {
    lastLife = Date.now();
    const link = event.target.closest("a[data-dock], a[data-close]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if ("close" in link.dataset) return closeDock();
    const version = ++dockVersion;
    link.dataset.waiting = "";
    const answer = await ask(address(Object.fromEntries(new URL(link.href).searchParams)));
    delete link.dataset.waiting;
    if (answer && version === dockVersion) showDock(answer.page);
  });

  document.addEventListener("keydown", (event) => {
    lastLife = Date.now();
    if (event.key === "Escape") closeDock();
  });

  async function poll() {
    clearTimeout(pollTimer);
    if (!outbox.length) {
      const version = liveVersion;
      const answer = await ask(address({ since: byId("live").dataset.pollToken }));
      if (answer?.status === 200 && version === liveVersion) merge(answer.page);
      if (answer && answer.status >= 400) {
        byId("connection").hidden = false;
        byId("connection").textContent = "This page is no longer open to you. Reload it.";
      }
    }
    const isIdle = Date.now() - lastLife > IDLE_AFTER;
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, document.hidden ? POLL.hidden : isIdle ? POLL.idle : POLL.active);
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    lastLife = Date.now();
    poll();
  });
  addEventListener("online", poll);
  addEventListener("beforeunload", (event) => {
    if (outbox.length) event.preventDefault();
  });

  outbox.forEach((move) => (move.dockVersion = -1));
  send();
  pollTimer = setTimeout(poll, POLL.active);
})();
