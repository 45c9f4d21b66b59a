// Does for a browser's own printing what the PDF's typesetter does: it fits each summary on one
// page, tightens a sheet that spills, and starts each sheet of a pack on fresh paper.
const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => window.print());

// Columns break text as pages do, and unlike pages they can be counted.
function pagesOf(part) {
  const ruler = Object.assign(document.createElement("div"), { className: "page-ruler" });
  ruler.append(part.cloneNode(true));
  document.body.append(ruler);
  const pages = Math.round(ruler.scrollWidth / ruler.clientWidth);
  ruler.remove();
  return pages;
}

function fitOnOnePage(summary) {
  while (summary.nextElementSibling?.matches("template")) {
    const briefer = summary.nextElementSibling;
    if (pagesOf(summary) > 1) summary.replaceChildren(...briefer.content.firstElementChild.childNodes);
    briefer.remove();
  }
}

function tightenIfItSavesAPage(sheet) {
  const pages = pagesOf(sheet);
  if (pages < 3) return;
  sheet.toggleAttribute("data-tight", true);
  sheet.toggleAttribute("data-tight", pagesOf(sheet) < pages);
}

function addBlankPages() {
  let pages = 0;
  for (const part of document.querySelectorAll("main > *")) {
    if (part.matches(".sheet") && pages % 2) {
      part.before(Object.assign(document.createElement("div"), { className: "blank-page" }));
      pages += 1;
    }
    pages += pagesOf(part);
  }
}

addEventListener("load", async () => {
  await document.fonts.ready;
  document.querySelectorAll("main > .summary, main > .fitted").forEach(fitOnOnePage);
  document.querySelectorAll("main > [id^=full-sheet-]").forEach(tightenIfItSavesAPage);
  if (document.body.matches(".double-sided")) addBlankPages();
  document.body.dataset.ready = "";
});
