// One system's ranking in one month.

const LARGEST_FIRST = ["rank_change", "rating", "p_best", "fifa_gap"];

async function rankingView(route) {
  const [snapshot, missing] = chosenMonth(route, latestOf(route.system));
  const rows = await loadRanking(snapshot);
  const pickers = [systemPicker(route.system), snapshot && monthPicker(snapshot)];
  if (!rows.length) {
    return [heading("No ranking", NO_RANKING), controls(pickers), snapshot && dateline(snapshot)];
  }
  const results = el("div");
  const refine = (changes) => {
    remember(changes);
    fill(results, rankingTable(rows, snapshot, currentRoute(), refine));
  };
  fill(results, rankingTable(rows, snapshot, route, refine));
  return [
    heading(
      `${rows[0].team} lead the ${INDEX.dataset}'s ranking in ${monthText(snapshot.month)}`,
      describeSystem(route.system),
      rows.every((row) => row.rank_change === 0) && " No rank has changed since the month before.",
    ),
    dateline(snapshot),
    INDEX.health.faults.length > 0 &&
      notice(
        "The run that wrote this report had a problem. ",
        link("health", {}, "See what it was."),
      ),
    missing,
    rankingFigures(rows, snapshot),
    controls(pickers, confederationPicker(rows, route, refine), searchField(route, refine)),
    lagNotice(snapshot),
    results,
  ];
}

function rankingFigures(rows, snapshot) {
  const most = (measure) =>
    sorted(
      rows.filter((row) => measure(row) > 0),
      (row) => -measure(row),
    )[0];
  const best = most((row) => row.p_best);
  const riser = most((row) => row.rank_change);
  const faller = most((row) => -row.rank_change);
  const disputed = snapshot.comparable && most((row) => row.rank <= 50 && Math.abs(row.fifa_gap));
  const moved = (row) => [moveCell(row.rank_change), ` to ${ordinal(row.rank)}`];
  return figures(
    best && ["Likeliest to be the best", teamLink(best), `${percent(best.p_best)} chance`],
    riser && ["Biggest rise", teamLink(riser), moved(riser)],
    faller && ["Biggest fall", teamLink(faller), moved(faller)],
    disputed && [
      "Widest gap in our top 50",
      teamLink(disputed),
      `${ordinal(disputed.rank)} here, ${ordinal(disputed.fifa_rank)} for FIFA`,
    ],
  );
}

function confederationPicker(rows, { confederation }, refine) {
  const names = new Set([...rows.map((row) => row.confederation), confederation].filter(Boolean));
  const options = [["", "All"], ...[...names].sort().map((name) => [name, name])];
  return picker("confederation", "Confederation", options, confederation, (name) =>
    refine({ confederation: name }),
  );
}

function searchField({ search }, refine) {
  const input = el("input", {
    id: "search",
    type: "search",
    value: search,
    placeholder: "Team or FIFA code",
    autocomplete: "off",
    oninput: () => refine({ search: input.value }),
  });
  return field("Search", input);
}

function rankingTable(rows, snapshot, route, refine) {
  const columns = rankingColumns(rows, snapshot).filter(Boolean);
  const key = columns.find((column) => column.key && column.key === route.sort)?.key ?? "rank";
  const descending = LARGEST_FIRST.includes(key) !== Boolean(route.reversed);
  const onSort = (sort) => {
    refine({ sort, reversed: sort === key && !route.reversed && "yes" });
    document.getElementById(`sort-${sort}`).focus();
  };
  const shown = inOrder(
    rows.filter((row) => isWanted(row, route)),
    key,
    descending,
  );
  const boxed = snapshot.comparable && rows.some((row) => row.fifa_outside_interval);
  return [
    table("Ranking", columns, shown, { key, descending, onSort }),
    el(
      "p.caption",
      el("span", { role: "status" }, `${shown.length} of ${counted(rows.length, "ranked team")}. `),
      rows.some((row) => row.rank_change) && "Move is since the month before. ",
      snapshot.fifa_release_date &&
        "A positive gap means that we rank the team higher than FIFA does. ",
      boxed && "It is boxed when FIFA's rank is outside our 90% interval.",
    ),
  ];
}

function rankingColumns(rows, snapshot) {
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
    {
      title: el("span.wide", sampled ? "90% interval" : "Scale"),
      style: "drawing",
      cell: intervalCell(rows),
    },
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
