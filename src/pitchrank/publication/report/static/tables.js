// Tables, and the cells that several views share.

/**
 * A column has a `title` and a `cell` function of the row. It may have a `style` (the cells'
 * classes), a `hint`, and a `key` to sort by if `sorting` is given: `{ key, descending, onSort }`.
 */
function table(label, columns, rows, sorting) {
  const shown = columns.filter(Boolean);
  const body = rows.map((row) =>
    el(
      "tr",
      shown.map((column) => el("td", { class: column.style }, [column.cell(row)])),
    ),
  );
  const head = el(
    "tr",
    shown.map((column) => columnHead(column, sorting)),
  );
  return el(
    "div.scroller",
    el("table", { "aria-label": label }, el("thead", head), el("tbody", body)),
  );
}

function columnHead({ title, style, hint, key }, sorting) {
  const attributes = { scope: "col", class: style, title: hint };
  if (!sorting || !key) return el("th", attributes, title);
  const order = sorting.key === key && (sorting.descending ? "descending" : "ascending");
  const button = el("button", { id: `sort-${key}`, onclick: () => sorting.onSort(key) }, title);
  return el("th", { ...attributes, "aria-sort": order }, button);
}

function moveCell(places) {
  if (!places) return el("span.quiet", places === 0 ? "0" : DASH);
  const direction = places > 0 ? "up" : "down";
  const arrow = el("span.arrow", { role: "img", "aria-label": direction }, places > 0 ? "▲" : "▼");
  return el(`span.${direction}`, arrow, Math.abs(places));
}

/** Grey when the month is not comparable, and boxed when FIFA's rank is outside our interval. */
function gapCell({ fifa_gap, fifa_outside_interval }, comparable) {
  if (!fifa_gap || !comparable) return el("span.gap.quiet", signed(fifa_gap));
  const side = fifa_gap > 0 ? "ours" : "theirs";
  if (!fifa_outside_interval) return el(`span.gap.${side}`, signed(fifa_gap));
  return el(
    `span.gap.${side}.outside`,
    { title: "FIFA's rank is outside our interval" },
    signed(fifa_gap),
  );
}
