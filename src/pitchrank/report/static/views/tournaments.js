// A tournament's chances as they were published, and how they have changed.

"use strict";

pitchrank.tournaments = (() => {
  const { chart, chartText, seriesColour } = pitchrank.charts;
  const { changeColumn, teamColumn } = pitchrank.columns;
  const { controls } = pitchrank.controls;
  const { indexBy, loadRows, sorted } = pitchrank.data;
  const { datesLine } = pitchrank.dates;
  const { el, heading, section } = pitchrank.dom;
  const { apportioned, dayText, fixed, percent } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { choose } = pitchrank.route;
  const { table } = pitchrank.tables;
  const { teamById } = pitchrank.teams;

  const CONTENDERS = 8;

  async function tournamentsView(route) {
    const all = await loadRows("tournaments");
    if (!all.length) {
      return heading(
        "No tournament is under way",
        "Chances appear here for each tournament that is to come or under way when a run is made. ",
        el("code", "pitchrank simulate"),
        " replays a past one.",
      );
    }
    const known = [...indexBy(sorted(all, "as_of"), "tournament").values()];
    const newest = sorted(known, "as_of").at(-1);
    const { tournament, tournament_name } =
      known.find((row) => row.tournament === route.tournament) ?? newest;
    const own = all.filter((row) => row.tournament === tournament);
    const days = [...new Set(own.map((row) => row.as_of))];
    const day = days.includes(route.day) ? route.day : days.at(-1);
    const earlier = days[days.indexOf(day) - 1];
    const stages = [...new Set(own.filter((row) => row.as_of === day).map((row) => row.stage))];
    const was = indexBy(outlookOn(own, earlier, stages), "team_id");
    const rows = outlookOn(own, day, stages).map((row) => ({
      ...row,
      change: was.has(row.team_id) ? row.shares.at(-1) - was.get(row.team_id).shares.at(-1) : null,
    }));
    const columns = [
      teamColumn(),
      ...stages.map((stage, at) => ({
        title: stage.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase()),
        style: at < stages.length - 3 ? "number wide" : "number",
        cell: (row) => shareText(row, at),
        saved: { [stage]: (row) => percent(row.chances[at], 2) },
      })),
      earlier && changeColumn("Change", "change"),
    ];
    return [
      heading(
        tournament_name,
        `${teamById(rows[0].team_id).team} ${rows[0].chances.at(-1) === 1 ? "have won it" : `are the favourites, at ${shareText(rows[0], stages.length - 1)}`}.`,
      ),
      datesLine(["Chances as published on", day]),
      controls(
        picker(
          "tournament",
          "Tournament",
          known.map((row) => [row.tournament, row.tournament_name]),
          tournament,
          (name) => choose({ tournament: name, day: null }),
        ),
        picker(
          "day",
          "Date",
          days.toReversed().map((each) => [each, dayText(each)]),
          day,
        ),
      ),
      table("Chances", columns, rows, { first: 24 }),
      el(
        "p.caption",
        "Each team's chance of reaching each stage, from many simulations of what is left to play. ",
        earlier &&
          `Change is in the chance of winning, in points of percent, since ${dayText(earlier)}.`,
      ),
      days.length > 1
        ? historySection(own, stages.at(-1), days)
        : el(
            "p.caption",
            "A chart of how the chances have changed appears once they have a second date.",
          ),
    ];
  }

  /** The teams, favourites first. A stage's shares are rounded together, so they add up to its places. */
  function outlookOn(own, day, stages) {
    const rows = own.filter((row) => row.as_of === day);
    const teams = [...new Set(rows.map((row) => row.team_id))];
    const chances = stages.map((stage) => {
      const found = indexBy(
        rows.filter((row) => row.stage === stage),
        "team_id",
      );
      return teams.map((id) => found.get(id)?.chance ?? 0);
    });
    const shares = chances.map((column) =>
      apportioned(
        column.map((chance) => 100 * chance),
        1,
      ),
    );
    const outlook = teams.map((team_id, at) => ({
      team_id,
      chances: chances.map((column) => column[at]),
      shares: shares.map((column) => column[at]),
    }));
    return sorted(outlook, ...stages.map((_, at) => (row) => -row.chances.at(-1 - at)));
  }

  /** Only what happened in no run, or in all, shows as 0% or 100%. */
  function shareText({ chances, shares }, at) {
    if (Number.isInteger(chances[at])) return percent(chances[at]);
    return shares[at] < 0.1 ? "<0.1%" : shares[at] > 99.9 ? ">99.9%" : `${fixed(shares[at], 1)}%`;
  }

  function historySection(own, stage, days) {
    const wins = own.filter((row) => row.stage === stage);
    const contenders = [
      ...new Set(sorted(wins, (row) => -row.chance).map((row) => row.team_id)),
    ].slice(0, CONTENDERS);
    const lines = contenders.map((id, number) => {
      const rows = wins.filter((row) => row.team_id === id);
      const { team } = teamById(id);
      return {
        name: chartText(team),
        mode: "lines+markers",
        x: rows.map((row) => row.as_of),
        y: rows.map((row) => row.chance),
        hovertext: rows.map((row) =>
          chartText(team, `${dayText(row.as_of)}: ${percent(row.chance, 1)}`),
        ),
        line: { color: seriesColour(number), width: 2 },
      };
    });
    const ticks = days.filter((_, at) => at % Math.ceil(days.length / 6) === 0);
    return section(
      "How the chances have changed",
      "The chance of winning, for the teams that have come closest.",
      chart("The chance of winning by date", lines, {
        xaxis: { type: "date", showgrid: false, tickvals: ticks, tickformat: "%-d %b<br>%Y" },
        yaxis: { tickformat: ".0%", rangemode: "tozero" },
      }),
    );
  }

  return { tournamentsView };
})();
