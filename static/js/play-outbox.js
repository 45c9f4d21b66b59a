// The moves that the site has not taken yet. They are stored, so that they outlast a reload, and
// what they do to boxes and fate points is shown at once.
window.outbox = (() => {
  "use strict";

  const KEY = `outbox:${location.pathname}`;

  // Read each time, since another tab of the same page shares it.
  const moves = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

  function store(list) {
    if (list.length) {
      localStorage.setItem(KEY, JSON.stringify(list));
    } else {
      localStorage.removeItem(KEY);
    }
  }

  // What a button does that can be shown before the site answers, if anything.
  function effectOf(button) {
    const { box, fateBy } = button.dataset;
    if (box) return { box, marked: button.getAttribute("aria-pressed") !== "true" };
    return fateBy ? { fateOf: JSON.parse(button.value).target, by: Number(fateBy) } : null;
  }

  function showBox(button, marked) {
    const value = JSON.parse(button.value);
    value.move.marked = !marked;
    button.value = JSON.stringify(value);
    button.setAttribute("aria-pressed", marked);
  }

  function showEffects() {
    const effects = moves().map((move) => move.effect).filter(Boolean);
    for (const button of document.querySelectorAll("[data-box]")) {
      const last = effects.findLast((effect) => effect.box === button.dataset.box);
      // A part that has not changed is not sent again, so a box that was refused is put back here.
      if (last) button.dataset.saved ??= button.getAttribute("aria-pressed");
      if ("saved" in button.dataset) showBox(button, last ? last.marked : button.dataset.saved === "true");
    }
    for (const number of document.querySelectorAll("[data-fate-of]")) {
      const changes = effects.filter((effect) => effect.fateOf === number.dataset.fateOf);
      // The site refuses to go below nothing, one move at a time.
      number.textContent = changes.reduce((sum, { by }) => Math.max(0, sum + by), Number(number.dataset.saved));
    }
  }

  return {
    moves,
    effectOf,
    showEffects,
    add(move) {
      store([...moves(), move]);
      showEffects();
    },
    remove: (token) => store(moves().filter((move) => move.token !== token)),
  };
})();
