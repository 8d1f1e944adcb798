// The ranks expected in FIFA's next release, by which draws are seeded, and the pots that they give.

"use strict";

pitchrank.seeding = (() => {
  const { SIMULATOR } = pitchrank.campaigns;
  const { numberColumn, teamColumn } = pitchrank.columns;
  const { confederationPicker, controls } = pitchrank.controls;
  const { indexBy, loadRows } = pitchrank.data;
  const { unmet } = pitchrank.dates;
  const { el, heading } = pitchrank.dom;
  const {
    IS_OLD,
    RELEASE_DATES,
    UNANNOUNCED,
    basisText,
    expectedRankText,
    expectedText,
    oldReleaseNotice,
  } = pitchrank.expectedRanks;
  const { counted, fixed, rankRange } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { covers, dateline, teamNoun, withCautions } = pitchrank.scope;
  const { systemName } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { teamById } = pitchrank.teams;

  const FIRST_ROWS = 60;
  const POT_SIZES = Array.from({ length: 15 }, (_, at) => String(at + 2));

  /** @param {Route} route */
  async function seedingView(route) {
    const [all, projection] = await Promise.all([loadRows("fifa_chances"), loadRows("projection")]);
    if (!all.length)
      return heading(
        "No ranks are forecast",
        "We have no forecast of FIFA's next release to seed by.",
      );
    const size = POT_SIZES.includes(route.pot) ? route.pot : "";
    const [{ as_of }] = all;
    /** @type {Scope} */
    const scope = {
      subject: `FIFA's release ${expectedText(all[0])}${size && `, in pots of ${size}`}`,
      system: SIMULATOR,
      confederation: route.confederation,
      dates: [["Simulated on", as_of], ...RELEASE_DATES],
    };
    const now = indexBy(projection, "team_id");
    const rows = inPots(
      all
        .map((row) => ({ ...teamById(row.team_id), ...row, rank_now: now.get(row.team_id)?.rank }))
        .filter(covers(scope)),
      Number(size) || Infinity,
    );
    const idle = rows.filter((row) => !row.matches_to_play).length;
    const basis = `${basisText(all[0])}. `;
    const within = scope.confederation ? `${scope.confederation} in ` : "";
    const lead = IS_OLD
      ? `would lead ${within}FIFA's ranking, by our reckoning from an old release`
      : `are expected to lead ${within}FIFA's next release`;
    return [
      heading(
        rows.length ? `${rows[0].team} ${lead}` : `FIFA ranks no ${teamNoun(scope)}`,
        rows.length > 0 && `${expectedRankText(rows[0], rows[0])} ${basis}`,
      ),
      oldReleaseNotice(),
      dateline(scope),
      controls(
        confederationPicker(scope),
        picker(
          "pot",
          "Teams in a pot",
          [["", "No pots"], ...POT_SIZES.map((each) => /** @type {Option} */ ([each, each]))],
          size,
        ),
      ),
      unmet("pots of", route.pot, size, "no pots"),
      el(
        "p.caption",
        `Draws are seeded by FIFA's ranking. We play the matches that are left many times, by ${systemName(SIMULATOR)}, and apply FIFA's formula. `,
        idle > 0 &&
          all[0].match_count > 0 &&
          `Of these ${counted(rows.length, "team")}, ${counted(idle, "has", "have")} no match that we know of. `,
        UNANNOUNCED,
        size &&
          " The pots follow the expected order, and take no account of hosts or of who enters. A team is “close” if its range overlaps that of a team in another pot.",
      ),
      table(
        withCautions(scope, basis + UNANNOUNCED),
        "Expected FIFA ranks",
        seedingColumns(Boolean(size)),
        rows,
        {
          first: FIRST_ROWS,
        },
      ),
    ];
  }

  /** @param {Row[]} rows Best first. @param {number} size @returns {Row[]} */
  function inPots(rows, size) {
    /** @type {Row[]} */
    const potted = rows.map((row, at) => ({ ...row, pot: Math.floor(at / size) + 1 }));
    return potted.map((row) => ({
      ...row,
      is_close: potted.some(
        ({ pot, rank_low, rank_high }) =>
          pot !== row.pot && rank_low <= row.rank_high && row.rank_low <= rank_high,
      ),
    }));
  }

  /** @param {boolean} hasPots @returns {Columns} */
  function seedingColumns(hasPots) {
    return [
      hasPots && {
        title: "Pot",
        style: "unbroken",
        cell: (row) => [row.pot, row.is_close && el("span.quiet", " close")],
        saved: { Pot: (row) => row.pot, Close: (row) => (row.is_close ? "yes" : "no") },
      },
      teamColumn(),
      numberColumn("Expected rank", "rank_median"),
      {
        title: "90% range",
        style: "number",
        cell: rankRange,
        saved: { "90% from": (row) => row.rank_low, "90% to": (row) => row.rank_high },
      },
      {
        ...numberColumn("Rank on today's points", "rank_now", 0, "quiet"),
        hint: "Its rank by FIFA's formula, on the matches so far",
      },
      numberColumn("Expected points", "points", 1, "wide"),
      {
        title: "Matches to play",
        style: "number wide",
        cell: ({ matches_to_play: count }) => fixed(count, Number.isInteger(count) ? 0 : 1),
      },
    ];
  }

  return { seedingView };
})();
