// What a fight adds to the live pages: rows that open, alerts that come into view, and ticking a zone.
(() => {
  "use strict";

  const byId = (id) => document.getElementById(id);
  const rowsAskedFor = () => new URLSearchParams(location.search).get("rows") ?? "";
  const alertsShown = () => [...document.querySelectorAll("#alerts [data-alert]")];
  const actingRow = () => document.querySelector(".combatant[aria-current]");
  let knownAlerts = alertsShown().map((card) => card.dataset.alert);
  let actedLast = actingRow()?.id;
  let hasPassedTheTurn = false;
  let awaitsRows = false;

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

  function showNewAlert() {
    const fresh = alertsShown().find((card) => !knownAlerts.includes(card.dataset.alert));
    knownAlerts = alertsShown().map((card) => card.dataset.alert);
    if (!fresh) return;
    // An old result would cover the attack. A form that is being filled in stays.
    const dock = byId("dock");
    if ("isAttack" in fresh.dataset && !dock.hidden && dock.querySelector("[role=status]")) {
      dock.querySelector("[data-close]").click();
    }
    const covered = byId("sheet-top").getBoundingClientRect().bottom - byId("alerts").getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, -covered);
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

  document.addEventListener("merged", () => {
    showNewAlert();
    showWhoActs();
    // A row may have been tapped while this answer was on its way.
    awaitsRows &&= byId("live").dataset.rows !== rowsAskedFor();
    if (awaitsRows) fetchRows();
  });
})();
