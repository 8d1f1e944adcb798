// Building elements. A string always becomes a text node, never markup.

"use strict";

pitchrank.dom = (() => {
  /**
   * `el("a.quiet", { href, onclick }, "text", child)`. Null and false values are left out.
   * @param {string} selector @param {...(Content | Row)} content
   */
  function el(selector, ...content) {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    if (classes.length) element.classList.add(...classes);
    const attributes = content[0]?.constructor === Object ? content.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") Object.assign(element, { [name]: value });
      else if (name === "style") Object.assign(element.style, value);
      else if (isShown(value)) element.setAttribute(name, value);
    }
    return fill(element, /** @type {Content} */ (content));
  }

  /** Replace an element's children. @param {HTMLElement} element @param {...Content} content */
  function fill(element, ...content) {
    element.replaceChildren(.../** @type {string[]} */ (content).flat(Infinity).filter(isShown));
    return element;
  }

  /** @param {unknown} value */
  function isShown(value) {
    return value !== null && value !== undefined && value !== false;
  }

  /** @param {Content} title @param {...Content} standfirst */
  function heading(title, ...standfirst) {
    return [el("h1", title), standfirst.length > 0 && el("p.standfirst", standfirst)];
  }

  /** @param {string} title @param {Content} caption @param {...Content} content */
  function section(title, caption, ...content) {
    return el("section", el("h2", title), caption && el("p.caption", caption), content);
  }

  /** @param {...Content} content */
  function notice(...content) {
    return el("p.notice", content);
  }

  /** A row of headline figures, each `[label, figure, detail]`. @param {...Content[]} entries */
  function figures(...entries) {
    const shown = entries
      .filter(Boolean)
      .map(([label, figure, detail]) =>
        el("div", el("dt", label), el("dd.figure", figure), el("dd.detail", detail)),
      );
    return el("dl.figures", shown);
  }

  return { el, figures, fill, heading, isShown, notice, section };
})();
