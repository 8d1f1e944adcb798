// One team: where it stands, how it got there, and whom it played.

const UNRANKED = new Map([
  ["provisional", "It has fewer than five matches against FIFA's members."],
  ["inactive", "It has not played in four years."],
  ["non-member", "It is not a member of FIFA."],
]);
const SPANS = [
  ["", "All months"],
  ["120", "Last 10 years"],
  ["24", "Last 2 years"],
];

async function teamView(route) {
  const latest = latestOf(route.system);
  const ranking = await loadRanking(latest);
  const team = route.id ? teamById(route.id) : (ranking[0] ?? TEAMS[0]);
  if (!team) return heading("No such team", link("ranking", {}, "Find it in the ranking."));
  if (!route.id) remember({ id: team.team_id });
  const months = monthsOf(route.system).slice(-Number(route.span) || 0);
  const [history, allStandings, matches] = await Promise.all([
    loadHistory(team, months),
    loadData("standings"),
    loadData("matches"),
  ]);
  const standings = sorted(toRows(allStandings, "team_id", team.team_id), (row) =>
    SYSTEMS.indexOf(row.system),
  );
  const standing = standings.find((row) => row.system === route.system);
  const now = ranking.find((row) => row.team_id === team.team_id);
  const opponent = ranking.find((row) => row.team_id !== team.team_id);
  return [
    heading(
      [
        team.team,
        " ",
        el("span.tag", [team.fifa_code, team.confederation].filter(Boolean).join(" · ")),
      ],
      standingText(route.system, now, standing, ranking.length),
      team.has_pairings &&
        opponent &&
        link("predict", { home: team.team_id, away: opponent.team_id }, "Predict a match."),
    ),
    latest && dateline(latest),
    controls(
      teamPicker("id", "Team", TEAMS, team),
      systemPicker(route.system),
      picker("span", "Period", SPANS, route.span),
    ),
    isShown(now?.fifa_rank) && lagNotice(latest),
    standing && teamFigures(now, standing, latest),
    historySections(history, route.system),
    matchesSection(toRows(matches, "team_id", team.team_id), route.system),
    standings.length > 0 && standingsSection(standings),
  ];
}

function standingText(system, now, standing, teamCount) {
  if (!now) return `Not ranked by the ${system} system. ${UNRANKED.get(standing?.status) ?? ""} `;
  const unsure = now.rank_low !== now.rank_high;
  const range = unsure
    ? `, and very likely between ${ordinal(now.rank_low)} and ${ordinal(now.rank_high)}`
    : "";
  return `${ordinal(now.rank)} of ${teamCount} by the ${system} system${range}. `;
}

function teamFigures(now, standing, latest) {
  const interval =
    isShown(now?.rating_low) &&
    `90%: ${ratingText(now.rating_low)} to ${ratingText(now.rating_high)}`;
  const hardness = standing.schedule_rank && `; ranks ${ordinal(standing.schedule_rank)}`;
  return figures(
    now && ["Rank", now.rank, now.rank_change ? [moveCell(now.rank_change), " in a month"] : null],
    ["Rating", ratingText(standing.rating), interval],
    isShown(now?.fifa_rank) && [
      "FIFA's rank",
      now.fifa_rank,
      `on ${dayText(latest.fifa_release_date)}`,
    ],
    standing.recent_match_count > 0 && [
      "Schedule strength",
      ratingText(standing.schedule_strength),
      ["opponents' mean", hardness],
    ],
    standing.recent_match_count > 0 && [
      "Other confederations",
      percent(standing.cross_confederation_share),
      `of ${counted(standing.recent_match_count, "match", "matches")} in four years`,
    ],
  );
}

function matchesSection(matches, chosen) {
  if (!matches.length) return null;
  const elo = [chosen, ...SYSTEMS].find((system) =>
    Object.hasOwn(matches[0].elo_changes ?? {}, system),
  );
  const result = ({ goals_for, goals_against }) => {
    const outcome = ["lost", "drew", "won"][Math.sign(goals_for - goals_against) + 1];
    const badge = el(
      `span.result.${outcome}`,
      { role: "img", "aria-label": outcome },
      outcome[0].toUpperCase(),
    );
    return [badge, `${goals_for}–${goals_against}`];
  };
  const change = (points) =>
    el(points > 0 ? "span.up" : points < 0 ? "span.down" : "span.quiet", signed(points));
  const columns = [
    { title: "Date", style: "unbroken quiet", cell: (row) => dayText(row.match_date) },
    {
      title: "Opponent",
      style: "name",
      cell: (row) => teamLink(TEAMS.find(({ team }) => team === row.opponent)),
    },
    { title: "Score", style: "unbroken", cell: result },
    { title: "Venue", style: "quiet wide", cell: (row) => row.venue },
    { title: "Tournament", style: "quiet wide", cell: (row) => row.tournament },
    elo && { title: "Elo", style: "number", cell: (row) => change(row.elo_changes?.[elo]) },
  ];
  return section(
    "Recent matches",
    [
      "A match settled by a shoot-out counts as a draw.",
      elo && ` Elo is the points won or lost in the ${elo} system.`,
    ],
    table("Recent matches", columns, sorted(matches, "match_date", "match_count").reverse()),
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
