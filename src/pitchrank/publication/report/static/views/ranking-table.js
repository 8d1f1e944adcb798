// The ranking's table: searched, filtered and sorted as the route says.

const FIRST_ROWS = 50;
const LARGEST_FIRST = ["rank_change", "rating", "p_best", "fifa_gap"];
const SORT_KEYS = ["rank", "team", "fifa_rank", ...LARGEST_FIRST];

function rankingTable(rows, snapshot, route, refine) {
  const key = SORT_KEYS.includes(route.sort) ? route.sort : "rank";
  const descending = LARGEST_FIRST.includes(key) !== Boolean(route.reversed);
  const onSort = (sort) => {
    refine({ sort, reversed: sort === key && !route.reversed && "yes" });
    document.getElementById(`sort-${sort}`).focus();
  };
  const showAll = () => {
    refine({ all: "yes" });
    document.querySelectorAll("main td a")[FIRST_ROWS].focus();
  };
  const wanted = rows.filter((row) => isWanted(row, route));
  const count = route.all || route.confederation ? Infinity : FIRST_ROWS;
  const shown = inOrder(wanted, key, descending).slice(0, count);
  const columns = rankingColumns(rows, snapshot, intervalColumn(shown.length ? shown : rows));
  const boxed = snapshot.comparable && shown.some((row) => row.fifa_outside_interval);
  return [
    table("Ranking", columns, shown, { key, descending, onSort }),
    shown.length < wanted.length &&
      el("button.action.more", { onclick: showAll }, `Show all ${wanted.length}`),
    el(
      "p.caption",
      el("span", { role: "status" }, `${shown.length} of ${counted(rows.length, "ranked team")}. `),
      rows[0].rating_low !== null && "A bar is the rating's 90% interval. ",
      rows.some((row) => row.rank_change) && "Move is since the month before. ",
      snapshot.fifa_release_date &&
        "A positive gap means that we rank the team higher than FIFA does. ",
      boxed && "It is boxed when FIFA's rank is outside our 90% ranks.",
    ),
  ];
}

function rankingColumns(rows, snapshot, drawing) {
  const sampled = rows[0].rating_low !== null;
  const fifa = snapshot.fifa_release_date;
  const named = (row) => [teamLink(row), el("span.tag.wide", row.confederation)];
  const chance = (row) => (row.p_best < 0.005 ? el("span.quiet", "<1%") : percent(row.p_best));
  return [
    { title: "Rank", key: "rank", style: "number rank", cell: (row) => row.rank },
    rows.some((row) => row.rank_change) && {
      title: "Move",
      key: "rank_change",
      style: "number",
      cell: (row) => moveCell(row.rank_change),
    },
    { title: "Team", key: "team", style: "name", cell: named },
    { title: "Rating", key: "rating", style: "number", cell: (row) => ratingText(row.rating) },
    drawing,
    sampled && { title: "90% ranks", style: "number quiet wide", cell: rankRange },
    sampled && {
      title: "Best",
      key: "p_best",
      style: "number wide",
      hint: "The chance of being the best team",
      cell: chance,
    },
    fifa && {
      title: "FIFA",
      key: "fifa_rank",
      style: "number",
      cell: (row) => fixed(row.fifa_rank),
    },
    fifa && {
      title: "Gap",
      key: "fifa_gap",
      style: "number",
      cell: (row) => gapCell(row, snapshot.comparable),
    },
  ];
}

/** Draws each rating and its interval, on a scale that spans the rows. */
function intervalColumn(rows) {
  const least = Math.min(...rows.map((row) => row.rating_low ?? row.rating));
  const most = Math.max(...rows.map((row) => row.rating_high ?? row.rating));
  const along = (distance) => `${(100 * distance) / (most - least || 1)}%`;
  const cell = ({ rating, rating_low: low, rating_high: high }) => {
    const words = low === null ? ratingText(rating) : `${ratingText(low)} to ${ratingText(high)}`;
    return el(
      "div.interval",
      { role: "img", "aria-label": words, title: words },
      low !== null &&
        el("span.range", { style: { left: along(low - least), width: along(high - low) } }),
      el("span.point", { style: { left: along(rating - least) } }),
    );
  };
  const name = rows[0].rating_low === null ? "Scale" : "90% interval";
  const scale = [
    el("span.wide", ratingText(least)),
    el("b", name),
    el("span.wide", ratingText(most)),
  ];
  return { title: el("div.scale", scale), style: "drawing", cell };
}

function isWanted(row, { confederation, search = "" }) {
  const found = [row.team, row.fifa_code ?? ""].some((name) =>
    folded(name).includes(folded(search)),
  );
  return found && (!confederation || row.confederation === confederation);
}

/** Without case or accents. */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** Rows with no value go last, whichever the direction. */
function inOrder(rows, key, descending) {
  const compare = key === "team" ? new Intl.Collator("en").compare : (a, b) => a - b;
  const known = rows.filter((row) => row[key] !== null);
  known.sort((a, b) => (descending ? -1 : 1) * compare(a[key], b[key]));
  return [...known, ...rows.filter((row) => row[key] === null)];
}
