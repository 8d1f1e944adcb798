// Two teams' meetings, their tally and their chances today, all from the first team's side.

"use strict";

pitchrank.headToHead = (() => {
  const { fixturesScope, fixturesTable, loadFixtures } = pitchrank.announced;
  const { dateColumn, numberColumn } = pitchrank.columns;
  const { controls, systemPicker, teamPicker } = pitchrank.controls;
  const { loadParts, sorted, sum } = pitchrank.data;
  const { lacking, unmet } = pitchrank.dates;
  const { el, figures, heading, section } = pitchrank.dom;
  const { counted, dayText, listed, percents } = pitchrank.format;
  const { remarkText, scoreText, sidesOf } = pitchrank.moves;
  const { loadForecasts } = pitchrank.predict;
  const { latestOf, loadRanking } = pitchrank.rankings;
  const { choose, link } = pitchrank.route;
  const { dateline, withCautions } = pitchrank.scope;
  const { systemName } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { TEAMS, teamById, teamOn } = pitchrank.teams;

  const FIRST_ROWS = 15;
  const RULE =
    "Scores are the official ones, with extra time, and a shoot-out is a draw. Our sources lack some matches, and count some that official records do not.";

  /** With no opponent asked for, it is the one met most often. @param {Route} route */
  async function headToHeadView(route) {
    const { system } = route;
    const latest = latestOf(system);
    const team =
      teamById(route.id) ?? teamById(((await loadRanking(latest))[0] ?? TEAMS[0]).team_id);
    const ways = ["home_team_id", "away_team_id"].map((side) =>
      loadParts("matches", { [side]: team.team_id }),
    );
    const sides = sidesOf(
      sorted((await Promise.all(ways)).flat(), "match_date", "match_number"),
      team,
    );
    const tallies = talliesOf(sides.reverse());
    const others = TEAMS.filter((other) => other !== team);
    const opponent =
      others.find((other) => other.team_id === route.opponent) ??
      teamById(tallies[0]?.team_id) ??
      others[0];
    const tally = tallies.find((row) => row.team_id === opponent.team_id);
    /** @type {Scope} */
    const scope = {
      subject: `${team.team} against ${opponent.team}`,
      dates: [latest && ["Matches to", latest.last_match_date]],
    };
    const fixtures = await loadFixtures(system, team, opponent);
    return [
      heading(
        headline(team, opponent, tally),
        tally && [tallyText(team, tally), formerNamesText([team, opponent], tally.meetings)],
      ),
      dateline(scope),
      controls(
        teamPicker("id", "Team", TEAMS, team, (id) =>
          choose({ id, opponent: id === route.opponent ? team.team_id : route.opponent }),
        ),
        teamPicker("opponent", "Opponent", others, opponent, (id) =>
          choose({ id: team.team_id, opponent: id }),
        ),
        systemPicker(system),
      ),
      unmet("team called", route.id, team.team_id, team.team),
      Boolean(route.opponent) &&
        route.opponent !== opponent.team_id &&
        lacking(`opponent called “${route.opponent}” for ${team.team}`, opponent.team),
      tally &&
        table(withCautions(scope, RULE), "Meetings", meetingColumns(team), tally.meetings, {
          first: FIRST_ROWS,
        }),
      el("p.caption", RULE),
      await chancesSection(system, team, opponent),
      fixtures.length > 0 &&
        section(
          "Announced meetings",
          `With the chances that ${systemName(system)} gives.`,
          fixturesTable(fixturesScope(scope, system, fixtures), fixtures),
        ),
      tallies.length > 0 && opponentsSection({ ...scope, subject: team.team }, team, tallies),
    ];
  }

  /** A row for each opponent, the most often met first. @param {Row[]} sides @returns {Row[]} */
  function talliesOf(sides) {
    const tallies = [...new Set(sides.map((side) => side.opponent.team_id))].map((team_id) => {
      const meetings = sides.filter((side) => side.opponent.team_id === team_id);
      const [wins, draws, losses] = [1, 0, -1].map(
        (sign) =>
          meetings.filter((side) => Math.sign(side.goals_for - side.goals_against) === sign).length,
      );
      const [scored, conceded] = ["goals_for", "goals_against"].map((key) => sum(meetings, key));
      const { team } = teamById(team_id);
      return {
        team_id,
        team,
        meetings,
        played: meetings.length,
        wins,
        draws,
        losses,
        scored,
        conceded,
      };
    });
    return sorted(tallies, (row) => -row.played, "team");
  }

  /** @param {Row} team @param {Row} opponent @param {Row} [tally] */
  function headline({ team }, { team: other }, tally) {
    if (!tally) return `We have no match between ${team} and ${other}`;
    const { wins, losses } = tally;
    if (wins === losses)
      return `${team} and ${other} are level, with ${wins ? `${counted(wins, "win")} each` : "no win for either"}`;
    const [leader, trailer] = wins > losses ? [team, other] : [other, team];
    return `${leader} lead ${trailer} by ${counted(Math.max(wins, losses), "win")} to ${Math.min(wins, losses) || "none"}`;
  }

  /** @param {Row} team @param {Row} tally */
  function tallyText({ team }, { meetings, played, wins, draws, losses, scored, conceded }) {
    const [won, lost] = ["won", "lost"].map(
      (end) => meetings.filter((/** @type {Row} */ side) => side.shootout === end).length,
    );
    const when = `${played > 1 ? "since" : "on"} ${dayText(meetings.at(-1).match_date)}`;
    return [
      `In the ${counted(played, "match", "matches")} that we have, ${when}, ${team} won ${wins}, drew ${draws} and lost ${losses}, scoring ${scored} and conceding ${conceded}.`,
      won + lost > 0 &&
        ` That leaves out ${counted(won + lost, "shoot-out")}: ${team} won ${won} and lost ${lost}.`,
    ];
  }

  /** @param {Row[]} teams @param {Row[]} meetings */
  function formerNamesText(teams, meetings) {
    return teams.map(({ team, team_id }) => {
      const names = new Set(meetings.map((side) => teamOn(team_id, side.match_date).team));
      names.delete(team);
      return (
        names.size > 0 &&
        ` ${team}'s record includes that of ${listed([...names].reverse(), Infinity)}.`
      );
    });
  }

  /** @param {Row} team @returns {Columns} */
  function meetingColumns({ team_id }) {
    return [
      dateColumn(),
      { title: "Team", style: "name", cell: (side) => teamOn(team_id, side.match_date).team },
      {
        title: "Score",
        style: "unbroken",
        cell: (side) => [scoreText(side), remarkText(side) && el("small.remark", remarkText(side))],
        saved: { Score: scoreText, Remark: remarkText },
      },
      { title: "Opponent", style: "name", cell: (side) => side.opponent.team },
      { title: "Ground", style: "quiet", cell: (side) => side.venue },
      { title: "Tournament", style: "quiet wide", cell: (side) => side.tournament },
    ];
  }

  /** @param {string} system @param {Row} team @param {Row} opponent */
  async function chancesSection(system, team, opponent) {
    const forecast = (await loadForecasts(team, opponent, true)).find(
      (row) => row.system === system,
    );
    if (!forecast) return null;
    const [win, draw, loss] = percents(forecast.chances, 1);
    const choices = { home: team.team_id, away: opponent.team_id, ground: "neutral" };
    return section(
      "If they met today",
      [
        `A competitive match on neutral ground, by ${systemName(system)}. `,
        link("predict", choices, "See the forecast in full."),
      ],
      figures([`${team.team} win`, win], ["Draw", draw], [`${opponent.team} win`, loss]),
    );
  }

  /** @param {Scope} scope @param {Row} team @param {Row[]} tallies */
  function opponentsSection(scope, team, tallies) {
    /** @type {Columns} */
    const columns = [
      {
        title: "Opponent",
        style: "name",
        cell: (row) => link("head-to-head", { id: team.team_id, opponent: row.team_id }, row.team),
      },
      numberColumn("Played", "played"),
      numberColumn("Won", "wins"),
      numberColumn("Drawn", "draws"),
      numberColumn("Lost", "losses"),
      numberColumn("Scored", "scored", 0, "wide"),
      numberColumn("Conceded", "conceded", 0, "wide"),
    ];
    return section(
      `${team.team} against every opponent`,
      "Under today's names, with the matches played under earlier ones.",
      table(withCautions(scope, RULE), "Every opponent", columns, tallies, { first: FIRST_ROWS }),
    );
  }

  return { headToHeadView };
})();
