// Fetches the crew each time that its fold is opened, so that no edit has to load other characters.
// Without JavaScript, or without an answer, the fold holds a link to the same thing.
(() => {
  const form = document.getElementById("wizard");

  async function load(part) {
    part.setAttribute("aria-busy", "true");
    try {
      const response = await fetch(part.dataset.loads, { headers: { "HX-Request": "true" } });
      if (!response.ok || response.redirected) return;
      part.innerHTML = await response.text();
      part.dataset.loaded = "";
    } catch {
      // There is no connection, so what the fold has stays.
    } finally {
      part.removeAttribute("aria-busy");
    }
  }

  form.addEventListener(
    "toggle",
    ({ target: fold }) => {
      if (fold.matches(".crew-fold[open]")) load(fold.querySelector("[data-loads]"));
    },
    true,
  );

  // Once a pick is answered, its fold makes way for the text that it has filled in.
  form.addEventListener("merged", () => {
    for (const button of form.querySelectorAll(".crew-fold [data-waiting]")) {
      const fold = button.closest(".crew-fold");
      button.removeAttribute("data-waiting");
      fold.open = false;
      fold.querySelector("summary").focus();
    }
  });
})();
