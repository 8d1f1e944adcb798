// The address holds all that is chosen, as in `#team?id=japan&system=elo`, so any view can be shared.

function currentRoute() {
  const [view, query] = location.hash.slice(1).split("?");
  const choices = Object.fromEntries(new URLSearchParams(query));
  const system = SYSTEMS.includes(choices.system) ? choices.system : SYSTEMS[0];
  return { ...choices, view: view || "ranking", system };
}

function addressOf({ view, ...choices }) {
  if (choices.system === SYSTEMS[0]) delete choices.system;
  const query = new URLSearchParams(
    Object.entries(choices).filter(([, value]) => value),
  ).toString();
  return `#${view}${query && "?"}${query}`;
}

/** A link to another view, in the system now shown. */
function link(view, choices, ...content) {
  return el("a", { href: addressOf({ view, system: currentRoute().system, ...choices }) }, content);
}

function teamLink(team) {
  return link("team", { id: team.team_id }, team.team);
}

/** Change some choices and draw the view again. */
function choose(changes) {
  location.hash = addressOf({ ...currentRoute(), ...changes });
}

/** Change some choices that the view applies by itself. */
function remember(changes) {
  history.replaceState(null, "", addressOf({ ...currentRoute(), ...changes }));
}
