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

  localize();
  document.addEventListener("redrawn", localize);
})();
