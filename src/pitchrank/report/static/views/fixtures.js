// The announced matches, with the chances that were put on record for them.

"use strict";

pitchrank.fixtures = (() => {
  const { chancesColumn, dateColumn } = pitchrank.columns;
  const { confederationPicker, controls, inConfederation, systemPicker, teamOptions } =
    pitchrank.controls;
  const { loadRows } = pitchrank.data;
  const { datesLine } = pitchrank.dates;
  const { el, heading, notice } = pitchrank.dom;
  const { counted, dayText, monthText } = pitchrank.format;
  const { chancesOf } = pitchrank.moves;
  const { picker } = pitchrank.picker;
  const { latestOf } = pitchrank.rankings;
  const { link, teamLink } = pitchrank.route;
  const { table } = pitchrank.tables;
  const { TEAMS, teamById } = pitchrank.teams;

  async function fixturesView(route) {
    const { system } = route;
    const all = await loadRows("fixtures", { system });
    const predict = link("predict", {}, "Predict any match.");
    if (!all.length)
      return heading(
        "No match is announced",
        "No source lists a match that is still to be played. ",
        predict,
      );
    const sides = (row) => [row.home_team_id, row.away_team_id].map(teamById);
    const team = teamById(route.team);
    const rows = all
      .filter(
        (row) => sides(row).some(inConfederation(route)) && (!team || sides(row).includes(team)),
      )
      .map((row) => ({ ...row, chances: chancesOf(row) }));
    const side = (title, at) => ({ title, style: "name", cell: (row) => teamLink(sides(row)[at]) });
    const columns = [
      {
        ...dateColumn(),
        cell: ({ month_only, match_date }) =>
          month_only ? `in ${monthText(match_date)}` : dayText(match_date),
        saved: { Date: (row) => row.match_date.slice(0, row.month_only ? 7 : 10) },
      },
      side("Home", 0),
      side("Away", 1),
      {
        title: "Venue",
        style: "quiet wide",
        cell: (row) => [row.place, row.neutral && " (neutral)"],
      },
      { title: "Tournament", style: "quiet wide", cell: (row) => row.tournament },
      chancesColumn(["Home win", "Draw", "Away win"]),
    ];
    const made = all
      .map((row) => row.made_on)
      .filter(Boolean)
      .sort()
      .at(-1);
    const latest = latestOf(system);
    return [
      heading(
        `${counted(all.length, "match is", "matches are")} announced`,
        `With the chances that ${system} gave before each. `,
        predict,
      ),
      datesLine(
        latest && ["Matches to", latest.last_match_date],
        made && ["Last forecast on", made],
      ),
      controls(
        picker("team", "Team", [["", "All"], ...teamOptions(TEAMS)], team?.team_id),
        confederationPicker(route),
        systemPicker(system),
      ),
      rows.length
        ? table("Fixtures", columns, rows, { first: 100 })
        : notice("None of them is for the team and confederation chosen."),
      rows.some((row) => row.month_only) &&
        el(
          "p.caption",
          "Where only the month is known, the chances are those of Predict, and are not yet on record.",
        ),
      rows.some((row) => !row.chances) &&
        el(
          "p.caption",
          "A match has no chances if no run for the present day saw it before it was due.",
        ),
    ];
  }

  return { fixturesView };
})();
