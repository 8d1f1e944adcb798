// A qualifying campaign as it stands: each team's chance of each outcome, group by group.

"use strict";

pitchrank.qualifiers = (() => {
  const {
    ENDINGS,
    SIMULATOR,
    aimText,
    isOut,
    isQualifier,
    loadStates,
    newestOutlook,
    stageColumn,
  } = pitchrank.campaigns;
  const { teamColumn } = pitchrank.columns;
  const { controls } = pitchrank.controls;
  const { indexBy, loadRows } = pitchrank.data;
  const { unmet } = pitchrank.dates;
  const { el, heading, notice, section } = pitchrank.dom;
  const { counted, dayText } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { link } = pitchrank.route;
  const { dateline, withCautions } = pitchrank.scope;
  const { systemName } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { teamOn } = pitchrank.teams;

  const FIRST_ROWS = 24;

  /** @param {Route} route */
  async function qualifiersView(route) {
    const states = (await loadStates()).filter(isQualifier);
    const state = states.find((row) => row.tournament === route.tournament) ?? states.at(-1);
    const shown = state?.tournament_name ?? "none";
    const missing = unmet("campaign called", route.tournament, state?.tournament, shown);
    if (!state) {
      const more = "Chances appear here for each one that is to come or under way.";
      return [heading("No qualifying campaign is followed", more), missing];
    }
    const { tournament, tournament_name, as_of, warning } = state;
    const [chances, members] = await Promise.all([
      loadRows("tournaments", { tournament }),
      loadRows("tournament_groups", { tournament }),
    ]);
    const { stages, rows: outlook } = newestOutlook(state, chances);
    const groupOf = indexBy(members, "team_id");
    const rows = outlook.map((row) => ({
      ...teamOn(row.team_id, as_of),
      ...row,
      group: groupOf.get(row.team_id)?.group_name,
    }));
    /** @type {Scope} */
    const scope = {
      subject: tournament_name,
      system: SIMULATOR,
      dates: [as_of && ["Chances as published on", as_of]],
    };
    return [
      heading(tournament_name, ENDINGS[state.status], standingText(state, stages[0], rows)),
      warning && notice(warning),
      dateline(scope),
      controls(
        picker(
          "tournament",
          "Campaign",
          states.map((row) => [row.tournament, row.tournament_name]),
          tournament,
        ),
      ),
      missing,
      el(
        "p.caption",
        rows.length > 0 && [
          `By ${systemName(SIMULATOR)}, from many simulations of what is left to play. Only what is settled shows as 0% or 100%. `,
          link("tournaments", { tournament }, "See how the chances have changed."),
          " ",
        ],
        state.note,
      ),
      rows.length > 0 && chancesTables(withCautions(scope, warning, state.note), stages, rows),
    ];
  }

  /** @param {Row} state @param {string} stage @param {Row[]} rows */
  function standingText({ result_count, start_date }, stage, rows) {
    if (!rows.length)
      return `There are no chances for it${start_date ? `. Its matches count from ${dayText(start_date)}` : ""}.`;
    const certain = rows.filter((row) => row.chances[0] === 1).length;
    const out = rows.filter(isOut).length;
    const settled = [
      certain > 0 && `${counted(certain, "is", "are")} certain of ${aimText(stage)}`,
      out > 0 &&
        `${counted(out, "has", "have")} no chance${certain ? "" : ` of ${aimText(stage)}`}`,
    ].filter(Boolean);
    const standing = settled.join(" and ") || `none is yet certain of ${aimText(stage)}`;
    const results =
      result_count === null ? "" : ` We have ${result_count || "none"} of its results.`;
    return `Of its ${counted(rows.length, "team")}, ${standing}.${results}`;
  }

  /** @param {Scope} scope @param {string[]} stages @param {Row[]} rows */
  function chancesTables(scope, stages, rows) {
    const groups = [...indexBy(rows, "group").keys()].filter(Boolean);
    groups.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const chances = stages.map(stageColumn);
    /** @type {Columns} */
    const columns = [
      teamColumn(),
      groups.length > 0 && { title: "Group", style: "quiet", cell: (row) => row.group },
      ...chances,
    ];
    const whole = table(scope, "Every team's chances", columns, rows, { first: FIRST_ROWS });
    if (!groups.length) return whole;
    /** @param {string} group */
    const groupTable = (group) => {
      const own = rows.filter((row) => row.group === group);
      const title = `Group ${group}`;
      return el("div", el("h3", title), table(scope, title, [teamColumn(), ...chances], own));
    };
    return [el("div.pair", groups.map(groupTable)), section("Every team", null, whole)];
  }

  return { qualifiersView };
})();
