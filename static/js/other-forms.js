// A page with several forms reloads when one is sent. This carries over what was typed in the others.
const key = `typed:${location.pathname.split("/").slice(0, 3).join("/")}`;
const fields = () => [...document.querySelectorAll("textarea, input[type=radio]")];
const isRadio = (field) => field.type === "radio";

const carried = JSON.parse(sessionStorage.getItem(key) ?? "{}");
sessionStorage.removeItem(key);
for (const field of fields().filter((field) => field.name in carried)) {
  if (isRadio(field)) {
    field.checked = field.value === carried[field.name];
  } else {
    field.value = carried[field.name];
  }
}

document.addEventListener("submit", (event) => {
  const typed = fields()
    .filter((field) => field.form !== event.target)
    .filter((field) => (isRadio(field) ? field.checked : field.value !== field.defaultValue))
    .map((field) => [field.name, field.value]);
  sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(typed)));
});
