// The types of what checked scripts take from those that tsconfig.json leaves out, and from Plotly.

/** A row of a data file, whose query defines its columns. */
// biome-ignore lint/suspicious/noExplicitAny: only SQL knows the columns
type Row = Record<string, any>;
/** What `el` takes: nodes, text, values that it leaves out, and arrays of these. */
type Content = Node | string | number | false | null | undefined | Content[];

declare const Plotly: { toImage(figure: Row, options: Row): Promise<string> };

declare namespace pitchrank {
  const dom: {
    el(selector: string, ...content: (Content | Row)[]): HTMLElement;
    fill(element: Element, ...content: Content[]): HTMLElement;
    figures(...entries: Content[]): HTMLElement;
    heading(title: Content, ...standfirst: Content[]): Content;
    isShown(value: unknown): boolean;
    notice(...content: Content[]): HTMLElement;
    section(title: string, caption: Content, ...content: Content[]): HTMLElement;
  };
  const data: {
    INDEX: {
      dataset: "men" | "women";
      written_on: string;
      credits: Record<string, string>;
      systems: { system: string; is_sequential: boolean; is_daily: boolean }[];
    };
    decadeOf(day: string): number;
    indexBy<T extends Row>(rows: T[], column: string): Map<string, T>;
    indexRows(name: string): Row[];
    loadDecades(name: string, period: Period, where?: Row): Promise<Row[]>;
    loadParts(name: string, where?: Row): Promise<Row[]>;
    loadRows(name: string, where?: Row): Promise<Row[]>;
    sorted<T>(rows: Iterable<T>, ...keys: (string | ((row: T) => unknown))[]): T[];
    sum(rows: Row[], column: string): number;
  };
  const format: {
    DASH: string;
    addMonths(month: string, count: number): string;
    ageText(day: string): string;
    apportioned(numbers: number[], decimals: number): number[];
    chanceText(chance: number, decimals?: number, rounded?: number): string;
    counted(count: number, noun: string, plural?: string): string;
    dayText(day: string): string;
    daysBetween(earlier: string, later: string): number;
    describeSystem(system: string): string;
    durationText(days: number): string;
    fixed(number: number, decimals?: number): string;
    listed(names: string[], most?: number): string;
    monthText(month: string): string;
    ordinal(rank: number): string;
    percent(share: number, decimals?: number): string;
    percents(chances: number[], decimals?: number): string[];
    periodText(period: Period): string;
    rankRange(row: Row): string;
    ratingText(rating: number): string;
    signed(number: number, decimals?: number): string;
  };
  const charts: {
    chart(scope: Scope, label: string, traces: (Row | false)[], layout: Row): HTMLElement;
    chartText(...lines: string[]): string;
    colour(name: string): string;
    drawCharts(parent: Element): Promise<void>;
    removeCharts(parent: Element): void;
    seriesColour(number: number): string;
    systemLine(system: string, chosen: string): Row;
    timeAxis(days: string[]): Row;
  };
  const columns: {
    chancesColumn(titles: string[], style?: string): Column;
    changeCell(points: number, decimals?: number): HTMLElement;
    changeColumn(title: string, key: string, decimals?: number, style?: string): Column;
    countColumn(title: string, key: string, style?: string): Column;
    dateColumn(key?: string, title?: string): Column;
    matchColumn(): Column;
    moveCell(places: number): HTMLElement;
    moveColumn(title?: string, key?: string, style?: string): Column;
    numberColumn(title: string, key: string, decimals?: number, style?: string): Column;
    rankColumn(title: string, key: string, tie: string, style?: string): Column;
    teamColumn(choices?: Choices): Column;
  };
  const picker: {
    field(label: string, control: HTMLElement): HTMLElement;
    picker(
      id: string,
      label: string,
      options: Option[],
      chosen?: string,
      onPick?: (value: string) => void,
    ): HTMLElement;
  };
  const gaps: {
    loadGapNote(ranking: Row[], snapshot: Snapshot): Promise<(shown: Row[]) => Content>;
  };
  const moves: {
    addingUp(rows: Row[], decimals?: number): Row[];
    chancesOf(row: Row): number[];
    expectedScoreText(side: Row): string | false;
    isWithin(day: string, period: Period): boolean;
    loadEveryonesParts(system: string, period: Period): Promise<(team: Row) => Row[]>;
    loadMatches(system: string, period: Period, team?: Row): Promise<Row[]>;
    remarkText(side: Row): string;
    resultText(side: Row): string;
    scoreText(side: Row): string;
    sidesOf(matches: Row[], team: Row): Row[];
  };
  const status: {
    loadHealth(): Promise<Row>;
    loadSibling(): Promise<{ name: string; href: string }>;
  };
  const rankingTable: {
    bestShares(rows: Row[]): Map<string, string>;
    rankingTable(
      scope: Scope,
      rows: Row[],
      snapshot: Snapshot,
      route: Route,
      gapNote: (shown: Row[]) => Content,
    ): Content;
  };
  const teamCharts: { historySections(scope: Scope, history: Row[], sides: Row[]): Content };
  const teamFifa: { fifaPointsSection(scope: Scope, team: Row): Promise<Content> };
  const teamMove: {
    moveSection(
      scope: Scope,
      team: Row,
      life: { months: string[]; sides: Row[] },
    ): Promise<Content>;
  };
  const fifa: { fifaView: View };
  const health: { healthView: View; sourcesSection(health: Row): Content };
  const predict: {
    loadForecasts(home: Row, away: Row, neutral: boolean): Promise<Row[]>;
    predictView: View;
  };
  const release: { releaseView: View };
}
