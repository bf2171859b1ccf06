// What the server has written into the page about the site.

/**
 * @typedef {object} Site
 * @property {string} name
 * @property {string} welcome The operator's line of welcome, or "".
 * @property {boolean} inviteOnly Whether the site was closed to strangers when the page was loaded.
 * @property {string} timeZone The site's own, by its IANA name.
 * @property {Record<string, string>} languages Each language's own name, by its tag.
 * @property {string} root The sub-path that the site is served under, such as "/cards", or "".
 * @property {string | null} url The site's URL for shared links, or null to use this page's own.
 */

/** @type {Site} */
export const site = JSON.parse(String(document.getElementById("site")?.textContent));
