import { t } from "../locales/text.js";
import { h } from "./dom.js";

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** The bundle has each sheet beside the scripts, under a name with a hash. @param {string} path */
function load(path) {
  const href = new URL(STYLESHEETS[path], import.meta.url).href;
  sheets[path] ??= new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}

/**
 * Adds style sheets to the page, each once. A module that is loaded late calls this at its top. It must not await
 * there: Safari fails such a module when it is imported twice at once.
 * @param {string[]} paths
 */
export const stylesheet = (...paths) => paths.forEach(load);

/** Some of the page's own files did not come. */
export class NotLoaded extends Error {}

let hasFailed = false;

/** Whether some file has failed to come. A browser does not ask for it again until the page is reloaded. */
export const isIncomplete = () => hasFailed;

/** A module, once the sheets that it asked for have come too. @template Module @param {Promise<Module>} importing */
export async function styled(importing) {
  try {
    const module = await importing;
    await Promise.all(Object.values(sheets));
    return module;
  } catch (cause) {
    hasFailed = true;
    throw new NotLoaded(t("This page could not be fetched from the server."), { cause });
  }
}
