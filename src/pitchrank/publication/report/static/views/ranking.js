// One system's ranking in one month.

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
  const quiet = snapshot.has_new_matches === false;
  const best = most((row) => row.p_best);
  const riser = !quiet && most((row) => row.rank_change);
  const faller = !quiet && most((row) => -row.rank_change);
  const disputed = snapshot.comparable && most((row) => row.rank <= 50 && Math.abs(row.fifa_gap));
  const moved = (row) => [moveCell(row.rank_change), ` to ${ordinal(row.rank)}`];
  return figures(
    best && ["Likeliest to be the best", teamLink(best), `${percent(best.p_best)} chance`],
    quiet && ["New matches this month", "None", "Any move comes from a correction or a new member"],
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
