// A search box with a list of options. Typing only narrows the list: nothing is chosen until Enter,
// Tab or a click. It has an id, by which it keeps the focus when its view is drawn again.

"use strict";

pitchrank.picker = (() => {
  const { el, fill } = pitchrank.dom;
  const { choose } = pitchrank.route;
  const { hiddenName, searched } = pitchrank.search;

  const FEW_OPTIONS = 8;

  /** @param {string} label @param {HTMLElement} control @param {...Content} more */
  function field(label, control, ...more) {
    return el("div.field", el("label", { for: control.id }, label), control, more);
  }

  /**
   * `options` are `[value, text]` pairs, each perhaps followed by more names that find it.
   * @param {string} id
   * @param {string} label
   * @param {Option[]} options
   * @param {string} [chosen]
   * @param {(value: string) => void} onPick
   */
  function picker(id, label, options, chosen, onPick = (value) => choose({ [id]: value })) {
    /** @type {Row[]} */
    const items = options.map(([value, text, names = [], match_count]) => ({
      value,
      text,
      names: [hiddenName(text), ...names],
      match_count,
    }));
    let current = items.find((item) => item.value === (chosen ?? ""));
    let shown = /** @type {Row[]} */ ([]);
    let active = 0;
    const list = el("ul.options", {
      id: `${id}-options`,
      role: "listbox",
      hidden: "",
      tabindex: -1,
    });
    const input = /** @type {HTMLInputElement} */ (
      el("input.picker", {
        id,
        value: current?.text,
        role: "combobox",
        autocomplete: "off",
        spellcheck: "false",
        enterkeyhint: "go",
        inputmode: items.length <= FEW_OPTIONS && "none", // a phone needs no keyboard for so few
        "aria-autocomplete": "list",
        "aria-controls": list.id,
        "aria-expanded": "false",
        onfocus: () => input.select(),
        // A click would put the caret in the old text, so that makes way for what is typed.
        onclick: () => {
          if (input.dataset.typed) return;
          Object.assign(input, { value: "", placeholder: current?.text ?? "" });
          open(items);
        },
        oninput: () => {
          input.dataset.typed = input.value;
          open(
            input.value.trim() ? searched(items, input.value) : items,
            Boolean(input.value.trim()),
          );
        },
        onblur: close,
        onkeydown,
      })
    );

    /** @param {Row[]} found */
    function open(found, fromTop = false) {
      shown = found;
      /** @param {Row} item @param {number} at */
      const option = (item, at) =>
        el("li", { id: `${id}-${at}`, role: "option", onclick: () => pick(item) }, [
          item.text,
          item.matched && el("small.matched", ` (${item.matched})`),
        ]);
      fill(list, shown.length ? shown.map(option) : el("li.quiet", "Nothing matches"));
      list.hidden = false;
      input.setAttribute("aria-expanded", "true");
      activate(fromTop ? 0 : shown.indexOf(current));
    }

    /** @param {number} at */
    function activate(at) {
      list.children[active]?.removeAttribute("aria-selected");
      active = Math.max(0, Math.min(at, shown.length - 1));
      if (!shown.length) return input.removeAttribute("aria-activedescendant");
      list.children[active].setAttribute("aria-selected", "true");
      list.children[active].scrollIntoView({ block: "nearest" });
      input.setAttribute("aria-activedescendant", list.children[active].id);
    }

    function close() {
      list.hidden = true;
      input.value = current?.text ?? "";
      delete input.dataset.typed;
      input.setAttribute("aria-expanded", "false");
      input.removeAttribute("aria-activedescendant");
    }

    /** @param {Row} item */
    function pick(item) {
      const changed = item.value !== current?.value;
      current = item;
      close();
      input.select();
      if (changed) onPick(item.value);
    }

    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12 }[event.key];
      if (step) {
        event.preventDefault();
        if (list.hidden) open(items);
        else activate(active + step);
      } else if (event.key === "Escape") {
        close();
        input.select();
      } else if (["Enter", "Tab"].includes(event.key) && !list.hidden && shown.length) {
        pick(shown[active]);
      }
    }

    list.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
    return field(label, input, list);
  }

  return { field, picker };
})();
