// The types that every script may use, and what the scripts take from Plotly.

/** A row of a data file, whose query defines its columns. */
// biome-ignore lint/suspicious/noExplicitAny: only SQL knows the columns
type Row = Record<string, any>;
/** What `el` takes: nodes, text, values that it leaves out, and arrays of these. */
type Content = Node | string | number | false | null | undefined | Content[];

/** An element in which Plotly has drawn. */
interface Plot extends HTMLElement {
  data?: Row[];
  on?(event: string, listener: (event: Row) => void): void;
}

declare const Plotly: {
  newPlot(element: Element, data: Row[], layout: Row, config: Row): Promise<Plot>;
  purge(element: Element): void;
  toImage(figure: Row, options: Row): Promise<string>;
};
