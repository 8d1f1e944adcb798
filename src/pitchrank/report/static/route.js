// The address holds all that is chosen, as in `#team?id=japan&system=elo`, so any view can be shared.
// Choices follow the reader from view to view, and Back undoes each.

"use strict";

pitchrank.route = (() => {
  const { el } = pitchrank.dom;
  const { SYSTEMS } = pitchrank.rankings;

  const LEFT_BEHIND = { search: null, sort: null, reversed: null, all: null };
  const MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;

  function currentRoute() {
    const [view, query] = location.hash.slice(1).split("?");
    const choices = Object.fromEntries(new URLSearchParams(query));
    const system = SYSTEMS.includes(choices.system) ? choices.system : SYSTEMS[0];
    if (!MONTH.test(choices.from)) delete choices.from;
    return { ...choices, view: view || "ranking", system };
  }

  function isMonth(text) {
    return MONTH.test(text);
  }

  function addressOf({ view, ...choices }) {
    if (choices.system === SYSTEMS[0]) delete choices.system;
    const query = new URLSearchParams(
      Object.entries(choices).filter(([, value]) => value),
    ).toString();
    return `#${view}${query && "?"}${query}`;
  }

  /** The address of a view, with the choices now made and some more. */
  function addressIn(view, choices) {
    return addressOf({ ...currentRoute(), ...LEFT_BEHIND, view, ...choices });
  }

  function link(view, choices, ...content) {
    return el("a", { href: addressIn(view, choices) }, content);
  }

  function teamLink(team, choices) {
    return link("team", { id: team.team_id, ...choices }, team.team);
  }

  /** Change some choices and draw the view again. */
  function choose(changes) {
    location.hash = addressOf({ ...currentRoute(), ...changes });
  }

  /** Change some choices that the view applies by itself. Back undoes it only if it is a `step`. */
  function remember(changes, step = false) {
    history[step ? "pushState" : "replaceState"](
      null,
      "",
      addressOf({ ...currentRoute(), ...changes }),
    );
  }

  return { addressIn, choose, currentRoute, isMonth, link, remember, teamLink };
})();
