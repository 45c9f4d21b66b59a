// What opens over a wizard step: a picker, which the address names so that Back closes it, and the
// header's two menus. Without JavaScript a picker's buttons and links load the same addresses.
(() => {
  const form = document.getElementById("wizard");
  const screen = () => document.getElementById("picker-screen");
  const wanted = () => new URLSearchParams(location.search).get("pick");
  const redraw = (control) => form.dispatchEvent(new CustomEvent("redraw", { detail: control }));
  let shown = screen()?.dataset.name;
  let startsOver = false; // Whether the list that is on its way is another, to read from its top.

  const nearTheEnd = new IntersectionObserver((entries) => {
    const more = entries.find((entry) => entry.isIntersecting)?.target;
    if (more && !("waiting" in more.dataset)) follow(more);
  });

  function follow(link) {
    history.replaceState(history.state, "", link.href.split("#")[0]);
    startsOver = !link.matches(".picker-fold");
    redraw(link);
  }

  // Brings the page in line with the address. A late reply can hold a picker that has been closed.
  function settle() {
    if (screen()?.dataset.name !== wanted()) screen()?.remove();
    const open = screen();
    document.documentElement.classList.toggle("picking", Boolean(open));
    for (const behind of document.querySelectorAll("#frame, .skip, .masthead, .colophon")) {
      behind.inert = Boolean(open);
    }
    if (open && open.dataset.name !== shown) {
      // On a phone, focus in the search box would cover the list with a keyboard.
      const hasMouse = matchMedia("(pointer: fine)").matches;
      document.getElementById(hasMouse ? "picker-search" : "picker-title").focus();
    } else if (!open && shown) {
      // A milestone's picker goes once it is spent, and must not open again if that is taken back.
      if (wanted() === shown) history.replaceState(null, "", location.pathname);
      document.getElementById(`open-${shown}`)?.focus();
    }
    shown = open?.dataset.name;
    if (open && startsOver) document.getElementById("picker").scrollTop = 0;
    startsOver = false;
    nearTheEnd.disconnect();
    const more = document.getElementById("picker-more");
    if (more) nearTheEnd.observe(more);
  }

  function closePicker() {
    const wasPushed = history.state?.isPicker;
    history.replaceState(history.state, "", location.pathname);
    settle();
    if (wasPushed) history.back();
  }

  function closeMenus(except) {
    for (const menu of form.querySelectorAll(".menu[open]")) {
      if (menu === except) continue;
      if (menu.nextElementSibling.contains(document.activeElement)) menu.firstElementChild.focus();
      menu.open = false;
    }
  }

  form.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const control = event.target.closest(".opener[formaction], #picker-screen a:not([target])");
    if (!control) return;
    event.preventDefault();
    if ("closes" in control.dataset) {
      closePicker();
    } else if (control.href) {
      follow(control);
    } else {
      history[wanted() ? "replaceState" : "pushState"]({ isPicker: true }, "", control.formAction);
      redraw(control);
    }
  });

  form.addEventListener("input", (event) => {
    if (event.target.id !== "picker-search") return;
    const address = new URL(location);
    address.searchParams.set("q", event.target.value);
    address.searchParams.delete("rows");
    history.replaceState(history.state, "", address);
    startsOver = true;
  });

  document.addEventListener("click", (event) => {
    const isBesidePicker = event.target.matches("#wizard, .page, body");
    if (isBesidePicker && screen()) closePicker();
    const staysOpen = event.target.closest(".steps, .rail") && !event.target.closest("a");
    if (!staysOpen) closeMenus(event.target.closest(".menu"));
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (screen()) closePicker();
    closeMenus();
  });

  window.addEventListener("popstate", () => {
    settle();
    if (wanted() && !screen()) redraw();
  });

  form.addEventListener("merged", settle);
  settle();
})();
