// All-time records: peaks, reigns at number one, upsets and unbeaten runs.

"use strict";

pitchrank.records = (() => {
  const { teamColumn } = pitchrank.columns;
  const { confederationPicker, controls, systemPicker } = pitchrank.controls;
  const { loadRows } = pitchrank.data;
  const { unmet } = pitchrank.dates;
  const { el, heading, notice } = pitchrank.dom;
  const { dayText, listed, ratingText } = pitchrank.format;
  const { picker } = pitchrank.picker;
  const { latestOf } = pitchrank.rankings;
  const { LISTS } = pitchrank.recordLists;
  const { addressWith, link } = pitchrank.route;
  const { among, covers, dateline, withCautions } = pitchrank.scope;
  const { ELO, SYSTEMS, kindOf, systemName } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { teamOn } = pitchrank.teams;

  const FIRST_ROWS = 25;
  /** @type {[key: string, title: string, published: string, words: string][]} */
  const OCCASIONS = [
    ["world-cup", "World Cup", "World Cup", "at a World Cup"],
    ["finals", "Other finals", "other finals", "at continental or Olympic finals"],
    ["other", "Other matches", "other matches", "outside the major finals"],
  ];

  /** Records are Elo's, unless the reader has left the default system. @param {Route} route */
  function recordSystem({ system }) {
    return system === SYSTEMS[0] ? (ELO ?? system) : system;
  }

  /** @param {Route} route */
  async function recordsView(route) {
    const name = LISTS.has(route.list) ? route.list : "peaks";
    const list = LISTS.get(name);
    const by = SYSTEMS.includes(route.by) ? route.by : recordSystem(route);
    const system = name === "runs" ? null : by;
    const occasion =
      name === "upsets" && (OCCASIONS.find(([key]) => key === route.occasion) ?? OCCASIONS[0]);
    const latest = latestOf(system ?? recordSystem(route));
    /** @type {Scope} */
    const scope = {
      subject: occasion ? occasion[3] : null,
      system,
      confederation: route.confederation,
      dates: [latest && ["Matches to", latest.last_match_date]],
    };
    const found = await loadRows(list.file, {
      ...(system && { system }),
      ...(occasion && { occasion: occasion[2] }),
      ...(name === "peaks" && { is_settled: true }),
    });
    const rows = withPlaces(
      found.map((row) => ({ ...teamOn(row.team_id, list.day(row)), ...row })).filter(covers(scope)),
      list.measure,
    );
    /** @type {Columns} */
    const columns = [
      {
        title: "Place",
        style: "number rank",
        cell: (row) => `${row.is_tied ? "=" : ""}${row.place}`,
        saved: { Place: (row) => row.place },
      },
      teamColumn({ month: null }),
      ...list.columns,
    ];
    return [
      headline(scope, list, rows),
      dateline(scope),
      controls(
        picker(
          "list",
          "Record",
          [...LISTS].map(([key, { title }]) => [key, title]),
          name,
        ),
        occasion &&
          picker(
            "occasion",
            "Occasion",
            OCCASIONS.map(([key, title]) => [key, title]),
            occasion[0],
          ),
        system && systemPicker(system, "by"),
        confederationPicker(scope),
      ),
      unmet("record called", route.list, name, list.title.toLowerCase()),
      unmet("system called", route.by, by, systemName(by)),
      occasion && unmet("occasion called", route.occasion, occasion[0], `upsets ${occasion[3]}`),
      systemNotice(name, system),
      rows.length > 0 &&
        table(withCautions(scope, list.rule), list.title, columns, rows, { first: FIRST_ROWS }),
      el(
        "p.caption",
        list.rule,
        " Teams have their names of the time",
        scope.confederation ? ", and their confederations of today." : ".",
      ),
    ];
  }

  /** @param {Row[]} rows @param {string} [measure] @returns {Row[]} */
  function withPlaces(rows, measure) {
    const values = rows.map((row, at) => (measure ? row[measure] : at));
    return rows.map((row, at) => {
      const first = values.indexOf(values[at]);
      return { ...row, place: first + 1, is_tied: values[first + 1] === values[at] };
    });
  }

  /** @param {Scope} scope @param {RecordList} list @param {Row[]} rows */
  function headline(scope, list, rows) {
    const by = scope.system ? `, by ${systemName(scope.system)}` : ", in our sources";
    const where = `${scope.subject ? ` ${scope.subject}` : ""}${among(scope)}${by}`;
    const holders = rows.filter((row) => row.place === 1);
    if (!holders.length) return heading(`${list.title}${where}`, "This list has none.");
    const names = listed([...new Set(holders.map((row) => row.team))]);
    return heading(`${names} ${list.feat}${where}`, holders.slice(0, 3).map(list.detail).join(" "));
  }

  /** @param {string} name @param {string} system */
  function systemNotice(name, system) {
    if (!system || system.startsWith("elo")) return null;
    const elo = ELO && el("a", { href: addressWith({ by: ELO }) }, "See Elo's records.");
    if (name !== "upsets")
      return notice("This is how strong the teams were, which need not crown the champions. ", elo);
    const reason = `There are no upsets by ${systemName(system)}, which gives no chances on a match's eve. `;
    return !kindOf(system).is_sequential && notice(reason, elo);
  }

  /** For a team's page. @param {Route} route @param {Row} team */
  async function loadPeakFigure(route, { team, team_id }) {
    const system = recordSystem(route);
    const [peak] = await loadRows("peaks", { system, team_id });
    if (!peak) return null;
    const then = teamOn(team_id, peak.peak_date).team;
    return [
      `Peak by ${systemName(system)}`,
      link("records", {}, ratingText(peak.rating)),
      [
        `on ${dayText(peak.peak_date)}`,
        then !== team && `, as ${then}`,
        !peak.is_settled && "; not counted among the records",
      ],
    ];
  }

  return { loadPeakFigure, recordsView };
})();
