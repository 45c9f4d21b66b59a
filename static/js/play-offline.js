// The dock without a connection: a skill's form, and its roll with this phone's own dice.
// It only adds up the numbers that the site sent. The site makes the roll again from the same faces.
window.offlineDock = (() => {
  "use strict";

  const data = () => JSON.parse(document.getElementById("offline-rolls")?.dataset.rolls ?? "null");
  const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
  const part = (dock, name) => dock.querySelector(`[data-is="${name}"]`);

  function dockWith(name) {
    const dock = document.getElementById("offline-dock").content.firstElementChild.cloneNode(true);
    for (const other of dock.querySelectorAll(`:scope > [data-is]:not([data-is="${name}"])`)) other.remove();
    return dock;
  }

  function form(skill) {
    const { skills, target } = data();
    const dock = dockWith("form");
    part(dock, "skill").textContent = `${skill} ${signed(skills[skill].adds)}`;
    dock.querySelector("button").value = JSON.stringify({ target, move: { move: "roll", skill } });
    const pattern = part(dock, "bonus");
    const listed = skills[skill].bonuses.filter(({ isUnlisted }) => !isUnlisted);
    for (const bonus of listed) {
      const label = pattern.cloneNode(true);
      label.querySelector("input").value = bonus.key;
      label.querySelector("span").textContent = `${signed(bonus.amount)} ${bonus.label}`;
      pattern.before(label);
    }
    (listed.length ? pattern : part(dock, "bonuses")).remove();
    return dock;
  }

  function throwDie(faces) {
    const [random] = crypto.getRandomValues(new Uint32Array(1));
    return faces[Math.floor((random / 2 ** 32) * faces.length)];
  }

  function result(skill, faces, total, { areFateDice, ladder }) {
    const dock = dockWith("result");
    part(dock, "skill").textContent = skill;
    part(dock, "total").textContent = `${signed(total)} ${ladder[total] ?? ""}`.trim();
    const dice = dock.querySelector(".dice");
    dice.setAttribute("aria-label", `Dice: ${signed(faces.reduce((sum, face) => sum + face))}`);
    for (const face of faces) {
      const die = Object.assign(document.createElement("i"), { className: areFateDice ? "" : "d6" });
      die.dataset.face = face;
      dice.append(die);
    }
    return dock;
  }

  // Of one group, only the largest bonus and the largest penalty count.
  function amountsThatStack(bonuses) {
    const largest = new Map();
    for (const { key, group, amount } of bonuses) {
      const rivals = `${Math.sign(amount)} ${group || key}`;
      if (Math.abs(amount) >= Math.abs(largest.get(rivals) ?? 0)) largest.set(rivals, amount);
    }
    return largest.values();
  }

  // If `body` is a skill's roll, adds this phone's dice to it and returns the dock that shows them.
  function roll(body) {
    const { move, skill } = JSON.parse(body.get("do")).move;
    const rolls = data();
    if (move !== "roll" || !rolls?.skills[skill] || body.get(`dice:${skill}`)) return null;
    const faces = rolls.dice.map(throwDie);
    for (const face of faces) body.append(`offline:${skill}`, face);
    const ticked = rolls.skills[skill].bonuses.filter(({ key }) => body.getAll("m:bonuses").includes(key));
    const terms = [
      rolls.skills[skill].standIns[body.get("f:instead")] ?? rolls.skills[skill].adds,
      Number(body.get("f:situation")),
      ...amountsThatStack(ticked),
      ...faces,
      rolls.addedForDice[faces.join(" ")] ?? 0,
    ];
    return result(skill, faces, terms.reduce((sum, term) => sum + term), rolls);
  }

  return {
    roll,
    forLink: (link) => (link.dataset.skill ? form(link.dataset.skill) : dockWith("needs-the-site")),
  };
})();
