// The cells and columns that several tables share.

"use strict";

pitchrank.columns = (() => {
  const { el } = pitchrank.dom;
  const { DASH, dayText, fixed, percents, signed } = pitchrank.format;
  const { teamLink } = pitchrank.route;
  const { teamById, teamOn } = pitchrank.teams;

  /** @param {string} title @param {string} key @returns {Column} */
  function numberColumn(title, key, decimals = 0, style = "") {
    return { title, key, style: `number ${style}`, cell: (row) => fixed(row[key], decimals) };
  }

  /** @param {string} title @param {string} key @returns {Column} */
  function countColumn(title, key, style = "") {
    return { title, style: `number ${style}`, cell: (row) => row[key].toLocaleString("en-GB") };
  }

  /** @param {number} points */
  function changeCell(points, decimals = 1) {
    return el(
      points > 0 ? "span.up" : points < 0 ? "span.down" : "span.quiet",
      signed(points, decimals),
    );
  }

  /** @param {string} title @param {string} key @returns {Column} */
  function changeColumn(title, key, decimals = 1, style = "") {
    return { title, style: `number ${style}`, cell: (row) => changeCell(row[key], decimals) };
  }

  /** @param {Choices} [choices] @returns {Column} */
  function teamColumn(choices) {
    return {
      title: "Team",
      style: "name",
      cell: (row) => teamLink(row.team ? row : teamById(row.team_id), choices),
    };
  }

  /** @returns {Column} */
  function dateColumn(key = "match_date", title = "Date") {
    return {
      title,
      style: "date quiet",
      cell: (row) => dayText(row[key]),
      saved: { [title]: (row) => row[key] },
    };
  }

  /** A result under the names of the time. A side that is not a known team has its name as given. */
  function matchColumn() {
    /** @param {Row} row @param {string} side */
    const name = (row, side) =>
      teamOn(row[`${side}_team_id`], row.match_date)?.team ?? row[`${side}_team`];
    /** @param {Row} row */
    const cell = (row) =>
      `${name(row, "home")} ${row.home_score}–${row.away_score} ${name(row, "away")}`;
    return { title: "Match", style: "name", cell };
  }

  /**
   * A shared rank is written as in a league table: =12.
   * @param {string} title @param {string} key @param {string} tie @returns {Column}
   */
  function rankColumn(title, key, tie, style = "") {
    /** @param {Row} row */
    const cell = (row) => (row[key] !== null && row[tie] ? "=" : "") + fixed(row[key]);
    return { ...numberColumn(title, key, 0, style), cell, saved: { [title]: (row) => row[key] } };
  }

  /** @param {number} places */
  function moveCell(places) {
    if (!places) return el("span.quiet", places === 0 ? "0" : DASH);
    const direction = places > 0 ? "up" : "down";
    const arrow = el(
      "span.arrow",
      { role: "img", "aria-label": direction },
      places > 0 ? "▲" : "▼",
    );
    return el(`span.${direction}`, arrow, Math.abs(places));
  }

  /** @returns {Column} */
  function moveColumn(title = "Move", key = "rank_change", style = "") {
    return {
      ...numberColumn(title, key, 0, style),
      cell: (row) => moveCell(row[key]),
      saved: { [title]: (row) => row[key] },
    };
  }

  /**
   * Win, draw and loss, in whole percents that come to 100.
   * @param {string[]} titles @returns {Column}
   */
  function chancesColumn(titles, style = "") {
    /** @param {Row} row */
    const shares = (row) => (row.chances ? percents(row.chances) : []);
    return {
      title: titles.join(" / "),
      style: `number ${style}`,
      cell: (row) => shares(row).join("/").replaceAll("%/", "/") || DASH,
      saved: Object.fromEntries(titles.map((title, at) => [title, (row) => shares(row)[at]])),
    };
  }

  return {
    chancesColumn,
    changeCell,
    changeColumn,
    countColumn,
    dateColumn,
    matchColumn,
    moveCell,
    moveColumn,
    numberColumn,
    rankColumn,
    teamColumn,
  };
})();
