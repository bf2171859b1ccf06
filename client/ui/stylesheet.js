import { h } from "./dom.js";

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** From beside the modules, so that a sheet is of their version and is cached like them. @param {string} path */
function load(path) {
  const href = new URL(`..${path}`, import.meta.url).href;
  sheets[path] ??= new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
  return sheets[path];
}

/**
 * Adds style sheets to the page, each once. A module that is loaded late awaits this at its top, so nothing shows unstyled.
 * @param {string[]} paths
 */
export const stylesheet = (...paths) => Promise.all(paths.map(load));
