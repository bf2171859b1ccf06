// Builds client/bundle/, the scripts and style sheets that the server serves. With --check, it fails if that is stale.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const CLIENT = fileURLToPath(new URL("../client", import.meta.url));
const BUNDLE = join(CLIENT, "bundle");
const SHEET_LOADER = "ui/stylesheet.js";
/** The late modules that work without a server. The service worker keeps them with the page. */
const OFFLINE = ["game/offline/offline-judge.js", "app/game-screen.js", "features/help/help-screen.js"];
const OPTIONS = {
  absWorkingDir: CLIENT,
  outdir: BUNDLE,
  entryNames: "[name]-[hash]",
  target: ["chrome112", "edge112", "firefox121", "safari16.5"],
  charset: "utf8",
  bundle: true,
  minify: true,
  sourcemap: true,
  metafile: true,
  write: false,
};

/** A file's path as esbuild writes it. */
const inClient = (file) => relative(CLIENT, file).replaceAll("\\", "/");

const SOURCES = readdirSync(CLIENT, { recursive: true })
  .map((path) => inClient(join(CLIENT, path)))
  .filter((path) => /\.(js|css)$/.test(path) && !path.startsWith("bundle/"))
  .sort();

/** The bundle's files, by name. */
const files = new Map();

/** Adds a build's files to the bundle. Returns esbuild's metadata for each file, with its name added. */
async function add(options) {
  const { outputFiles, metafile, warnings } = await build({ ...OPTIONS, ...options });
  if (warnings.length) process.exit(1); // esbuild has printed them.
  for (const { path, text } of outputFiles) files.set(basename(path), text);
  return Object.entries(metafile.outputs).map(([path, output]) => ({ ...output, name: basename(path) }));
}

/** Builds first.css, and each other sheet as a file of its own. Returns a map from source paths to built names. */
async function addStylesheets() {
  const first = (await add({ entryPoints: ["first.css"] })).find(({ entryPoint }) => entryPoint);
  const later = SOURCES.filter((path) => path.endsWith(".css") && !(path in first.inputs));
  const sheets = [first, ...(await add({ entryPoints: later }))].filter(({ entryPoint }) => entryPoint);
  return Object.fromEntries(sheets.map(({ entryPoint, name }) => [`/${entryPoint}`, name]));
}

/**
 * esbuild makes a chunk for each set of screens that share a module, which would cut the first load into dozens of
 * requests. Modules that the same screens import become one chunk, so this plugin has screens import more than they use.
 * `extras` gives those further modules for the path of a module that is loaded late.
 */
const importingAlso = (extras) => ({
  name: "importing-also",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "late", path: inClient(resolve(resolveDir, path)) } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({
      contents: [...extras(path).map((extra) => `import "./${extra}";`), `export * from "./${path}";`].join("\n"),
      resolveDir: CLIENT,
    }));
  },
});

/**
 * Decides the chunks. Everything that main.js imports goes into the first. Modules that several late modules share go
 * into a second, unless they load a style sheet, which would then reach screens that have no use for it.
 */
async function chunking() {
  const { inputs } = (await build({ ...OPTIONS, entryPoints: ["main.js"], format: "esm", splitting: true })).metafile;
  const importsOf = (path, kind) => inputs[path].imports.filter((each) => each.kind === kind).map((each) => each.path);
  const reachedFrom = (start, known = new Set()) => {
    const found = new Set([start]);
    for (const path of found)
      for (const next of importsOf(path, "import-statement")) known.has(next) || found.add(next);
    return found;
  };
  const first = reachedFrom("main.js");
  const needs = (path) => [...reachedFrom(path, first)];
  const late = [...new Set(Object.keys(inputs).flatMap((path) => importsOf(path, "dynamic-import")))];
  const bringsSheet = (path) => needs(path).some((each) => importsOf(each, "import-statement").includes(SHEET_LOADER));
  const isShared = (path) => late.filter((each) => needs(each).includes(path)).length > 1;
  const shared = Object.keys(inputs)
    .filter((path) => isShared(path) && !bringsSheet(path))
    .sort();
  return importingAlso((path) => ["main.js", ...(needs(path).some((each) => shared.includes(each)) ? shared : [])]);
}

/** The module of each route's screen. It runs app/routes.js with each screen replaced by a stub that exports its path. */
async function screensByRoute() {
  const standIns = {
    name: "stand-ins",
    setup(plugin) {
      plugin.onLoad({ filter: /-screen\.js$/ }, ({ path }) => ({
        contents: `export const path = ${JSON.stringify(inClient(path))};`,
      }));
    },
  };
  const options = { entryPoints: ["app/routes.js"], format: "esm", sourcemap: false, plugins: [standIns] };
  const [{ text }] = (await build({ ...OPTIONS, ...options })).outputFiles;
  const { ROUTES } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const screenOf = async ([route, load]) => [route, (await load(new URLSearchParams())).path];
  return Promise.all(Object.entries(ROUTES).map(screenOf));
}

/** Builds the modules. Returns the name of the first chunk, and of the further files that each route and offline play need. */
async function addScripts(stylesheets) {
  const chunks = await add({
    entryPoints: ["main.js"],
    format: "esm",
    splitting: true,
    define: { STYLESHEETS: JSON.stringify(stylesheets) },
    plugins: [await chunking()],
  });
  const script = chunks.find(({ inputs }) => "main.js" in inputs).name;
  // The entry point only imports the first chunk, so the page names that chunk and saves a round trip.
  const entry = chunks.find(({ entryPoint }) => entryPoint === "main.js").name;
  for (const name of [entry, `${entry}.map`]) files.delete(name);

  const chunksOf = (screen) => {
    const chunk = chunks.find(({ entryPoint }) => entryPoint === `late:${screen}`);
    if (!chunk) return [];
    const imported = chunk.imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => basename(path));
    return [chunk.name, ...imported].filter((name) => name !== script);
  };
  const routes = (await screensByRoute()).map(([route, screen]) => [route, chunksOf(screen)]);
  const sheetsOf = (chunk) =>
    Object.keys(stylesheets)
      .filter((path) => files.get(chunk).includes(`"${path}"`))
      .map((path) => stylesheets[path]);
  const offline = new Set(OFFLINE.flatMap(chunksOf).flatMap((chunk) => [chunk, ...sheetsOf(chunk)]));
  return { script, routes: Object.fromEntries(routes), offline: [...offline] };
}

/** Builds a script that imports nothing, and returns its code. */
async function standalone(path, target = OPTIONS.target) {
  const options = { entryPoints: [path], target, bundle: false, sourcemap: false };
  return (await build({ ...OPTIONS, ...options })).outputFiles[0].text.trim();
}

/** Even a browser that is too old for the site must be able to parse the page's inline scripts. */
const inline = (path) => standalone(path, "es5");

const { "/first.css": stylesheet, ...later } = await addStylesheets();
const manifest = {
  stylesheet,
  ...(await addScripts(later)),
  inline: { early: await inline("early.js"), "old-browser": await inline("old-browser.js") },
  worker: await standalone("service-worker/worker.js"),
  files: [...files.keys()].sort(),
  // The tests compare this digest with the sources, and so find a stale bundle without running esbuild.
  sources: SOURCES.reduce((hash, path) => hash.update(readFileSync(join(CLIENT, path))), createHash("sha256")).digest(
    "hex",
  ),
};
files.set("manifest.json", `${JSON.stringify(manifest, null, 2)}\n`);

// Hidden files are a file manager's, such as .DS_Store.
const present = existsSync(BUNDLE) ? readdirSync(BUNDLE).filter((name) => !name.startsWith(".")) : [];
const isFresh =
  present.length === files.size &&
  present.every((name) => files.get(name) === readFileSync(join(BUNDLE, name), "utf8"));
if (!isFresh && process.argv.includes("--check")) {
  console.error("client/bundle/ is not what the sources build. Run `make client`, and commit the result.");
  process.exitCode = 1;
} else if (!isFresh) {
  rmSync(BUNDLE, { recursive: true, force: true });
  mkdirSync(BUNDLE);
  for (const [name, text] of files) writeFileSync(join(BUNDLE, name), text);
}
