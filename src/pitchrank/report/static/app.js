// Shows the view that the address names. A view is a function from the route to its elements.

"use strict";

(() => {
  const { drawCharts, removeCharts } = pitchrank.charts;
  const { el, fill, heading } = pitchrank.dom;
  const { describeSystem } = pitchrank.format;
  const { SYSTEMS } = pitchrank.rankings;
  const { addressIn, currentRoute } = pitchrank.route;
  const { loadSibling } = pitchrank.status;
  const { fifaView } = pitchrank.fifa;
  const { fixturesView } = pitchrank.fixtures;
  const { healthView } = pitchrank.health;
  const { predictView } = pitchrank.predict;
  const { rankingView } = pitchrank.ranking;
  const { releaseView } = pitchrank.release;
  const { scoreboardView } = pitchrank.scoreboard;
  const { storyView } = pitchrank.story;
  const { teamView } = pitchrank.team;
  const { tournamentsView } = pitchrank.tournaments;

  const VIEWS = new Map([
    ["ranking", rankingView],
    ["story", storyView],
    ["team", teamView],
    ["fifa", fifaView],
    ["release", releaseView],
    ["fixtures", fixturesView],
    ["tournaments", tournamentsView],
    ["predict", predictView],
    ["scoreboard", scoreboardView],
    ["health", healthView],
    ["guide", guideView],
  ]);
  const main = document.querySelector("main");
  let newestRoute = null;
  let shownPage = null;
  let sibling = null;

  function guideView() {
    const guide = document.getElementById("guide").content.cloneNode(true);
    const entries = SYSTEMS.map((system) => [el("dt", system), el("dd", describeSystem(system))]);
    fill(guide.getElementById("systems"), entries);
    return guide;
  }

  async function show() {
    const route = (newestRoute = currentRoute());
    if (!VIEWS.has(route.view)) route.view = "ranking";
    main.setAttribute("aria-busy", "true");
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
    if (route === newestRoute) main.setAttribute("aria-busy", "false");
  }

  /** A control keeps the focus, and what was being typed in it. A link to another page leads to its top. */
  function replaceView(route, content) {
    const { id, dataset } = main.contains(document.activeElement) ? document.activeElement : {};
    const typed = dataset?.typed;
    const page = `${route.view}/${route.id}`;
    removeCharts(main);
    fill(main, content);
    main.dataset.view = route.view;
    document.title = `${main.querySelector("h1").textContent} · pitchrank`;
    linkViews(route);
    const control = id && document.getElementById(id);
    if (control) {
      control.focus({ preventScroll: true });
      if (typed) Object.assign(control, { value: typed }).dispatchEvent(new Event("input"));
    } else if (shownPage && shownPage !== page) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    shownPage = page;
  }

  function linkViews(route) {
    const nav = document.querySelector("nav");
    for (const tab of nav.children) {
      tab.href = addressIn(tab.dataset.view);
      tab.ariaCurrent = tab.dataset.view === route.view ? "page" : null;
      if (tab.ariaCurrent)
        nav.scrollLeft = tab.offsetLeft - (nav.clientWidth - tab.clientWidth) / 2;
    }
    if (!sibling) return;
    const href = sibling.href + addressIn(route.view, { tournament: null });
    fill(document.getElementById("sibling"), el("a", { href }, `${sibling.name}'s`));
  }

  document.getElementById("skip").onclick = () => main.focus();
  addEventListener("hashchange", show);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
  show();
  loadSibling().then((found) => {
    sibling = found;
    linkViews(newestRoute);
  });
})();
