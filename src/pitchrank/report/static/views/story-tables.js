// The tables of a story: its movers, its upsets, and the drift between us and FIFA.

"use strict";

pitchrank.storyTables = (() => {
  const { changeCell, changeColumn, dateColumn, moveColumn, numberColumn, teamColumn } =
    pitchrank.columns;
  const { indexBy, sorted, sum } = pitchrank.data;
  const { el, isShown, section } = pitchrank.dom;
  const { dayText, monthText, percents } = pitchrank.format;
  const { addingUp, expectedScoreText, resultText, scoreText, sidesOf } = pitchrank.moves;
  const { teamLink } = pitchrank.route;
  const { table } = pitchrank.tables;
  const { kindOf } = pitchrank.systems;
  const { teamOn } = pitchrank.teams;

  const STORY_ROWS = 8;
  const MATCHES_NAMED = 3;
  const MOST_UPSETS = 100;

  /** A team's link leads to the same period. @param {Scope} scope */
  function choicesOf({ period }) {
    return { from: period.from, month: period.to };
  }

  /** The score that was expected, or the chances if the system has no scores. @param {Row} side */
  function expectedText(side) {
    if (expectedScoreText(side)) return `expected ${expectedScoreText(side)}`;
    if (!side.chances) return null;
    const [win, draw] = percents(side.chances);
    return `given ${win} to win and ${draw} to draw`;
  }

  /** @param {Row} side @returns {Row} */
  function matchReason(side) {
    const about = [expectedText(side), dayText(side.match_date), side.tournament];
    return {
      reason: resultText(side),
      about: about.filter(Boolean).join(", "),
      points: side.points,
    };
  }

  /**
   * The matches and the other cause that moved a team most, and what is left, in points that add up
   * to the move.
   * @param {Row} row
   * @param {string} system
   */
  function reasonsFor(row, system) {
    /** @type {Row[][]} */
    const [sides, parts] = [row.sides, row.parts];
    if (!kindOf(system).is_sequential) return sides.slice(-MATCHES_NAMED).map(matchReason);
    const [main] = sorted(sides, (side) => -side.points * row.change);
    const bySize = sorted(
      sides,
      (side) => side !== main,
      (side) => -Math.abs(side.points),
    );
    const named = bySize.slice(0, bySize.length === MATCHES_NAMED + 1 ? undefined : MATCHES_NAMED);
    const rest = bySize.slice(named.length);
    const [cause] = sorted(
      parts.filter((part) => part.points * row.change > 0),
      (part) => -Math.abs(part.points),
    );
    const reasons = [
      ...named.map(matchReason),
      rest.length > 0 && { reason: `${rest.length} more matches`, points: sum(rest, "points") },
      cause,
      !kindOf(system).is_daily && {
        reason: "All else",
        points: row.change - sum(sides, "points") - (cause?.points ?? 0),
      },
    ];
    return addingUp(reasons.filter(Boolean));
  }

  /** @param {Scope} scope @param {string} title @param {Row[]} movers */
  function moversSection(scope, title, movers) {
    if (!movers.length) return null;
    const { is_sequential, is_daily } = kindOf(scope.system);
    /** @param {Row} row */
    const lines = (row) =>
      reasonsFor(row, scope.system).map(({ reason, points, about }) =>
        el(
          "li",
          reason,
          isShown(points) && [" ", changeCell(points)],
          about && el("small", ` (${about})`),
        ),
      );
    /** @type {Columns} */
    const columns = [
      teamColumn(choicesOf(scope)),
      changeColumn("Points", "change", is_sequential ? 1 : 3),
      numberColumn("Rank", "rank"),
      moveColumn(),
      {
        title: is_sequential ? "Why" : "Last matches",
        style: "why",
        cell: (row) => el("ul.reasons", lines(row)),
        saved: {
          Why: (row) =>
            lines(row)
              .map((line) => line.textContent)
              .join("; "),
        },
      },
    ];
    const caption = [
      "By rating, among the teams that played. ",
      !is_sequential && "This system cannot split a move among matches.",
      is_daily && "A result counts by how far it was from what was expected.",
      is_sequential &&
        !is_daily &&
        "A match counts by how far its score was from the one expected, so a narrow defeat can earn points and a narrow win can cost them. “All else” is the other causes together: a team's page splits it.",
    ];
    return section(title, caption, table(scope, title, columns, movers, { first: STORY_ROWS }));
  }

  /**
   * Of a team that is not ranked, too little may have been known to call its win an upset.
   * @param {Scope} scope
   * @param {Row[]} matches
   * @param {Row[]} ranking
   */
  function upsetsSection(scope, matches, ranking) {
    const ranked = indexBy(ranking, "team_id");
    const wins = matches.flatMap(
      /** @returns {Row[]} */ (match) => {
        const teams = [match.home_team_id, match.away_team_id].map((id) => ranked.get(id));
        if (match.home_score === match.away_score || match.awarded || !teams.every(Boolean))
          return [];
        const winner = teamOn(
          teams[Number(match.away_score > match.home_score)].team_id,
          match.match_date,
        );
        const [side] = sidesOf([match], winner);
        return side.chances?.[0] < side.chances?.[2] ? [{ ...side, winner }] : [];
      },
    );
    if (!wins.length) return null;
    const hasScores = wins.some(expectedScoreText);
    /** @type {Columns} */
    const columns = [
      {
        ...dateColumn(),
        cell: (side) => [dayText(side.match_date), el("small.remark.narrow", side.tournament)],
      },
      { title: "Winner", style: "name", cell: (side) => teamLink(side.winner, choicesOf(scope)) },
      {
        title: "Score",
        style: "unbroken",
        cell: (side) => [
          scoreText(side),
          side.remark && el("small.remark", side.remark),
          hasScores && el("small.remark", expectedText(side)),
        ],
        saved: {
          Score: scoreText,
          ...(hasScores && { Expected: expectedScoreText }),
          Remark: (side) => side.remark,
        },
      },
      { title: "Loser", style: "name", cell: (side) => teamLink(side.opponent, choicesOf(scope)) },
      { title: "Tournament", style: "quiet repeated", cell: (side) => side.tournament },
      {
        title: "Chance of that win",
        style: "number",
        cell: (side) => percents(side.chances, 1)[0],
      },
    ];
    const upsets = sorted(wins, (side) => side.chances[0]).slice(0, MOST_UPSETS);
    return section(
      "The upsets",
      "The least likely wins between ranked teams, by the chances given beforehand.",
      table(scope, "The upsets", columns, upsets, { first: STORY_ROWS }),
    );
  }

  /**
   * Gaps here are the plain differences of the ranks shown, so that each can be checked.
   * @param {Scope} scope
   * @param {Row[]} teams
   * @param {Snapshot} first
   * @param {Snapshot} last
   */
  function driftSections(scope, teams, first, last) {
    if (!first?.fifa_release_date) return null;
    const unfit = [first, last].find((snapshot) => !snapshot.comparable);
    if (unfit)
      return section(
        "Us and FIFA",
        `${monthText(unfit.month)} is not comparable with FIFA's release, so a change in the gap may be lag.`,
      );
    /** @param {Row} row */
    const apart = (row) => Math.abs(row.fifa_rank - row.rank);
    /** @param {Row} row */
    const drift = (row) => apart(row) - apart(row.was);
    /** @param {string} title @param {(row: Row) => number} read @returns {Column} */
    const passage = (title, read) => ({
      title,
      style: "number",
      cell: (row) => `${read(row.was)} → ${read(row)}`,
    });
    const columns = [
      teamColumn(choicesOf(scope)),
      passage("Our rank", (row) => row.rank),
      passage("FIFA's", (row) => row.fifa_rank),
      passage("Places apart", apart),
    ];
    const caption =
      first.fifa_release_date === last.fifa_release_date
        ? `We have no release from FIFA in this period after that of ${dayText(first.fifa_release_date)}, so only we moved.`
        : `By FIFA's releases of ${dayText(first.fifa_release_date)} and ${dayText(last.fifa_release_date)}.`;
    /** @param {string} title @param {number} sign */
    const side = (title, sign) => {
      const found = teams.filter(
        (row) => row.fifa_rank && row.was.fifa_rank && sign * drift(row) > 0,
      );
      const rows = sorted(found, (row) => -sign * drift(row), "rank");
      return (
        rows.length > 0 &&
        section(title, caption, table(scope, title, columns, rows, { first: STORY_ROWS }))
      );
    };
    return el("div.pair", side("Closer to FIFA", -1), side("Further from FIFA", 1));
  }

  return { driftSections, moversSection, upsetsSection };
})();
