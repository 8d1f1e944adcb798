// The charts that set our ranking against FIFA's.

"use strict";

pitchrank.fifaCharts = (() => {
  const { chart, chartText, colour, rankAxis, seriesColour, systemLine, timeAxis } =
    pitchrank.charts;
  const { sorted } = pitchrank.data;
  const { section } = pitchrank.dom;
  const { fixed, monthText, ordinal } = pitchrank.format;
  const { loadHistory, monthsOf } = pitchrank.rankings;
  const { addressIn } = pitchrank.route;
  const { among, periodOf } = pitchrank.scope;
  const { SYSTEMS, systemTitle } = pitchrank.systems;

  const LEADERS_SHOWN = 8;
  const LEADERS_MONTHS = 24;

  /** @param {Scope} scope @param {Row[]} rows @param {Snapshot} snapshot */
  function scatterSection(scope, rows, snapshot) {
    const worst = Math.max(...rows.flatMap((row) => [row.rank, row.fifa_rank]));
    const confederations = [...new Set(rows.map((row) => row.confederation))].sort();
    const points = confederations.map((name, number) => {
      const teams = rows.filter((row) => row.confederation === name);
      return {
        name: chartText(name ?? "No confederation"),
        mode: "markers",
        x: teams.map((row) => row.fifa_rank),
        y: teams.map((row) => row.rank),
        customdata: teams.map((row) => row.team_id),
        hovertext: teams.map((row) =>
          chartText(row.team, `${ordinal(row.rank)} here, ${ordinal(row.fifa_rank)} for FIFA`),
        ),
        marker: { size: 8, color: seriesColour(number), opacity: 0.85 },
      };
    });
    const diagonal = { type: "line", x0: 1, y0: 1, x1: worst, y1: worst, layer: "below" };
    const layout = {
      xaxis: rankAxis(1, worst, { title: { text: "FIFA's rank" } }),
      yaxis: rankAxis(1, worst, { title: { text: "Our rank" } }),
      shapes: [{ ...diagonal, line: { color: colour("quiet"), width: 1, dash: "dot" } }],
      annotations: snapshot.comparable ? outlierLabels(rows, worst) : [],
    };
    /** @param {Row} point */
    const open = (point) => (location.hash = addressIn("team", { id: point.customdata }));
    const label = "Each team's rank here against its rank for FIFA";
    const plot = chart(scope, label, points, layout, open);
    plot.classList.add("tall");
    return section(
      "Every team, both ways",
      "We rank the teams above the line higher than FIFA does. Choose a point to open its team.",
      plot,
    );
  }

  /**
   * Name the widest gaps, but none that would be written over another.
   * @param {Row[]} rows @param {number} worst
   */
  function outlierLabels(rows, worst) {
    const named = /** @type {Row[]} */ ([]);
    for (const row of sorted(rows, (row) => -Math.abs(row.fifa_gap)).slice(0, 12)) {
      /** @param {Row} other */
      const crowds = (other) =>
        Math.abs(other.rank - row.rank) < worst / 22 &&
        Math.abs(other.fifa_rank - row.fifa_rank) < worst / 3;
      if (row.fifa_gap && !named.some(crowds)) named.push(row);
    }
    return named.map((row) => ({
      x: row.fifa_rank,
      y: row.rank,
      text: chartText(row.team),
      showarrow: false,
      yshift: row.fifa_gap > 0 ? 12 : -12,
      font: { size: 11, color: colour("ink") },
    }));
  }

  /** @param {Row[]} agreement @param {string} chosen */
  function agreementSection(agreement, chosen) {
    const span = [agreement[0], agreement.at(-1)].map((row) => row.month.slice(0, 7));
    const lines = SYSTEMS.map((system) => {
      const byMonth = new Map(
        agreement.filter((row) => row.system === system).map((row) => [row.month.slice(0, 7), row]),
      );
      const months = monthsOf(system)
        .map(({ month }) => month)
        .filter((month) => month >= span[0] && month <= span[1]);
      const correlations = months.map((month) => byMonth.get(month)?.rank_correlation ?? null);
      return {
        name: chartText(systemTitle(system)),
        mode: byMonth.size > 1 ? "lines" : "markers",
        x: months,
        y: correlations,
        hovertext: months.map((month, at) =>
          chartText(
            `${systemTitle(system)}, ${monthText(month)}`,
            `Correlation ${fixed(correlations[at], 3)}`,
          ),
        ),
        line: systemLine(system, chosen),
        zorder: Number(system === chosen),
      };
    });
    return section(
      "Agreement through time",
      "Each system's rank correlation with FIFA, over all teams: 1 is the same order. Months that are not comparable are left out.",
      chart({ period: periodOf(span) }, "Rank correlation with FIFA by month", lines, {
        xaxis: timeAxis(span),
      }),
    );
  }

  /** @param {Scope} scope @param {Row[]} ranking @param {Snapshot} snapshot */
  async function leadersSection(scope, ranking, snapshot) {
    const leaders = ranking.slice(0, LEADERS_SHOWN);
    const months = monthsOf(snapshot.system)
      .filter(({ month }) => month <= snapshot.month)
      .slice(-LEADERS_MONTHS);
    const histories = await Promise.all(leaders.map((team) => loadHistory(team, months)));
    const worst = Math.max(...histories.flat().map((row) => row.rank ?? 1));
    const lines = leaders.map((team, number) => ({
      mode: "lines+markers",
      x: months.map(({ month }) => month),
      y: histories[number].map((row) => row.rank ?? null),
      hovertext: histories[number].map((row) =>
        chartText(
          team.team,
          `${monthText(row.month)}: ${fixed(row.rank)} here, ${fixed(row.fifa_rank)} for FIFA`,
        ),
      ),
      line: { color: seriesColour(number), width: 2 },
      marker: { size: 5 },
    }));
    const floor = Math.min(worst, leaders.at(-1).rank + 1.5 * LEADERS_SHOWN);
    // Names that would be written over each other are moved down.
    const heights = /** @type {number[]} */ ([]);
    for (const { rank } of leaders)
      heights.push(Math.max(rank, (heights.at(-1) ?? -floor) + floor / 15));
    const names = leaders.map((team, number) => ({
      xref: "paper",
      x: 1,
      y: heights[number],
      xanchor: "left",
      text: chartText(team.team),
      showarrow: false,
      font: { color: seriesColour(number) },
    }));
    const period = periodOf(months.map(({ month }) => month));
    const plot = chart({ ...scope, period }, "The top teams' ranks by month", lines, {
      xaxis: timeAxis(months.map(({ month }) => month)),
      yaxis: rankAxis(1, Math.max(floor, Math.ceil(heights.at(-1)))),
      annotations: names,
      showlegend: false,
      margin: { l: 28, r: 100, t: 8, b: 36 },
    });
    return section(
      "The race at the top",
      `How the leaders of ${monthText(snapshot.month)}${among(scope)} got there, by our ranks.`,
      plot,
    );
  }

  return { agreementSection, leadersSection, scatterSection };
})();
