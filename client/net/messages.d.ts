// Generated from the server's structs by `make types`; do not edit. docs/protocol.md explains the messages.

export interface Requests {
  attend: { game: string; player?: "present" | "away" | "closing" };
  become_bot: { password: string };
  block: { player: string; blocked?: boolean };
  bot_token: { password: string; label?: string };
  bot_token_revoke: { token: string };
  bot_tokens: Record<string, never>;
  cancel: { request: string };
  challenge: { player?: string | null; draw?: 1 | 3; rated?: boolean };
  challenge_accept: { challenge: string };
  challenge_close: { challenge: string };
  challenge_decline: { challenge: string };
  challenge_open: { challenge: string };
  change_password: { password: string; new_password: string };
  change_settings: { settings: Record<string, boolean | string | null> };
  check_claim: { code: string };
  check_device_code: { code: string };
  check_invite: { invite: string };
  circle: Record<string, never>;
  claim: { code: string; name?: string; password?: string };
  close_game: { game: string };
  club: Record<string, never>;
  daily: { today?: string | null };
  daily_month: { day?: string | null; draw?: 1 | 3 };
  deal_info: { deal: string };
  delete_me: { password?: string };
  device_code: Record<string, never>;
  duel: { draw?: 1 | 3 };
  duel_open: { duel: string };
  export: { game: string; attempt?: number | null };
  find_game: { deal?: string | null; rules?: Choices | null; prefer?: string | null };
  follow: { player: string; following?: boolean };
  form: Record<string, never>;
  game_info: { game: string };
  hello: { token?: string | null; name?: string | null; cookie?: boolean; invite?: string | null };
  hide: { hidden?: boolean };
  import_deal: { text?: string | null; file?: string | null };
  inbox: Record<string, never>;
  inbox_read: { until: number };
  judge_lesson: { lesson: "look" | "deepest" | "places" | "kings" | "foundations" | "shift"; position: number; line: Action[] };
  judge_retry: { game: string; attempt: number; version: number; line: Action[]; from_memory?: boolean };
  ladder: { draw?: 1 | 3; following?: boolean; bots?: boolean; after?: string | null };
  leaderboard: { deal: string; rules?: Choices | null; board?: "first" | "best"; sort?: "time" | "moves" | "score"; programs?: boolean; following?: boolean; after?: string | null };
  lesson: { lesson: "look" | "deepest" | "places" | "kings" | "foundations" | "shift" };
  lessons: Record<string, never>;
  list_games: { after?: string | null; status?: "unfinished" | "finished" | "won" | null; deal?: string | null; rules?: Choices | null; ever?: boolean; begun?: boolean };
  list_races: Record<string, never>;
  list_tournaments: { after?: number | null };
  mistakes: Record<string, never>;
  mod_bar: { player: string; barred?: boolean; reason?: string };
  mod_invitations: Record<string, never>;
  mod_invite: { label?: string; uses?: number | null; days?: number | null };
  mod_log: { after?: number | null };
  mod_pin: { text?: string };
  mod_player: { player: string };
  mod_players: { search?: string; barred?: boolean };
  mod_remove: { player: string; removed?: boolean; reason?: string };
  mod_rename: { player: string; name: string; reason?: string };
  mod_reset_code: { player: string; reason?: string };
  mod_reset_password: { player: string; reason?: string };
  mod_results: { player: string; after?: number | null };
  mod_revoke: { invite: string };
  mod_strike: { game: string; attempt?: number; reason?: string };
  mod_tournaments: Record<string, never>;
  mod_unlist: { tournament: string; listed?: boolean; reason?: string };
  my_data: { after?: string | null };
  new_game: { deal?: string | null; rules?: Choices | null; winnable?: boolean; grade?: "easy" | "medium" | "hard" | "expert" | null; ghost?: string | null };
  notices_seen: { number: number };
  offline_deals: { draw?: 1 | 3; count?: number };
  open_game: { game: string };
  owner_appoint: { player: string; moderator?: boolean };
  owner_back_up: Record<string, never>;
  owner_download: { password: string; backup?: string | null };
  owner_hand_over: { player: string; password: string };
  owner_set: { setting: "name" | "welcome" | "access" | "language" | "time_zone"; value: string };
  owner_site: Record<string, never>;
  par: { deal: string; rules?: Choices | null };
  ping: Record<string, never>;
  play: { game: string; version: number; action: Action; follows?: string | null };
  popular_deals: Record<string, never>;
  practice: { game: string; attempt: number; version: number };
  presence: Record<string, never>;
  profile: { player?: string | null };
  progress: { game: string; attempt?: number };
  puzzle: { draw?: 1 | 3 | null; theme?: "split" | "back" | "king" | "shift" | "order" | null };
  puzzle_daily: { today?: string | null };
  puzzle_open: { puzzle: string };
  puzzle_stats: { today?: string | null };
  puzzle_streak: { draw?: 1 | 3 | null };
  race_close: { race: string };
  race_create: { rules?: Choices | null; minutes?: number; public?: boolean };
  race_join: { race: string };
  race_leave: { race: string; lobby_only?: boolean };
  race_open: { race: string };
  race_rematch: { race: string };
  race_remove: { race: string; player: string };
  race_start: { race: string };
  recover: { name: string; code: string; new_password: string; bring_games?: boolean };
  recovery_code: { password: string };
  register: { name: string; password: string };
  rename: { name: string };
  replay: { game: string; attempt?: number | null; after?: number | null };
  retry: { game: string; attempt: number; version: number };
  review: { game: string; attempt: number };
  seek: { draw?: 1 | 3 };
  series: { series: string; season?: number | null };
  series_stop: { series: string };
  sign_in: { name: string; password: string; bring_games?: boolean };
  sign_in_device: { code: string; bring_games?: boolean };
  sign_out: Record<string, never>;
  stats: Record<string, never>;
  tournament_calendar: { tournament: string };
  tournament_close: { tournament: string };
  tournament_create: { name: string; deals: number; closes_at?: number | null; rules?: Choices | null; minutes?: number; public?: boolean; starts_at?: number | null; live?: boolean; repeat?: "daily" | "weekly" | null; season?: number; time_zone?: string | null };
  tournament_csv: { tournament: string };
  tournament_join: { tournament: string };
  tournament_open: { tournament: string };
  tournament_play: { tournament: string; round: number };
  tournament_remove: { tournament: string; player: string; removed?: boolean; reason?: string };
  tournament_table: { tournament: string; programs?: boolean; after?: string | null };
  tournament_unfollow: Record<string, never>;
  trophies: { player?: string | null };
  upload_game: { deal: string; cards: string; age_ms: number; acts: string[]; rules?: Choices | null; version?: number };
  watch: { game: string };
}

export interface Replies {
  attend: View;
  become_bot: Ok;
  block: Ok;
  bot_token: NewBotToken;
  bot_token_revoke: Ok;
  bot_tokens: BotTokens;
  cancel: Ok;
  challenge: ChallengeView;
  challenge_accept: DuelView | ChallengeView;
  challenge_close: Ok;
  challenge_decline: ChallengeView;
  challenge_open: ChallengeView;
  change_password: Ok;
  change_settings: PlayerSettings;
  check_claim: Ok;
  check_device_code: You;
  check_invite: Ok;
  circle: CircleView;
  claim: Welcome;
  close_game: Ok;
  club: ClubView;
  daily: Calendar;
  daily_month: MonthStanding;
  deal_info: DealInfo;
  delete_me: Ok;
  device_code: DeviceCode;
  duel: DuelView;
  duel_open: DuelView;
  export: Export;
  find_game: FoundGame;
  follow: Ok;
  form: Form;
  game_info: GameInfo;
  hello: Welcome;
  hide: Ok;
  import_deal: DealInfo;
  inbox: InboxView;
  inbox_read: Ok;
  judge_lesson: Verdict;
  judge_retry: Verdict;
  ladder: Ladder;
  leaderboard: Leaderboard;
  lesson: Lesson;
  lessons: LessonsDone;
  list_games: GameList;
  list_races: RaceList;
  list_tournaments: TournamentList;
  mistakes: Mistakes;
  mod_bar: Ok;
  mod_invitations: InvitationList;
  mod_invite: InvitationView;
  mod_log: ModerationLog;
  mod_pin: Ok;
  mod_player: MemberView;
  mod_players: Members;
  mod_remove: Ok;
  mod_rename: Ok;
  mod_reset_code: RecoveryCode;
  mod_reset_password: NewPassword;
  mod_results: RankedResults;
  mod_revoke: InvitationView;
  mod_strike: Ok;
  mod_tournaments: RunningTournaments;
  mod_unlist: Ok;
  my_data: MyData;
  new_game: View;
  notices_seen: Ok;
  offline_deals: OfflineDeals;
  open_game: View;
  owner_appoint: Ok;
  owner_back_up: Ok;
  owner_download: Ticket;
  owner_hand_over: Ok;
  owner_set: Ok;
  owner_site: SiteView;
  par: Par;
  ping: Pong;
  play: View;
  popular_deals: PopularDeals;
  practice: View;
  presence: PresenceView;
  profile: ProfileView;
  progress: Progress;
  puzzle: PuzzleView;
  puzzle_daily: PuzzleView;
  puzzle_open: PuzzleView;
  puzzle_stats: PuzzleStats;
  puzzle_streak: PuzzleView;
  race_close: Ok;
  race_create: RaceView;
  race_join: RaceView;
  race_leave: RaceView;
  race_open: RaceView;
  race_rematch: RaceView;
  race_remove: RaceView;
  race_start: RaceView;
  recover: Welcome;
  recovery_code: RecoveryCode;
  register: You;
  rename: You;
  replay: Replay;
  retry: Retry;
  review: Review;
  seek: DuelView;
  series: SeriesView;
  series_stop: SeriesView;
  sign_in: Welcome;
  sign_in_device: Welcome;
  sign_out: Ok;
  stats: Statistics;
  tournament_calendar: CalendarFile;
  tournament_close: TournamentView;
  tournament_create: TournamentView;
  tournament_csv: TournamentCsv;
  tournament_join: TournamentView;
  tournament_open: TournamentView;
  tournament_play: View;
  tournament_remove: TournamentView;
  tournament_table: TournamentTable;
  tournament_unfollow: Ok;
  trophies: Trophies;
  upload_game: Uploaded;
  watch: View;
}

export interface Pushes {
  challenge: ChallengeView;
  duel: DuelView;
  game: View;
  inbox: InboxView;
  notices: Notices;
  presence: PresenceView;
  race: RaceView;
  renamed: Renamed;
  review_progress: ReviewProgress;
  settings: PlayerSettings;
  site_changed: SiteChanged;
  tournament_changed: TournamentChanged;
  watchers: Watchers;
}

export interface Action {
  do: "move" | "draw" | "auto_move" | "finish" | "undo" | "redo" | "restart" | "pause" | "resume" | "resign" | "hint";
  card?: string;
  fair?: boolean;
  to?: string;
}

export interface Act {
  ms: number;
  action: Action;
}

export interface Advice {
  action: Action | null;
  verdict: "winnable" | "unwinnable" | "unknown";
  undos: number | null;
  reason?: string;
  chance?: number;
  full_strength?: boolean;
}

export interface BackupView {
  name: string;
  at: number;
  bytes: number;
  reason: "daily" | "upgrade";
  sound: boolean;
}

export interface BoardView {
  stock: number;
  waste: string[];
  foundations: Array<string | null>;
  tableau: ColumnView[];
}

export interface BotToken {
  id: string;
  label: string;
  made_at: number;
}

export interface BotTokens {
  type: "bot_tokens";
  tokens: BotToken[];
}

export interface Calendar {
  type: "daily";
  today: string;
  deal: string;
  first_day: string;
  streak: number;
  best_streak: number;
  days: Day[];
}

export interface CalendarFile {
  type: "tournament_calendar";
  filename: string;
  text: string;
}

export interface ChallengeItem {
  kind: "challenge";
  at: number;
  player: Named | null;
  challenge: string;
  draw: number;
  rated: boolean;
}

export interface ChallengeView {
  type: "challenge";
  challenge: string;
  state: "open" | "accepted" | "declined" | "cancelled" | "expired";
  sender: Named;
  receiver: Named | null;
  draw: number;
  rated: boolean;
  duel: string | null;
}

export interface Champion {
  player: Named;
  series: string;
  name: string;
  season: number;
}

export interface Choices {
  draw?: 1 | 3;
  scoring?: "standard" | "timed" | "vegas";
  passes?: number | null;
}

export interface CircleView {
  type: "circle";
  following: Named[];
  blocked: Named[];
  hidden: boolean;
}

export interface ClubView {
  type: "club";
  pinned: Pinned | null;
  next: TournamentSummary[];
  winners: Winner[];
  champions: Champion[];
}

export interface ColumnView {
  down: number;
  up: string[];
}

export interface Contest {
  kind: "race" | "duel" | "tournament";
  id: string | null;
  limit_ms: number;
  round?: number | null;
  late_ms?: number;
}

export interface Day {
  day: string;
  foundation_cards: number;
  won: boolean;
  on_the_day: boolean;
  unaided: boolean;
  program: boolean;
}

export interface DealInfo {
  type: "deal";
  deal: string;
  kind: "numbered" | "secret" | "daily" | "imported" | "offline";
  known: boolean;
  first_attempt: "ahead" | "under_way" | "spent";
  guarded: boolean;
}

export interface Debrief {
  themes: Array<"split" | "back" | "king" | "shift" | "order">;
  reasons: Reason[];
  trap: Action | null;
  boards: BoardView[];
  rating: number;
  moves: number;
  elapsed_ms: number;
}

export interface Decision {
  version: number;
  before: number;
  mark: "best" | "slip" | "mistake";
  better: Action | null;
  loss: number;
  why: Why | null;
}

export interface DeviceCode {
  type: "device_code";
  code: string;
  expires_at: number;
}

export interface DuelItem {
  kind: "duel";
  at: number;
  player: Named | null;
  duel: string;
  live: boolean;
  outcome: "won" | "lost" | "drawn" | "void";
}

export interface DuelRecord {
  won: number;
  lost: number;
  drawn: number;
}

export interface DuelTally {
  rating: Rating;
  won: number;
  lost: number;
  drawn: number;
  streak: number;
  best_streak: number;
  best_rating: number | null;
  best_opponent: number | null;
  best_ms: number | null;
  chart: [number, number][];
}

export interface DuelView {
  type: "duel";
  duel: string;
  state: "running" | "over";
  draw: number;
  game: string;
  minutes: number;
  starts_in_ms: number | null;
  ends_in_ms: number | null;
  ended_at: number | null;
  own: Side;
  opponent: Rival;
  outcome: "won" | "lost" | "drawn" | "void" | null;
  void_by: "giving_up" | "opponent" | "server" | null;
  may_back_out: boolean;
  live: boolean;
  rated: boolean;
  rating: RatingChange;
}

export interface Ended {
  attempt: number;
  won: boolean;
  foundation_cards: number;
  elapsed_ms: number;
  moves: number;
  score: number;
  undos: number;
  hints: number;
  pauses: number;
  program: boolean;
  ended_at: number;
}

export interface Entry {
  rank: number;
  player: Named;
  game: string;
  attempt: number;
  won: boolean;
  foundation_cards: number;
  elapsed_ms: number;
  moves: number;
  undos: number;
  pauses: number;
  score: number;
  assisted: boolean;
  program: boolean;
  ended_at: number;
}

export interface Error {
  type: "error";
  code: string;
  message: string;
  game: unknown;
  cause?: "database" | "password_changed" | "password_reset" | "deleted";
  phrase?: Phrase;
}

export interface Exercise {
  rules: Rules;
  pass: number;
  board: BoardView;
  stock: Array<string | null>;
  played: Action[];
  why: Why;
}

export interface Export {
  type: "export";
  game: string;
  filename: string;
  text: string;
}

export interface Form {
  type: "form";
  games: number;
  wins: number;
  accuracy: number | null;
  luck: number;
  loss: number;
  habits: Habit[];
  points: FormPoint[];
  pending: number;
}

export interface FormPoint {
  ended_at: number;
  accuracy: number;
  running: number;
}

export interface FoundGame {
  type: "found";
  game: string | null;
  begun: boolean;
}

export interface GameInfo {
  type: "game_info";
  game: string;
  deal: string | null;
  rules: Rules;
  player: Named;
  status: "playing" | "paused" | "won" | "resigned" | "timed_out" | "solved" | "failed";
  version: number;
  attempt: number;
  moves: number;
  score: number;
  elapsed_ms: number;
  foundation_cards: number;
  played_at: number;
  practice: boolean;
  imported: boolean;
  offline: boolean;
  race: string | null;
  contest: Contest | null;
  house: number | null;
  results: Ended[];
  own: boolean;
  closed: string | null;
  costs_first_attempt: boolean;
  marks_assisted: boolean;
  guarded: boolean;
  played_for: PlayedFor | null;
}

export interface GameList {
  type: "games";
  games: SavedGame[];
  next: string | null;
}

export interface Habit {
  kind: "blind" | "place" | "buried" | "shallow" | "foundation" | "king" | "shift" | "draw" | "order" | "unclear";
  count: number;
  loss: number;
}

export interface HeadToHead {
  won: number;
  lost: number;
  drawn: number;
}

export interface HealthView {
  version: string;
  database: "sqlite" | "postgresql";
  bytes: number;
  free_bytes: number | null;
  backed_up_at: number | null;
  backs_up: boolean;
  backing_up: boolean;
  backups: BackupView[];
  problems: Array<"corrupt" | "not_saving" | "disk_low" | "damage" | "no_room" | "backup_failed" | "no_recent_backup" | "slow_solver">;
  backup_failure: string | null;
}

export interface HighPoint {
  foundation_cards: number;
  elapsed_ms: number;
  moves: number;
  score: number;
}

export interface HouseMark {
  level: number;
  won: boolean;
  foundation_cards: number;
  elapsed_ms: number;
  moves: number;
  score: number;
}

export interface InboxView {
  type: "inbox";
  items: Array<ChallengeItem | SentChallengeItem | DuelItem | LinkItem | TournamentStartedItem | TournamentEndedItem | NoticeItem>;
  read_until: number;
  unread: number;
}

export interface Invitation {
  code: string;
  state: "open" | "revoked" | "used_up" | "expired";
  label: string;
  maker: Named | null;
  made_at: number;
  expires_at: number | null;
  uses: number | null;
  used: number;
}

export interface InvitationList {
  type: "invitations";
  invitations: Invitation[];
}

export interface InvitationView {
  type: "invitation";
  invitation: Invitation;
}

export interface Ladder {
  type: "ladder";
  draw: number;
  total: number;
  entries: Rung[];
  own: Rung | null;
  house: Record<number, number>;
  next: string | null;
}

export interface Leaderboard {
  type: "leaderboard";
  deal: string;
  kind: "numbered" | "secret" | "daily" | "imported" | "offline";
  known: boolean;
  rules: Options;
  board: "first" | "best";
  sort: "time" | "moves" | "score";
  total: number;
  entries: Entry[];
  own: Entry | null;
  next: string | null;
}

export interface LeftOff {
  player: Named | null;
  why: "organiser" | "moderator" | "barred";
}

export interface Legal {
  moves: Record<string, string[]>;
  actions: string[];
}

export interface Lesson {
  type: "lesson";
  exercises: Exercise[];
  draw: 1 | 3;
  wins_without: number;
  wins_with: number;
}

export interface LessonsDone {
  type: "lessons";
  done: Array<"look" | "deepest" | "places" | "kings" | "foundations" | "shift">;
}

export interface LinkItem {
  kind: "link";
  at: number;
  player: Named | null;
  game: string;
  deal: string;
  rules: Rules;
  foundation_cards: number;
  elapsed_ms: number;
}

export interface Lobby {
  race: string;
  host: Named;
  rules: Rules;
  minutes: number;
  racers: number;
}

export interface LoggedAct {
  at: number;
  act: "make_owner" | "change_setting" | "download_backup" | "appoint" | "dismiss" | "rename" | "bar" | "unbar" | "remove" | "readmit" | "reset_password" | "strike" | "invite" | "revoke" | "pin" | "close_tournament" | "unlist_tournament" | "list_tournament" | "remove_entrant" | "reinstate_entrant";
  moderator: Named | null;
  player: Named | null;
  target: string | null;
  detail: string;
  weekly: boolean;
  reason: string;
}

export interface Member {
  player: Named;
  seen_at: number;
  barred: boolean;
  moderator: boolean;
  removed: boolean;
  owner: boolean;
}

export interface MemberView {
  type: "member";
  player: Named;
  seen_at: number;
  barred: boolean;
  moderator: boolean;
  removed: boolean;
  owner: boolean;
  invitation: Invitation | null;
}

export interface Members {
  type: "members";
  members: Member[];
  more: boolean;
}

export interface Mistakes {
  type: "mistakes";
  due: Place[];
  resting: number;
}

export interface ModerationLog {
  type: "moderation_log";
  acts: LoggedAct[];
  next: number | null;
}

export interface MonthEntry {
  rank: number;
  player: Named;
  days: number;
  elapsed_ms: number;
}

export interface MonthRecord {
  month: string;
  days: number;
  medal: "bronze" | "silver" | "gold" | null;
}

export interface MonthStanding {
  type: "daily_month";
  month: string;
  draw: number;
  total: number;
  entries: MonthEntry[];
  own: MonthEntry | null;
}

export interface MyData {
  type: "my_data";
  player: Named;
  seen_at: number;
  barred: boolean;
  moderator: boolean;
  removed: boolean;
  invited: boolean;
  settings: Record<string, boolean | string>;
  moderation: OwnAct[];
  ratings: Record<number, DuelTally>;
  tournaments: OwnTournament[];
  games: OwnGame[];
  next: string | null;
  circle: CircleView | null;
  lessons: Try[];
  challenges: OwnChallenge[];
  puzzles: PuzzleTally | null;
}

export interface Named {
  id: string;
  name: string | null;
  account: boolean;
  bot?: boolean;
}

export interface NewBotToken {
  type: "bot_token";
  id: string;
  token: string;
}

export interface NewPassword {
  type: "new_password";
  password: string;
}

export interface Notice {
  number: number;
  at: number;
  act: "make_owner" | "change_setting" | "download_backup" | "appoint" | "dismiss" | "rename" | "bar" | "unbar" | "remove" | "readmit" | "reset_password" | "strike" | "invite" | "revoke" | "pin" | "close_tournament" | "unlist_tournament" | "list_tournament" | "remove_entrant" | "reinstate_entrant";
  target: string | null;
  detail: string;
  weekly: boolean;
  reason: string;
}

export interface NoticeItem {
  kind: "notice";
  at: number;
  player: Named | null;
  notice: Notice;
}

export interface Notices {
  type: "notices";
  notices: Notice[];
}

export interface OfflineDeal {
  deal: string;
  cards: string;
}

export interface OfflineDeals {
  type: "offline_deals";
  deals: OfflineDeal[];
}

export interface Ok {
  type: "ok";
}

export interface Options {
  draw: number;
  passes: number | null;
}

export interface OwnAct {
  at: number;
  act: "make_owner" | "change_setting" | "download_backup" | "appoint" | "dismiss" | "rename" | "bar" | "unbar" | "remove" | "readmit" | "reset_password" | "strike" | "invite" | "revoke" | "pin" | "close_tournament" | "unlist_tournament" | "list_tournament" | "remove_entrant" | "reinstate_entrant";
  by_me: boolean;
  detail: string;
  reason: string;
}

export interface OwnAssessment {
  attempt: number;
  accuracy: number | null;
  luck: number;
  faults: string[];
}

export interface OwnChallenge {
  at: number;
  sender: string;
  receiver: string | null;
  draw: number;
  rated: boolean;
  closed: string | null;
}

export interface OwnDuel {
  outcome: "won" | "lost" | "drawn" | "void";
  rating_before: number;
  rating: number;
}

export interface OwnGame {
  info: GameInfo;
  actions: Act[] | null;
  duel: OwnDuel | null;
  assessments: OwnAssessment[];
  retries: Try[];
  puzzle: OwnTry | null;
}

export interface OwnTournament {
  tournament: string;
  name: string;
  organised: boolean;
  rounds: Round[];
}

export interface OwnTry {
  solved: boolean;
  rating_before: number;
  rating: number;
}

export interface Par {
  type: "par";
  deal: string;
  rules: Options;
  marks: HouseMark[] | null;
  ghost: ParGhost | null;
}

export interface ParGhost {
  level: number;
  points: [number, number, number, number][];
}

export interface PastGame {
  ended_at: number;
  won: boolean;
  foundation_cards: number;
  elapsed_ms: number;
  score: number;
  hinted: boolean;
  program: boolean;
}

export interface Phrase {
  text: string;
  values: Record<string, unknown>;
}

export interface Pinned {
  text: string;
  at: number;
}

export interface Place {
  game: string;
  attempt: number;
  version: number;
}

export interface PlayedFor {
  kind: "race" | "duel" | "tournament";
  id: string | null;
  outcome: "won" | "lost" | "drawn" | "void" | null;
  opponent: Named | null;
  level: number | null;
  place: number | null;
  racers: number | null;
  round: number | null;
  name: string | null;
  weekly: boolean;
}

export interface PlayerSettings {
  type: "settings";
  settings: Record<string, boolean | string>;
}

export interface Pong {
  type: "ok";
  now: number;
}

export interface PopularDeal {
  deal: string;
  rules: Options;
  players: number;
  winners: number;
}

export interface PopularDeals {
  type: "deals";
  deals: PopularDeal[];
}

export interface PresenceView {
  type: "presence";
  online: number;
  names: Named[];
  duels: number[];
  races: number;
}

export interface ProfileView {
  type: "profile";
  player: Named;
  level: number | null;
  ratings: Record<number, RatingView>;
  duels: DuelView[];
  running: string | null;
  head_to_head: HeadToHead | null;
  following: boolean;
  blocked: boolean;
}

export interface Progress {
  type: "progress";
  game: string;
  attempt: number;
  points: [number, number, number, number][];
}

export interface PuzzleRating {
  before: number;
  after: number | null;
}

export interface PuzzleStats {
  type: "puzzle_stats";
  rating: number;
  provisional: boolean;
  solved: number;
  tried: number;
  themes: Record<"split" | "back" | "king" | "shift" | "order", Score>;
  streak: number;
  best_streak: number;
  daily: "open" | "solved" | "failed" | null;
}

export interface PuzzleTally {
  rating: Rating;
  score: Score;
  themes: Record<"split" | "back" | "king" | "shift" | "order", Score>;
  streak: number;
  streak_rating: number;
  best_streak: number;
}

export interface PuzzleView {
  type: "puzzle";
  puzzle: string;
  draw: 1 | 3;
  board: BoardView;
  stock: string[];
  day: string | null;
  game: string;
  state: "open" | "solved" | "failed";
  rating: PuzzleRating;
  streak: number | null;
  solution: Action[] | null;
  debrief: Debrief | null;
}

export interface RaceList {
  type: "races";
  races: Lobby[];
  own: string[];
}

export interface RaceTally {
  run: number;
  won: number;
}

export interface RaceView {
  type: "race";
  race: string;
  state: "lobby" | "countdown" | "running" | "over";
  rules: Rules;
  minutes: number;
  public: boolean;
  host: string | null;
  starts_in_ms: number | null;
  ends_in_ms: number | null;
  game: string | null;
  joined: boolean;
  dropped: boolean;
  removed: boolean;
  deal: string | null;
  rematch: string | null;
  racers: Racer[];
}

export interface Racer {
  player: Named;
  connected: boolean;
  status: string;
  foundation_cards: number;
  down: number;
  moves: number;
  elapsed_ms: number;
  place: number | null;
  game: string | null;
  high: HighPoint;
  program: boolean;
}

export interface RankedResult {
  game: string;
  attempt: number;
  deal: string | null;
  foundation_cards: number;
  elapsed_ms: number;
  moves: number;
  ended_at: number;
}

export interface RankedResults {
  type: "ranked_results";
  results: RankedResult[];
  next: number | null;
}

export interface Rating {
  points: number;
  deviation: number;
}

export interface RatingChange {
  before: number;
  after: number | null;
  provisional: boolean;
}

export interface RatingView {
  rating: number;
  provisional: boolean;
  duels: number;
  won: number;
  lost: number;
  drawn: number;
  streak: number;
  best_streak: number;
  best_rating: number | null;
  best_opponent: number | null;
  best_ms: number | null;
  chart: [number, number][];
}

export interface Reason {
  why: "base" | "follows" | "frees" | "clears" | "empties" | "shifts" | "turns";
  card?: string | null;
  onto?: string | null;
}

export interface RecoveryCode {
  type: "recovery_code";
  code: string;
}

export interface Renamed {
  type: "renamed";
  player: Named;
}

export interface Replay {
  type: "replay";
  steps: ReplayStep[];
  next: number | null;
}

export interface ReplayStep {
  version: number;
  action: Action | null;
  view: View;
  final: boolean;
}

export interface Retry {
  type: "retry";
  exercise: Exercise;
  mark: "best" | "slip" | "mistake";
  loss: number;
  versions: number[];
}

export interface Review {
  type: "review";
  game: string;
  attempt: number;
  deal_verdict: "winnable" | "unwinnable" | "unknown";
  final_verdict: "winnable" | "unwinnable" | "unknown";
  losing_version: number | null;
  winning_line: Action[] | null;
  timeline: Array<[number, "winnable" | "unwinnable" | "unknown"]>;
  retry_version: number | null;
  retry_line: Action[];
  retry_boards: BoardView[];
  losing_move_was: "mistake" | "bad_luck" | null;
  chances: [number, number][];
  decisions: Decision[];
  accuracy: number | null;
  missed_way: boolean;
  full_strength: boolean;
  guarded: boolean;
}

export interface ReviewProgress {
  type: "review_progress";
  game: string;
  attempt: number;
  fraction: number;
}

export interface Rival {
  player: Named;
  home_at: number[];
  foundation_cards: number;
  elapsed_ms: number;
  moves: number | null;
  game: string | null;
  program: boolean;
  finished: boolean;
  house: boolean;
  level: number | null;
  rating: number;
  provisional: boolean;
}

export interface Round {
  round: number;
  game: string;
  began_at: number;
  ended: boolean;
  foundation_cards: number;
  elapsed_ms: number;
  program: boolean;
}

export interface RoundResult {
  round: number;
  ended: boolean;
  foundation_cards: number;
  elapsed_ms: number;
  game: string | null;
}

export interface Rules {
  draw: 1 | 3;
  scoring: "standard" | "timed" | "vegas";
  passes: number | null;
}

export interface Rung {
  rank: number;
  player: Named;
  rating: number;
  provisional: boolean;
  duels: number;
  won: number;
}

export interface RunningTournaments {
  type: "running_tournaments";
  tournaments: TournamentSummary[];
}

export interface SavedGame {
  game: string;
  deal: string;
  rules: Rules;
  status: "playing" | "paused" | "won" | "resigned" | "timed_out" | "solved" | "failed";
  attempt: number;
  moves: number;
  score: number;
  elapsed_ms: number;
  foundation_cards: number;
  played_at: number;
  counts: boolean;
  offline: boolean;
  race: string | null;
  contest: "duel" | "tournament" | null;
  contest_id: string | null;
  place: number | null;
  board: BoardView | null;
  high: HighPoint;
  best: Ended | null;
  wins: number;
  closed: boolean;
  played_for: PlayedFor | null;
}

export interface Score {
  solved: number;
  tried: number;
}

export interface SeasonLine {
  rank: number;
  player: Named;
  foundation_cards: number;
  elapsed_ms: number;
  played: number;
}

export interface SentChallengeItem {
  kind: "sent_challenge";
  at: number;
  player: Named | null;
  challenge: string;
  draw: number;
  rated: boolean;
}

export interface SeriesView {
  type: "series";
  series: string;
  name: string;
  repeat: "daily" | "weekly";
  time_zone: string;
  stopped: boolean;
  organising: boolean;
  next: TournamentSummary | null;
  season: number;
  seasons: number;
  length: number;
  tournaments: TournamentSummary[];
  table: SeasonLine[];
  champion: Named | null;
}

export interface SettingView {
  value: string;
  fixed: boolean;
}

export interface Side {
  player: Named;
  home_at: number[];
  foundation_cards: number;
  elapsed_ms: number;
  moves: number | null;
  game: string | null;
  program: boolean;
  finished: boolean;
}

export interface SiteChanged {
  type: "site_changed";
  name: string;
  welcome: string;
  invite_only: boolean;
  time_zone: string;
}

export interface SiteView {
  type: "site";
  settings: Record<"name" | "welcome" | "access" | "language" | "time_zone", SettingView>;
  moderators: Named[];
  health: HealthView;
}

export interface Statistics {
  type: "stats";
  options: Tally[];
  races: RaceTally;
  duels: DuelRecord;
  tournaments: TournamentRecord;
}

export interface TableEntry {
  rank: number | null;
  player: Named;
  foundation_cards: number;
  elapsed_ms: number;
  program: boolean;
  rounds: RoundResult[];
}

export interface Tally {
  wins: number;
  streak: number;
  best_streak: number;
  best_ms: number | null;
  median_ms: number | null;
  rules: Rules;
  games: number;
  unfinished: number;
  program_wins: number;
  unaided: Wins;
  best_scores: PastGame[];
  bankroll: number | null;
  recent: PastGame[];
}

export interface Ticket {
  type: "download";
  path: string;
}

export interface TournamentChanged {
  type: "tournament_changed";
  tournament: string;
}

export interface TournamentCsv {
  type: "tournament_csv";
  text: string;
}

export interface TournamentEndedItem {
  kind: "tournament_ended";
  at: number;
  player: Named | null;
  tournament: string;
  name: string;
  weekly: boolean;
}

export interface TournamentList {
  type: "tournaments";
  public: TournamentSummary[];
  own: TournamentSummary[];
  next: number | null;
}

export interface TournamentRecord {
  entered: number;
  rounds: number;
}

export interface TournamentStartedItem {
  kind: "tournament_started";
  at: number;
  player: Named | null;
  tournament: string;
  name: string;
  weekly: boolean;
}

export interface TournamentSummary {
  tournament: string;
  state: "upcoming" | "running" | "over";
  name: string;
  organiser: Named | null;
  rules: Rules;
  deals: number;
  minutes: number;
  closes_at: number;
  closes_in_ms: number;
  public: boolean;
  unlisted: boolean;
  players: number;
  starts_at: number | null;
  starts_in_ms: number | null;
  live: boolean;
  series: string | null;
}

export interface TournamentTable {
  type: "tournament_table";
  tournament: string;
  total: number;
  entries: TableEntry[];
  own: TableEntry | null;
  next: string | null;
  left_off: LeftOff[];
}

export interface TournamentView {
  type: "tournament";
  tournament: string;
  state: "upcoming" | "running" | "over";
  name: string;
  organiser: Named | null;
  rules: Rules;
  deals: number;
  minutes: number;
  closes_at: number;
  closes_in_ms: number;
  public: boolean;
  unlisted: boolean;
  players: number;
  starts_at: number | null;
  starts_in_ms: number | null;
  live: boolean;
  series: string | null;
  organising: boolean;
  may_remove: boolean;
  removed: boolean;
  joined: boolean;
  round: number | null;
  round_starts_in_ms: number | null;
  rounds: Round[];
  deal_ids: string[] | null;
}

export interface Trophies {
  type: "trophies";
  player: Named;
  months: MonthRecord[];
  days_needed: Record<"bronze" | "silver" | "gold", number>;
}

export interface Try {
  exercise: string;
  at: number;
  solved: boolean;
}

export interface Uploaded {
  type: "uploaded";
  game: string;
  version: number;
}

export interface Verdict {
  type: "verdict";
  outcome: "going" | "good" | "worse";
  loss: number;
  cost: Phrase;
}

export interface View {
  type: "game";
  game: string;
  version: number;
  deal: string;
  rules: Rules;
  attempt: number;
  status: "playing" | "paused" | "won" | "resigned" | "timed_out" | "solved" | "failed";
  stuck: boolean;
  score: number;
  moves: number;
  undos: number;
  hints: number;
  pass: number;
  elapsed_ms: number;
  clock_running: boolean;
  played_at: number;
  away: boolean;
  high: HighPoint;
  board: BoardView | null;
  legal: Legal;
  safe: string[];
  recycle_cost: number;
  ranked: boolean;
  practice: boolean;
  race: string | null;
  contest?: Contest;
  hint?: Advice;
}

export interface Watchers {
  type: "watchers";
  game: string;
  count: number;
  present: boolean;
}

export interface Welcome {
  type: "welcome";
  player: Named;
  token: string;
  public_url: string | null;
  now: number;
  invite_only: boolean;
  barred: boolean;
  moderator: boolean;
  notices: Notice[];
  settings: Record<string, boolean | string>;
  owner: boolean;
  protocol: number;
}

export interface Why {
  kind: "blind" | "place" | "buried" | "shallow" | "foundation" | "king" | "shift" | "draw" | "order" | "unclear";
  reason: string;
  cost: Phrase;
  keeps: Phrase;
  line: Action[];
}

export interface Winner {
  player: Named;
  tournament: TournamentSummary;
}

export interface Wins {
  wins: number;
  streak: number;
  best_streak: number;
  best_ms: number | null;
  median_ms: number | null;
}

export interface You {
  type: "player";
  player: Named;
}
