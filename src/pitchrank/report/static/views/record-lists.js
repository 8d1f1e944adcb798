// The lists of records. Each says how its rows are named, headlined and shown.

"use strict";

/**
 * @typedef {object} RecordList
 * @property {string} title
 * @property {string} file Its rows are in order, the record first.
 * @property {(row: Row) => string} day On which its team is named.
 * @property {string} [measure] The column in which teams can share the record.
 * @property {string} feat What the holder did, after its name.
 * @property {(row: Row) => string} detail
 * @property {string} rule
 * @property {Columns} columns
 */

pitchrank.recordLists = (() => {
  const { dateColumn, numberColumn } = pitchrank.columns;
  const { el } = pitchrank.dom;
  const { chanceText, counted, dayText, monthText, periodText, ratingText } = pitchrank.format;
  const { scoreText } = pitchrank.moves;
  const { lastDayOf } = pitchrank.rankings;
  const { teamLink } = pitchrank.route;
  const { teamOn } = pitchrank.teams;

  const SETTLED = "A rating counts once its team has 30 matches, and 20 teams are ranked.";
  /** @type {Record<string, string>} */
  const GROUNDS = { home: "at home", away: "away", neutral: "on neutral ground" };

  /** @param {string} title @param {string} key @returns {Column} */
  function monthColumn(title, key) {
    const saved = { [title]: (/** @type {Row} */ row) => row[key].slice(0, 7) };
    return { title, style: "date quiet", cell: (row) => monthText(row[key]), saved };
  }

  /** @param {Row} row */
  function reignOf({ first_month, last_month }) {
    return { from: first_month.slice(0, 7), to: last_month.slice(0, 7) };
  }

  /** @param {Row} row */
  function loserOf(row) {
    return teamOn(row.opponent_id, row.match_date);
  }

  /** @param {Row} run */
  function endOf({ is_running, opponent_id, defeat_date }) {
    if (!defeat_date) return is_running ? "Still running" : "No longer plays";
    return `Lost to ${teamOn(opponent_id, defeat_date).team} on ${dayText(defeat_date)}`;
  }

  /** @type {Map<string, RecordList>} */
  const LISTS = new Map();
  LISTS.set("peaks", {
    title: "Highest ratings",
    file: "peaks",
    day: (row) => row.peak_date,
    feat: "reached the highest rating",
    detail: (row) => `It was ${ratingText(row.rating)}, on ${dayText(row.peak_date)}.`,
    rule: `Each team is listed once, at its peak. ${SETTLED}`,
    columns: [
      { title: "Rating", style: "number", cell: (row) => ratingText(row.rating) },
      dateColumn("peak_date"),
    ],
  });
  LISTS.set("reigns", {
    title: "Reigns at number one",
    file: "reigns",
    day: (row) => lastDayOf(row.first_month),
    measure: "month_count",
    feat: "had the longest reign as the world's number one",
    detail: (row) =>
      `${row.team} led for ${counted(row.month_count, "month")}, ${periodText(reignOf(row))}${row.is_running ? ", and still do" : ""}.`,
    rule: `A reign is counted in month-ends. ${SETTLED}`,
    columns: [
      numberColumn("Months", "month_count"),
      monthColumn("From", "first_month"),
      {
        ...monthColumn("To", "last_month"),
        cell: (row) => [
          monthText(row.last_month),
          row.is_running && el("small.remark", "still running"),
        ],
        saved: {
          To: (row) => reignOf(row).to,
          "Still running": (row) => (row.is_running ? "yes" : "no"),
        },
      },
    ],
  });
  LISTS.set("upsets", {
    title: "Upsets",
    file: "upsets",
    day: (row) => row.match_date,
    feat: "had the least likely win",
    detail: (row) =>
      `They beat ${loserOf(row).team} ${scoreText(row)} ${GROUNDS[row.venue]} on ${dayText(row.match_date)}. Their chance on the eve was ${chanceText(row.p_win)}.`,
    rule: `The chance is the winner's, on the eve. Only the world's 100 least likely wins are kept for each occasion, and none by a shoot-out or a ruling. ${SETTLED}`,
    columns: [
      { title: "Score", style: "unbroken", cell: scoreText },
      {
        title: "Beat",
        style: "name",
        cell: (row) => [teamLink(loserOf(row)), el("small.remark.narrow", dayText(row.match_date))],
        saved: { Beat: (row) => loserOf(row).team },
      },
      { ...dateColumn(), style: "date quiet repeated" },
      { title: "Ground", style: "quiet wide", cell: (row) => row.venue },
      { title: "Tournament", style: "quiet wide", cell: (row) => row.tournament },
      { title: "Chance", style: "number", cell: (row) => chanceText(row.p_win) },
    ],
  });
  LISTS.set("runs", {
    title: "Unbeaten runs",
    file: "unbeaten_runs",
    day: (row) => row.first_date,
    measure: "match_count",
    feat: "had the longest unbeaten run",
    detail: (row) =>
      `${row.team} went ${row.match_count} matches without defeat, from ${dayText(row.first_date)} to ${dayText(row.last_date)}${row.is_running ? ", and the run goes on" : ""}.`,
    rule: "Runs of ten matches or more. A shoot-out is a draw. Our sources lack some matches, and count some that official records do not, such as those of reserve sides.",
    columns: [
      numberColumn("Matches", "match_count"),
      numberColumn("Won", "wins", 0, "wide"),
      numberColumn("Drawn", "draws", 0, "wide"),
      dateColumn("first_date", "From"),
      dateColumn("last_date", "To"),
      { title: "End", style: "quiet wide", cell: endOf },
    ],
  });

  return { LISTS };
})();
