// The shapes of the server's messages, for the type checker only. docs/protocol.md explains them.

export interface Player {
  id: string;
  name: string;
  /** Only in `welcome`: whether this player has signed up, or is a guest. */
  account?: boolean;
}

export interface Rules {
  draw: number;
  scoring: string;
  passes: number | null;
}

export interface Action {
  do: string;
  card?: string;
  to?: string;
}

export interface Board {
  stock: number;
  waste: string[];
  foundations: (string | null)[];
  tableau: { down: number; up: string[] }[];
}

export interface Hint {
  action: Action | null;
  verdict: string;
  undos?: number | null;
}

/** A `game` message: all that may be seen of a game at one version. */
export interface View {
  game: string;
  version: number;
  deal: string;
  rules: Rules;
  attempt: number;
  status: string;
  stuck: boolean;
  score: number;
  moves: number;
  undos: number;
  hints: number;
  pass: number;
  elapsed_ms: number;
  clock_running: boolean;
  board: Board | null;
  legal: { moves: Record<string, string[]>; actions: string[] };
  safe: string[];
  recycle_cost: number;
  ranked: boolean;
  practice: boolean;
  race: string | null;
  hint?: Hint;
}

/** Any frame from the server. Whoever asked for it knows its shape, and says so with a type annotation. */
// biome-ignore lint/suspicious/noExplicitAny: this is the one place where untyped JSON enters
export type Message = any;
