// The state of the data and of the fits, when the report was written.

async function healthView() {
  const { written_on, faults, warnings, last_match_date, fifa_release_date } = INDEX.health;
  const operations = await loadData("operations");
  const dated = (label, day) => [label, day ? dayText(day) : "None", day && ageText(day)];
  return [
    heading(
      faults.length ? "The pipeline needed attention" : "The pipeline was healthy",
      `As it stood on ${dayText(written_on)} (${ageText(written_on)}). The report is written again only when the data changes; `,
      el("code", "pitchrank status"),
      " gives the state now.",
    ),
    faults.map((fault) => el("p.notice.fault", fault)),
    warnings.map((warning) => notice(warning)),
    figures(
      dated("Last match", last_match_date),
      dated("FIFA's last release", fifa_release_date),
      ["Matches stored", operations.match_count.toLocaleString("en-GB")],
      ["In quarantine", operations.quarantine_count.toLocaleString("en-GB")],
    ),
    fitsSection(operations.fits),
    el("div.pair", runsSection(operations.runs), parametersSection(operations.parameters)),
    quarantineSection(operations),
    noticesList(operations.notices),
  ];
}

function outcomeCell({ outcome }) {
  return el(["passed", "succeeded"].includes(outcome) ? "span.up" : "span.down", outcome);
}

function fitsSection(fits) {
  if (!fits.length) return section("Fit diagnostics", "No Bayesian system has been sampled.");
  const columns = [
    { title: "System", style: "name", cell: (row) => row.system },
    { title: "Outcome", style: "unbroken", cell: outcomeCell },
    {
      title: "Matches to",
      style: "unbroken quiet wide",
      cell: (row) => dayText(row.last_match_date),
    },
    { title: "R-hat", style: "number", cell: (row) => fixed(row.max_rhat, 3) },
    { title: "ESS", style: "number", cell: (row) => fixed(row.min_ess) },
    { title: "Divergences", style: "number", cell: (row) => fixed(row.divergences) },
    { title: "Attempts", style: "number wide", cell: (row) => row.attempts },
    { title: "Seconds", style: "number wide", cell: (row) => fixed(row.seconds) },
  ];
  return section(
    "Fit diagnostics",
    "The largest R-hat and the smallest effective sample size (ESS) among the ranked teams, newest fit first. A fit that fails its checks is kept back, and the one before it stays.",
    table("Fit diagnostics", columns, sorted(fits, "fit_id").reverse()),
  );
}

function runsSection(runs) {
  const columns = [
    {
      title: "Started (UTC)",
      style: "unbroken",
      cell: (row) => `${dayText(row.started_at)}, ${row.started_at.slice(11, 16)}`,
    },
    { title: "Flow", cell: (row) => row.flow },
    { title: "Outcome", cell: outcomeCell },
    { title: "Seconds", style: "number wide", cell: (row) => fixed(row.seconds) },
  ];
  return section(
    "Last runs",
    null,
    table("Last runs", columns, sorted(runs, "started_at").reverse()),
  );
}

function parametersSection(parameters) {
  const inWords = ({ parameter, value }) =>
    `${parameter.replaceAll("_", " ")} ${Number(value.toPrecision(4))}`;
  const listed = (system) =>
    parameters
      .filter((row) => row.system === system)
      .map(inWords)
      .join(", ");
  const columns = [
    { title: "System", style: "name", cell: (system) => system },
    { title: "Parameters", style: "quiet", cell: listed },
  ];
  return section("Fitted parameters", null, table("Fitted parameters", columns, SYSTEMS));
}

function noticesList(notices) {
  if (!notices.length) return null;
  const items = notices.map((text) => el("li", text));
  return el(
    "details",
    el("summary", "Oddities that were last noticed in the feed, and accepted"),
    el("ul", items),
  );
}

function quarantineSection({ quarantine, quarantine_count }) {
  if (!quarantine.length) return null;
  const columns = [
    { title: "Place", style: "quiet", cell: (row) => [row.file, row.line && `, line ${row.line}`] },
    { title: "Reason and row", cell: (row) => [row.reason, el("code.raw", row.raw_text)] },
  ];
  const part = quarantine_count > quarantine.length && ` These are the first ${quarantine.length}.`;
  return section(
    "Quarantine",
    ["Rows held back from the current download.", part],
    table("Quarantine", columns, quarantine),
  );
}
