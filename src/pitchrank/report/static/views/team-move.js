// A team's move over a period, with its reasons and its matches, as `pitchrank why` gives them.

"use strict";

pitchrank.teamMove = (() => {
  const { chancesColumn, changeCell, changeColumn, dateColumn } = pitchrank.columns;
  const { controls, periodPickers, todayLink } = pitchrank.controls;
  const { sum } = pitchrank.data;
  const { el, section } = pitchrank.dom;
  const { addMonths, counted, dayText, fixed, ordinal, periodText, signed } = pitchrank.format;
  const { addingUp, expectedScoreText, isWithin, loadOtherParts, remarkText, scoreText } =
    pitchrank.moves;
  const { loadRanking } = pitchrank.rankings;
  const { teamLink } = pitchrank.route;
  const { kindOf, systemName } = pitchrank.systems;
  const { withSourceNames } = pitchrank.sources;
  const { table } = pitchrank.tables;

  const FIRST_MATCHES = 30;

  /** @param {Scope} scope @param {Row} team @param {{months: string[], sides: Row[]}} life */
  async function moveSection(scope, team, { months, sides }) {
    const { system, period } = scope;
    /** @param {string} month */
    const rowIn = async (month) =>
      (await loadRanking({ system, month })).find((row) => row.team_id === team.team_id);
    const [before, after, others] = await Promise.all([
      rowIn(addMonths(period.from, -1)),
      rowIn(period.to),
      loadOtherParts(system, team, period),
    ]);
    let own = sides.filter((side) => isWithin(side.match_date, period));
    let account;
    if (kindOf(system).is_sequential) {
      const rows = addingUp([...own, ...others.parts]);
      const last = sides.findLast((side) => side.match_date.slice(0, 7) <= period.to);
      const rating = after?.rating ?? others.rating ?? last.rating + last.points;
      own = rows.slice(0, own.length);
      account = [
        moveText(rating, sum(rows, "points"), 1, before, after),
        partsTable(scope, own, rows.slice(own.length), others.explanations),
      ];
    } else {
      account = [
        before && after && moveText(after.rating, after.rating - before.rating, 3, before, after),
        el(
          "p.caption",
          `This system is fitted to several years of results at once, so its move cannot be split. The chances are those that it gave when each month began.`,
        ),
      ];
    }
    return section(
      `Its move ${periodText(period)}`,
      "Restated from today's data, blind to later matches.",
      controls(periodPickers(months, period), todayLink()),
      account,
      own.length ? matchesTable(scope, own.toReversed()) : el("p", `${team.team} did not play.`),
    );
  }

  /**
   * The start is the end less the change, both as they are shown.
   * @param {number} rating
   * @param {number} change
   * @param {number} decimals
   * @param {Row} before
   * @param {Row} after
   */
  function moveText(rating, change, decimals, before, after) {
    const [end, moved] = [rating, change].map((number) => Number(number.toFixed(decimals)));
    const ranks = [before, after].map((row) => (row ? ordinal(row.rank) : "no rank"));
    return el(
      "p.standfirst.move",
      `Its rating went from ${fixed(end - moved, decimals)} to ${fixed(end, decimals)} (`,
      changeCell(moved, decimals),
      ")",
      (before || after) &&
        (ranks[0] === ranks[1]
          ? `, and it stayed ${ranks[0]}`
          : `, and its place from ${ranks[0]} to ${ranks[1]}`),
      ".",
    );
  }

  /** @param {Scope} scope @param {Row[]} own @param {Row[]} parts @param {string[]} explanations */
  function partsTable(scope, own, parts, explanations) {
    if (kindOf(scope.system).is_daily)
      return el(
        "p.caption",
        `Under ${systemName(scope.system)}, only a team's own matches move it.`,
      );
    const rows = [
      { reason: `Its own ${counted(own.length, "match", "matches")}`, points: sum(own, "points") },
      ...parts,
    ];
    /** @param {Row} row */
    const said = ({ reason, day, evidence }) =>
      `${reason}, ${dayText(day)} (${signed(evidence, 1)})`;
    /** @param {string} words */
    const example = (words) => el("small.example", words);
    /** @type {Columns} */
    const columns = [
      {
        title: "Reason",
        cell: (row) => [row.reason, row.examples?.map(said).map(example)],
        saved: {
          Reason: (row) => row.reason,
          Examples: (row) => row.examples?.map(said).join("; ") ?? "",
        },
      },
      changeColumn("Points", "points"),
    ];
    return [
      table(scope, "Parts of the move", columns, rows),
      el("p.caption", explanations.join(" ")),
    ];
  }

  /** @param {Scope} scope @param {Row[]} sides */
  function matchesTable(scope, sides) {
    /** @param {Row} side */
    const result = (side) => {
      const outcome = ["lost", "drew", "won"][Math.sign(side.goals_for - side.goals_against) + 1];
      const badge = el(
        `span.result.${outcome}`,
        { role: "img", "aria-label": outcome },
        outcome[0].toUpperCase(),
      );
      return [
        badge,
        scoreText(side),
        remarkText(side) && el("small.remark", remarkText(side)),
        expectedScoreText(side) && el("small.remark.narrow", `expected ${expectedScoreText(side)}`),
      ];
    };
    /** @type {Columns} */
    const columns = [
      dateColumn(),
      { title: "Opponent", style: "name", cell: (side) => teamLink(side.opponent) },
      { title: "Venue", style: "quiet wide", cell: (side) => side.venue },
      { title: "Tournament", style: "quiet wide", cell: (side) => side.tournament },
      sides.some((side) => side.chances) && chancesColumn(["Win", "Draw", "Loss"], "quiet"),
      sides.some(expectedScoreText) && {
        title: "Expected",
        style: "number quiet repeated",
        cell: expectedScoreText,
      },
      {
        title: "Score",
        style: "unbroken",
        cell: result,
        saved: { Score: scoreText, Remark: remarkText },
      },
      sides.some((side) => side.points !== null) && changeColumn("Points", "points"),
    ];
    const notes = sides
      .filter((side) => side.objection)
      .map(
        (side) =>
          `The result of ${dayText(side.match_date)} is disputed: ${withSourceNames(side.objection)}.`,
      );
    if (sides.some((side) => side.remark === "one source"))
      notes.push(
        "A result marked “one source” counts in full, but no second source has confirmed it.",
      );
    return [
      table(scope, "Matches", columns, sides, { first: FIRST_MATCHES }),
      notes.length > 0 && el("p.caption", notes.join(" ")),
    ];
  }

  return { moveSection };
})();
