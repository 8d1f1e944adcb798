// The published data: the index that is in the page, and the files that are loaded when needed.
// The queries in sql/report define them all, and packing.py their form.

"use strict";

pitchrank.data = (() => {
  const { el } = pitchrank.dom;

  const INDEX = JSON.parse(document.getElementById("index").textContent);
  // A copy of the page may be served from another folder, so files are found from this script.
  const ROOT = new URL("..", document.currentScript.src);
  const OPENED_AT = Date.now();
  const scripts = new Map();
  const tables = new Map();

  function bytesOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }

  async function inflated(bytes) {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  /** For each column, a function from a row's number to its value. */
  function unpack({ length, columns }, bytes) {
    let end = 0;
    const reader = ({ width, labels, least, scale }) => {
      const start = end;
      end += length * width;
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
    return { length, readers: new Map(columns.map((column) => [column.name, reader(column)])) };
  }

  /** The rows that have the values in `where`, or pass its functions of them. */
  function toRows({ length, readers }, where = {}) {
    const tests = Object.entries(where).map(([name, value]) => [
      readers.get(name),
      typeof value === "function" ? value : (found) => found === value,
    ]);
    const rows = [];
    for (let at = 0; at < length; at++) {
      if (!tests.every(([read, passes]) => passes(read(at)))) continue;
      const row = {};
      for (const [name, read] of readers) row[name] = read(at);
      rows.push(row);
    }
    return rows;
  }

  function indexRows(name) {
    return toRows(unpack(INDEX[name].layout, bytesOf(INDEX[name].values)));
  }

  /** Run a script once, and give what it delivered. */
  function loadScript(path) {
    if (!scripts.has(path)) {
      const script = el("script", { src: new URL(path, ROOT) });
      const loading = new Promise((resolve, reject) => {
        script.onload = () => resolve(script.delivered);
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

  /** Each data file calls this. */
  function deliver(content) {
    document.currentScript.delivered = content;
  }

  /** A query with no rows has no file. The hash in a file's name ties it to this publication. */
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

  function decadeOf(day) {
    return Number(day.slice(0, 3));
  }

  /** The rows of the decades that a period touches. */
  async function loadDecades(name, { from, to }, where) {
    const count = decadeOf(to) - decadeOf(from) + 1;
    const load = (_, at) => loadRows(`${name}-${decadeOf(from) + at}`, where);
    return (await Promise.all(Array.from({ length: count }, load))).flat();
  }

  /** The rows of every part of a query. */
  async function loadParts(name, where) {
    const parts = Object.keys(INDEX.files).filter((file) => file.startsWith(`${name}-`));
    return (await Promise.all(parts.sort().map((file) => loadRows(file, where)))).flat();
  }

  /** One of the files that a run replaces in place, which no cache may keep. */
  function loadStatus(name) {
    return loadScript(`data/${name}.js?${OPENED_AT}`);
  }

  /** A sorted copy. A key is a column's name or a function of the row. */
  function sorted(rows, ...keys) {
    const readers = keys.map((key) => (typeof key === "string" ? (row) => row[key] : key));
    return [...rows].sort((a, b) => {
      const differing = readers.find((read) => read(a) !== read(b));
      return differing ? (differing(a) < differing(b) ? -1 : 1) : 0;
    });
  }

  function indexBy(rows, column) {
    return new Map(rows.map((row) => [row[column], row]));
  }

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
