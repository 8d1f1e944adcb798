// One system's ranking in one month.

"use strict";

pitchrank.ranking = (() => {
  const { moveCell } = pitchrank.columns;
  const { confederationPicker, controls, inConfederation, monthPicker, systemPicker } =
    pitchrank.controls;
  const { INDEX, indexBy, loadDecades, loadRows, sorted } = pitchrank.data;
  const { NO_RANKING, chosenMonth, dateline, lagNotice } = pitchrank.dates;
  const { el, figures, fill, heading, notice } = pitchrank.dom;
  const { describeSystem, listed, monthText, ordinal } = pitchrank.format;
  const { loadGapNote } = pitchrank.gaps;
  const { field } = pitchrank.picker;
  const { latestOf, loadRanking } = pitchrank.rankings;
  const { currentRoute, link, remember, teamLink } = pitchrank.route;
  const { loadHealth } = pitchrank.status;
  const { TEAMS, searched, whyUnranked } = pitchrank.teams;
  const { bestShares, rankingTable } = pitchrank.rankingTable;

  async function rankingView(route) {
    const [snapshot, missing] = chosenMonth(route, latestOf(route.system));
    const [rows, statuses, health] = await Promise.all([
      loadRanking(snapshot),
      loadRows("statuses"),
      loadHealth(),
    ]);
    const pickers = [systemPicker(route.system), snapshot && monthPicker(snapshot)];
    if (!rows.length) {
      return [heading("No ranking", NO_RANKING), controls(pickers), snapshot && dateline(snapshot)];
    }
    const [gapNote, active] = await Promise.all([loadGapNote(rows, snapshot), whoPlayed(snapshot)]);
    const results = el("div");
    const draw = (chosen) =>
      fill(
        results,
        rankingTable(rows, snapshot, chosen, gapNote),
        leftOut(rows, snapshot, chosen, statuses),
      );
    const leaders = rows.filter((row) => row.rank === 1).map((row) => row.team);
    return [
      heading(
        `${listed(leaders)} lead the ${INDEX.dataset}'s ranking in ${monthText(snapshot.month)}`,
        describeSystem(route.system),
      ),
      dateline(snapshot),
      health.faults.length > 0 &&
        notice("The pipeline has a problem. ", link("health", {}, "See what it is.")),
      missing,
      el("div.later", rankingFigures(rows, snapshot, active)),
      controls(pickers, confederationPicker(route), searchField(route, draw)),
      el("div.later", lagNotice(snapshot)),
      draw(route),
    ];
  }

  /** Only they are named as movers: in a crowded table, others change places on a point or two. */
  async function whoPlayed({ month, last_match_date }) {
    if (last_match_date < month) return new Set();
    const where = { match_date: (day) => day.startsWith(month) && day <= last_match_date };
    const matches = await loadDecades("matches", { from: month, to: month }, where);
    return new Set(matches.flatMap((match) => [match.home_team_id, match.away_team_id]));
  }

  function rankingFigures(rows, snapshot, active) {
    /** The team with the most of something, and a word on any that are level with it. */
    const most = (label, measure, detail) => {
      const [best, ...rest] = sorted(
        rows.filter((row) => measure(row) > 0),
        (row) => -measure(row),
      );
      const level = rest.filter((row) => measure(row) === measure(best)).map((row) => row.team);
      return (
        best && [
          label,
          teamLink(best),
          [detail(best), level.length > 0 && `; level with ${listed(level, 1)}`],
        ]
      );
    };
    const moved = (row) => [moveCell(row.rank_change), ` to ${ordinal(row.rank)}`];
    const gained = (row) => (active.has(row.team_id) ? row.rank_change : 0);
    const played = snapshot.last_match_date.slice(0, 7);
    const story = link("story", { month: played, from: null }, `The story of ${monthText(played)}`);
    const quiet = played < snapshot.month;
    return figures(
      most(
        "Likeliest to be the best",
        (row) => row.p_best,
        (row) => `${bestShares(rows).get(row.team_id)} chance`,
      ),
      quiet && ["Matches this month", "None", story],
      !quiet && most("Rose most, of those who played", gained, moved),
      !quiet && most("Fell most, of those who played", (row) => -gained(row), moved),
      snapshot.comparable &&
        most(
          "Widest gap in our top 50",
          (row) => row.rank <= 50 && Math.abs(row.fifa_gap),
          (row) => `${ordinal(row.rank)} here, ${ordinal(row.fifa_rank)} for FIFA`,
        ),
    );
  }

  /** The teams that a search finds and the table does not show, each with the reason. */
  function leftOut(rows, snapshot, route, statuses) {
    if (!route.search?.trim()) return null;
    const ranked = indexBy(rows, "team_id");
    const items = searched(TEAMS, route.search).flatMap((team) => {
      const row = ranked.get(team.team_id);
      if (row && inConfederation(route)(row)) return [];
      const reason = row
        ? ` is ${ordinal(row.rank)}, and not in ${route.confederation}.`
        : ` is not ranked. ${whyUnranked(team, statuses, snapshot.snapshot_date)}`;
      return el("li", teamLink(team), reason);
    });
    return items.length > 0 && el("ul.left-out", items.slice(0, 20));
  }

  /** A search is one step for Back, however many keys it takes. */
  function searchField({ search }, draw) {
    const input = el("input", {
      id: "search",
      type: "search",
      value: search,
      placeholder: "Team or code",
      autocomplete: "off",
      oninput: () => {
        remember({ search: input.value }, !currentRoute().search);
        draw(currentRoute());
      },
    });
    return field("Search", input);
  }

  return { rankingView };
})();
