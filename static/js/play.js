// The live pages: moves wait in an outbox until the site has taken them, and polling merges
// everyone else's. Only #live is polled, and whatever is typed is in #dock.
(() => {
  "use strict";

  const SECOND = 1000;
  const POLL = { active: 2.5 * SECOND, idle: 10 * SECOND, hidden: 30 * SECOND };
  // Under a server that does not hold a watch, this is how often it is asked.
  const BETWEEN_WATCHES = 0.6 * SECOND;
  const CHANGED = 205;
  const IDLE_AFTER = 10 * 60 * SECOND;
  // A move outwaits a locked database, so that the site's own answer gets here.
  const GIVE_UP_AFTER = { read: 12 * SECOND, watch: 35 * SECOND, skill: 3 * SECOND, move: 30 * SECOND };
  const RETRY_AFTER = 2 * SECOND;
  const PAUSE_IN_TYPING = 0.2 * SECOND;
  const NO_CONNECTION = "No connection.";
  const CLOSED = "This page is no longer open to you. Reload it, or log in again.";

  const { outbox, offlineDock } = window;
  const byId = (id) => document.getElementById(id);
  const announce = (name) => document.dispatchEvent(new Event(name));
  const docksOf = new Map(); // The `dockVersion` that each move of this visit was made at, by its token.
  let staleTabs = new Set();
  let isSending = false;
  let trouble = navigator.onLine ? "" : NO_CONNECTION; // Why the last request got no answer.
  let lastLife = Date.now();
  let pollTimer;
  let isWatching = false;
  // Each rises when what an answer on its way was asked for is no longer what the page shows.
  let dockVersion = 0;
  let liveVersion = 0;

  const tabsInView = () => [...document.querySelectorAll(".tab-page")].filter((tab) => tab.getClientRects().length);
  const isStale = (tab) => staleTabs.has(tab.id) || "skipped" in tab.dataset;

  // The site's name for what the page shows, so that it sends only the parts that differ from that.
  const drawing = () => byId("live").dataset.drawing;

  function address(parameters = {}) {
    const url = new URL(location.pathname, location.href);
    const kept = [...new URLSearchParams(location.search)].filter(([name]) => ["log", "rows"].includes(name));
    url.search = new URLSearchParams({ ...Object.fromEntries(kept), ...parameters });
    for (const tab of tabsInView()) url.searchParams.append("only", tab.id.replace("tab-", ""));
    return url;
  }

  // Resolves to the site's answer, or to null if none came.
  async function ask(url, giveUpAfter, options = {}) {
    let answer = null;
    let why = NO_CONNECTION;
    try {
      const signal = AbortSignal.timeout(giveUpAfter);
      const response = await fetch(url, { ...options, headers: { "X-Live": "1" }, signal });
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
    if (!answer || options.method || !outbox.moves().length) trouble = answer ? "" : why;
    showConnection();
    return answer;
  }

  function showConnection() {
    const waiting = outbox.moves().map((move) => `${move.label} ${move.typed}`.trim()).join(", ");
    const consequence = waiting ? `Kept on this device, to send later: ${waiting}.` : "What you see may be out of date.";
    byId("connection").hidden = !trouble;
    byId("connection").textContent = trouble ? `${trouble} ${consequence}` : "";
  }

  // A tab that is out of view is not sent. It keeps what it has until it is next shown.
  const keepsItsContent = (fresh) => fresh.matches?.("[data-skipped], [data-unchanged]");

  function morph(fresh) {
    // In place of a mark, an empty twin of the part, so that the part is matched and kept.
    for (const mark of fresh.querySelectorAll("template[data-unchanged]")) {
      const twin = byId(mark.dataset.unchanged).cloneNode(false);
      twin.dataset.unchanged = "";
      mark.replaceWith(twin);
    }
    Idiomorph.morph(byId(fresh.id), fresh, {
      callbacks: {
        beforeNodeMorphed: (old, node) => !keepsItsContent(node),
        beforeAttributeUpdated: (name) => name !== "open" && name !== "inert",
      },
    });
  }

  // `asked` is the address that the page answers.
  function merge(page, asked) {
    const live = page.getElementById("live");
    if (!live) return;
    if (asked.searchParams.get("drawing") !== drawing()) return redraw();
    lastLife = Date.now();
    const ownState = () => document.querySelector("#sheet-top .vitals")?.outerHTML;
    const before = ownState();
    const focused = document.activeElement;
    const panel = focused.closest("#live .panel[id]");
    const { pollToken, watchToken, drawing: key } = live.dataset;
    for (const part of page.querySelectorAll("#live:not([data-unchanged]), #changes > *")) morph(part);
    Object.assign(byId("live").dataset, { pollToken, watchToken, drawing: key });
    for (const pressed of byId("live").querySelectorAll("button[data-waiting]")) delete pressed.dataset.waiting;
    const sent = asked.searchParams.getAll("only").map((name) => `tab-${name}`);
    staleTabs = new Set([...document.querySelectorAll(".tab-page")].map((tab) => tab.id).filter((id) => !sent.includes(id)));
    outbox.showEffects();
    announce("merged");
    if (panel && !focused.isConnected) byId(panel.id)?.querySelector("a, button, summary")?.focus({ preventScroll: true });
    announce("redrawn");
    // Not for every move at the table, since each new copy costs the site a whole page.
    if (ownState() !== before) announce("keep-offline");
    watch();
  }

  let opener = null;

  function showDock(dock) {
    if (!dock) return;
    const picker = dock.querySelector(".picker-screen");
    const openPicker = document.querySelector("#dock:not([hidden]) .picker-screen");
    if (picker && openPicker) {
      Idiomorph.morph(openPicker, picker, { ignoreActiveValue: true });
      return;
    }
    byId("dock").replaceWith(dock);
    coverPage(Boolean(picker));
    const firstText = dock.querySelector(".form-body > .asks > :first-child :is(input[required]:not([type]), textarea)");
    (firstText ?? dock).focus({ preventScroll: true });
    announce("redrawn");
  }

  // A picker fills the screen, so the keyboard must not reach what lies under it.
  function coverPage(isCovered) {
    for (const part of document.querySelectorAll("#live, .masthead, .colophon")) part.inert = isCovered;
  }

  function closeDock() {
    const hadFocus = byId("dock").contains(document.activeElement);
    dockVersion += 1;
    byId("dock").hidden = true;
    coverPage(false);
    if (hadFocus) opener?.focus({ preventScroll: true });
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

  async function isClosed() {
    const answer = await ask(address({ since: byId("live").dataset.pollToken }), GIVE_UP_AFTER.read);
    return !answer || answer.status >= 400;
  }

  async function send() {
    const [move] = outbox.moves();
    if (isSending || !move) return;
    isSending = true;
    liveVersion += 1;
    const body = new URLSearchParams(move.body);
    // From the cookie, since logging in from another tab makes the page's own token stale.
    body.set("csrfmiddlewaretoken", document.cookie.match(/\bshadowfate_csrf=(\w+)/)?.[1] ?? "");
    const url = address({ drawing: drawing() });
    const answer = await ask(url, GIVE_UP_AFTER.move, { method: "POST", body });
    const isTurnedAway = answer && !answer.page.getElementById("live");
    // A session that has ended must not cost an evening's moves, so they wait for the next log-in.
    const mustWait = !answer || (isTurnedAway && (await isClosed()));
    isSending = false;
    if (mustWait) {
      if (answer) trouble = CLOSED;
      showConnection();
      setTimeout(send, answer ? POLL.hidden : RETRY_AFTER);
      return;
    }
    outbox.remove(move.token);
    showAnswer(move, answer.page, url);
    send();
  }

  function showAnswer(move, page, asked) {
    const refusal = page.querySelector(".refused p")?.textContent;
    const ownsDock = docksOf.get(move.token) === dockVersion;
    if (!page.getElementById("live")) {
      reportLost(move, "The site would not take it. Reload the page.");
      redraw();
    } else if (refusal && !ownsDock) {
      reportLost(move, refusal);
    }
    if (page.querySelector("#live:not([data-unchanged]), #changes")) announce("keep-offline");
    merge(page, asked);
    // A box or a fate point has shown its own result.
    if (ownsDock && (refusal || !move.effect)) showDock(page.getElementById("dock"));
  }

  function newToken() {
    return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(16).padStart(8, "0")).join("");
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const button = event.submitter;
    if (form.closest(".picker-screen")) return event.preventDefault();
    if (!form.closest("#live, #dock") || !button) return;
    event.preventDefault();
    // A form in the dock is sent once. A button of the page counts each time it is pressed.
    if (form.dataset.sent) return;
    if (form.closest("#dock")) form.dataset.sent = "true";
    else opener = button;
    const token = newToken();
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    body.set("token", token);
    const texts = [...form.querySelectorAll("input:not([type]), textarea")].map((field) => field.value);
    const label = button.getAttribute("aria-label") ?? form.querySelector("[data-asks] h2")?.textContent ?? button.textContent.trim();
    const typed = texts.filter(Boolean).map((text) => `“${text}”`).join(" ");
    const effect = outbox.effectOf(button);
    const rolled = trouble ? offlineDock.roll(body) : null;
    if (!effect) {
      button.dataset.waiting = "";
      dockVersion += 1;
    }
    // A box tapped while a form is open must not replace that form, even to say that it was refused.
    if (!effect || byId("dock").hidden) docksOf.set(token, dockVersion);
    outbox.add({ token, body: body.toString(), label, typed, effect });
    showDock(rolled);
    showConnection();
    send();
  });

  async function fetchDock(link) {
    if (link.dataset.skill && trouble) return offlineDock.forLink(link);
    const parameters = Object.fromEntries(new URL(link.href).searchParams);
    const answer = await ask(address(parameters), GIVE_UP_AFTER[link.dataset.skill ? "skill" : "read"]);
    return answer ? answer.page.getElementById("dock") : offlineDock.forLink(link);
  }

  document.addEventListener("click", async (event) => {
    lastLife = Date.now();
    const link = event.target.closest("a[data-dock], a[data-close], #dock .picker a:not([target])");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if ("close" in link.dataset) return closeDock();
    if (!link.closest("#dock")) opener = link;
    const version = ++dockVersion;
    link.dataset.waiting = "";
    const dock = await fetchDock(link);
    delete link.dataset.waiting;
    if (version === dockVersion) showDock(dock);
  });

  let searchTimer;

  document.addEventListener("input", (event) => {
    if (event.target.id !== "picker-search") return;
    const version = ++dockVersion;
    clearTimeout(searchTimer);
    searchTimer = setTimeout(async () => {
      const answer = await ask(address(Object.fromEntries(new FormData(event.target.form))), GIVE_UP_AFTER.read);
      if (version === dockVersion) showDock(answer?.page.getElementById("dock"));
    }, PAUSE_IN_TYPING);
  });

  document.addEventListener("keydown", (event) => {
    lastLife = Date.now();
    if (event.key === "Escape") closeDock();
  });

  const isIdle = () => Date.now() - lastLife > IDLE_AFTER;
  const watchToken = () => (document.hidden || isIdle() || trouble ? "" : byId("live").dataset.watchToken);

  // In a conflict the page waits to be told of the next move, and polls only then.
  async function watch() {
    if (isWatching || !watchToken()) return;
    isWatching = true;
    for (let token = watchToken(); token; token = watchToken()) {
      const pause = new Promise((resolve) => setTimeout(resolve, BETWEEN_WATCHES));
      const answer = await ask(address({ watch: token }), GIVE_UP_AFTER.watch);
      // The answer to one's own move brings the news itself.
      if (answer?.status === CHANGED && token === watchToken() && !isSending) await redraw();
      if (token === watchToken()) await pause;
    }
    isWatching = false;
    if (!document.hidden) pollIn(timeToNextPoll());
  }

  function pollIn(delay) {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, delay);
  }

  async function poll({ hasNews = false } = {}) {
    clearTimeout(pollTimer);
    if (outbox.moves().length) {
      if (!trouble) send(); // Another tab may have left them.
    } else {
      const version = ++liveVersion;
      const isBehind = hasNews || tabsInView().some(isStale);
      const url = address({ since: isBehind ? "" : byId("live").dataset.pollToken, drawing: drawing() });
      const answer = await ask(url, GIVE_UP_AFTER.read);
      if (answer?.status === 200 && version === liveVersion) merge(answer.page, url);
      if (answer?.status >= 400) {
        trouble = CLOSED;
        showConnection();
      }
    }
    pollIn(timeToNextPoll());
    watch();
  }

  const redraw = () => poll({ hasNews: true });

  function timeToNextPoll() {
    if (document.hidden || watchToken()) return POLL.hidden;
    return isIdle() ? POLL.idle : POLL.active;
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    lastLife = Date.now();
    poll();
  });
  document.addEventListener("tab-shown", () => {
    if (!byId("dock").querySelector("[data-asks]")) closeDock();
    poll();
  });
  document.addEventListener("layout-changed", () => poll());
  document.addEventListener("rows-changed", redraw);
  addEventListener("online", () => {
    send();
    poll();
  });
  addEventListener("offline", () => {
    trouble = NO_CONNECTION;
    showConnection();
  });

  outbox.showEffects();
  showConnection();
  send();
  pollIn(timeToNextPoll());
  watch();
})();
