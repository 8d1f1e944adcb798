// The forecast for any two active teams. It is looked up in `pairings`, as `pitchrank predict` does.

"use strict";

/**
 * @typedef {object} Forecast One system's, of one match, from the side of the first-named team.
 * @property {string} system
 * @property {number[]} chances
 * @property {number[]} expectedGoals
 * @property {{score: string, chance: number}[]} scores The likeliest, if the system has scores.
 */

pitchrank.predict = (() => {
  const { fixturesScope, fixturesTable, loadFixtures } = pitchrank.announced;
  const { controls, systemPicker, teamPicker } = pitchrank.controls;
  const { loadRows } = pitchrank.data;
  const { el, figures, heading, notice, section } = pitchrank.dom;
  const { fixed, percent, percents } = pitchrank.format;
  const { chancesOf } = pitchrank.moves;
  const { picker } = pitchrank.picker;
  const { latestOf, loadRanking } = pitchrank.rankings;
  const { choose, link, teamLink } = pitchrank.route;
  const { dateline } = pitchrank.scope;
  const { SYSTEMS, systemName, systemTitle } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { TEAMS } = pitchrank.teams;

  /** @param {Route} route */
  async function predictView(route) {
    const teams = TEAMS.filter((team) => team.has_pairings);
    if (!teams.length)
      return heading("Predict a match", "There are no two active teams to forecast.");
    const latest = latestOf(route.system);
    const favourites = [...(await loadRanking(latest)), ...teams].filter(
      (team) => team.has_pairings,
    );
    /** @param {string} id @param {string} otherId */
    const chosen = (id, otherId) =>
      teams.find((team) => team.team_id === id) ??
      favourites.find((team) => team.team_id !== otherId);
    const home = chosen(route.home ?? route.id, route.away);
    const away = chosen(route.away, home.team_id);
    const unknown = [route.home, route.away].some(
      (id) => id && id !== home.team_id && id !== away.team_id,
    );
    const neutral = route.ground === "neutral";
    /** @param {Row} changes */
    const pick = (changes) => choose({ home: home.team_id, away: away.team_id, ...changes });

    const forecasts = await loadForecasts(home, away, neutral);
    const forecast = forecasts.find((row) => row.system === route.system);
    const fixtures = await loadFixtures(route.system, home, away);
    const swap = () => choose({ home: away.team_id, away: home.team_id });
    /** @type {Scope} */
    const scope = {
      subject: `${home.team} v ${away.team}`,
      ground: neutral ? "on neutral ground" : `with ${home.team} at home`,
      dates: [latest && ["Matches to", latest.last_match_date]],
    };
    return [
      heading(
        scope.subject,
        `A competitive match ${scope.ground}, by ${systemName(route.system)}. `,
        forecast &&
          link("head-to-head", { id: home.team_id, opponent: away.team_id }, "See their meetings."),
      ),
      dateline(scope),
      controls(
        teamPicker("home", neutral ? "First team" : "Home team", teams, home, (id) =>
          pick({ home: id }),
        ),
        teamPicker("away", neutral ? "Second team" : "Away team", teams, away, (id) =>
          pick({ away: id }),
        ),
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
            fixturesSection(scope, route.system, fixtures),
            othersSection(scope, forecasts, home, away),
          ]
        : notice("Choose two different teams."),
    ];
  }

  /** @param {Forecast} forecast */
  function mirrored({ system, chances, expectedGoals, scores }) {
    return {
      system,
      chances: chances.toReversed(),
      expectedGoals: expectedGoals.toReversed(),
      scores: scores.map((row) => ({ ...row, score: row.score.split("-").reverse().join("-") })),
    };
  }

  /**
   * Each system's row of `pairings` for one match. The files have a neutral one in one order only.
   * @param {Row} home @param {Row} away @param {boolean} neutral @returns {Promise<Forecast[]>}
   */
  async function loadForecasts(home, away, neutral) {
    if (neutral && home.team_id > away.team_id)
      return (await loadForecasts(away, home, neutral)).map(mirrored);
    const where = { home_team: home.team, away_team: away.team, neutral };
    /** @param {string} system */
    const load = async (system) =>
      (await loadRows(`pairings-${system}-${home.team.codePointAt(0)}`, where)).map((row) => ({
        system,
        chances: chancesOf(row),
        expectedGoals: [row.expected_home_goals, row.expected_away_goals],
        scores: row.score_1
          ? [1, 2, 3].map((at) => ({ score: row[`score_${at}`], chance: row[`p_score_${at}`] }))
          : [],
      }));
    return (await Promise.all(SYSTEMS.map(load))).flat();
  }

  /** @param {Row} row */
  function chancesBar({ chances }) {
    const parts = ["home", "draw", "away"].map((side, at) =>
      el(`span.${side}`, { style: { flexGrow: 100 * chances[at] } }),
    );
    return el("div.chances", { "aria-hidden": "true" }, parts);
  }

  /** @param {Row} forecast @param {Row} home @param {Row} away */
  function chancesPanel(forecast, home, away) {
    const [win, draw, loss] = percents(forecast.chances, 1);
    return el(
      "div.forecast",
      figures([[teamLink(home), " win"], win], ["Draw", draw], [[teamLink(away), " win"], loss]),
      chancesBar(forecast),
    );
  }

  /** @param {Forecast} forecast @param {Row} home @param {Row} away */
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

  /** @param {Scope} scope @param {string} system @param {Row[]} fixtures */
  function fixturesSection({ subject }, system, fixtures) {
    if (!fixtures.length) return null;
    return section(
      "Announced meetings",
      "The chances on record for a match allow for its own date, venue and kind, so they can differ from those above.",
      fixturesTable(fixturesScope({ subject }, system, fixtures), fixtures),
    );
  }

  /** @param {Scope} scope @param {Row[]} forecasts @param {Row} home @param {Row} away */
  function othersSection(scope, forecasts, home, away) {
    /** @param {string} title @param {number} at @returns {Column} */
    const chance = (title, at) => ({
      title,
      style: "number",
      cell: (row) => percents(row.chances, 1)[at],
    });
    /** @type {Columns} */
    const columns = [
      { title: "System", style: "name", cell: (row) => systemTitle(row.system) },
      { title: el("span.wide", "Chances"), style: "drawing wide", cell: chancesBar, saved: {} },
      chance(home.team, 0),
      chance("Draw", 1),
      chance(away.team, 2),
    ];
    return section(
      "What each system says",
      null,
      table(scope, "What each system says", columns, forecasts),
    );
  }

  return { loadForecasts, predictView };
})();
