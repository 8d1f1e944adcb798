// A tournament's chances as they were published, and how they have changed. Its stages may end in a
// win, or be outcomes of which none is a win, such as qualifying.

"use strict";

pitchrank.tournaments = (() => {
  const {
    ENDINGS,
    SIMULATOR,
    WIN,
    aimText,
    loadStates,
    outlookOn,
    shareText,
    stageColumn,
    stageTitle,
  } = pitchrank.campaigns;
  const { chart, chartText, seriesColour } = pitchrank.charts;
  const { changeColumn, teamColumn } = pitchrank.columns;
  const { chosenTeams, controls } = pitchrank.controls;
  const { indexBy, loadRows, sorted } = pitchrank.data;
  const { unmet } = pitchrank.dates;
  const { el, heading, notice, section } = pitchrank.dom;
  const { chanceText, dayText, listed } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { choose } = pitchrank.route;
  const { dateline, withCautions } = pitchrank.scope;
  const { table } = pitchrank.tables;
  const { teamById } = pitchrank.teams;

  const CONTENDERS = 8;
  const FIRST_ROWS = 24;
  const PHONE_STAGES = 3;

  /** @param {Route} route */
  async function tournamentsView(route) {
    const states = (await loadStates()).filter((row) => row.as_of);
    if (!states.length) {
      const title = route.tournament
        ? `This report has no chances for “${route.tournament}”`
        : "No tournament is under way";
      return heading(
        title,
        "Chances appear here for each tournament that is to come or under way.",
      );
    }
    const state = states.find((row) => row.tournament === route.tournament) ?? states.at(-1);
    const { tournament, tournament_name, has_winner: isCup } = state;
    const own = await loadRows("tournaments", { tournament });
    const days = [...indexBy(own, "as_of").keys()].sort();
    const day = days.includes(route.day) ? route.day : days.at(-1);
    const earlier = days[days.indexOf(day) - 1];
    const stages = [
      ...indexBy(
        own.filter((row) => row.as_of === day),
        "stage",
      ).keys(),
    ];
    /** @type {Scope} */
    const scope = {
      subject: tournament_name,
      system: SIMULATOR,
      dates: [["Chances as published on", day]],
    };
    const prize = [state.main_outcome, WIN].find((name) => stages.includes(name)) ?? stages.at(-1);
    const rows = outlookOn(own, day, stages, prize);
    const isCurrent = day === days.at(-1) && !(state.status in ENDINGS);
    const warning = day === days.at(-1) && state.warning;
    const [favourite, prizeAt] = [rows[0], stages.indexOf(prize)];
    return [
      heading(
        tournament_name,
        endingText(state),
        isCup &&
          favourite.chances[prizeAt] < 1 &&
          `As of ${dayText(day)}, ${teamById(favourite.team_id).team} ${isCurrent ? "are" : "were"} the favourites, at ${shareText(favourite, prizeAt)}.`,
        !isCup && `Each team's chance of each outcome, as of ${dayText(day)}.`,
      ),
      warning && notice(warning),
      dateline(scope),
      controls(
        picker(
          "tournament",
          "Tournament",
          states.map((row) => [row.tournament, row.tournament_name]),
          tournament,
          (name) => choose({ tournament: name, day: null, teams: null, stage: null }),
        ),
        picker(
          "day",
          "Date",
          days.toReversed().map((each) => [each, dayText(each)]),
          day,
        ),
      ),
      unmet("chances for", route.tournament, tournament, tournament_name),
      unmet("chances dated", route.day, day, `those of ${dayText(day)}`),
      chancesTable(
        withCautions(scope, warning, state.note),
        rows,
        stages,
        prizeAt,
        earlier && outlookOn(own, earlier, stages, prize),
      ),
      el(
        "p.caption",
        `Each team's chance of ${isCup ? "reaching each stage" : "each outcome"}, from many simulations of what was left to play. `,
        earlier &&
          `Change is in the chance of ${aimText(prize)}, in points of percent, since ${dayText(earlier)}. `,
        state.note,
      ),
      days.length > 1
        ? historySection(
            { ...scope, dates: [["Chances as published to", days.at(-1)]] },
            route,
            own,
            stages,
            prize,
          )
        : el(
            "p.caption",
            "A chart of how the chances have changed appears once they have a second date.",
          ),
    ];
  }

  /** @param {Row} state */
  function endingText({ status, champion_id }) {
    return champion_id ? `${teamById(champion_id).team} won it. ` : ENDINGS[status];
  }

  /**
   * @param {Scope} scope
   * @param {Row[]} rows
   * @param {string[]} stages
   * @param {number} prizeAt The place of the stage that matters most.
   * @param {Row[] | false} [earlier]
   */
  function chancesTable(scope, rows, stages, prizeAt, earlier) {
    const was = indexBy(earlier || [], "team_id");
    /** @type {Column[]} */
    const chances = stages.map((stage, at) => ({
      ...stageColumn(stage, at),
      style: at === prizeAt || at >= stages.length - PHONE_STAGES ? "number" : "number wide",
    }));
    const changed = rows.map((row) => {
      const before = was.get(row.team_id);
      return { ...row, change: before ? row.shares[prizeAt] - before.shares[prizeAt] : null };
    });
    const columns = [teamColumn(), ...chances, earlier && changeColumn("Change", "change")];
    return table(scope, "Chances", columns, changed, { first: FIRST_ROWS });
  }

  /**
   * @param {Scope} scope
   * @param {Route} route
   * @param {Row[]} own
   * @param {string[]} stages
   * @param {string} prize
   */
  function historySection(scope, route, own, stages, prize) {
    const stage = stages.includes(route.stage) ? route.stage : prize;
    const chances = own.filter((row) => row.stage === stage);
    const entrants = [
      ...indexBy(
        sorted(chances, (row) => -row.chance),
        "team_id",
      ).keys(),
    ].map(teamById);
    const { teams, adder, chips } = chosenTeams(route, entrants, entrants.slice(0, CONTENDERS));
    const lines = teams.map(({ team, team_id }, number) => {
      const rows = chances.filter((row) => row.team_id === team_id);
      return {
        name: chartText(team),
        mode: "lines+markers",
        x: rows.map((row) => row.as_of),
        y: rows.map((row) => row.chance),
        hovertext: rows.map((row) =>
          chartText(team, `${dayText(row.as_of)}: ${chanceText(row.chance)}`),
        ),
        line: { color: seriesColour(number), width: 2 },
      };
    });
    const days = [...indexBy(chances, "as_of").keys()];
    const label = `The chance of ${aimText(stage)}`;
    const subject = route.teams
      ? `${scope.subject}: ${listed(teams.map(({ team }) => team))}`
      : scope.subject;
    return section(
      "How the chances have changed",
      `${label}, for ${route.teams ? "the teams chosen" : "the teams that have come closest"}.`,
      controls(
        adder,
        picker(
          "stage",
          "Stage",
          stages.map((name) => [name, stageTitle(name)]),
          stage,
        ),
      ),
      chips,
      unmet("stage called", route.stage, stage, `“${stageTitle(stage)}”`),
      chart({ ...scope, subject }, `${label} by date`, lines, {
        xaxis: {
          type: "date",
          showgrid: false,
          tickvals: spacedOut(days),
          tickformat: "%-d %b<br>%Y",
        },
        yaxis: { tickformat: "~%", rangemode: "tozero" },
        showlegend: true,
      }),
    );
  }

  /** Those of the days whose labels have room, even on a phone. @param {string[]} days In order. */
  function spacedOut(days) {
    const room = (Date.parse(days.at(-1)) - Date.parse(days[0])) / 5;
    const kept = [days[0]];
    for (const day of days.slice(1))
      if (Date.parse(day) - Date.parse(kept.at(-1)) >= room) kept.push(day);
    return kept;
  }

  return { tournamentsView };
})();
