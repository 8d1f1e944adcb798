// One team: where it stands in the chosen system, and how it got there.

"use strict";

pitchrank.team = (() => {
  const { moveCell } = pitchrank.columns;
  const { controls, systemPicker, teamPicker } = pitchrank.controls;
  const { INDEX, loadRows, sorted } = pitchrank.data;
  const { dateline, lagNotice } = pitchrank.dates;
  const { el, figures, heading, isShown, section } = pitchrank.dom;
  const { addMonths, counted, dayText, monthText, ordinal, percent, rankRange, ratingText } =
    pitchrank.format;
  const { loadMatches, sidesOf } = pitchrank.moves;
  const { picker } = pitchrank.picker;
  const { SYSTEMS, latestOf, loadHistory, loadRanking, monthsOf } = pitchrank.rankings;
  const { isMonth, link, remember } = pitchrank.route;
  const { table } = pitchrank.tables;
  const { TEAMS, teamById, whyUnranked } = pitchrank.teams;
  const { historySections } = pitchrank.teamCharts;
  const { fifaPointsSection } = pitchrank.teamFifa;
  const { moveSection } = pitchrank.teamMove;

  const SPANS = [
    ["", "Whole history"],
    ["120", "Last 10 years"],
    ["24", "Last 2 years"],
  ];

  async function teamView(route) {
    const { system } = route;
    const latest = latestOf(system);
    const snapshot = monthsOf(system).find(({ month }) => month === route.month) ?? latest;
    const ranking = await loadRanking(snapshot);
    const team = route.id ? teamById(route.id) : (ranking[0] ?? TEAMS[0]);
    if (!team) {
      return [
        heading("No such team", "Search for it by any of its names."),
        controls(teamPicker("id", "Team", TEAMS, {})),
      ];
    }
    if (!route.id) remember({ id: team.team_id });
    const end = latest?.month ?? INDEX.written_on.slice(0, 7);
    const life = { from: team.first_month ?? end, to: end };
    const since =
      Number(route.span) > 0 ? addMonths(end, 1 - Math.min(route.span, 9999)) : life.from;
    const [history, matches, standings, statuses] = await Promise.all([
      loadHistory(
        team,
        monthsOf(system).filter(({ month }) => month >= since),
      ),
      loadMatches(system, life, team),
      loadRows("standings", { team_id: team.team_id }),
      loadRows("statuses"),
    ]);
    const sides = sidesOf(matches, team);
    const period = chosenPeriod(route, sides, life);
    const now = ranking.find((row) => row.team_id === team.team_id);
    const when = snapshot === latest ? "" : ` in ${monthText(snapshot.month)}`;
    const standing = snapshot === latest ? standings.find((row) => row.system === system) : null;
    return [
      heading(
        [
          team.team,
          " ",
          el("span.tag", [team.fifa_code, team.confederation].filter(Boolean).join(" · ")),
        ],
        now
          ? rankText(now, `of ${ranking.length} by the ${system} system${when}`)
          : `Not ranked by the ${system} system${when}. ${whyUnranked(team, statuses, snapshot?.snapshot_date ?? INDEX.written_on)} `,
        team.has_pairings &&
          link("predict", { home: team.team_id, away: null }, "Predict a match."),
      ),
      snapshot && dateline(snapshot),
      controls(
        teamPicker("id", "Team", TEAMS, team),
        systemPicker(system),
        picker("span", "Charts", SPANS, route.span),
      ),
      isShown(now?.fifa_rank) && lagNotice(snapshot),
      teamFigures(now, standing, snapshot),
      historySections(
        history,
        sides.filter((side) => side.match_date >= since),
      ),
      sides.length > 0 && (await moveSection(system, team, { period, life, sides })),
      await fifaPointsSection(team, period),
      standings.length > 0 &&
        standingsSection(sorted(standings, (row) => SYSTEMS.indexOf(row.system))),
    ];
  }

  /** By default, the twelve months to the team's last match. */
  function chosenPeriod(route, sides, life) {
    const within = (month) => [life.from, month, life.to].sort()[1];
    const to = within(
      isMonth(route.month) ? route.month : (sides.at(-1)?.match_date.slice(0, 7) ?? life.to),
    );
    return { from: within(route.from <= to ? route.from : addMonths(to, -11)), to };
  }

  function rankText(now, among) {
    const unsure = now.rank_low !== now.rank_high;
    const range = unsure
      ? `, and very likely between ${ordinal(now.rank_low)} and ${ordinal(now.rank_high)}`
      : "";
    return `${now.is_tied ? "Joint " : ""}${ordinal(now.rank)} ${among}${range}. `;
  }

  function teamFigures(now, standing, snapshot) {
    const interval =
      isShown(now?.rating_low) &&
      `90%: ${ratingText(now.rating_low)} to ${ratingText(now.rating_high)}`;
    const hardness = standing?.schedule_rank && `; ranks ${ordinal(standing.schedule_rank)}`;
    const active = standing?.recent_match_count > 0;
    return figures(
      now && [
        "Rank",
        now.rank,
        now.rank_change ? [moveCell(now.rank_change), " in a month"] : null,
      ],
      (now ?? standing) && ["Rating", ratingText((now ?? standing).rating), interval],
      isShown(now?.fifa_rank) && [
        "FIFA's rank",
        now.fifa_rank,
        `on ${dayText(snapshot.fifa_release_date)}`,
      ],
      active && [
        "Schedule strength",
        ratingText(standing.schedule_strength),
        ["opponents' mean", hardness],
      ],
      active && [
        "Other confederations",
        percent(standing.cross_confederation_share),
        `of ${counted(standing.recent_match_count, "match", "matches")} in four years`,
      ],
    );
  }

  function standingsSection(standings) {
    const split = standings.some((row) => row.attack !== null);
    const columns = [
      {
        title: "System",
        style: "name",
        cell: (row) => link("team", { id: row.team_id, system: row.system }, row.system),
      },
      { title: "Rank", style: "number", cell: (row) => row.rank ?? row.status },
      { title: "90% ranks", style: "number quiet wide", cell: rankRange },
      { title: "Rating", style: "number", cell: (row) => ratingText(row.rating) },
      split && { title: "Attack", style: "number wide", cell: (row) => ratingText(row.attack) },
      split && { title: "Defence", style: "number wide", cell: (row) => ratingText(row.defence) },
      {
        title: "Matches to",
        style: "number quiet",
        cell: (row) => dayText(latestOf(row.system).last_match_date),
      },
    ];
    return section(
      "In every system",
      "Each rates on a scale of its own.",
      table("In every system", columns, standings),
    );
  }

  return { teamView };
})();
