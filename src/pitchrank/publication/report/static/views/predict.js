// The forecast for any two active teams. It is looked up in `pairings`, as `pitchrank predict` does.

async function predictView(route) {
  const teams = TEAMS.filter((team) => team.has_pairings);
  if (!teams.length)
    return heading("Predict a match", "There are no two active teams to forecast.");
  const latest = latestOf(route.system);
  const favourites = [...(await loadRanking(latest)), ...teams].filter((team) => team.has_pairings);
  const chosen = (id, otherId) =>
    teams.find((team) => team.team_id === id) ??
    favourites.find((team) => team.team_id !== otherId);
  const home = chosen(route.home, route.away);
  const away = chosen(route.away, home.team_id);
  const unknown = [route.home, route.away].some(
    (id) => id && id !== home.team_id && id !== away.team_id,
  );
  const neutral = route.ground === "neutral";
  remember({ home: home.team_id, away: away.team_id });

  const forecasts = await loadForecasts(home, away, neutral);
  const forecast = forecasts.find((row) => row.system === route.system);
  const swap = () => choose({ home: away.team_id, away: home.team_id });
  return [
    heading(
      `${home.team} v ${away.team}`,
      neutral ? "On neutral ground" : `With ${home.team} at home`,
      `, in a competitive match, by the ${route.system} system.`,
    ),
    latest &&
      el(
        "p.dateline",
        `Matches to ${dayText(latest.last_match_date)} (${ageText(latest.last_match_date)})`,
      ),
    controls(
      teamPicker("home", neutral ? "First team" : "Home team", teams, home),
      teamPicker("away", neutral ? "Second team" : "Away team", teams, away),
      picker(
        "ground",
        "Ground",
        [
          ["", "Home team's"],
          ["neutral", "Neutral"],
        ],
        route.ground,
      ),
      systemPicker(route.system),
      el("button.action", { id: "swap", onclick: swap }, "Swap sides"),
    ),
    unknown &&
      notice("The link names a team that has no forecast, so another stands in its place."),
    forecast
      ? [
          chancesPanel(forecast, home, away),
          scoresSection(forecast, home, away),
          othersSection(forecasts, home, away),
        ]
      : notice("Choose two different teams."),
  ];
}

function chancesBar({ chances }) {
  const parts = ["home", "draw", "away"].map((side, at) =>
    el(`span.${side}`, { style: { flexGrow: 100 * chances[at] } }),
  );
  return el("div.chances", { "aria-hidden": "true" }, parts);
}

function chancesPanel(forecast, home, away) {
  const [win, draw, loss] = forecast.chances.map((chance) => percent(chance, 1));
  return el(
    "div.forecast",
    figures([[teamLink(home), " win"], win], ["Draw", draw], [[teamLink(away), " win"], loss]),
    chancesBar(forecast),
  );
}

function scoresSection({ scores, expectedGoals }, home, away) {
  if (!scores.length) return null;
  const [scored, conceded] = expectedGoals.map((goals) => fixed(goals, 2));
  const places = ["Likeliest", "Second", "Third"];
  return section(
    "The score",
    `Expected goals: ${home.team} ${scored}, ${away.team} ${conceded}.`,
    figures(
      ...scores.map(({ score, chance }, at) => [
        places[at],
        score.replace("-", "–"),
        percent(chance, 1),
      ]),
    ),
  );
}

function othersSection(forecasts, home, away) {
  const chance = (title, at) => ({
    title,
    style: "number",
    cell: (row) => percent(row.chances[at], 1),
  });
  const columns = [
    { title: "System", style: "name", cell: (row) => row.system },
    { title: el("span.wide", "Chances"), style: "drawing wide", cell: chancesBar },
    chance(home.team, 0),
    chance("Draw", 1),
    chance(away.team, 2),
  ];
  return section("What each system says", null, table("What each system says", columns, forecasts));
}
