// A team's rating and rank through time.

function historySections(months, system) {
  const history = months.slice(
    months.findIndex((row) => row.rank),
    months.findLastIndex((row) => row.rank) + 1,
  );
  if (!history.length) return null;
  const longer = sorted(SYSTEMS, (other) => -monthsOf(other).length)[0];
  const further = monthsOf(longer).length > 2 * monthsOf(system).length && [
    " ",
    link(
      "team",
      { id: currentRoute().id, system: longer },
      `${longer} goes back to ${monthsOf(longer)[0].month.slice(0, 4)}.`,
    ),
  ];
  const banded = history.some((row) => isShown(row.rating_low));
  return el(
    "div.pair",
    section(
      "Rating",
      ["Month by month", banded && ", with any 90% interval", ".", further],
      ratingChart(history),
    ),
    section("Our rank and FIFA's", "FIFA's as of each release.", rankChart(history)),
  );
}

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

/** Runs of sampled months get a band, and a sampled month that stands alone gets a bar. */
function intervalTraces(history) {
  const runs = [[]];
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

function ratingChart(history) {
  const line = monthlyLine(history, "rating", "Rating");
  return chart("The team's rating by month", [...intervalTraces(history), line], {
    xaxis: timeAxis(line.x),
    showlegend: false,
  });
}

function rankChart(history) {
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
  return chart("The team's rank here and for FIFA by month", [fifa, ours], {
    xaxis: timeAxis([...ours.x, ...(fifa.x ?? [])].sort()),
    yaxis: rankAxis(Math.max(1, Math.min(...ranks) - 2), Math.max(...ranks) + 2),
  });
}
