// Where the results come from, and those that rest on one source.

"use strict";

pitchrank.provenance = (() => {
  const { countColumn, dateColumn, matchColumn } = pitchrank.columns;
  const { loadRows } = pitchrank.data;
  const { heading, section } = pitchrank.dom;
  const { counted } = pitchrank.format;
  const { sourcesSection } = pitchrank.health;
  const { link } = pitchrank.route;
  const { dateline } = pitchrank.scope;
  const { sourceCredit, sourceName } = pitchrank.sources;
  const { loadHealth } = pitchrank.status;
  const { table } = pitchrank.tables;

  const FIRST_ROWS = 10;

  async function sourcesView() {
    const [health, [counts], claims, unconfirmed] = await Promise.all([
      loadHealth(),
      loadRows("counts"),
      loadRows("claims"),
      loadRows("unconfirmed"),
    ]);
    const { match_count, confirmed_count, last_match_date } = counts;
    const count = claims.filter((row) => row.source !== "edit").length;
    /** @type {Scope} */
    const scope = { dates: [last_match_date && ["Matches to", last_match_date]] };
    const waiting = unconfirmed.filter((row) => row.doubt);
    const lone = unconfirmed.filter((row) => !row.doubt);
    /** @type {Column[]} */
    const columns = [
      dateColumn(),
      matchColumn(),
      { title: "Source", style: "quiet", cell: (row) => sourceName(row.source) },
    ];
    return [
      heading(
        `Our ${counted(match_count, "result comes", "results come")} from ${count === 1 ? "one source" : `${count} sources`}`,
        confirmed_count
          ? `${counted(confirmed_count, "is", "are")} confirmed, by a second source or by hand. `
          : "None has been confirmed by a second source. ",
        count > 1 && link("disputes", {}, "See where the sources differ."),
      ),
      dateline(scope),
      section("Results by source", null, table(scope, "Results by source", claimColumns(), claims)),
      sourcesSection(health),
      waiting.length > 0 &&
        section(
          "Results that wait",
          "Each looks like a slip, so it does not count until a second source gives it or it is confirmed by hand.",
          table(
            scope,
            "Results that wait",
            [...columns, { title: "Why", style: "quiet", cell: (row) => row.doubt }],
            waiting,
            { first: FIRST_ROWS },
          ),
        ),
      lone.length > 0 &&
        section(
          "Results from one source",
          `${counted(lone.length, "match", "matches")} between FIFA's members that only one source has, though another reaches back so far. That is usual for the newest. They count in full.`,
          table(scope, "Results from one source", columns, lone, { first: FIRST_ROWS }),
        ),
    ];
  }

  /** @returns {Columns} */
  function claimColumns() {
    return [
      { title: "Source", style: "name", cell: (row) => sourceCredit(row.source) },
      countColumn("Results", "result_count"),
      countColumn("Confirmed", "confirmed_count"),
      dateColumn("first_date", "From"),
      dateColumn("last_date", "To"),
    ];
  }

  return { sourcesView };
})();
