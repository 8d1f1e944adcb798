// What a reader calls the sources. Each one's credit comes with the page.

"use strict";

pitchrank.sources = (() => {
  const { INDEX } = pitchrank.data;

  const CREDITS = new Map([
    ["feed", "A public file of results (martj42)"],
    ["edit", "This site's own corrections"],
    ["fifa_points", "FIFA's points"],
    ...Object.entries(INDEX.credits),
  ]);

  /** @param {string} source */
  function sourceCredit(source) {
    return CREDITS.get(source) ?? source;
  }

  /** The short name with which a credit ends, in brackets, or else all of it. @param {string} source */
  function sourceName(source) {
    return sourceCredit(source).replace(/^.*\((.+)\)$/, "$1");
  }

  /**
   * A remark or a fault, such as "feed has Mali 1-0 Chad" or "Refused fifa: …", in those names.
   * @param {string} remark
   */
  function withSourceNames(remark) {
    return remark
      .replace(/(?<=^|[;.] )\w+(?= has | is left )|(?<=Refused )\w+(?=: )/g, sourceName)
      .replace("the feed's stands", `${sourceName("feed")} is followed on dates and hosts`);
  }

  return { sourceCredit, sourceName, withSourceNames };
})();
