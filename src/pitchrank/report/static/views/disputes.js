// The matches on which the sources differ: what stands, what the other has, and why.

"use strict";

pitchrank.disputes = (() => {
  const { teamsOf } = pitchrank.announced;
  const { dateColumn, matchColumn } = pitchrank.columns;
  const { controls, teamFilter } = pitchrank.controls;
  const { indexBy, loadRows } = pitchrank.data;
  const { unmet } = pitchrank.dates;
  const { el, heading } = pitchrank.dom;
  const { counted, dayText } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { link } = pitchrank.route;
  const { dateline } = pitchrank.scope;
  const { sourceName, withSourceNames } = pitchrank.sources;
  const { table } = pitchrank.tables;

  const FIRST_ROWS = 50;
  const KINDS = new Map([
    [
      "result",
      {
        title: "Results",
        noun: "result",
        state: "disputed",
        meaning:
          "The sources differ on the score or the teams, or FIFA's points imply another result. What stands counts in full.",
      },
    ],
    [
      "settled",
      {
        title: "Settled results",
        noun: "result",
        state: "settled by a ruling or by hand",
        meaning:
          "The sources differ on the score or the teams, but an award or a correction explains it.",
      },
    ],
    [
      "date",
      {
        title: "Dates",
        noun: "date",
        state: "disputed",
        meaning: "The sources give the match on different days.",
      },
    ],
    [
      "host",
      {
        title: "Hosts",
        noun: "venue",
        state: "disputed",
        meaning: "The sources differ on which side was at home, if either.",
      },
    ],
  ]);

  /** @param {Route} route */
  async function disputesView(route) {
    const kind = KINDS.has(route.kind) ? route.kind : "result";
    const { title, noun, state, meaning } = KINDS.get(kind);
    const [all, [counts], claims] = await Promise.all([
      loadRows("disputes", { kind }),
      loadRows("counts"),
      loadRows("claims"),
    ]);
    const { who, whose, includes, pickers, missing } = teamFilter(route, "disputes");
    const rows = all.filter((row) => teamsOf(row).some(includes));
    const count = indexBy(rows, "match_id").size;
    /** @type {Scope} */
    const scope = {
      ...who,
      dates: [counts.last_match_date && ["Matches to", counts.last_match_date]],
    };
    const things = count ? counted(count, noun) : `No ${noun}`;
    const isAlone = claims.filter((row) => row.source !== "edit").length < 2;
    return [
      heading(
        `${things}${whose ? ` of ${whose}` : ""} ${count > 1 ? "are" : "is"} ${state}`,
        count > 0 && `${meaning} `,
        isAlone &&
          "All our results come from one source, so there is no other to check them against. ",
        link("sources", {}, "See the sources."),
      ),
      dateline(scope),
      controls(
        picker(
          "kind",
          "Kind",
          [...KINDS].map(([key, each]) => [key, each.title]),
          kind,
        ),
        pickers,
      ),
      missing,
      unmet("disputes of", route.kind, kind, "those of results"),
      count > 0 &&
        table(scope, `Disputes: ${title.toLowerCase()}`, disputeColumns(), rows, {
          first: FIRST_ROWS,
        }),
    ];
  }

  /** @returns {Columns} */
  function disputeColumns() {
    /** @param {string} title @param {string} key @returns {Column} */
    const version = (title, key) => {
      /** @param {Row} row */
      const value = (row) =>
        row.field === "date" ? dayText(row[key]) : row[key].replace(/^(\d+)-(\d+)$/, "$1–$2");
      /** @param {Row} row */
      const source = (row) => sourceName(row[`${key}_source`]);
      return {
        title,
        cell: (row) => [value(row), el("small.dated", source(row))],
        saved: { [title]: value, [`${title}: source`]: source },
      };
    };
    return [
      dateColumn(),
      matchColumn(),
      version("What stands", "chosen"),
      version("Against", "other"),
      { title: "Why it stands", style: "quiet wide", cell: (row) => withSourceNames(row.reason) },
    ];
  }

  return { disputesView };
})();
