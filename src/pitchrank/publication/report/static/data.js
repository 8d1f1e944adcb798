// The published data: the index that is in the page, and the files that are loaded when needed.
// The queries in sql/report define them all.

const INDEX = JSON.parse(document.getElementById("index").textContent);
const TEAMS = INDEX.teams;
const SYSTEMS = sorted(INDEX.systems, (row) => !row.is_default, "system").map((row) => row.system);
const MONTHS = sorted(toRows(INDEX.months), "month");
const scripts = new Map();

/** A sorted copy. A key is a column's name or a function of the row. */
function sorted(rows, ...keys) {
  const readers = keys.map((key) => (typeof key === "string" ? (row) => row[key] : key));
  return [...rows].sort((a, b) => {
    const differing = readers.find((read) => read(a) !== read(b));
    return differing ? (differing(a) < differing(b) ? -1 : 1) : 0;
  });
}

/** The rows of a table that is stored column by column, or those with one value in one column. */
function toRows(columns, key, value) {
  const names = Object.keys(columns);
  const deciding = columns[key ?? names[0]] ?? [];
  return deciding.flatMap((found, at) =>
    key && found !== value
      ? []
      : Object.fromEntries(names.map((name) => [name, columns[name]?.[at] ?? null])),
  );
}

/** Run a script once, and give what it delivered. */
function loadScript(path) {
  if (!scripts.has(path)) {
    const script = el("script", { src: `${path}?${INDEX.edition}` });
    const loading = new Promise((resolve, reject) => {
      script.onload = () => resolve(script.delivered);
      script.onerror = () => {
        scripts.delete(path);
        reject(new Error(`${path} could not be loaded.`));
      };
    });
    scripts.set(path, loading);
    document.head.append(script);
  }
  return scripts.get(path);
}

/** Each data file calls this. */
function deliver(edition, content) {
  document.currentScript.delivered = { edition, content };
}

async function loadData(name) {
  const delivered = await loadScript(`data/${name}.js`);
  // Another publication may number the teams differently.
  if (delivered?.edition !== INDEX.edition) {
    throw new Error("The report has changed since this page was opened.");
  }
  return delivered.content;
}

function teamById(id) {
  return TEAMS.find((team) => team.team_id === id);
}

/** The snapshots that stand for a system's months, oldest first. */
function monthsOf(system) {
  return MONTHS.filter((snapshot) => snapshot.system === system);
}

function latestOf(system) {
  const months = monthsOf(system);
  return months.find((snapshot) => snapshot.is_latest) ?? months.at(-1);
}

/** A file of rankings holds one system's year. */
function monthNumber(snapshot) {
  return Number(snapshot.month.slice(5));
}

/** A month's ranked teams, best first. */
async function loadRanking(snapshot) {
  if (!snapshot?.rankings_file) return [];
  const file = await loadData(snapshot.rankings_file);
  const rows = toRows(file, "month_number", monthNumber(snapshot));
  return sorted(rows, "rank", "number").map((row) => ({ ...TEAMS[row.number], ...row }));
}

/** A team's row in each of these months, with the month's own columns. Unranked, it has only those. */
async function loadHistory(team, months) {
  const names = new Set(months.map((snapshot) => snapshot.rankings_file).filter(Boolean));
  const load = async (name) => [name, toRows(await loadData(name), "number", team.number)];
  const years = new Map(await Promise.all([...names].map(load)));
  return months.map((snapshot) => ({
    ...snapshot,
    ...years.get(snapshot.rankings_file)?.find((row) => row.month_number === monthNumber(snapshot)),
  }));
}

/** Each system's row of `pairings` for one match. */
async function loadForecasts(home, away, neutral) {
  const file = await loadData(home.pairings_file);
  return SYSTEMS.flatMap((system) => {
    const row = file[`${system}/${home.number}`]?.find(
      ([number, ground]) => number === away.number && Boolean(ground) === neutral,
    );
    if (!row) return [];
    const [, , chances, [homeGoals, awayGoals, ...scores] = []] = row;
    return {
      system,
      chances: chances.map((thousandths) => thousandths / 1000),
      expectedGoals: [homeGoals, awayGoals],
      scores: scores.map(([score, thousandths]) => ({ score, chance: thousandths / 1000 })),
    };
  });
}
