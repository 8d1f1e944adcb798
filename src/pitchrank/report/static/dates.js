// The month or period that an address asks for, and what a reader must be told of it.

"use strict";

pitchrank.dates = (() => {
  const { el, notice } = pitchrank.dom;
  const { addMonths, daysBetween, durationText, monthText } = pitchrank.format;
  const { latestOf, monthsOf, snapshotOf } = pitchrank.rankings;
  const { addressWith, link } = pitchrank.route;
  const { spanText } = pitchrank.scope;
  const { ELO, SYSTEMS, systemName } = pitchrank.systems;

  const MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;
  const RECENT_MONTHS = 12;

  /**
   * The notice for a link to something that the report lacks.
   * @param {string} asked As in "tournament called X".
   * @param {string} shown
   * @param {...Content} more
   */
  function lacking(asked, shown, ...more) {
    return el("p.notice.lacking", `This report has no ${asked}. It shows ${shown} instead. `, more);
  }

  /**
   * That notice, if the address makes a choice and another is in force.
   * @param {string} words As in "tournament called".
   * @param {string} asked
   * @param {string} chosen
   * @param {string} shown The words for what is chosen.
   */
  function unmet(words, asked, chosen, shown) {
    return Boolean(asked) && asked !== chosen && lacking(`${words} “${asked}”`, shown);
  }

  /** @param {string} month As in an address. */
  function askedText(month) {
    return MONTH.test(month) ? monthText(month) : `“${month}”`;
  }

  /** @param {string} words */
  function eloLink(words) {
    return el("a", { href: addressWith({ system: ELO }) }, words);
  }

  /** @param {string} system @param {string} month @param {string} shown */
  function lackingMonth(system, month, shown) {
    const inElo = system !== ELO && snapshotOf(ELO, month) && eloLink("Elo has that month.");
    return lacking(`table by ${systemName(system)} for ${askedText(month)}`, shown, inElo);
  }

  /**
   * The table that the address asks for, or else the usual one, with a notice if it asked in vain.
   * @param {Route} route
   * @param {Snapshot} [usual]
   * @returns {[Snapshot, Content]}
   */
  function chosenMonth({ system, month }, usual) {
    const asked = snapshotOf(system, month);
    if (asked || !month || !usual) return [asked ?? usual, null];
    return [usual, lackingMonth(system, month, monthText(usual.month))];
  }

  /**
   * The same for a period.
   * @param {Route} route
   * @param {string[]} months Those on offer, oldest first.
   * @param {{to: string, length: number}} usual
   * @returns {[Period, Content]}
   */
  function chosenPeriod(route, months, usual) {
    const start = MONTH.test(route.from) && months.find((month) => month >= route.from);
    const end = start && start > usual.to ? months.at(-1) : usual.to;
    const to = months.includes(route.month) ? route.month : end;
    const earliest = addMonths(to, 1 - usual.length);
    const from = start && start <= to ? start : months.find((month) => month >= earliest);
    const period = { from, to };
    const missed = [
      route.from && route.from !== from && `from ${askedText(route.from)}`,
      route.month && route.month !== to && `to ${askedText(route.month)}`,
    ].filter(Boolean);
    return [
      period,
      missed.length > 0 && lacking(`period ${missed.join(" ")} here`, spanText(period)),
    ];
  }

  /** Who was on top in the past is a question for Elo. @param {Scope} scope */
  function pastNotice({ system, period }) {
    const isPast = period.to < addMonths(latestOf(system).month, -RECENT_MONTHS);
    if (!isPast || system.startsWith("elo") || !snapshotOf(ELO, period.to)) return null;
    return notice(
      `By ${systemName(system)}, this is how strong each team was, and not what it had achieved. `,
      eloLink("For who was on top then, see Elo."),
    );
  }

  /** @param {string} system */
  function lastComparable(system) {
    return monthsOf(system).findLast((snapshot) => snapshot.comparable);
  }

  /** @param {Snapshot} snapshot */
  function lagNotice(snapshot) {
    if (snapshot.comparable || !snapshot.fifa_release_date) return null;
    const days = daysBetween(snapshot.last_match_date, snapshot.fifa_release_date);
    const other = [snapshot.system, ...SYSTEMS].map(lastComparable).find(Boolean);
    const by = other && other.system !== snapshot.system ? `, by ${systemName(other.system)},` : "";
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

  return { chosenMonth, chosenPeriod, lacking, lagNotice, lastComparable, pastNotice, unmet };
})();
