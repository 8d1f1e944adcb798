// The ranking's table: searched, filtered and sorted as the route says.

"use strict";

pitchrank.rankingTable = (() => {
  const { moveColumn, rankColumn } = pitchrank.columns;
  const { el } = pitchrank.dom;
  const { counted, fixed, percent, percents, rankRange, ratingDecimals, ratingText } =
    pitchrank.format;
  const { gapColumn } = pitchrank.gaps;
  const { choose, teamLink } = pitchrank.route;
  const { covers } = pitchrank.scope;
  const { searched } = pitchrank.search;
  const { table } = pitchrank.tables;

  const FIRST_ROWS = 50;
  const LARGEST_FIRST = ["rank_change", "rating", "p_best", "fifa_gap"];
  const SORT_KEYS = ["rank", "team", "elo_rank", "fifa_rank", ...LARGEST_FIRST];

  /**
   * @param {Scope} scope
   * @param {Row[]} rows
   * @param {Snapshot} snapshot
   * @param {Route} route
   * @param {(shown: Row[]) => Content} gapNote
   */
  function rankingTable(scope, rows, snapshot, route, gapNote) {
    const key = SORT_KEYS.includes(route.sort) ? route.sort : "rank";
    const descending = LARGEST_FIRST.includes(key) !== Boolean(route.reversed);
    /** @param {string} sort */
    const onSort = (sort) => choose({ sort, reversed: sort === key && !route.reversed && "yes" });
    const search = route.search?.trim();
    const found = (search ? searched(rows, search) : rows).filter(covers(scope));
    const isByLikeness = search && !route.sort;
    const wanted = isByLikeness ? found : inOrder(found, key, descending);
    const subject = search && `teams found by “${search}”`;
    const count = el(
      "span",
      { role: "status" },
      `${wanted.length} of ${counted(rows.length, "ranked team")}. `,
    );
    if (!wanted.length) return el("p.caption", count);
    const first = scope.confederation ? Infinity : FIRST_ROWS;
    const shown = wanted.slice(0, first);
    const columns = rankingColumns(rows, snapshot, intervalColumn(shown));
    const boxed = snapshot.comparable && shown.some((row) => row.fifa_outside_interval);
    return [
      table({ ...scope, subject }, "Ranking", columns, wanted, {
        sorting: { key: !isByLikeness && key, descending, onSort },
        first,
      }),
      el(
        "p.caption",
        count,
        rows[0].rating_low !== null && "A bar is the rating's 90% interval. ",
        wanted.some((row) => finerRating(row)) &&
          "Where ratings look alike, the small figure tells them apart. ",
        wanted.some((row) => row.is_tied || (row.is_fifa_tied && row.fifa_rank)) &&
          "A shared rank has =. ",
        rows.some((row) => row.rank_change) &&
          "Move is in places, since the table of the month before. ",
        snapshot.fifa_release_date &&
          "A positive gap means that we rank the team higher than FIFA does. ",
        boxed && "It is boxed when FIFA's rank is outside our 90% ranks.",
      ),
      gapNote([...shown, ...wanted]),
    ];
  }

  /**
   * The rating with enough decimals to differ from its neighbours', if the usual ones are too few.
   * @param {Row} row
   */
  function finerRating({ rating, neighbours }) {
    const usual = ratingDecimals(rating);
    /** @param {number} decimals */
    const differs = (decimals) =>
      neighbours.every(
        (/** @type {number} */ other) => fixed(other, decimals) !== fixed(rating, decimals),
      );
    return !differs(usual) && fixed(rating, [usual + 1, usual + 2].find(differs) ?? usual + 3);
  }

  /** @param {Row[]} rows @param {Snapshot} snapshot @param {Column} drawing @returns {Columns} */
  function rankingColumns(rows, snapshot, drawing) {
    const sampled = rows[0].rating_low !== null;
    const fifa = snapshot.fifa_release_date;
    return [
      rankColumn("Rank", "rank", "is_tied", "rank"),
      rows.some((row) => row.rank_change) && moveColumn(),
      {
        title: "Team",
        key: "team",
        style: "name",
        cell: (row) => [
          teamLink(row),
          row.matched && el("small.matched", ` (${row.matched})`),
          el("span.tag.wide", row.confederation),
        ],
        saved: { Team: (row) => row.team, Confederation: (row) => row.confederation },
      },
      {
        title: "Rating",
        key: "rating",
        style: "number",
        cell: (row) => [
          el("span", ratingText(row.rating)),
          finerRating(row) && el("small.finer", finerRating(row)),
        ],
        saved: { Rating: (row) => fixed(row.rating, ratingDecimals(row.rating) + 2) },
      },
      drawing,
      sampled && {
        title: "90% ranks",
        style: "number quiet wide",
        cell: rankRange,
        saved: {
          "Best rank (90%)": (row) => row.rank_low,
          "Worst rank (90%)": (row) => row.rank_high,
        },
      },
      sampled && {
        title: "Best",
        key: "p_best",
        style: "number wide",
        hint: "The chance of being the best team",
        cell: (row) =>
          row.p_best < 0.005 ? el("span.quiet", "<1%") : bestShares(rows).get(row.team_id),
        saved: { "Chance of being the best": (row) => percent(row.p_best, 1) },
      },
      rows.some((row) => row.elo_rank) && rankColumn("Elo", "elo_rank", "is_elo_tied"),
      fifa && rankColumn("FIFA", "fifa_rank", "is_fifa_tied"),
      fifa && gapColumn(snapshot.comparable),
    ];
  }

  /** The contenders' chances, rounded together so that they never pass 100%. @param {Row[]} rows */
  function bestShares(rows) {
    const contenders = rows.filter((row) => row.p_best >= 0.005);
    const shares = percents(contenders.map((row) => row.p_best));
    return new Map(contenders.map((row, at) => [row.team_id, shares[at]]));
  }

  /**
   * Draws each rating and its interval, on a scale that spans the rows.
   * @param {Row[]} rows @returns {Column}
   */
  function intervalColumn(rows) {
    const least = Math.min(...rows.map((row) => row.rating_low ?? row.rating));
    const most = Math.max(...rows.map((row) => row.rating_high ?? row.rating));
    /** @param {number} distance */
    const along = (distance) => `${(100 * distance) / (most - least || 1)}%`;
    /** @param {Row} row */
    const cell = ({ rating, rating_low: low, rating_high: high }) => {
      const words = low === null ? ratingText(rating) : `${ratingText(low)} to ${ratingText(high)}`;
      return el(
        "div.interval",
        { role: "img", "aria-label": words, title: words },
        low !== null &&
          el("span.range", { style: { left: along(low - least), width: along(high - low) } }),
        el("span.point", { style: { left: along(rating - least) } }),
      );
    };
    const name =
      rows[0].rating_low === null
        ? el("span.wide", "Scale")
        : ["90%", el("span.wide", " interval")];
    const scale = [
      el("span.wide", ratingText(least)),
      el("b", name),
      el("span.wide", ratingText(most)),
    ];
    /** @type {Column["saved"]} */
    const ends = {
      "Low (90%)": (row) => ratingText(row.rating_low),
      "High (90%)": (row) => ratingText(row.rating_high),
    };
    return {
      title: el("div.scale", scale),
      style: "drawing",
      cell,
      saved: rows[0].rating_low === null ? {} : ends,
    };
  }

  /**
   * Rows with no value go last, whichever the direction.
   * @param {Row[]} rows @param {string} key @param {boolean} descending
   */
  function inOrder(rows, key, descending) {
    /** @type {(a: Row[string], b: Row[string]) => number} */
    const compare = key === "team" ? new Intl.Collator("en").compare : (a, b) => a - b;
    const known = rows.filter((row) => row[key] !== null);
    known.sort((a, b) => (descending ? -1 : 1) * compare(a[key], b[key]));
    return [...known, ...rows.filter((row) => row[key] === null)];
  }

  return { bestShares, rankingTable };
})();
