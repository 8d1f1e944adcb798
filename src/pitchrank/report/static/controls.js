// The pickers that several views share.

"use strict";

pitchrank.controls = (() => {
  const { el } = pitchrank.dom;
  const { monthText } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { SYSTEMS, monthsOf } = pitchrank.rankings;
  const { choose } = pitchrank.route;
  const { TEAMS, nameKey } = pitchrank.teams;

  function systemPicker(system) {
    return picker(
      "system",
      "System",
      SYSTEMS.map((name) => [name, name]),
      system,
    );
  }

  /** `months` are oldest first. */
  function monthOptions(months) {
    return months.map((month) => [month, monthText(month), [nameKey(month)]]).reverse();
  }

  function monthPicker(snapshot) {
    const months = monthsOf(snapshot.system).map(({ month }) => month);
    return picker("month", "Month", monthOptions(months), snapshot.month);
  }

  /** The end of a period is the `month` of the other views. Neither end can pass the other. */
  function periodPickers(months, { from, to }) {
    const options = monthOptions(months);
    return [
      picker("from", "From", options, from, (month) =>
        choose({ from: month, month: month > to ? month : to }),
      ),
      picker("month", "To", options, to, (month) =>
        choose({ month, ...(month < from && { from: null }) }),
      ),
    ];
  }

  function teamOptions(teams) {
    const options = teams.map((team) => [team.team_id, team.team, team.keys]);
    return options.sort(([, a], [, b]) => a.localeCompare(b, "en"));
  }

  function teamPicker(id, label, teams, chosen, onPick) {
    return picker(id, label, teamOptions(teams), chosen.team_id, onPick);
  }

  function confederationPicker({ confederation }) {
    const names = new Set(
      [...TEAMS.map((team) => team.confederation), confederation].filter(Boolean),
    );
    const options = [["", "All"], ...[...names].sort().map((name) => [name, name])];
    return picker("confederation", "Confederation", options, confederation);
  }

  function inConfederation({ confederation }) {
    return (team) => !confederation || team.confederation === confederation;
  }

  function controls(...fields) {
    return el("div.controls", fields);
  }

  return {
    confederationPicker,
    controls,
    inConfederation,
    monthPicker,
    periodPickers,
    systemPicker,
    teamOptions,
    teamPicker,
  };
})();
