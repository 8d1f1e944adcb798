// One system against FIFA. It opens on the last comparable month.

"use strict";

pitchrank.fifa = (() => {
  const { rankColumn, teamColumn } = pitchrank.columns;
  const { confederationPicker, controls, monthPicker, systemPicker, todayLink } =
    pitchrank.controls;
  const { loadRows, sorted } = pitchrank.data;
  const { chosenMonth, lagNotice, lastComparable } = pitchrank.dates;
  const { el, figures, heading, notice, section } = pitchrank.dom;
  const { counted, dayText, fixed, monthText, rankRange } = pitchrank.format;
  const { gapColumn, loadGapNote } = pitchrank.gaps;
  const { latestOf, loadRanking } = pitchrank.rankings;
  const { among, covers, dateline, scopeOf } = pitchrank.scope;
  const { systemName } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { agreementSection, leadersSection, scatterSection } = pitchrank.fifaCharts;

  const DISAGREEMENTS_SHOWN = 10;

  /** @param {Route} route */
  async function fifaView(route) {
    const latest = latestOf(route.system);
    const [snapshot, missing] = chosenMonth(route, lastComparable(route.system) ?? latest);
    const [ranking, agreement] = await Promise.all([loadRanking(snapshot), loadRows("agreement")]);
    const { confederation } = route;
    const scope = snapshot ? scopeOf(snapshot, { confederation }) : {};
    const rows = ranking.filter(covers(scope));
    const common = rows.filter((row) => row.fifa_gap !== null);
    const thisMonth = agreement.find(
      (row) => row.system === route.system && row.month.startsWith(snapshot.month),
    );
    const passedOver =
      !route.month &&
      snapshot?.comparable &&
      !latest.comparable &&
      snapshot === lastComparable(route.system);
    return [
      heading(
        `Us against FIFA${among(scope)}${snapshot ? ` in ${monthText(snapshot.month)}` : ""}`,
        common.length
          ? `Where ${systemName(route.system)} and the official ranking part ways.`
          : "There is nothing to compare: no team is ranked both here and by FIFA.",
      ),
      dateline(scope),
      controls(
        systemPicker(route.system),
        snapshot && monthPicker(snapshot),
        confederationPicker(scope),
        todayLink(),
      ),
      missing,
      snapshot && lagNotice(snapshot),
      passedOver &&
        notice(
          el("strong", "This is the last comparable month. "),
          `Since then our matches (to ${dayText(latest.last_match_date)}) and FIFA's release `,
          `(${dayText(latest.fifa_release_date)}) have been too far apart.`,
        ),
      thisMonth && !confederation && agreementFigures(thisMonth),
      common.length > 0 && scatterSection(scope, common, snapshot),
      common.length > 0 &&
        snapshot.comparable &&
        disagreementSections(scope, common, await loadGapNote(ranking, snapshot)),
      agreement.length > 0 && agreementSection(agreement, route.system),
      rows.length > 0 && (await leadersSection(scope, rows, snapshot)),
    ];
  }

  /** @param {Row} row */
  function agreementFigures(row) {
    return figures(
      [
        "Rank correlation",
        fixed(row.rank_correlation, 3),
        `over ${counted(row.team_count, "team")}`,
      ],
      ["Top 20 in common", row.top20_overlap, "teams in both"],
      ["Mean gap", fixed(row.mean_absolute_gap, 1), "places, either way"],
    );
  }

  /** @param {Scope} scope @param {Row[]} rows @param {(shown: Row[]) => Content} gapNote */
  function disagreementSections(scope, rows, gapNote) {
    /** @type {Columns} */
    const columns = [
      teamColumn(),
      rankColumn("Our rank", "rank", "is_tied"),
      rows[0].rank_low !== null && { title: "90% ranks", style: "number quiet", cell: rankRange },
      rankColumn("FIFA", "fifa_rank", "is_fifa_tied"),
      gapColumn(true),
    ];
    /** @param {string} title @param {number} sign */
    const side = (title, sign) => {
      const widest = sorted(
        rows.filter((row) => sign * row.fifa_gap > 0),
        (row) => -sign * row.fifa_gap,
      );
      const shown = widest.slice(0, DISAGREEMENTS_SHOWN);
      return section(
        title,
        null,
        shown.length ? table(scope, title, columns, shown) : el("p.caption", "No team."),
        gapNote(shown),
      );
    };
    return el("div.pair", side("FIFA underrates", 1), side("FIFA overrates", -1));
  }

  return { fifaView };
})();
