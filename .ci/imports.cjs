// Who may import whom in client/, for dependency-cruiser. Dynamic imports and JSDoc's count too.

/** Each folder may import those to its right. */
const LAYERS = ["app", "features", "table", "ui", "browser", "game", "net", "locales"];

/** The other features that each may import. One that is not listed imports none. */
const FEATURES = {
  coach: ["play", "replay"],
  learn: ["coach", "history", "puzzles"],
  me: ["account", "boards", "coach", "duels", "history", "inbox", "people", "puzzles", "settings"],
  puzzles: ["boards", "play"],
  inbox: ["account"],
  people: ["inbox"],
  challenges: ["contest", "play", "inbox"],
  club: ["account", "boards", "contest", "people", "tournaments"],
  series: ["contest", "tournaments"],
  contest: ["play"],
  races: ["contest", "play", "account", "boards"],
  duels: ["contest", "play", "replay", "boards", "challenges", "people"],
  tournaments: ["contest", "play", "account"],
  moderation: ["account", "tournaments"],
  site: ["account", "moderation"],
  help: ["play"],
  play: ["boards", "settings", "offline", "people"],
  boards: ["history"],
  history: ["replay", "offline"],
};

const within = (...folders) => `^client/(${folders.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-circle", {}, { circular: true }),
    forbid("no-missing-file", {}, { couldNotResolve: true }),
    forbid("no-undeclared-folder", {}, { pathNot: within(...LAYERS) }),
    ...LAYERS.slice(1).map((layer, index) =>
      forbid("layers-point-down", { path: within(layer) }, { path: within(...LAYERS.slice(0, index + 1)) }),
    ),
    ...Object.entries(FEATURES).map(([feature, others]) =>
      forbid(
        "features-as-declared",
        { path: within(`features/${feature}`) },
        { path: within("features"), pathNot: within(`features/(${[feature, ...others].join("|")})`) },
      ),
    ),
    forbid(
      "features-as-declared",
      { path: "^client/features/([^/]+)/", pathNot: within(`features/(${Object.keys(FEATURES).join("|")})`) },
      { path: within("features"), pathNot: "^client/features/$1/" },
    ),
  ],
  options: { exclude: "^client/bundle/", detectJSDocImports: true, tsPreCompilationDeps: true },
};
