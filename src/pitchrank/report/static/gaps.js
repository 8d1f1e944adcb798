// The gap to FIFA. It is counted among the teams that both rank, so it may not be the difference
// of the two ranks beside it. Such a gap is starred, and a note gives the working.

"use strict";

pitchrank.gaps = (() => {
  const { numberColumn } = pitchrank.columns;
  const { decadeOf, indexBy, loadRows } = pitchrank.data;
  const { el } = pitchrank.dom;
  const { listed, ordinal, signed } = pitchrank.format;

  /** @param {Row} row */
  function isRecounted({ rank, fifa_rank, fifa_gap }) {
    return fifa_gap !== null && fifa_gap !== fifa_rank - rank;
  }

  /**
   * Grey when the month is not comparable, and boxed when FIFA's rank is outside our interval.
   * @param {Row} row @param {boolean} comparable
   */
  function gapCell(row, comparable) {
    const side = !row.fifa_gap || !comparable ? "quiet" : row.fifa_gap > 0 ? "ours" : "theirs";
    const outside = side !== "quiet" && row.fifa_outside_interval;
    return [
      el(
        `span.gap.${side}${outside ? ".outside" : ""}`,
        { title: outside && "FIFA's rank is outside our interval" },
        signed(row.fifa_gap),
      ),
      el("span.star", isRecounted(row) && "*"),
    ];
  }

  /** @param {boolean} comparable @returns {Column} */
  function gapColumn(comparable) {
    /** @type {Column["saved"]} */
    const saved = { "Gap among teams that both rank": (row) => row.fifa_gap };
    return { ...numberColumn("Gap", "fifa_gap"), cell: (row) => gapCell(row, comparable), saved };
  }

  /**
   * A function from the rows shown to the note on their starred gaps.
   * @param {Row[]} ranking
   * @param {Snapshot} snapshot
   * @returns {Promise<(shown: Row[]) => Content>}
   */
  async function loadGapNote(ranking, snapshot) {
    if (!ranking.some(isRecounted)) return () => null;
    const release_date = snapshot.fifa_release_date;
    const release = await loadRows(`releases-${decadeOf(release_date)}`, { release_date });
    const common = ranking.filter((row) => row.fifa_rank !== null);
    const both = indexBy(common, "team_id");
    /** @param {string} who @param {Row[]} rows */
    const only = (who, rows) => {
      const names = rows
        .filter((row) => !both.has(row.team_id))
        .map((row) => `${row.team} (${ordinal(row.rank)})`);
      return names.length > 0 && `Only ${who} ${listed(names, 5)}. `;
    };
    return (shown) => {
      const example = shown.find(isRecounted);
      if (!example) return null;
      const place = 1 + common.filter((row) => row.rank < example.rank).length;
      return el(
        "p.caption.working",
        `* Counted among the ${common.length} teams that both rank. `,
        only("FIFA ranks", release),
        only("we rank", ranking),
        `Among the ${common.length}, ${example.team} is ${ordinal(place)} here and `,
        `${ordinal(place + example.fifa_gap)} for FIFA: a gap of ${signed(example.fifa_gap)}.`,
      );
    };
  }

  return { gapColumn, loadGapNote };
})();
