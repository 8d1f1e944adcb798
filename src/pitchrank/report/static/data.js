// The published data: the index that is in the page, and the files that are loaded when needed.
// The queries in sql/report define them all, and packing.py their form.

"use strict";

/** @typedef {Record<string, string | number | boolean | ((value: Row[string]) => boolean)>} Where */

pitchrank.data = (() => {
  const { el } = pitchrank.dom;

  /**
   * @type {{dataset: "men" | "women", written_on: string, credits: Record<string, string>,
   *   systems: Row[], files: Record<string, string>} & Row}
   */
  const INDEX = JSON.parse(document.getElementById("index").textContent);
  // A copy of the page may be served from another folder, so files are found from this script.
  const ROOT = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const OPENED_AT = Date.now();
  const scripts = new Map();
  const tables = new Map();
  const delivered = new WeakMap();

  /** @param {string} base64 */
  function bytesOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  async function inflated(bytes) {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  /**
   * For each column, a function from a row's number to its value.
   * @param {Row} row @param {Uint8Array<ArrayBuffer>} bytes
   */
  function unpack({ length, columns }, bytes) {
    let end = 0;
    /** @param {Row} column @returns {(at: number) => unknown} */
    const reader = ({ width, labels, least, scale }) => {
      const start = end;
      end += length * width;
      /** @param {number} at */
      const whole = (at) => {
        let number = 0;
        for (let byte = width - 1; byte >= 0; byte--)
          number = 256 * number + bytes[start + byte * length + at];
        return number;
      };
      if (labels) return (at) => labels[whole(at) - 1] ?? null;
      if (scale) return (at) => (whole(at) ? (least + whole(at) - 1) / scale : null);
      const floats = new Float32Array(Uint32Array.from({ length }, (_, at) => whole(at)).buffer);
      return (at) => (Number.isNaN(floats[at]) ? null : floats[at]);
    };
    return {
      length,
      readers: new Map(columns.map((/** @type {Row} */ column) => [column.name, reader(column)])),
    };
  }

  /**
   * The rows that have the values in `where`, or pass its functions of them.
   * @param {Row} row @param {Where} where
   */
  function toRows({ length, readers }, where = {}) {
    /** @type {((at: number) => boolean)[]} */
    const tests = Object.entries(where).map(([name, value]) => {
      const read = readers.get(name);
      return (at) => (typeof value === "function" ? value(read(at)) : read(at) === value);
    });
    const rows = [];
    for (let at = 0; at < length; at++) {
      if (!tests.every((passes) => passes(at))) continue;
      const row = /** @type {Row} */ ({});
      for (const [name, read] of readers) row[name] = read(at);
      rows.push(row);
    }
    return rows;
  }

  /** @param {string} name */
  function indexRows(name) {
    return toRows(unpack(INDEX[name].layout, bytesOf(INDEX[name].values)));
  }

  /** Run a script once, and give what it delivered. @param {string} path */
  function loadScript(path) {
    if (!scripts.has(path)) {
      const script = el("script", { src: new URL(path, ROOT) });
      const loading = new Promise((resolve, reject) => {
        script.onload = () => resolve(delivered.get(script));
        script.onerror = () => {
          scripts.delete(path);
          reject(
            new Error("The report has changed since this page was opened, or cannot be reached."),
          );
        };
      });
      scripts.set(path, loading);
      document.head.append(script);
    }
    return scripts.get(path);
  }

  /** Each data file calls this. @param {unknown} content */
  function deliver(content) {
    delivered.set(document.currentScript, content);
  }

  /**
   * A query with no rows has no file. The hash in a file's name ties it to this publication.
   * @param {string} name @param {Where} [where]
   */
  async function loadRows(name, where) {
    if (!Object.hasOwn(INDEX.files, name)) return [];
    const content = await loadScript(`data/${encodeURIComponent(name)}.${INDEX.files[name]}.js`);
    if (!tables.has(name)) {
      const unpacking = inflated(bytesOf(content.values));
      tables.set(
        name,
        unpacking.then((bytes) => unpack(content.layout, bytes)),
      );
    }
    return toRows(await tables.get(name), where);
  }

  /** @param {string} day */
  function decadeOf(day) {
    return Number(day.slice(0, 3));
  }

  /**
   * The rows of the decades that a period touches.
   * @param {string} name @param {Period} period @param {Where} [where]
   */
  async function loadDecades(name, { from, to }, where) {
    const count = decadeOf(to) - decadeOf(from) + 1;
    /** @param {unknown} _ @param {number} at */
    const load = (_, at) => loadRows(`${name}-${decadeOf(from) + at}`, where);
    return (await Promise.all(Array.from({ length: count }, load))).flat();
  }

  /** The rows of every part of a query. @param {string} name @param {Where} [where] */
  async function loadParts(name, where) {
    const parts = Object.keys(INDEX.files).filter((file) => file.startsWith(`${name}-`));
    return (await Promise.all(parts.sort().map((file) => loadRows(file, where)))).flat();
  }

  /**
   * One of the files that a run replaces in place, which no cache may keep.
   * @param {string} name
   */
  function loadStatus(name) {
    return loadScript(`data/${name}.js?${OPENED_AT}`);
  }

  /**
   * A sorted copy. A key is a column's name or a function of the row.
   * @template {Row} T
   * @param {Iterable<T>} rows
   * @param {...(string | ((row: T) => string | number | boolean))} keys
   */
  function sorted(rows, ...keys) {
    /** @type {((row: T) => string | number | boolean)[]} */
    const readers = keys.map((key) => (typeof key === "string" ? (row) => row[key] : key));
    return [...rows].sort((a, b) => {
      const differing = readers.find((read) => read(a) !== read(b));
      return differing ? (differing(a) < differing(b) ? -1 : 1) : 0;
    });
  }

  /** @template {Row} T @param {T[]} rows @param {string} column */
  function indexBy(rows, column) {
    return new Map(rows.map((row) => [row[column], row]));
  }

  /** @param {Row[]} rows @param {string} column */
  function sum(rows, column) {
    return rows.reduce((total, row) => total + row[column], 0);
  }

  return {
    INDEX,
    decadeOf,
    deliver,
    indexBy,
    indexRows,
    loadDecades,
    loadParts,
    loadRows,
    loadScript,
    loadStatus,
    sorted,
    sum,
  };
})();
