// Tables, each of which can be saved as CSV.

"use strict";

pitchrank.tables = (() => {
  const { el } = pitchrank.dom;
  const { saveButton, saveCsv } = pitchrank.saving;

  /**
   * A column has a `title` and a `cell` function of the row. It may have a `style` (the cells'
   * classes), a `hint`, a `key` to sort by, and `saved`: functions by title, for its columns in CSV.
   * `sorting` is `{ key, descending, onSort }`. With `first`, a button shows the rows after those.
   */
  function table(label, columns, rows, { sorting, first = Infinity, onAll } = {}) {
    const shown = columns.filter(Boolean);
    const line = (row) =>
      el(
        "tr",
        shown.map((column) => el("td", { class: column.style }, [column.cell(row)])),
      );
    const body = el("tbody", rows.slice(0, first).map(line));
    const head = el(
      "tr",
      shown.map((column) => columnHead(column, sorting)),
    );
    const showAll = (event) => {
      event.target.remove();
      body.append(...rows.slice(first).map(line));
      body.rows[first].querySelector("a")?.focus();
      onAll?.();
    };
    const save = () => {
      const fields = shown.flatMap(savedFields);
      saveCsv(
        label,
        fields.map(([title]) => title),
        rows.map((row) => fields.map(([, read]) => read(row))),
      );
    };
    return el(
      "div.table",
      el("div.scroller", el("table", { "aria-label": label }, el("thead", head), body)),
      rows.length > first &&
        el("button.action.more", { onclick: showAll }, `Show all ${rows.length}`),
      rows.length > 0 && saveButton("Save as CSV", label, save),
    );
  }

  function savedFields({ title, cell, saved }) {
    return Object.entries(saved ?? { [title]: (row) => el("span", [cell(row)]).textContent });
  }

  function columnHead({ title, style, hint, key }, sorting) {
    const attributes = { scope: "col", class: style, title: hint };
    if (!sorting || !key) return el("th", attributes, title);
    const order = sorting.key === key && (sorting.descending ? "descending" : "ascending");
    const button = el("button", { id: `sort-${key}`, onclick: () => sorting.onSort(key) }, title);
    return el("th", { ...attributes, "aria-sort": order }, button);
  }

  return { table };
})();
