// Charts, by Plotly. It is loaded for the first chart, so the ranking never waits for it.

"use strict";

pitchrank.charts = (() => {
  const { loadScript } = pitchrank.data;
  const { el } = pitchrank.dom;
  const { daysBetween } = pitchrank.format;
  const { saveButton } = pitchrank.saving;
  const { SYSTEMS } = pitchrank.systems;

  const PALETTE_SIZE = 10;
  /** @type {WeakMap<Element, {traces: (Row | false)[], layout: Row, onPoint?: (point: Row) => void}>} */
  const drawings = new WeakMap();

  /** @param {string} name */
  function colour(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  }

  /** @param {number} number */
  function seriesColour(number) {
    return colour(`series-${number % PALETTE_SIZE}`);
  }

  /**
   * The chosen system stands out, and each of the others keeps a colour of its own.
   * @param {string} system @param {string} chosen
   */
  function systemLine(system, chosen) {
    return system === chosen
      ? { color: colour("ours"), width: 2.5 }
      : { color: seriesColour(SYSTEMS.indexOf(system) + 1), width: 1.2 };
  }

  /**
   * Plotly reads tags and entities in its labels, so every name goes through this.
   * @param {...string} lines
   */
  function chartText(...lines) {
    /** @param {string} line */
    const escaped = (line) =>
      line.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
    return lines.filter(Boolean).map(escaped).join("<br>");
  }

  /**
   * An axis of ranks, best first, with whole numbers.
   * @param {number} best @param {number} worst @param {Row} [changes]
   */
  function rankAxis(best, worst, changes) {
    const step = [1, 2, 5, 10, 20, 50].find((size) => (worst - best) / size <= 10) ?? 100;
    const multiples = Array.from({ length: Math.floor(worst / step) }, (_, at) => (at + 1) * step);
    const padding = Math.max(0.5, (worst - best) / 25);
    return { tickvals: [1, ...multiples], range: [worst + padding, best - padding], ...changes };
  }

  /** An axis of dates, with ticks no finer than months. @param {string[]} days */
  function timeAxis(days) {
    const months = daysBetween(days[0], days.at(-1)) / 30;
    const ticks =
      months < 30 ? { dtick: `M${Math.ceil(months / 5) || 1}`, tickformat: "%b<br>%Y" } : {};
    return { type: "date", showgrid: false, ticks: "outside", ...ticks };
  }

  /**
   * A place for a chart. `drawCharts` fills it once it is on the page.
   * @param {Scope} scope
   * @param {string} label
   * @param {(Row | false)[]} traces
   * @param {Row} layout
   * @param {(point: Row) => void} [onPoint]
   */
  function chart(scope, label, traces, layout, onPoint) {
    /** @type {Plot} */
    const element = el("div.chart", { role: "img", "aria-label": label });
    drawings.set(element, { traces, layout, onPoint });
    return el(
      "div.plot",
      element,
      saveButton("Save as picture", label, () =>
        pitchrank.pictures.savePicture(scope, label, {
          data: element.data,
          layout: themed(layout),
        }),
      ),
    );
  }

  /** @param {Element} parent */
  async function drawCharts(parent) {
    const elements = [...parent.querySelectorAll(".chart")];
    if (elements.length) await loadScript("static/plotly.min.js");
    for (const element of elements) {
      if (!element.isConnected) return;
      const { traces, layout, onPoint } = drawings.get(element);
      const data = traces.filter(Boolean).map((trace) => ({ hoverinfo: "text", ...trace }));
      const plot = await Plotly.newPlot(element, data, themed(layout), {
        displayModeBar: false,
        responsive: true,
      });
      if (onPoint) plot.on("plotly_click", ({ points }) => onPoint(points[0]));
    }
  }

  /** @param {Element} parent */
  function removeCharts(parent) {
    for (const element of parent.querySelectorAll(".js-plotly-plot")) Plotly.purge(element);
  }

  /** @param {Row} row */
  function themed({ xaxis, yaxis, ...layout }) {
    const font = {
      family: getComputedStyle(document.body).fontFamily,
      size: 12,
      color: colour("quiet"),
    };
    const axis = {
      gridcolor: colour("rule"),
      tickcolor: colour("rule"),
      zeroline: false,
      automargin: true,
      fixedrange: true, // so that a finger on a chart scrolls the page
    };
    return {
      font,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 36, r: 12, t: 8, b: 36 },
      dragmode: false,
      hovermode: "closest",
      hoverlabel: {
        bgcolor: colour("card"),
        bordercolor: colour("quiet"),
        font: { ...font, color: colour("ink") },
        align: "left",
      },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      xaxis: { ...axis, ...xaxis },
      yaxis: { ...axis, ...yaxis },
      ...layout,
    };
  }

  return {
    chart,
    chartText,
    colour,
    drawCharts,
    rankAxis,
    removeCharts,
    seriesColour,
    systemLine,
    timeAxis,
  };
})();
