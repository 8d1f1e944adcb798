// Whose forecasts were better. Live and backtested forecasts are never added together.

"use strict";

pitchrank.scoreboard = (() => {
  const { chart, chartText, colour, systemLine, timeAxis } = pitchrank.charts;
  const { countColumn, numberColumn } = pitchrank.columns;
  const { controls, systemPicker } = pitchrank.controls;
  const { loadRows, sorted } = pitchrank.data;
  const { el, heading, section } = pitchrank.dom;
  const { counted, monthText, percent, periodText, signed } = pitchrank.format;
  const { periodOf, spanText } = pitchrank.scope;
  const { SYSTEMS, systemName, systemTitle } = pitchrank.systems;
  const { table } = pitchrank.tables;
  const { comparedScope, verdictPanel } = pitchrank.verdict;

  const RECORDS = [
    {
      record: "live",
      title: "Live",
      caption: "Forecasts from the ratings that were published before each match.",
      empty:
        "No forecast has been scored yet. That takes a match played after a ranking was published.",
    },
    {
      record: "backtest",
      title: "Backtested",
      caption:
        "Computed afterwards, each month from only the matches before it. These were not published at the time.",
      empty: "No month has been backtested.",
    },
  ];
  const OUTCOME_NAMES = { home: "Home win", draw: "Draw", away: "Away win" };
  const FEW_MATCHES = 1000;
  /** @type {Column[]} */
  const SCORE_COLUMNS = [
    { title: "System", style: "name", cell: (row) => systemTitle(row.system) },
    countColumn("Matches", "match_count"),
    { ...numberColumn("RPS", "rps", 4, "wide"), hint: "Ranked probability score" },
    numberColumn("Log loss", "log_loss", 4),
  ];

  /** @param {Route} route */
  async function scoreboardView({ system }) {
    const names = ["scoreboard", "calibration", "verdicts"];
    const files = await Promise.all(names.map((name) => loadRows(name)));
    const [scores, , verdicts] = files;
    return [
      heading(
        "Who was right?",
        "A ranking is better only if it predicts better. So we keep score, on matches between FIFA's members.",
      ),
      verdictPanel(verdicts.filter((row) => row.system === system)),
      scores.length > 0 && controls(systemPicker(system)),
      RECORDS.map(({ record, title, caption, empty }) => {
        const [own, bins, compared] = files.map((rows) =>
          rows.filter((row) => row.record === record),
        );
        const ours = own.filter((row) => row.system !== "fifa");
        if (!ours.length) return section(title, empty);
        const months = sorted(
          ours.filter((row) => row.period !== "all"),
          "period",
        );
        const totals = ours.filter((row) => row.period === "all");
        const subject = `${title.toLowerCase()} forecasts`;
        return section(
          title,
          `${caption} Log loss and RPS measure how far the chances given were from what happened, so lower is better.`,
          compared.length > 0 && comparedTable(title, compared),
          totals.some((row) => row.match_count > row.fifa_match_count) &&
            totalsTable(title, totals, months),
          el(
            "div.pair",
            compared.length > 0 &&
              leadSection({ ...comparedScope(compared), subject }, months, system),
            calibrationSection({ subject, system }, bins, months),
          ),
        );
      }),
    ];
  }

  /** @param {Row[]} rows */
  function cautions(rows) {
    return [
      rows[0].match_count < FEW_MATCHES && "Over so few matches, a small lead may be luck. ",
      rows.some((row) => row.match_count !== rows[0].match_count) &&
        "Rows with different numbers of matches cannot be compared with each other.",
    ];
  }

  /** Each row's figures, FIFA's included, are for the same matches. @param {string} title @param {Row[]} compared */
  function comparedTable(title, compared) {
    const scope = comparedScope(compared);
    /** @type {Columns} */
    const columns = [
      ...SCORE_COLUMNS,
      numberColumn("FIFA's log loss", "fifa_log_loss", 4),
      {
        title: "Lead over FIFA",
        style: "number",
        cell: ({ lead_over_fifa: lead }) =>
          el(lead > 0 ? "span.ours" : "span.theirs", signed(lead, 4)),
      },
    ];
    const rows = sorted(compared, (row) => -row.lead_over_fifa).map((row) => ({
      ...row,
      fifa_log_loss: row.log_loss + row.lead_over_fifa,
    }));
    return [
      el("h3", `Against FIFA, ${spanText(scope.period)}`),
      table(scope, `${title} forecasts against FIFA's`, columns, rows),
      el(
        "p.caption",
        "On the matches that both forecast. The lead is FIFA's log loss less ours. ",
        cautions(rows),
      ),
    ];
  }

  /** @param {string} title @param {Row[]} totals @param {Row[]} months */
  function totalsTable(title, totals, months) {
    const period = periodOf(months.map((row) => row.period));
    return [
      el("h3", `On all matches, ${spanText(period)}`),
      table(
        { period },
        `${title} forecasts of all matches`,
        SCORE_COLUMNS,
        sorted(totals, "log_loss"),
      ),
      el(
        "p.caption",
        "With the matches for which we have no fair forecast from FIFA's ranking. ",
        cautions(totals),
      ),
    ];
  }

  /** @param {Scope} scope @param {Row[]} months @param {string} chosen */
  function leadSection(scope, months, chosen) {
    const judged = months.filter((row) => row.lead_over_fifa !== null);
    const lines = SYSTEMS.map((system) => {
      const rows = judged.filter((row) => row.system === system);
      let total = 0;
      /** @param {Row} row */
      const runningLead = (row) => {
        total += row.lead_over_fifa * row.fifa_match_count;
        return total;
      };
      return (
        rows.length > 0 && {
          name: chartText(systemTitle(system)),
          mode: rows.length > 36 ? "lines" : "lines+markers",
          x: rows.map((row) => row.period),
          y: rows.map(runningLead),
          hovertext: rows.map((row) =>
            chartText(
              `${systemTitle(system)}, ${monthText(row.period)}`,
              `${signed(row.lead_over_fifa, 4)} a match, over ${counted(row.fifa_match_count, "match", "matches")}`,
            ),
          ),
          line: systemLine(system, chosen),
          marker: { size: 5 },
        }
      );
    });
    return el(
      "div",
      el("h3", "The lead over FIFA"),
      el("p.caption", "Log loss saved, added up by month. A line rises when we were more right."),
      chart(scope, "Each system's running lead over FIFA, in log loss", lines, {
        xaxis: timeAxis(judged.map((row) => row.period)),
        yaxis: { zeroline: true, zerolinecolor: colour("theirs"), rangemode: "tozero" },
      }),
    );
  }

  /** @param {Scope} scope @param {Row[]} everyBin @param {Row[]} everyMonth */
  function calibrationSection(scope, everyBin, everyMonth) {
    const [bins, months] = [everyBin, everyMonth].map((rows) =>
      rows.filter((row) => row.system === scope.system),
    );
    if (!bins.length) return null;
    const period = periodOf(months.map((row) => row.period));
    const most = Math.max(...bins.map((row) => row.forecast_count));
    const points = Object.entries(OUTCOME_NAMES).map(([outcome, name], number) => {
      const rows = bins.filter((row) => row.outcome === outcome);
      return {
        name,
        mode: "markers",
        x: rows.map((row) => row.mean_forecast),
        y: rows.map((row) => row.observed_share),
        hovertext: rows.map((row) =>
          chartText(
            `${name}: given ${percent(row.mean_forecast)}, happened ${percent(row.observed_share)}`,
            counted(row.forecast_count, "forecast"),
          ),
        ),
        marker: {
          color: colour(["ours", "quiet", "theirs"][number]),
          size: rows.map((row) => 4 + 16 * Math.sqrt(row.forecast_count / most)),
          line: { width: 0 },
        },
      };
    });
    /** @param {string} text */
    const axis = (text) => ({
      range: [-0.04, 1.04],
      tickformat: ".0%",
      dtick: 0.25,
      title: { text },
    });
    const line = { color: colour("quiet"), width: 1, dash: "dot" };
    return el(
      "div",
      el("h3", `Calibration of ${systemName(scope.system)}`),
      el(
        "p.caption",
        `Its matches ${periodText(period)}. On the line, things happen as often as forecast.`,
      ),
      chart({ ...scope, period }, "The chances given against what happened", points, {
        xaxis: axis("Chance given"),
        yaxis: axis("Share that happened"),
        shapes: [{ type: "line", x0: 0, y0: 0, x1: 1, y1: 1, layer: "below", line }],
      }),
    );
  }

  return { scoreboardView };
})();
