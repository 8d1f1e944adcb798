// How old the two sides of a ranking are. This goes with every ranking that is shown.

"use strict";

pitchrank.dates = (() => {
  const { el, notice } = pitchrank.dom;
  const { ageText, dayText, daysBetween, durationText, monthText } = pitchrank.format;
  const { SYSTEMS, monthsOf } = pitchrank.rankings;
  const { link } = pitchrank.route;

  const NO_RANKING =
    "No team is ranked: that takes a FIFA member with five matches against members.";

  /** The month that the address asks for, or else `usual`, with a notice if it asked in vain. */
  function chosenMonth({ system, month }, usual) {
    const asked = monthsOf(system).find((snapshot) => snapshot.month === month);
    const missing =
      month && !asked && notice(`The ${system} system has no ranking for the month chosen.`);
    return [asked ?? usual, missing || null];
  }

  function lastComparable(system) {
    return monthsOf(system).findLast((snapshot) => snapshot.comparable);
  }

  /** Each entry is `[words, day]`. A saved table or chart takes them along, without their ages. */
  function datesLine(...entries) {
    const shown = entries.filter(Boolean);
    const dates = shown
      .map(([words, day]) => (day ? `${words} ${dayText(day)}` : words))
      .join("; ");
    const dated = (day) => [
      " ",
      el("time", { datetime: day }, dayText(day)),
      el("span.age", ` (${ageText(day)})`),
    ];
    return el(
      "p.dateline",
      { "data-dates": dates },
      shown.map(([words, day]) => el("span", words, day && dated(day))),
    );
  }

  function dateline(snapshot) {
    const release = snapshot.fifa_release_date;
    return datesLine(
      ["Matches to", snapshot.last_match_date],
      release ? ["FIFA's release of", release] : ["No FIFA release to set beside them"],
      release && !snapshot.comparable && ["Not comparable"],
      !snapshot.is_published && ["Recomputed later, from the matches up to then"],
    );
  }

  function lagNotice(snapshot) {
    if (snapshot.comparable || !snapshot.fifa_release_date) return null;
    const days = daysBetween(snapshot.last_match_date, snapshot.fifa_release_date);
    const other = [snapshot.system, ...SYSTEMS].map(lastComparable).find(Boolean);
    const by = other?.system === snapshot.system ? "" : `, by ${other?.system},`;
    return notice(
      el("strong", "Not comparable with FIFA. "),
      days >= -365 && days <= 60
        ? "Its release counts matches that we lack"
        : `Its release is ${durationText(Math.abs(days))} ${days > 0 ? "newer" : "older"} than our last match`,
      ", so a gap may be lag and not disagreement. ",
      other &&
        link(
          "fifa",
          { system: other.system, month: other.month },
          `Compare ${monthText(other.month)}${by} instead.`,
        ),
    );
  }

  return { NO_RANKING, chosenMonth, dateline, datesLine, lagNotice, lastComparable };
})();
