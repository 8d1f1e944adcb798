// What is wrong with the pipeline. Every run rewrites its health, whether or not it publishes.

"use strict";

pitchrank.status = (() => {
  const { INDEX, loadStatus } = pitchrank.data;
  const { dayText, daysBetween, durationText } = pitchrank.format;

  const LONGEST_RUN_DAYS = 1;

  /**
   * The health as last written, with the faults that only the reader's clock can show.
   * @returns {Promise<Row & {faults: string[], warnings: string[], runs: Row[]}>}
   */
  async function loadHealth() {
    const health = await loadStatus("health");
    /** @param {string} stamp */
    const age = (stamp) => daysBetween(`${stamp.slice(0, 19).replace(" ", "T")}Z`, Date.now());
    const faults = [...health.faults];
    const [last] = health.runs;
    if (last?.outcome === "running" && age(last.started_at) >= LONGEST_RUN_DAYS) {
      faults.push(`The run that began on ${timeText(last.started_at)} has not finished.`);
    } else if (!faults.length && age(health.checked_at) > health.stopped_after_days) {
      faults.push(
        `No run has updated this copy of the report for ${durationText(age(health.checked_at))}.`,
      );
    }
    return { ...health, faults };
  }

  /** @param {string} stamp */
  function timeText(stamp) {
    return `${dayText(stamp)}, ${stamp.slice(11, 16)} UTC`;
  }

  /** The address of the other dataset's report, if it is there: beside this one in a home, or on a host. */
  async function loadSibling() {
    const name = INDEX.dataset === "men" ? "women" : "men";
    const own = new RegExp(`/${INDEX.dataset}/(report/)?(index\\.html)?$`);
    const found = location.pathname.match(own);
    if (!found || !(await loadStatus("sibling"))) return null;
    const href = new URL(
      found[1] ? `../../${name}/report/index.html` : `../${name}/index.html`,
      location.href,
    ).href;
    // A page on the file system cannot look, and only a home is known to have both.
    const answers = () =>
      fetch(href, { method: "HEAD" }).then(
        (reply) => reply.ok,
        () => false,
      );
    const isThere = location.protocol === "file:" ? found[1] : await answers();
    return isThere ? { name, href } : null;
  }

  return { loadHealth, loadSibling, timeText };
})();
