// The teams: finding one by any name that the commands know, and why one is not ranked.

"use strict";

pitchrank.teams = (() => {
  const { indexBy, indexRows } = pitchrank.data;
  const { dayText, monthText } = pitchrank.format;

  const TEAMS = indexRows("teams").map((team) => ({
    ...team,
    keys: [nameKey(team.team), ...(team.spellings?.split("|") ?? [])],
  }));
  const TEAMS_BY_ID = indexBy(TEAMS, "team_id");

  /** As `name_key` in names.py. */
  function nameKey(name) {
    const plain = name.toUpperCase().toLowerCase().replaceAll("&", " and ").normalize("NFKD");
    const words = plain.replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
    return words.map((word) => (word === "st" ? "saint" : word)).join(" ") || name.trim();
  }

  /** The items with a key that has every word typed: whole keys first, then those that start so. */
  function searched(items, typed) {
    // "St" may be a saint, or the start of another name.
    const wanted = typed.trim().toLowerCase() === "st" ? ["saint", "st"] : [nameKey(typed)];
    const tests = [
      (key, text) => key === text,
      (key, text) => key.startsWith(text),
      (key, text) => text.split(" ").every((word) => key.includes(word)),
    ];
    const passing = (test) =>
      items.filter(({ keys }) => keys.some((key) => wanted.some((text) => test(key, text))));
    return [...new Set(tests.flatMap(passing))];
  }

  function teamById(id) {
    return TEAMS_BY_ID.get(id);
  }

  /** `periods` are the rows of `statuses`. */
  function whyUnranked(team, periods, day) {
    const own = periods.filter((row) => row.team_id === team.team_id && row.start_date <= day);
    if (!own.length) {
      return team.first_month
        ? `Its first match is in ${monthText(team.first_month)}.`
        : "It has no match on record.";
    }
    const reason = {
      provisional: "It has fewer than five matches against FIFA's members.",
      inactive: "It has not played in four years.",
      "non-member": "It is not a member of FIFA.",
      ranked: "This system has no rating for it in this table.",
    }[own.at(-1).status];
    const ranked = own.slice(0, -1).findLast((row) => row.status === "ranked");
    return ranked ? `${reason} It was last ranked on ${dayText(ranked.end_date)}.` : reason;
  }

  return { TEAMS, nameKey, searched, teamById, whyUnranked };
})();
