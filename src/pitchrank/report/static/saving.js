// Saving a table or a chart, with what a reader elsewhere needs to trust it.

"use strict";

pitchrank.saving = (() => {
  const { INDEX } = pitchrank.data;
  const { el } = pitchrank.dom;
  const { DASH, dayText } = pitchrank.format;

  /** What the view on the page is of, how old its data is, and where that came from. */
  function provenance() {
    const text = (selector) =>
      document.querySelector(selector)?.textContent.replace(/\s+/g, " ").trim();
    const system = document.getElementById("system")?.dataset.chosen;
    const dates = document.querySelector(".dateline")?.dataset.dates;
    return {
      title: `${text("h1")} (${INDEX.dataset}'s football${system ? `, by ${system}` : ""})`,
      dates: [dates, `Written on ${dayText(INDEX.written_on)}`].filter(Boolean).join("; "),
      credits: `By pitchrank. ${text("#credits")}`,
    };
  }

  function saveButton(text, label, onclick) {
    return el("button.save", { onclick, "aria-label": `${text}: ${label}` }, text);
  }

  function download(href, label, extension) {
    const name = `pitchrank ${INDEX.dataset} ${label} ${INDEX.written_on}`
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-");
    el("a", { href, download: `${name}.${extension}` }).click();
  }

  /** Numbers are made plain. Text that a spreadsheet would run gets a leading apostrophe. */
  function csvField(value) {
    const text = value === DASH ? "" : String(value ?? "");
    const number = text.replace("−", "-").replace(/^\+/, "");
    if (/^-?\d[\d,]*(\.\d+)?%?$/.test(number)) return number.replaceAll(",", "");
    const inert = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
    return /[",\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  }

  /** The dates and credits are columns, so that the file stays one table. */
  function saveCsv(label, titles, rows) {
    const { title, dates, credits } = provenance();
    const lines = [
      [...titles, "About", "Dates", "Credits"],
      ...rows.map((row) => [...row, title, dates, credits]),
    ];
    const text = lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
    const byteOrderMark = "\ufeff"; // without it, Excel misreads accents
    download(
      URL.createObjectURL(new Blob([byteOrderMark, text], { type: "text/csv" })),
      label,
      "csv",
    );
  }

  return { download, provenance, saveButton, saveCsv };
})();
