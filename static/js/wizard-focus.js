// Keeps the player's place while a wizard step is redrawn: what has focus, and what is under the finger.
(() => {
  const form = document.getElementById("wizard");
  const TEXTS = "[name^='text:']:not([type=hidden])";
  const CONTROLS = "summary, button, a[href], input:not([type=hidden]), textarea, select";
  const isUsable = (element) =>
    element?.isConnected && !element.closest("[inert]") && element.getClientRects().length > 0;
  let before;

  // Where focus goes if its element is taken away: the next item, the one before, or their section.
  function heirsOf(element) {
    const item = element.closest("li");
    const neighbours = [item?.nextElementSibling, item?.previousElementSibling];
    const around = [];
    for (let part = element; part && part !== form; part = part.parentElement) {
      if (part.matches(".chosen-body, .block, .picker, .rail")) around.push(part);
    }
    return [...neighbours, ...around].filter(Boolean);
  }

  function passFocusOn(heirs) {
    for (const heir of heirs.filter((each) => each.isConnected)) {
      const controls = [...heir.querySelectorAll(".opener"), ...heir.querySelectorAll(CONTROLS)];
      const control = heir.matches("li") ? heir.querySelector(CONTROLS) : controls.find(isUsable);
      if (isUsable(control)) return control.focus({ preventScroll: true });
    }
    (document.getElementById("picker-title") ?? form.querySelector("h1")).focus({ preventScroll: true });
  }

  form.addEventListener("merging", ({ detail: pressed }) => {
    const focused = document.activeElement;
    const anchor = pressed ?? focused;
    // Safari gives no focus to a button that is tapped.
    const owner = form.contains(focused) ? focused : pressed;
    const isNotice = owner?.closest(".notice");
    before = {
      pressed,
      anchor,
      top: anchor.getBoundingClientRect().top,
      texts: new Set(form.querySelectorAll(TEXTS)),
      owner,
      heirs: owner ? heirsOf(owner) : [],
      cause: isNotice ? before?.cause : pressed,
    };
  });

  form.addEventListener("merged", () => {
    const { pressed, anchor, top, texts, owner, heirs, cause } = before;
    const mayFocus = pressed && !pressed.matches(".undo, .redo, .remove, .ideas *");
    const isFresh = (field) => !texts.has(field) && field.value === "" && isUsable(field);
    const fresh = mayFocus && [...form.querySelectorAll(TEXTS)].find(isFresh);
    if (fresh) {
      fresh.focus();
    } else if (pressed?.matches(".slot")) {
      pressed.closest(".skill-picking")?.querySelector(".palette")?.scrollIntoView({ block: "nearest" });
    } else if (anchor.isConnected && anchor.closest("#content, .picker-rows")) {
      // Keep what was pressed under the finger, however the page grew above it.
      const moved = anchor.getBoundingClientRect().top - top;
      if (moved) (anchor.closest(".picker") ?? window).scrollBy(0, moved);
    }
    if (owner && document.activeElement === document.body && !owner.isConnected) {
      if (isUsable(cause)) {
        cause.focus({ preventScroll: true });
      } else {
        passFocusOn(heirs);
      }
    }
    form.querySelector(".notice .primary")?.focus({ preventScroll: true });
  });

  // A link to a problem opens whatever is closed around it.
  function revealTarget() {
    const target = location.hash.startsWith("#problem-") && document.getElementById(location.hash.slice(1));
    if (!target) return;
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      fold.open = true;
    }
    target.scrollIntoView({ block: "nearest" });
  }

  window.addEventListener("hashchange", revealTarget);
  revealTarget();
})();
