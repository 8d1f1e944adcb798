// Numbers, dates and systems in words. A missing number is a dash.

"use strict";

pitchrank.format = (() => {
  const DASH = "–";
  /** @type {Record<string, string>} */
  const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd" };
  const DAY_MS = 86_400_000;
  const DAY_FORMAT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const MONTH_FORMAT = new Intl.DateTimeFormat("en-GB", {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
  const SYSTEM_DESCRIPTIONS = new Map([
    [
      "goals",
      "A Bayesian model of the goals that each team scores and concedes, with strengths that drift through time.",
    ],
    [
      "performance",
      "A Bayesian model of recent wins, draws and losses, in which each team has a strength and an inconsistency.",
    ],
    [
      "elo",
      "World Football Elo: points change hands after each match, more for big matches and wide margins.",
    ],
    ["elo_classic", "Elo as in chess: only win, draw or loss counts, with no home advantage."],
    [
      "elo_wwr",
      "Elo by the rules of FIFA's Women's World Ranking, which reward goals scored and the margin.",
    ],
  ]);

  /** @param {string} system */
  function describeSystem(system) {
    return SYSTEM_DESCRIPTIONS.get(system) ?? "A system defined in this installation's settings.";
  }

  /** @param {number} number */
  function fixed(number, decimals = 0) {
    return Number.isFinite(number)
      ? number
          .toFixed(decimals)
          .replace(/^-(?=[0.]*$)/, "")
          .replace("-", "−")
      : DASH;
  }

  /** @param {number} number */
  function signed(number, decimals = 0) {
    return (Number(number?.toFixed(decimals)) > 0 ? "+" : "") + fixed(number, decimals);
  }

  /** Ratings in the hundreds or more are shown as whole points. @param {number} rating */
  function ratingDecimals(rating) {
    return Math.abs(rating) > 20 ? 0 : 2;
  }

  /** @param {number} rating */
  function ratingText(rating) {
    return fixed(rating, ratingDecimals(rating));
  }

  /** @param {number} share */
  function percent(share, decimals = 0) {
    return Number.isFinite(share) ? `${fixed(100 * share, decimals)}%` : DASH;
  }

  /** @param {Row} row */
  function rankRange({ rank_low, rank_high }) {
    if (rank_low === null) return DASH;
    return rank_low === rank_high ? `${rank_low}` : `${rank_low}–${rank_high}`;
  }

  /** @param {number} rank */
  function ordinal(rank) {
    const form = new Intl.PluralRules("en", { type: "ordinal" }).select(rank);
    return rank + (ORDINAL_ENDINGS[form] ?? "th");
  }

  /** @param {number} count @param {string} noun */
  function counted(count, noun, plural = `${noun}s`) {
    return `${count.toLocaleString("en-GB")} ${count === 1 ? noun : plural}`;
  }

  /** @param {string} stamp */
  function dayText(stamp) {
    return DAY_FORMAT.format(new Date(stamp.slice(0, 10)));
  }

  /** @param {string} month */
  function monthText(month) {
    return MONTH_FORMAT.format(new Date(month));
  }

  /** @param {string | number} earlier @param {string | number} later */
  function daysBetween(earlier, later) {
    return Math.floor((new Date(later).getTime() - new Date(earlier).getTime()) / DAY_MS);
  }

  /** @param {number} days */
  function durationText(days) {
    if (days < 100) return counted(days, "day");
    return days < 730
      ? counted(Math.round(days / 30.44), "month")
      : `${fixed(days / 365.25, 1)} years`;
  }

  /**
   * By the reader's clock: a report stays as it is for as long as the data does.
   * @param {string} day
   */
  function ageText(day) {
    const days = daysBetween(day, Date.now());
    return days < 1 ? "today" : `${durationText(days)} ago`;
  }

  /**
   * Numbers rounded so that they add up to their rounded sum, as `apportioned` in text.py.
   * @param {number[]} numbers @param {number} decimals
   */
  function apportioned(numbers, decimals) {
    const scaled = numbers.map((number) => number * 10 ** decimals);
    const units = scaled.map(Math.floor);
    /** @param {number[]} values */
    const total = (values) => values.reduce((a, b) => a + b, 0);
    const byRemainder = [...units.keys()].sort(
      (a, b) => scaled[b] - units[b] - (scaled[a] - units[a]),
    );
    for (const at of byRemainder.slice(0, Math.round(total(scaled)) - total(units))) units[at] += 1;
    return units.map((unit) => unit / 10 ** decimals);
  }

  /**
   * 0% or 100% only if the chance is exactly so, as `chance_text` in text.py.
   * @param {number} chance
   */
  function chanceText(chance, decimals = 1, rounded = chance) {
    return Number.isInteger(chance) ? percent(chance) : openChanceText(rounded, decimals);
  }

  /** @param {number} share @param {number} decimals */
  function openChanceText(share, decimals) {
    const whole = 10 ** (decimals + 2);
    const steps = Math.round(share * whole);
    const sign = steps < 1 ? "<" : steps >= whole ? ">" : "";
    return sign + percent(Math.min(Math.max(steps, 1), whole - 1) / whole, decimals);
  }

  /**
   * A match's chances, rounded so that they come to 100%. None is ever settled.
   * @param {number[]} chances
   */
  function percents(chances, decimals = 0) {
    return apportioned(
      chances.map((chance) => 100 * chance),
      decimals,
    ).map((share) => openChanceText(share / 100, decimals));
  }

  /** @param {string} month @param {number} count */
  function addMonths(month, count) {
    const day = new Date(month);
    day.setUTCMonth(day.getUTCMonth() + count);
    return day.toISOString().slice(0, 7);
  }

  /** @param {Period} period */
  function periodText({ from, to }) {
    return from === to ? `in ${monthText(to)}` : `from ${monthText(from)} to ${monthText(to)}`;
  }

  /** "A, B and C", with any beyond `most` counted. @param {string[]} names */
  function listed(names, most = 3) {
    const shown =
      names.length > most
        ? [...names.slice(0, most), counted(names.length - most, "other")]
        : names;
    return new Intl.ListFormat("en-GB").format(shown);
  }

  return {
    DASH,
    addMonths,
    ageText,
    apportioned,
    chanceText,
    counted,
    dayText,
    daysBetween,
    describeSystem,
    durationText,
    fixed,
    listed,
    monthText,
    ordinal,
    percent,
    percents,
    periodText,
    rankRange,
    ratingDecimals,
    ratingText,
    signed,
  };
})();
