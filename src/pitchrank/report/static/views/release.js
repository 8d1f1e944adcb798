// FIFA's own formula: its next release as projected, and the points that come from scheduling.

"use strict";

pitchrank.release = (() => {
  const { changeColumn, moveColumn, numberColumn, rankColumn, teamColumn } = pitchrank.columns;
  const { confederationPicker, controls, systemPicker } = pitchrank.controls;
  const { indexBy, loadRows, sorted, sum } = pitchrank.data;
  const { unmet } = pitchrank.dates;
  const { el, heading, notice, section } = pitchrank.dom;
  const { apportioned, counted, dayText, daysBetween, listed, percent } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { latestOf, loadRanking } = pitchrank.rankings;
  const { among, covers, dateline, teamNoun } = pitchrank.scope;
  const { systemName } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { teamById } = pitchrank.teams;

  const FIRST_PROJECTED = 25;
  const FIRST_SCHEDULES = 10;

  /** @param {Route} route */
  async function releaseView(route) {
    const latest = latestOf(route.system);
    const [projection, checks, gains, ranking] = await Promise.all([
      loadRows("projection"),
      loadRows("release_checks"),
      loadRows("scheduling"),
      loadRanking(latest),
    ]);
    if (!projection.length)
      return heading(
        "FIFA's next release",
        "There is no FIFA release with points, from 2018 or later, to project from.",
      );
    const ours = indexBy(ranking, "team_id");
    const { system, confederation } = route;
    const since = projection[0].previous_release_date;
    /** @type {Scope["dates"]} */
    const dates = [
      latest && ["Matches to", latest.last_match_date],
      ["From FIFA's release of", since],
    ];
    const scope = { confederation, dates };
    /** @param {Row} row */
    const isWanted = (row) => covers(scope)(teamById(row.team_id) ?? {});
    /** @type {Row[]} */
    const rows = projection.map((row, at) => ({
      ...row,
      our_rank: ours.get(row.team_id)?.rank,
      is_tied: [projection[at - 1], projection[at + 1]].some((other) => other?.rank === row.rank),
    }));
    const played = Math.floor(sum(rows, "matches_played") / 2);
    const wanted = rows.filter(isWanted);
    const leaders = wanted.filter((row) => row.rank === wanted[0].rank).map((row) => row.team);
    const isStale = daysBetween(since, Date.now()) > 365;
    const within = confederation ? `${confederation} in ` : "";
    const lead = isStale
      ? `would lead ${within}FIFA's ranking, projected from ${dayText(since)}`
      : `are set to lead ${within}FIFA's next release`;
    const subject = `projected by FIFA's formula, with our rank by ${systemName(system)}`;
    /** @type {Columns} */
    const columns = [
      rankColumn("Rank", "rank", "is_tied", "rank"),
      played > 0 && moveColumn(),
      teamColumn(),
      numberColumn("Points", "points", 2),
      played > 0 && changeColumn("Change", "points_change", 2),
      played > 0 && numberColumn("Played", "matches_played", 0, "wide"),
      numberColumn("Our rank", "our_rank"),
    ];
    return [
      heading(
        leaders.length ? `${listed(leaders)} ${lead}` : `FIFA ranks no ${teamNoun(scope)}`,
        played
          ? `FIFA's formula, applied to its last release and the ${counted(played, "match", "matches")} that we have since.`
          : "We have no match since FIFA's last release, so the projection is that release.",
      ),
      dateline(scope),
      controls(confederationPicker(scope), systemPicker(route.system)),
      isStale &&
        notice(
          el("strong", "The starting point is old. "),
          "FIFA has probably made releases since the last that we have, and errors add up over so long.",
        ),
      missingNotice(checks.at(-1)),
      table({ ...scope, subject }, "FIFA's next release", columns, wanted, {
        first: FIRST_PROJECTED,
      }),
      recordCaption(checks),
      schedulingSection(scope, gains.filter(isWanted), route),
    ];
  }

  /** @param {Row} check */
  function missingNotice(check) {
    return (
      check?.missing_count > 0 &&
      notice(
        el("strong", "Matches are missing. "),
        `FIFA's release of ${dayText(check.release_date)} moved ${counted(check.missing_count, "team")} for which we have no match, so we may lack later ones too.`,
      )
    );
  }

  /** @param {Row[]} checks */
  function recordCaption(checks) {
    if (!checks.length) return null;
    const share = sum(checks, "exact_rank_count") / sum(checks, "team_count");
    return el(
      "p.caption",
      `Over ${counted(checks.length, "past release")}, the projection had ${percent(share)} of the teams at exactly FIFA's rank.`,
    );
  }

  /** @param {Scope} scope @param {Row[]} gains @param {Route} route */
  function schedulingSection({ confederation, dates }, gains, route) {
    const years = [...new Set(gains.map((row) => row.period))].filter((period) => period !== "all");
    if (!years.length) return null;
    const period = years.includes(route.year) ? route.year : "all";
    const rows = sorted(
      gains.filter((row) => row.period === period),
      (row) => -row.from_schedule,
    ).map((row) => {
      const [from_schedule, from_results] = apportioned([row.from_schedule, row.from_results], 1);
      return { ...row, from_schedule, from_results };
    });
    /** @type {Columns} */
    const columns = [
      teamColumn(),
      numberColumn("Matches", "match_count", 0, "wide"),
      changeColumn("Schedule", "from_schedule"),
      changeColumn("Results", "from_results"),
      changeColumn("In all", "points"),
    ];
    const span = period === "all" ? `${years[0]} to ${years.at(-1)}` : period;
    const scope = { subject: `FIFA points, ${span}`, confederation, dates };
    /** @param {string} title @param {Row[]} found */
    const side = (title, found) =>
      el("div", el("h3", title), table(scope, title, columns, found, { first: FIRST_SCHEDULES }));
    return section(
      `Points from scheduling${among(scope)}, ${span}`,
      "FIFA's formula can expect less of a team than it will do, so some matches are worth points before a ball is kicked. " +
        "“Schedule” is what a team's matches were worth by the chances that the Goals model gave, and “Results” is the rest. It shows an effect, and no intent.",
      controls(
        picker(
          "year",
          "Year",
          [
            ["", "All years"],
            ...years.toReversed().map((year) => /** @type {Option} */ ([year, year])),
          ],
          period === "all" ? "" : period,
        ),
      ),
      unmet("points for", route.year, period, span),
      el(
        "div.pair",
        side(
          "Gained most by their schedule",
          rows.filter((row) => row.from_schedule > 0),
        ),
        side("Lost most by their schedule", rows.filter((row) => row.from_schedule < 0).reverse()),
      ),
    );
  }

  return { releaseView };
})();
