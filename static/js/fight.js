// What a fight adds to the live pages: rows that open, alerts that come into view, and ticking a zone.
(() => {
  "use strict";

  const FINGER_RESTS = 1000;

  const byId = (id) => document.getElementById(id);
  const rowsAskedFor = () => new URLSearchParams(location.search).get("rows") ?? "";
  const alertsShown = () => [...document.querySelectorAll("#alerts [data-alert]")];
  const actingRow = () => document.querySelector(".combatant[aria-current]");
  let knownAlerts = alertsShown().map((card) => card.dataset.alert);
  let actedLast = actingRow()?.id;
  let hasPassedTheTurn = false;
  let awaitsRows = false;
  let touchedAt = 0;
  let isPressed = false;
  let alertTimer;

  // The open rows are in the address, so that they outlast a poll and a reload.
  function toggleRow(link) {
    const rows = new Set(rowsAskedFor().split(",").filter((key) => /^[\w-]+$/.test(key)));
    if (!rows.delete(link.dataset.row)) rows.add(link.dataset.row);
    const query = new URLSearchParams(location.search);
    for (const name of ["open", "show", "entry", "of"]) query.delete(name);
    query.set("rows", [...rows].join(","));
    history.replaceState(null, "", `?${query}`);
    link.setAttribute("aria-expanded", rows.has(link.dataset.row));
    link.dataset.waiting = "";
    awaitsRows = true;
    fetchRows();
  }

  const fetchRows = () => document.dispatchEvent(new Event("rows-changed"));

  function tickAll(button) {
    const boxes = [...button.closest(".choice-chips").querySelectorAll("input")];
    const isTicked = boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = !isTicked;
  }

  // The page must not move under a finger, so a new alert waits until that has rested.
  function showNewAlert() {
    const isKnown = (card) => knownAlerts.includes(card.dataset.alert);
    const wait = isPressed ? FINGER_RESTS : touchedAt + FINGER_RESTS - Date.now();
    clearTimeout(alertTimer);
    if (wait > 0 && !alertsShown().every(isKnown)) {
      alertTimer = setTimeout(showNewAlert, wait);
      return;
    }
    const fresh = alertsShown().find((card) => !isKnown(card));
    knownAlerts = alertsShown().map((card) => card.dataset.alert);
    const dock = byId("dock");
    const inDock = dock.hidden ? [] : [...dock.querySelectorAll("[data-alert]")];
    if (!fresh || inDock.some((card) => card.dataset.alert === fresh.dataset.alert)) return;
    // An old result would cover the alert. A form that is being filled in stays.
    if (!dock.hidden && dock.querySelector("[role=status]")) dock.querySelector("[data-close]").click();
    const covered = byId("sheet-top").getBoundingClientRect().bottom - byId("alerts").getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, -covered);
    fresh.scrollIntoView({ block: "nearest" });
    document.dispatchEvent(new Event("redrawn"));
  }

  // Polling leaves the dock alone, so it would keep asking what someone else has answered.
  function dropAnsweredAlerts() {
    const waiting = [...document.querySelectorAll("#live [data-alert]")].map((card) => card.dataset.alert);
    for (const panel of document.querySelectorAll("#dock .urgent")) {
      const cards = [...panel.querySelectorAll("[data-alert]")];
      const answered = cards.filter((card) => !waiting.includes(card.dataset.alert));
      for (const card of answered) card.remove();
      if (answered.length && answered.length === cards.length) panel.remove();
    }
  }

  function hidePaperInputs() {
    const targets = [...document.querySelectorAll("#dock [name='f:targets[]']:checked, #dock [name='m:targets']:checked")];
    byId("dock").classList.toggle("is-aimed", targets.some((target) => target.value));
  }

  function showWhoActs() {
    const row = actingRow();
    if (row?.id === actedLast) return;
    if (hasPassedTheTurn) row?.scrollIntoView({ block: "start" });
    actedLast = row?.id;
    hasPassedTheTurn = false;
  }

  document.addEventListener("click", (event) => {
    const row = event.target.closest("a[data-row]");
    const all = event.target.closest("[data-ticks-all]");
    hasPassedTheTurn ||= Boolean(event.target.closest("#turn-bar button"));
    if (all) tickAll(all);
    if (!row || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    toggleRow(row);
  });

  for (const name of ["pointerdown", "pointerup", "pointercancel", "touchmove"]) {
    document.addEventListener(name, (event) => {
      touchedAt = Date.now();
      // A list or a menu that the browser opens swallows the release.
      isPressed = name === "pointerdown" && !event.button && !event.target.closest("select");
    }, { capture: true, passive: true });
  }

  document.addEventListener("change", hidePaperInputs);
  document.addEventListener("redrawn", hidePaperInputs);
  hidePaperInputs();

  // A fold at the foot of a form opens out of sight.
  document.addEventListener("toggle", ({ target }) => {
    if (target.open && target.matches(".form-body > .fold")) target.scrollIntoView({ block: "nearest" });
  }, { capture: true });

  document.addEventListener("merged", () => {
    // After the dock has been drawn, which may show the same alert.
    queueMicrotask(showNewAlert);
    dropAnsweredAlerts();
    showWhoActs();
    // A row may have been tapped while this answer was on its way.
    awaitsRows &&= byId("live").dataset.rows !== rowsAskedFor();
    if (awaitsRows) return fetchRows();
    for (const link of document.querySelectorAll("a[data-row][data-waiting]")) delete link.dataset.waiting;
  });
})();
