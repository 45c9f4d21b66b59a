// A double tap is one tap. For a moment, a clear shield lies where the finger came down, so that the
// second tap lands neither on the same control nor on whatever has taken its place.
// A control with `data-repeats` is meant to be tapped in quick succession, and has none.
(() => {
  const DOUBLE_TAP = 500;
  const AFTER_A_REDRAW = 350;
  const FINGER_STAYS = 5000;
  const KEY = "last-tap";
  const CONTROLS = "button, a[href]";

  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // Focus stays put.
  let lowering;
  let raisedUntil = 0;
  let tapped = null;

  function raise(tap, until) {
    raisedUntil = until;
    Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    document.body.append(shield);
    clearTimeout(lowering);
    lowering = setTimeout(() => shield.remove(), until - Date.now());
  }

  const lastTap = () => JSON.parse(sessionStorage.getItem(KEY));
  const identity = (control) => control && (control.id || control.value || control.href);

  // A slow answer can move things just as an impatient finger comes down again.
  function shieldWhatMoved() {
    const tap = lastTap();
    if (!tap || Date.now() - tap.at > FINGER_STAYS) return;
    const under = document.elementsFromPoint(tap.x, tap.y).find((each) => each !== shield);
    const control = under?.closest(`${CONTROLS}, label, summary, input, select`);
    if (control && !(tapped && identity(control) === tapped)) {
      raise(tap, Math.max(raisedUntil, tap.at + DOUBLE_TAP, Date.now() + AFTER_A_REDRAW));
    }
    tapped = identity(control);
  }

  document.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (!control || !event.detail) return; // The keyboard has no place on the screen.
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    sessionStorage.setItem(KEY, JSON.stringify(tap));
    tapped = identity(control);
    if (!("repeats" in control.dataset)) raise(tap, tap.at + DOUBLE_TAP);
  }, { capture: true });

  document.addEventListener("redrawn", shieldWhatMoved);

  const before = lastTap();
  if (before && Date.now() < before.at + DOUBLE_TAP) raise(before, before.at + DOUBLE_TAP);
})();
