// Copy buttons, which stay hidden without JavaScript.
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page on plain HTTP, as on a home network, has no navigator.clipboard.
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const field = document.getElementById(button.dataset.copies);
  const status = document.getElementById(`${field.id}-status`);
  button.hidden = false;
  button.addEventListener("click", async () => {
    status.textContent = "";
    if (await copy(field)) {
      status.textContent = "Copied.";
      button.focus();
    } else {
      status.textContent = "Your browser would not copy it. The text is selected: copy it by hand.";
    }
  });
}
