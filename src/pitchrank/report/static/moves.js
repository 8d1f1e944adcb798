// Matches, and the reasons for a move. All of it is restated, as in `pitchrank why`.
// A period is `{ from, to }`: its first and last months.

"use strict";

pitchrank.moves = (() => {
  const { indexBy, loadDecades, sorted, sum } = pitchrank.data;
  const { isShown } = pitchrank.dom;
  const { apportioned, dayText } = pitchrank.format;
  const { teamById } = pitchrank.teams;

  const TELLING_SHOWN = 3;
  const LEAST_REGION_POINTS = 1;

  function isWithin(day, { from, to }) {
    return day.slice(0, 7) >= from && day.slice(0, 7) <= to;
  }

  /** A period's matches, or one team's, oldest first, with what the system expected and made of each. */
  async function loadMatches(system, period, team) {
    const sides = team ? [{ home_team_id: team.team_id }, { away_team_id: team.team_id }] : [{}];
    const load = (side) =>
      loadDecades("matches", period, { ...side, match_date: (day) => isWithin(day, period) });
    const matches = indexBy((await Promise.all(sides.map(load))).flat(), "match_number");
    const forecasts = await loadDecades(`expected-${system}`, period, {
      match_number: (id) => matches.has(id),
    });
    for (const forecast of forecasts) Object.assign(matches.get(forecast.match_number), forecast);
    return sorted(matches.values(), "match_date");
  }

  /** Win, draw and loss for the home side. The files leave out the last. */
  function chancesOf({ p_home, p_draw }) {
    return isShown(p_home) ? [p_home, p_draw, Math.max(0, 1 - p_home - p_draw)] : null;
  }

  /** A team's matches, from its own side. */
  function sidesOf(matches, { team_id, team }) {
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
        opponent: teamById(match[`${them}_team_id`]),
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

  /** What a reader must know of a result beyond its score, or null. */
  function remarkOn(match, us = "home", them = "away") {
    const played = [us, them].map((side) => match[`played_${side}_score`]);
    if (isShown(played[0])) return `awarded; ${played.join("–")} on the pitch`;
    return match.awarded ? "awarded" : match.caution;
  }

  function resultText({ goals_for, goals_against, opponent, shootout, remark }) {
    const verb = ["Lost to", "Drew with", "Beat"][Math.sign(goals_for - goals_against) + 1];
    return `${verb} ${opponent.team} ${goals_for}–${goals_against}${shootout ? `, ${shootout} on penalties` : ""}${remark ? ` (${remark})` : ""}`;
  }

  function matchText(match) {
    const [home, away] = [match.home_team_id, match.away_team_id].map((id) => teamById(id).team);
    const remark = remarkOn(match);
    return `${home} ${match.home_score}–${match.away_score} ${away}${remark ? ` (${remark})` : ""}`;
  }

  /** The parts of a team's move that are not its own matches, and its rating at the end if there are any. */
  async function loadOtherParts(system, { team_id }, period) {
    const [changes, telling] = await Promise.all([
      loadDecades(`changes-${system}`, period, { team_id }),
      loadDecades(`telling-${system}`, period, { team_id }),
    ]);
    const months = changes.filter((row) => isWithin(row.month, period));
    const ids = new Set(telling.map((row) => row.match_number));
    const where = { match_number: (id) => ids.has(id), match_date: (day) => isWithin(day, period) };
    const played = indexBy(await loadDecades("matches", period, where), "match_number");
    const named = sorted(
      telling.filter((row) => played.has(row.match_number)),
      (row) => -Math.abs(row.effect),
    )
      .slice(0, TELLING_SHOWN)
      .map(({ match_number, effect }) => {
        const match = played.get(match_number);
        return {
          reason: `Elsewhere: ${matchText(match)}, ${dayText(match.match_date)}`,
          points: effect,
        };
      });
    const parts = [
      ...named,
      {
        reason: named.length ? "The rest of other teams' matches" : "Other teams' matches",
        points: sum(months, "other_matches") - sum(named, "points"),
      },
      { reason: "Old form fading", points: sum(months, "time") },
      { reason: "Squad values", points: sum(months, "squads") },
    ];
    return {
      parts: parts.filter((part) => part.points),
      rating: sorted(months, "month").at(-1)?.rating,
    };
  }

  /** How far other teams' matches moved the average team of a confederation, if that is worth saying. */
  async function loadRegionMove(system, confederation, period) {
    const rows = await loadDecades(`changes-${system}`, period, {
      team_id: (id) => confederation && teamById(id).confederation === confederation,
      month: (month) => isWithin(month, period),
    });
    const points = sum(rows, "other_matches") / indexBy(rows, "team_id").size;
    return Math.abs(points) >= LEAST_REGION_POINTS ? { confederation, points } : null;
  }

  /** The same rows, with rounded `points` that add up to their rounded total. */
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
    isWithin,
    loadMatches,
    loadOtherParts,
    loadRegionMove,
    resultText,
    sidesOf,
  };
})();
