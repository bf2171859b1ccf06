/** The tables and limits of the rules. The server writes them into the page. */
export interface Rulebook {
  /** The cards that a column accepts, by its last card; "" for none. */
  column: Record<string, string[]>;
  /** The same for a foundation. */
  foundation: Record<string, string[]>;
  /** The most that the clock counts between two events, except in a race. */
  longest_gap_ms: number;
  /** The most events that a game can have. */
  most_events: number;
  /** What time costs under timed scoring. */
  penalty: { points: number; every_ms: number };
  /** By order, the figures that rank results, in turn. Less is better, unless the name has a minus. */
  orders: Record<string, string[]>;
}
