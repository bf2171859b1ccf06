// Numbers, dates and times have their words in the page's language, and their form from the browser's region.

/** @param {string} language The page's. @param {string} [browser] The tag of the browser's first language. */
export function formatsFor(language, browser = "en-GB") {
  const own = localeOf(browser);
  const { hourCycle } = new Intl.DateTimeFormat(own.baseName, { hour: "numeric" }).resolvedOptions();
  // Intl knows only some pairs of language and region, so the clock and the separators are carried over by themselves.
  const tag = new Intl.Locale(language, { region: own.maximize().region, hourCycle }).toString();
  const sample = new Intl.NumberFormat(`${own.baseName}-u-nu-latn`).formatToParts(12345.6);
  const separators = new Map(
    sample.filter(({ type }) => type === "group" || type === "decimal").map(({ type, value }) => [type, value]),
  );
  const usual = new Intl.NumberFormat(tag);
  /** @param {number} value @param {Intl.NumberFormatOptions} [options] */
  const number = (value, options) =>
    (options ? new Intl.NumberFormat(tag, options) : usual)
      .formatToParts(value)
      .map((part) => separators.get(part.type) ?? part.value)
      .join("");
  return { tag, number };
}

/** Some browsers pass on the system's setting unchecked, such as "en-US@posix" or "C". @param {string} tag */
const localeOf = (tag) => new Intl.Locale(tag.match(/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?\b/i)?.[0] ?? "en-GB");
