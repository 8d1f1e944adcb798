// Who forecast better, in words that need no knowledge of log loss.

"use strict";

pitchrank.verdict = (() => {
  const { sorted } = pitchrank.data;
  const { el } = pitchrank.dom;
  const { counted, percent } = pitchrank.format;

  /** With fewer months than this, an interval that rests on their spread means little. */
  const MONTHS_NEEDED = 6;

  /** `rows` are one system's. The longer record gives the verdict, and the other follows it. */
  function verdictPanel(rows) {
    if (!rows.length)
      return el(
        "p.verdict",
        "It is too early to say: no match has been forecast by both this system and FIFA's ranking.",
      );
    const [longer, other] = sorted(rows, (row) => -row.match_count);
    // Log loss is minus the log of the chance given, so this is that chance's geometric mean.
    const typical = (loss) => percent(Math.exp(-loss), 1);
    const { lead_over_fifa: lead, margin } = longer;
    const record = (row) =>
      `${counted(row.match_count, "match", "matches")} ${row.record === "live" ? "forecast before they were played" : "replayed with no knowledge of what came later"}`;
    return [
      el("p.verdict", `${finding(longer)}.`),
      el(
        "p.standfirst",
        `Over ${record(longer)}, it typically gave a chance of ${typical(longer.log_loss)} to the result that came. `,
        `FIFA's ranking gave ${typical(longer.log_loss + lead)}, and a blind guess gives 33.3%. `,
        `Ours was the closer in ${percent(longer.ahead_share)} of the matches. `,
        longer.month_count < MONTHS_NEEDED
          ? `That is from only ${counted(longer.month_count, "month")}, so it may be luck.`
          : `Allowing for luck, we are 95% sure that beside FIFA's ${typical(longer.log_loss + lead)} ours is worth between ${typical(longer.log_loss + margin)} and ${typical(longer.log_loss - margin)}.`,
      ),
      other &&
        el(
          "p.standfirst",
          `Over the ${record(other)}: ${finding(other).replace(/^./, (letter) => letter.toLowerCase())}.`,
        ),
    ];
  }

  function finding({ system, lead_over_fifa, margin, month_count }) {
    if (month_count < MONTHS_NEEDED || Math.abs(lead_over_fifa) <= margin) {
      return `It is too ${month_count < MONTHS_NEEDED ? "early" : "close"} to call between ${system} and FIFA's ranking`;
    }
    return `The ${system} system has forecast ${lead_over_fifa > 0 ? "better" : "worse"} than FIFA's ranking, by more than luck explains`;
  }

  return { verdictPanel };
})();
