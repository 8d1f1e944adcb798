// The story of a month, or of any run of months: who rose and fell and why, the upsets, and where
// we and FIFA drew closer or apart. All of it is restated, as in `pitchrank movers`.

"use strict";

pitchrank.story = (() => {
  const { changeCell, changeColumn, dateColumn, moveColumn, numberColumn, teamColumn } =
    pitchrank.columns;
  const { confederationPicker, controls, inConfederation, periodPickers, systemPicker } =
    pitchrank.controls;
  const { indexBy, sorted, sum } = pitchrank.data;
  const { dateline } = pitchrank.dates;
  const { el, heading, isShown, notice, section } = pitchrank.dom;
  const { addMonths, counted, dayText, listed, monthText, percents, periodText } = pitchrank.format;
  const { addingUp, loadEveryonesParts, loadMatches, resultText, sidesOf } = pitchrank.moves;
  const { kindOf, loadRanking, restatedMonthsOf } = pitchrank.rankings;
  const { link, teamLink } = pitchrank.route;
  const { table } = pitchrank.tables;

  const STORY_ROWS = 8;
  const MATCHES_NAMED = 3;

  async function storyView(route) {
    const { system } = route;
    const months = restatedMonthsOf(system);
    if (!months.length)
      return [
        heading("No story yet", `${system} has no restated month.`),
        controls(systemPicker(system)),
      ];
    const monthOf = (wanted) => months.find(({ month }) => month === wanted);
    const last =
      monthOf(route.month) ?? monthOf(months.at(-1).last_match_date.slice(0, 7)) ?? months.at(-1);
    const period = {
      from: route.from <= last.month && monthOf(route.from) ? route.from : last.month,
      to: last.month,
    };
    const eve = addMonths(period.from, -1);
    const [before, after, matches, partsOf] = await Promise.all([
      loadRanking({ system, month: eve }),
      loadRanking(last),
      loadMatches(system, period),
      loadEveryonesParts(system, period),
    ]);
    const earlier = indexBy(before, "team_id");
    const teams = after
      .filter((row) => earlier.has(row.team_id) && inConfederation(route)(row))
      .map((row) => {
        const was = earlier.get(row.team_id);
        return {
          ...row,
          was,
          sides: sidesOf(matches, row),
          parts: partsOf(row),
          change: row.rating - was.rating,
          rank_change: was.rank - row.rank,
        };
      });
    const movers = sorted(
      teams.filter((row) => row.sides.length && row.change),
      (row) => -row.change,
    );
    const [risers, fallers] = [
      movers.filter((row) => row.change > 0),
      movers.filter((row) => row.change < 0).reverse(),
    ];
    const choices = { from: period.from, month: period.to };
    const played = last.last_match_date.slice(0, 7);
    return [
      heading(
        risers.length
          ? `${risers[0].team} rose most ${periodText(period)}`
          : `No team rose ${periodText(period)}`,
        matches.length
          ? [
              `${counted(matches.length, "match was", "matches were")} played. `,
              topText(before, after),
              fallers.length > 0 && `${fallers[0].team} fell furthest.`,
            ]
          : [
              "No match was played. ",
              monthOf(played) &&
                link(
                  "story",
                  { month: played, from: null },
                  `The last were in ${monthText(played)}.`,
                ),
            ],
      ),
      dateline(last),
      controls(
        periodPickers(
          months.map(({ month }) => month),
          period,
        ),
        systemPicker(system),
        confederationPicker(route),
      ),
      route.month &&
        !monthOf(route.month) &&
        notice(`The ${system} system has no ranking for the month chosen.`),
      !before.length &&
        notice(`The ${system} system has no table for ${monthText(eve)} to measure moves from.`),
      moversSection("Who rose", risers, system, choices),
      moversSection("Who fell", fallers, system, choices),
      upsetsSection(matches, after, route, choices),
      matches.length > 0 && driftSections(teams, monthOf(eve), last, choices),
    ];
  }

  function topText(before, after) {
    const [was, is] = [before, after].map((rows) =>
      listed(rows.filter((row) => row.rank === 1).map((row) => row.team)),
    );
    if (!was || !is) return null;
    return was === is ? `${is} stayed top. ` : `${is} took the top place from ${was}. `;
  }

  /** The matches and the other cause that moved a team most, and what is left, in points that add up to the move. */
  function reasonsFor(row, system) {
    if (!kindOf(system).is_sequential)
      return row.sides.slice(-MATCHES_NAMED).map((side) => ({ reason: resultText(side) }));
    const [main] = sorted(row.sides, (side) => -side.points * row.change);
    const bySize = sorted(
      row.sides,
      (side) => side !== main,
      (side) => -Math.abs(side.points),
    );
    const named = bySize.slice(0, bySize.length === MATCHES_NAMED + 1 ? undefined : MATCHES_NAMED);
    const rest = bySize.slice(named.length);
    const [cause] = sorted(
      row.parts.filter((part) => part.points * row.change > 0),
      (part) => -Math.abs(part.points),
    );
    const reasons = [
      ...named.map((side) => ({ reason: resultText(side), points: side.points })),
      rest.length > 0 && { reason: `${rest.length} more matches`, points: sum(rest, "points") },
      cause,
      !kindOf(system).is_daily && {
        reason: "All else",
        points: row.change - sum(row.sides, "points") - (cause?.points ?? 0),
      },
    ];
    return addingUp(reasons.filter(Boolean));
  }

  function moversSection(title, movers, system, choices) {
    if (!movers.length) return null;
    const { is_sequential, is_daily } = kindOf(system);
    const reasons = (row) => reasonsFor(row, system);
    const line = ({ reason, points }) =>
      el("li", reason, isShown(points) && [" ", changeCell(points)]);
    const columns = [
      teamColumn(choices),
      changeColumn("Points", "change", is_sequential ? 1 : 3),
      numberColumn("Rank", "rank"),
      moveColumn(),
      {
        title: is_sequential ? "Why" : "Last matches",
        style: "why",
        cell: (row) => el("ul.reasons", reasons(row).map(line)),
        saved: {
          Why: (row) =>
            reasons(row)
              .map((reason) => line(reason).textContent)
              .join("; "),
        },
      },
    ];
    const caption = is_sequential
      ? [
          "By rating, among the teams that played.",
          !is_daily &&
            " “All else” is the other causes together: a team's page splits it.",
        ]
      : `By rating, among the teams that played. ${system} cannot split a move among matches.`;
    return section(title, caption, table(title, columns, movers, { first: STORY_ROWS }));
  }

  /** Of a team that is not ranked, too little may have been known to call its win an upset. */
  function upsetsSection(matches, ranking, route, choices) {
    const ranked = indexBy(ranking, "team_id");
    const wins = matches.flatMap((match) => {
      const teams = [match.home_team_id, match.away_team_id].map((id) => ranked.get(id));
      if (match.home_score === match.away_score || match.awarded || !teams.every(Boolean))
        return [];
      const winner = teams[Number(match.away_score > match.home_score)];
      const [side] = sidesOf([match], winner);
      const isUpset = side.chances?.[0] < side.chances?.[2] && teams.some(inConfederation(route));
      return isUpset ? { ...side, team_id: winner.team_id } : [];
    });
    if (!wins.length) return null;
    const score = (side) => `${side.goals_for}–${side.goals_against}`;
    const columns = [
      dateColumn(),
      { ...teamColumn(choices), title: "Winner" },
      {
        title: "Score",
        style: "unbroken",
        cell: (side) => [score(side), side.remark && el("small.remark", side.remark)],
        saved: { Score: score, Remark: (side) => side.remark },
      },
      { title: "Loser", style: "name", cell: (side) => teamLink(side.opponent, choices) },
      { title: "Tournament", style: "quiet wide", cell: (side) => side.tournament },
      {
        title: "Chance of that win",
        style: "number",
        cell: (side) => percents(side.chances, 1)[0],
      },
    ];
    const upsets = sorted(wins, (side) => side.chances[0]).slice(0, 100);
    return section(
      "The upsets",
      "The least likely wins between ranked teams, by the chances given beforehand.",
      table("The upsets", columns, upsets, { first: STORY_ROWS }),
    );
  }

  /** Gaps here are the plain differences of the ranks shown, so that each can be checked. */
  function driftSections(teams, first, last, choices) {
    const unfit = [first, last].find((snapshot) => snapshot && !snapshot.comparable);
    if (!first || !first.fifa_release_date) return null;
    if (unfit)
      return section(
        "Us and FIFA",
        `${monthText(unfit.month)} is not comparable with FIFA's release, so a change in the gap may be lag.`,
      );
    const apart = (row) => Math.abs(row.fifa_rank - row.rank);
    const rows = teams
      .filter((row) => row.fifa_rank && row.was.fifa_rank)
      .map((row) => ({ ...row, drift: apart(row) - apart(row.was) }));
    const passage = (title, read) => ({
      title,
      style: "number",
      cell: (row) => `${read(row.was)} → ${read(row)}`,
    });
    const columns = [
      teamColumn(choices),
      passage("Our rank", (row) => row.rank),
      passage("FIFA's", (row) => row.fifa_rank),
      passage("Places apart", apart),
    ];
    const caption =
      first.fifa_release_date === last.fifa_release_date
        ? `FIFA made no release after ${dayText(first.fifa_release_date)} in this period, so only we moved.`
        : `By FIFA's releases of ${dayText(first.fifa_release_date)} and ${dayText(last.fifa_release_date)}.`;
    const side = (title, sign) => {
      const found = sorted(
        rows.filter((row) => sign * row.drift > 0),
        (row) => -sign * row.drift,
        "rank",
      );
      return (
        found.length > 0 &&
        section(title, caption, table(title, columns, found, { first: STORY_ROWS }))
      );
    };
    return el("div.pair", side("Closer to FIFA", -1), side("Further from FIFA", 1));
  }

  return { storyView };
})();
