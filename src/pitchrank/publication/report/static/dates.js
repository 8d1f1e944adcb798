// How old the two sides of a ranking are. This goes with every ranking that is shown.

const NO_RANKING = "No team is ranked: that takes a FIFA member with five matches against members.";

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

function dateline(snapshot) {
  const dated = (day) => [el("time", { datetime: day }, dayText(day)), ` (${ageText(day)})`];
  const release = snapshot.fifa_release_date;
  return el(
    "p.dateline",
    el("span", "Matches to ", dated(snapshot.last_match_date)),
    el(
      "span",
      release ? ["FIFA's release of ", dated(release)] : "No FIFA release to set beside them",
    ),
    snapshot.kind === "backfill" && el("span", "Recomputed later, from the matches up to then"),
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
