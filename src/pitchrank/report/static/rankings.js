// The systems and their tables. A month has a restated table, and may have a published one.

"use strict";

pitchrank.rankings = (() => {
  const { INDEX, decadeOf, indexBy, indexRows, loadRows } = pitchrank.data;
  const { teamById } = pitchrank.teams;

  const SYSTEMS = INDEX.systems.map((row) => row.system);
  const SNAPSHOTS = indexRows("months");

  function kindOf(system) {
    return INDEX.systems.find((row) => row.system === system);
  }

  /** The tables that stand for a system's months, as in `monthly_rankings`, oldest first. */
  function monthsOf(system) {
    return SNAPSHOTS.filter((snapshot) => snapshot.system === system && snapshot.is_monthly);
  }

  function restatedMonthsOf(system) {
    return SNAPSHOTS.filter((snapshot) => snapshot.system === system && !snapshot.is_published);
  }

  function latestOf(system) {
    const months = monthsOf(system);
    return months.find((snapshot) => snapshot.is_latest) ?? months.at(-1);
  }

  function fileOf({ system, month, is_published }) {
    return is_published
      ? `published-${system}-${month.slice(0, 4)}`
      : `restated-${system}-${decadeOf(month)}`;
  }

  /** A month's ranked teams, best first. Without `is_published`, it is the restated table. */
  async function loadRanking(snapshot) {
    if (!snapshot) return [];
    const rows = await loadRows(fileOf(snapshot), { month: `${snapshot.month}-01` });
    return withTies(rows.map((row) => ({ ...teamById(row.team_id), ...row })));
  }

  /** Marks shared ranks, and notes the nearest other rating, from which a row must be told apart. */
  function withTies(rows) {
    const fifaRanks = rows.map((row) => row.fifa_rank);
    return rows.map((row, at) => {
      const beside = [rows[at - 1], rows[at + 1]].filter(Boolean);
      return {
        ...row,
        is_tied: beside.some(({ rank }) => rank === row.rank),
        is_fifa_tied: fifaRanks.indexOf(row.fifa_rank) !== fifaRanks.lastIndexOf(row.fifa_rank),
        neighbours: beside.filter(({ rank }) => rank !== row.rank).map(({ rating }) => rating),
      };
    });
  }

  /** A team's row in each of these months, with the month's own columns. Unranked, it has only those. */
  async function loadHistory({ team_id }, months) {
    const load = async (name) => [name, indexBy(await loadRows(name, { team_id }), "month")];
    const files = new Map(await Promise.all([...new Set(months.map(fileOf))].map(load)));
    return months.map((snapshot) => ({
      ...files.get(fileOf(snapshot)).get(`${snapshot.month}-01`),
      ...snapshot,
    }));
  }

  return { SYSTEMS, kindOf, latestOf, loadHistory, loadRanking, monthsOf, restatedMonthsOf };
})();
