// Whose forecasts were better. Live and backtested forecasts are never added together.

"use strict";

pitchrank.scoreboard = (() => {
  const { chart, chartText, colour, systemLine, timeAxis } = pitchrank.charts;
  const { controls, systemPicker } = pitchrank.controls;
  const { loadRows, sorted } = pitchrank.data;
  const { datesLine } = pitchrank.dates;
  const { el, heading, section } = pitchrank.dom;
  const { counted, fixed, monthText, percent, signed } = pitchrank.format;
  const { SYSTEMS, latestOf } = pitchrank.rankings;
  const { table } = pitchrank.tables;
  const { verdictPanel } = pitchrank.verdict;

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
      empty: "No month has been backtested. The command pitchrank backtest adds some.",
    },
  ];
  const OUTCOME_NAMES = { home: "Home win", draw: "Draw", away: "Away win" };

  async function scoreboardView({ system }) {
    const names = ["scoreboard", "calibration", "verdicts"];
    const [scores, calibration, verdicts] = await Promise.all(names.map((name) => loadRows(name)));
    const scoreboard = scores.map((row) => ({
      ...row,
      month: row.period === "all" ? null : row.period,
    }));
    const latest = latestOf(system);
    return [
      heading(
        "Who was right?",
        "A ranking is better only if it predicts better. So we keep score, on matches between FIFA's members.",
      ),
      verdictPanel(verdicts.filter((row) => row.system === system)),
      latest && datesLine(["Matches to", latest.last_match_date]),
      scoreboard.length > 0 && controls(systemPicker(system)),
      RECORDS.map(({ record, title, caption, empty }) => {
        const rows = scoreboard.filter((row) => row.record === record);
        if (!rows.length) return section(title, empty);
        const bins = calibration.filter((row) => row.record === record && row.system === system);
        const months = sorted(
          rows.filter((row) => row.month),
          "month",
        );
        const totals = rows.filter((row) => !row.month);
        const period = [...new Set([months[0].month, months.at(-1).month])]
          .map(monthText)
          .join(" to ");
        return section(
          `${title}, ${period}`,
          caption,
          scoresTable(title, totals),
          el("div.pair", leadSection(months, system), calibrationSection(bins, system)),
        );
      }),
    ];
  }

  function scoresTable(title, totals) {
    const lead = ({ lead_over_fifa }) =>
      el(
        lead_over_fifa === null ? "span.quiet" : lead_over_fifa > 0 ? "span.ours" : "span.theirs",
        signed(lead_over_fifa, 4),
      );
    const columns = [
      {
        title: "System",
        style: "name",
        cell: (row) => (row.system === "fifa" ? el("span.theirs", "FIFA") : row.system),
      },
      { title: "Matches", style: "number", cell: (row) => row.match_count.toLocaleString("en-GB") },
      { title: "Log loss", style: "number", cell: (row) => fixed(row.log_loss, 4) },
      {
        title: "RPS",
        style: "number wide",
        hint: "Ranked probability score",
        cell: (row) => fixed(row.rps, 4),
      },
      { title: "Lead over FIFA", style: "number", cell: lead },
    ];
    const uneven = totals.some((row) => row.match_count !== totals[0].match_count);
    return [
      table(title, columns, sorted(totals, "log_loss")),
      el(
        "p.caption",
        "Log loss and RPS measure how far the chances given were from what happened, so lower is better. The lead is FIFA's log loss less ours, on the matches that both forecast. ",
        totals[0].match_count < 1000 && "Over so few matches, a small lead may be luck. ",
        uneven && "Rows with different numbers of matches cannot be compared by their scores.",
      ),
    ];
  }

  function leadSection(months, chosen) {
    const judged = months.filter((row) => row.lead_over_fifa !== null);
    if (!judged.length) return null;
    const lines = SYSTEMS.map((system) => {
      const rows = judged.filter((row) => row.system === system);
      let total = 0;
      return (
        rows.length > 0 && {
          name: chartText(system),
          mode: rows.length > 36 ? "lines" : "lines+markers",
          x: rows.map((row) => row.month),
          y: rows.map((row) => (total += row.lead_over_fifa * row.fifa_match_count)),
          hovertext: rows.map((row) =>
            chartText(
              `${system}, ${monthText(row.month)}`,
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
      chart("Each system's running lead over FIFA", lines, {
        xaxis: timeAxis(judged.map((row) => row.month)),
        yaxis: { zeroline: true, zerolinecolor: colour("theirs"), rangemode: "tozero" },
      }),
    );
  }

  function calibrationSection(bins, system) {
    if (!bins.length) return null;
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
    const axis = (text) => ({
      range: [-0.04, 1.04],
      tickformat: ".0%",
      dtick: 0.25,
      title: { text },
    });
    const line = { color: colour("quiet"), width: 1, dash: "dot" };
    return el(
      "div",
      el("h3", `Calibration of ${system}`),
      el("p.caption", "On the line, things happen as often as forecast."),
      chart(`The chances given by ${system} against what happened`, points, {
        xaxis: axis("Chance given"),
        yaxis: axis("Share that happened"),
        shapes: [{ type: "line", x0: 0, y0: 0, x1: 1, y1: 1, layer: "below", line }],
      }),
    );
  }

  return { scoreboardView };
})();
