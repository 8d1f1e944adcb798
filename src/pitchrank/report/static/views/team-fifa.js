// A team's FIFA points: where the next release should put it, and what each match gave.

"use strict";

pitchrank.teamFifa = (() => {
  const { changeColumn, dateColumn, numberColumn } = pitchrank.columns;
  const { loadParts, loadRows, sum } = pitchrank.data;
  const { el, section } = pitchrank.dom;
  const { apportioned, fixed, ordinal, periodText, signed } = pitchrank.format;
  const { addingUp, isWithin, remarkText, scoreText } = pitchrank.moves;
  const { link, teamLink } = pitchrank.route;
  const { periodOf } = pitchrank.scope;
  const { table } = pitchrank.tables;
  const { teamOn } = pitchrank.teams;

  const FIRST_FIFA_MATCHES = 15;

  /** @param {Scope} asked @param {Row} team */
  async function fifaPointsSection(asked, { team_id }) {
    const [[next], all] = await Promise.all([
      loadRows("projection", { team_id }),
      loadParts("fifa_points", { team_id }),
    ]);
    const sides = all.filter((side) => isWithin(side.match_date, asked.period)).reverse();
    if (!next && !sides.length) return null;
    // FIFA's formula may be younger than the period, so the scope is that of the matches found.
    const days = sides.map((side) => side.match_date);
    const scope = sides.length > 0 && { ...asked, period: periodOf(days) };
    const [expected, rest] = apportioned(
      [sum(sides, "expected_points"), sum(sides, "points") - sum(sides, "expected_points")],
      2,
    );
    const stakes = { Win: "win_points", Draw: "draw_points", Loss: "loss_points" };
    /** @type {Columns} */
    const columns = [
      dateColumn(),
      {
        title: "Opponent",
        style: "name",
        cell: (side) => teamLink(teamOn(side.opponent_id, side.match_date)),
      },
      {
        title: "Score",
        style: "unbroken",
        cell: (side) => [
          scoreText(side),
          remarkText(side) && el("small.remark", remarkText(side)),
          side.stage === "overturned" && el("small.finer", " overturned"),
        ],
      },
      numberColumn("Weight", "importance", 0, "quiet wide"),
      ...Object.entries(stakes).map(([title, key]) => ({
        title,
        style: "number quiet wide",
        cell: (/** @type {Row} */ side) => signed(side[key], 2),
      })),
      changeColumn("Expected", "expected_points", 2),
      changeColumn("Points", "points", 2),
    ];
    return section(
      "Its FIFA points",
      sides.length > 0 &&
        `${signed(expected + rest, 2)} ${periodText(scope.period)}: ${signed(expected, 2)} was expected from its schedule, and ${signed(rest, 2)} came from its results.`,
      next &&
        el(
          "p",
          "In ",
          link("release", {}, "FIFA's next release"),
          ` it is set to be ${ordinal(next.rank)}, with ${fixed(next.points, 2)} points.`,
        ),
      sides.length > 0 &&
        table(scope, "FIFA points", columns, addingUp(sides, 2), { first: FIRST_FIFA_MATCHES }),
    );
  }

  return { fifaPointsSection };
})();
