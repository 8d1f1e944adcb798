// The pickers. Each has an id, by which it keeps the focus when its view is drawn again.

function field(label, control) {
  return el("div.field", el("label", { for: control.id }, label), control);
}

/** `options` are `[value, text]` pairs. */
function picker(id, label, options, chosen, onPick = (value) => choose({ [id]: value })) {
  const select = el(
    "select",
    { id, onchange: () => onPick(select.value) },
    options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
  return field(label, select);
}

function systemPicker(system) {
  return picker(
    "system",
    "System",
    SYSTEMS.map((name) => [name, name]),
    system,
  );
}

function monthPicker(snapshot) {
  const options = monthsOf(snapshot.system).map(({ month }) => [month, monthText(month)]);
  return picker("month", "Month", options.reverse(), snapshot.month);
}

function teamPicker(id, label, teams, chosen, onPick) {
  const options = teams.map((team) => [team.team_id, team.team]);
  options.sort(([, a], [, b]) => a.localeCompare(b, "en"));
  return picker(id, label, options, chosen.team_id, onPick);
}

function controls(...fields) {
  return el("div.controls", fields);
}
