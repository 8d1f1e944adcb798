// A team's rating and rank through time.

"use strict";

pitchrank.teamCharts = (() => {
  const { chart, chartText, colour, rankAxis, timeAxis } = pitchrank.charts;
  const { el, isShown, section } = pitchrank.dom;
  const { dayText, fixed, monthText, ratingText } = pitchrank.format;
  const { resultText } = pitchrank.moves;
  const { periodOf } = pitchrank.scope;

  /**
   * `sides` are its matches, which carry the rating through the times when it has no monthly table.
   * @param {Scope} scope @param {Row[]} months @param {Row[]} sides
   */
  function historySections(scope, months, sides) {
    const history = months.slice(
      months.findIndex((row) => row.rank),
      months.findLastIndex((row) => row.rank) + 1,
    );
    const between = unrankedLine(history, sides);
    if (!history.length && !between) return null;
    const banded = history.some((row) => isShown(row.rating_low));
    const caption = [
      history.length > 0 && ["Month by month", banded && ", with any 90% interval", ". "],
      between && "The grey line is its rating after each match, where there is no monthly rank.",
    ];
    return el(
      "div.pair",
      section("Rating", caption, ratingChart(scope, history, between)),
      history.length > 0 &&
        section("Our rank and FIFA's", "FIFA's as of each release.", rankChart(scope, history)),
    );
  }

  /** @param {Scope} scope @param {string[]} days */
  function drawnScope(scope, days) {
    return { ...scope, period: periodOf(days) };
  }

  /** @param {Row[]} history @param {Row[]} sides */
  function unrankedLine(history, sides) {
    const ranked = new Set(history.filter((row) => row.rank).map((row) => row.month));
    const ratings = sides.map((side) =>
      side.rating === null || ranked.has(side.match_date.slice(0, 7))
        ? null
        : side.rating + side.points,
    );
    if (!ratings.some(isShown)) return null;
    return {
      mode: "lines+markers",
      x: sides.map((side) => side.match_date),
      y: ratings,
      hovertext: sides.map((side, at) =>
        chartText(dayText(side.match_date), resultText(side), `Rating ${ratingText(ratings[at])}`),
      ),
      line: { color: colour("quiet"), width: 1 },
      marker: { size: 3 },
    };
  }

  /** @param {Row[]} history @param {string} column @param {string} name */
  function monthlyLine(history, column, name) {
    return {
      name,
      mode: history.length > 36 ? "lines" : "lines+markers",
      x: history.map((row) => row.snapshot_date),
      y: history.map((row) => row[column] ?? null),
      hovertext: history.map((row) =>
        chartText(
          monthText(row.month),
          `Rank ${fixed(row.rank)}, rating ${ratingText(row.rating)}`,
          `Matches to ${dayText(row.last_match_date)}`,
        ),
      ),
      line: { color: colour("ours"), width: 2 },
    };
  }

  /**
   * Runs of sampled months get a band, and a sampled month that stands alone gets a bar.
   * @param {Row[]} history
   */
  function intervalTraces(history) {
    const runs = /** @type {Row[][]} */ ([[]]);
    for (const row of history) isShown(row.rating_low) ? runs.at(-1).push(row) : runs.push([]);
    return runs
      .filter((run) => run.length)
      .map((run) => ({
        x: [...run, ...run.toReversed()].map((row) => row.snapshot_date),
        y: [...run.map((row) => row.rating_low), ...run.toReversed().map((row) => row.rating_high)],
        mode: "lines",
        fill: "toself",
        fillcolor: colour("band"),
        line: { color: colour("band"), width: run.length > 1 ? 0 : 12 },
        hoverinfo: "skip",
      }));
  }

  /** @param {Scope} scope @param {Row[]} history @param {Row} between */
  function ratingChart(scope, history, between) {
    const line = monthlyLine(history, "rating", "Rating");
    const days = [...line.x, ...(between?.x ?? [])].sort();
    const traces = [between, ...intervalTraces(history), line];
    return chart(drawnScope(scope, days), "The team's rating by month", traces, {
      xaxis: timeAxis(days),
      showlegend: false,
    });
  }

  /** @param {Scope} scope @param {Row[]} history */
  function rankChart(scope, history) {
    const ours = monthlyLine(history, "rank", "Ours");
    const released = history.filter((row) => row.fifa_release_date);
    const releases = [...new Map(released.map((row) => [row.fifa_release_date, row])).values()];
    const fifa = releases.length > 0 && {
      name: "FIFA's",
      mode: ours.mode,
      x: releases.map((row) => row.fifa_release_date),
      y: releases.map((row) => row.fifa_rank ?? null),
      hovertext: releases.map((row) =>
        chartText(dayText(row.fifa_release_date), `FIFA's rank ${fixed(row.fifa_rank)}`),
      ),
      line: { color: colour("theirs"), width: 2, shape: "hv" },
      marker: { symbol: "diamond" },
    };
    const ranks = [...ours.y, ...(fifa.y ?? [])].filter(Boolean);
    const label = `The team's rank ${fifa ? "here and for FIFA " : ""}by month`;
    return chart(drawnScope(scope, ours.x), label, [fifa, ours], {
      xaxis: timeAxis([...ours.x, ...(fifa.x ?? [])].sort()),
      yaxis: rankAxis(Math.max(1, Math.min(...ranks) - 2), Math.max(...ranks) + 2),
    });
  }

  return { historySections };
})();
