// Matches, and the reasons for a move. All of it is restated, as in `pitchrank why`.

"use strict";

pitchrank.moves = (() => {
  const { indexBy, loadDecades, loadRows, sorted, sum } = pitchrank.data;
  const { isShown } = pitchrank.dom;
  const { apportioned, fixed } = pitchrank.format;
  const { teamById, teamOn } = pitchrank.teams;

  /** @type {Record<string, string>} */
  const GROUNDS = { home: " at home", away: " away" };

  /** @param {string} day @param {Period} period */
  function isWithin(day, { from, to }) {
    return day.slice(0, 7) >= from && day.slice(0, 7) <= to;
  }

  /**
   * A period's matches, or one team's, oldest first, with what the system expected and made of
   * each.
   * @param {string} system @param {Period} period @param {Row} [team]
   */
  async function loadMatches(system, period, team) {
    const sides = team ? [{ home_team_id: team.team_id }, { away_team_id: team.team_id }] : [{}];
    /** @param {Row} side */
    const load = (side) =>
      loadDecades("matches", period, { ...side, match_date: (day) => isWithin(day, period) });
    const matches = indexBy((await Promise.all(sides.map(load))).flat(), "match_number");
    const forecasts = await loadDecades(`expected-${system}`, period, {
      match_number: (id) => matches.has(id),
    });
    for (const forecast of forecasts) Object.assign(matches.get(forecast.match_number), forecast);
    return sorted(matches.values(), "match_date");
  }

  /** Win, draw and loss for the home side. The files leave out the last. @param {Row} row */
  function chancesOf({ p_home, p_draw }) {
    return isShown(p_home) ? [p_home, p_draw, Math.max(0, 1 - p_home - p_draw)] : null;
  }

  /**
   * A team's matches, from its own side.
   * @param {Row[]} matches @param {Row} team @returns {Row[]}
   */
  function sidesOf(matches, { team_id }) {
    const { team } = teamById(team_id);
    const own = matches.filter(
      (match) => match.home_team_id === team_id || match.away_team_id === team_id,
    );
    return own.map((match) => {
      const [us, them] = match.home_team_id === team_id ? ["home", "away"] : ["away", "home"];
      const chances = chancesOf(match);
      return {
        match_date: match.match_date,
        tournament: match.tournament,
        remark: remarkOn(match, us, them),
        objection: match.objection,
        opponent: teamOn(match[`${them}_team_id`], match.match_date),
        venue: match.neutral ? "neutral" : us,
        goals_for: match[`${us}_score`],
        goals_against: match[`${them}_score`],
        shootout: match.shootout_winner && (match.shootout_winner === team ? "won" : "lost"),
        chances: us === "home" ? chances : chances?.toReversed(),
        expected_goals: [match[`expected_${us}_goals`], match[`expected_${them}_goals`]],
        rating: match[`${us}_rating`] ?? null,
        points: match[`${us}_change`] ?? null,
      };
    });
  }

  /** What a reader must know of a result beyond its score, or null. @param {Row} match */
  function remarkOn(match, us = "home", them = "away") {
    const played = [us, them].map((side) => match[`played_${side}_score`]);
    if (isShown(played[0])) return `awarded; ${played.join("–")} on the pitch`;
    return match.awarded ? "awarded" : match.caution;
  }

  /** @param {Row} row */
  function scoreText({ goals_for, goals_against }) {
    return `${goals_for}–${goals_against}`;
  }

  /** The score that a side was expected to have, if the system has scores. @param {Row} side */
  function expectedScoreText({ expected_goals: [scored, conceded] }) {
    return isShown(scored) && `${fixed(scored, 1)}–${fixed(conceded, 1)}`;
  }

  /** @param {Row} row */
  function remarkText({ shootout, remark }) {
    return [shootout && `${shootout} on penalties`, remark].filter(Boolean).join(", ");
  }

  /** @param {Row} side */
  function resultText(side) {
    const verb = ["Lost to", "Drew with", "Beat"][
      Math.sign(side.goals_for - side.goals_against) + 1
    ];
    const ground = GROUNDS[side.venue] ?? "";
    const result = `${verb} ${side.opponent.team} ${scoreText(side)}${ground}`;
    return [result, remarkText(side)].filter(Boolean).join(", ");
  }

  /** @param {Row} match */
  function matchText(match) {
    const [home, away] = [match.home_team_id, match.away_team_id].map(
      (id) => teamOn(id, match.match_date).team,
    );
    const result = `${home} ${match.home_score}–${match.away_score} ${away}`;
    return [result, remarkOn(match)].filter(Boolean).join(", ");
  }

  /**
   * The rows of `move_reasons` that fit the sums of some months' changes, each with its `points`.
   * @param {Row[]} months @param {Row[]} wordings
   */
  function partsOf(months, wordings) {
    return wordings
      .map(
        (row) => /** @type {Row} */ ({ ...row, points: Number(sum(months, row.cause).toFixed(3)) }),
      )
      .filter(
        (row) => row.points && row.points >= row.points_from && row.points < row.points_below,
      );
  }

  /**
   * A function from a team to the parts of its move that are not its own matches.
   * @param {string} system @param {Period} period @returns {Promise<(team: Row) => Row[]>}
   */
  async function loadEveryonesParts(system, period) {
    const [months, wordings] = await Promise.all([
      loadDecades(`changes-${system}`, period, { month: (month) => isWithin(month, period) }),
      loadRows("reasons"),
    ]);
    const byTeam = new Map(months.map((row) => [row.team_id, /** @type {Row[]} */ ([])]));
    for (const row of months) byTeam.get(row.team_id).push(row);
    return ({ team_id }) => partsOf(byTeam.get(team_id) ?? [], wordings);
  }

  /**
   * One team's such parts with their `examples`, why they count, and its rating at the end if it
   * has any.
   * @param {string} system @param {Row} team @param {Period} period
   */
  async function loadOtherParts(system, { team_id }, period) {
    const [months, telling, wordings] = await Promise.all([
      loadDecades(`changes-${system}`, period, { team_id, month: (day) => isWithin(day, period) }),
      loadDecades(`telling-${system}`, period, { team_id }),
      loadRows("reasons"),
    ]);
    const ids = new Set(telling.map((row) => row.match_number));
    /** @type {Where} */
    const where = { match_number: (id) => ids.has(id), match_date: (day) => isWithin(day, period) };
    const played = indexBy(await loadDecades("matches", period, where), "match_number");
    const largest = sorted(
      telling.filter((row) => played.has(row.match_number)),
      (row) => -Math.abs(row.evidence),
    );
    /** @param {Row} row */
    const examplesOf = ({ cause, points, matches_named }) =>
      largest
        .filter((row) => row.cause === cause && row.evidence * points > 0)
        .slice(0, matches_named)
        .map(({ match_number, evidence }) => {
          const match = played.get(match_number);
          return { reason: `including ${matchText(match)}`, day: match.match_date, evidence };
        });
    const parts = partsOf(months, wordings);
    return {
      parts: parts.map((part) => ({ ...part, examples: examplesOf(part) })),
      explanations: [wordings.find((row) => row.cause === "own_matches"), ...parts]
        .map((row) => row.explanation)
        .filter(Boolean),
      rating: sorted(months, "month").at(-1)?.rating,
    };
  }

  /**
   * The same rows, with rounded `points` that add up to their rounded total.
   * @param {Row[]} rows @returns {Row[]}
   */
  function addingUp(rows, decimals = 1) {
    const shares = apportioned(
      rows.map((row) => row.points),
      decimals,
    );
    return rows.map((row, at) => ({ ...row, points: shares[at] }));
  }

  return {
    addingUp,
    chancesOf,
    expectedScoreText,
    isWithin,
    loadEveryonesParts,
    loadMatches,
    loadOtherParts,
    remarkText,
    resultText,
    scoreText,
    sidesOf,
  };
})();
