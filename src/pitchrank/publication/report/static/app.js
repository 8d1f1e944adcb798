// Shows the view that the address names. A view is a function from the route to its elements.

const VIEWS = new Map([
  ["ranking", rankingView],
  ["fifa", fifaView],
  ["team", teamView],
  ["predict", predictView],
  ["scoreboard", scoreboardView],
  ["health", healthView],
  ["guide", guideView],
]);
const main = document.querySelector("main");
let newestRoute = null;
let shownPage = null;

function guideView() {
  const guide = document.getElementById("guide").content.cloneNode(true);
  const entries = SYSTEMS.map((system) => [el("dt", system), el("dd", describeSystem(system))]);
  fill(guide.getElementById("systems"), entries);
  return guide;
}

async function show() {
  const route = (newestRoute = currentRoute());
  if (!VIEWS.has(route.view)) route.view = "ranking";
  main.ariaBusy = "true";
  try {
    const content = await VIEWS.get(route.view)(route);
    if (route !== newestRoute) return;
    replaceView(route, content);
    await drawCharts(main);
  } catch (error) {
    if (route !== newestRoute) return;
    const reload = el("button.action", { onclick: () => location.reload() }, "Reload the page");
    replaceView(route, [heading("This view cannot be shown", error.message), reload]);
    console.error(error);
  }
  if (route === newestRoute) main.ariaBusy = "false";
}

/** A picker keeps the focus. A link to another page leads to its top. */
function replaceView(route, content) {
  const focused = main.contains(document.activeElement) && document.activeElement.id;
  const page = `${route.view}/${route.id}`;
  removeCharts(main);
  fill(main, content);
  document.title = `${main.querySelector("h1").textContent} · pitchrank`;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.href = addressOf({ view: tab.dataset.view, system: route.system });
    tab.ariaCurrent = tab.dataset.view === route.view ? "page" : null;
  }
  if (focused && document.getElementById(focused)) {
    document.getElementById(focused).focus({ preventScroll: true });
  } else if (shownPage && shownPage !== page) {
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  shownPage = page;
}

document.getElementById("skip").onclick = () => main.focus();
addEventListener("hashchange", show);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
show();
