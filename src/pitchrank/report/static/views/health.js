// The state of the pipeline after its last run, and of the data and fits that were last published.

"use strict";

pitchrank.health = (() => {
  const { countColumn, dateColumn } = pitchrank.columns;
  const { INDEX, loadRows, sorted } = pitchrank.data;
  const { el, figures, heading, notice, section } = pitchrank.dom;
  const { ageText, dayText, fixed } = pitchrank.format;
  const { link } = pitchrank.route;
  const { sourceCredit, sourceName, withSourceNames } = pitchrank.sources;
  const { loadHealth, timeText } = pitchrank.status;
  const { systemTitle } = pitchrank.systems;
  const { table } = pitchrank.tables;

  async function healthView() {
    const names = ["counts", "fits", "parameters", "quarantine", "notices"];
    const [health, [counts], fits, parameters, quarantine, notices] = await Promise.all([
      loadHealth(),
      ...names.map((name) => loadRows(name)),
    ]);
    /** @param {string} label @param {string} day */
    const dated = (label, day) => [label, day ? dayText(day) : "None", day && ageText(day)];
    const failed = health.runs.find(
      (run) => run.message && health.faults[0]?.endsWith(`: ${run.message}`),
    );
    return [
      heading(
        health.faults.length ? "The pipeline needs attention" : "The pipeline is healthy",
        `As it stood on ${timeText(health.checked_at)}.`,
      ),
      health.faults.map((fault) => el("p.notice.fault", forReaders(fault))),
      failed &&
        notice(
          `That run began on ${timeText(failed.started_at)}. The ranking stays as it was published on `,
          `${dayText(INDEX.written_on)}, until a run succeeds.`,
        ),
      health.warnings.map((warning) => notice(forReaders(warning))),
      figures(
        dated("Last match", health.last_match_date),
        dated("FIFA's last release", health.fifa_release_date),
        ["Matches stored", counts.match_count.toLocaleString("en-GB")],
        ["In quarantine", counts.quarantine_count.toLocaleString("en-GB")],
      ),
      sourcesSection(health),
      disputesSection(health.disputes),
      runsSection(health.runs),
      fitsSection(fits),
      parametersSection(parameters),
      quarantineSection(quarantine, counts),
      noticesList(notices.map((row) => forReaders(row.message))),
    ];
  }

  /**
   * A message less its sentences of advice on commands, which only the site's keeper can run.
   * @param {string} message
   */
  function forReaders(message) {
    /** @param {string} sentence */
    const isAdvice = (sentence) => /`pitchrank |(^|[ `])--[a-z]/.test(sentence);
    const named = withSourceNames(message ?? "");
    const sentences = named.split(/(?<=[.?]\s)|(?<=\n)/);
    const kept = sentences.filter((sentence) => !isAdvice(sentence)).join("");
    return kept.trim() || named.replace(/[:;,]? [^:;,]*(`pitchrank |--[a-z]).*/s, ".");
  }

  /** @param {Row} row */
  function outcomeCell({ outcome }) {
    return el(["passed", "succeeded"].includes(outcome) ? "span.up" : "span.down", outcome);
  }

  /** @param {Row} row */
  function sourcesSection({ sources, checked_at }) {
    if (!sources.length) return null;
    /** @type {Record<string, string>} */
    const tones = { good: "span.up", failed: "span.down" };
    /** @param {string} title @param {string} key @returns {Column} */
    const day = (title, key) => ({ title, cell: (row) => row[key] && dayText(row[key]) });
    /** @type {Columns} */
    const columns = [
      { title: "Source", style: "name", cell: (row) => sourceCredit(row.source) },
      {
        title: "State",
        style: "unbroken",
        cell: (row) => el(tones[row.state] ?? "span", row.state),
      },
      day("Last read", "read_date"),
      day("Newest match", "last_match_date"),
      countColumn("Results", "result_count", "wide"),
      countColumn("Fixtures", "fixture_count", "wide"),
    ];
    return section(
      "The state of each source",
      `As of ${timeText(checked_at)}. One that fails keeps what it gave before.`,
      table({}, "Sources", columns, sources),
    );
  }

  /** @param {Row[]} disputes */
  function disputesSection(disputes) {
    if (!disputes.length) return null;
    /** @type {Columns} */
    const columns = [
      dateColumn(),
      { title: "What stands", cell: (row) => `${row.result} (${sourceName(row.chosen_source)})` },
      { title: "Against", cell: (row) => `${row.other} (${sourceName(row.other_source)})` },
      { title: "Why", style: "quiet wide", cell: (row) => withSourceNames(row.reason) },
    ];
    return section(
      "Disputed results",
      [
        "The last year's matches whose score or teams the sources differ on. ",
        link("disputes", {}, "See every dispute."),
      ],
      table({}, "Disputed results", columns, disputes, { first: 10 }),
    );
  }

  /** @param {Row[]} fits */
  function fitsSection(fits) {
    if (!fits.length) return section("Fit diagnostics", "No Bayesian system has been sampled.");
    /** @type {Columns} */
    const columns = [
      { title: "System", style: "name", cell: (row) => systemTitle(row.system) },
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
      table({}, "Fit diagnostics", columns, sorted(fits, "fit_id").reverse()),
    );
  }

  /** @param {Row[]} runs */
  function runsSection(runs) {
    /** @type {Columns} */
    const columns = [
      {
        title: "Started (UTC)",
        style: "unbroken",
        cell: (row) => `${dayText(row.started_at)}, ${row.started_at.slice(11, 16)}`,
      },
      { title: "Flow", cell: (row) => row.flow },
      { title: "Outcome", cell: outcomeCell },
      {
        title: "Message",
        style: "quiet wide",
        cell: (row) => [row.is_retracted && "Retracted. ", forReaders(row.message)],
      },
    ];
    return section("Last runs", null, table({}, "Last runs", columns, runs));
  }

  /** @param {Row[]} parameters */
  function parametersSection(parameters) {
    /** @param {Row} row */
    const inWords = ({ parameter, value }) =>
      `${parameter.replaceAll("_", " ")} ${Number(value.toPrecision(4))}`;
    /** @param {Row} row */
    const listed = ({ system }) =>
      parameters
        .filter((row) => row.system === system)
        .map(inWords)
        .join(", ");
    /** @type {Columns} */
    const columns = [
      { title: "System", style: "name", cell: (row) => systemTitle(row.system) },
      { title: "Parameters", style: "quiet", cell: listed },
    ];
    return section(
      "Fitted parameters",
      null,
      table({}, "Fitted parameters", columns, INDEX.systems),
    );
  }

  /** @param {string[]} notices */
  function noticesList(notices) {
    if (!notices.length) return null;
    const items = notices.map((text) => el("li", text));
    return el(
      "details",
      el("summary", "Oddities that were last noticed in the sources, and accepted"),
      el("ul", items),
    );
  }

  /** @param {Row[]} quarantine @param {Row} row */
  function quarantineSection(quarantine, { quarantine_count }) {
    if (!quarantine.length) return null;
    /** @type {Columns} */
    const columns = [
      {
        title: "Place",
        style: "quiet",
        cell: (row) => [row.file, row.line && `, line ${row.line}`],
      },
      {
        title: "Reason and row",
        cell: (row) => [forReaders(row.reason), el("code.raw", row.raw_text)],
        saved: { Reason: (row) => forReaders(row.reason), Row: (row) => row.raw_text },
      },
    ];
    const part =
      quarantine_count > quarantine.length && ` These are the first ${quarantine.length}.`;
    return section(
      "Quarantine",
      ["Rows held back from the current download.", part],
      table({}, "Quarantine", columns, quarantine),
    );
  }

  return { healthView, sourcesSection };
})();
