// Shows each time in the reader's own zone.
(() => {
  const DATE = { month: "short", day: "numeric" };
  const DATE_AND_TIME = { ...DATE, year: "numeric", hour: "numeric", minute: "2-digit" };

  function localize() {
    for (const time of document.querySelectorAll("time[datetime]")) {
      const parts = "dateOnly" in time.dataset ? DATE : DATE_AND_TIME;
      time.textContent = new Date(time.dateTime).toLocaleString(undefined, parts);
    }
  }

  for (const field of document.querySelectorAll("input[data-today]")) {
    const now = new Date();
    field.valueAsDate = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  }

  localize();
  document.addEventListener("redrawn", localize);
})();
