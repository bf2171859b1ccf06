// Every text that a player reads is written in English, and looked up in the catalogue of the page's language.

import { formatsFor } from "./formats.js";

/** By the English, after any context and \u0004 as in gettext. A plural has a list of forms. @typedef {Record<string, string | string[]>} Catalogue */
/** @typedef {Record<string, string | number>} Values */

/** The server puts a script that sets this ahead of the modules, so a text may be a constant. English has none. */
const { catalogue } = /** @type {{catalogue?: {locale: string, texts: Catalogue}}} */ (globalThis);

/** The tag of the page's language. */
export const locale = catalogue?.locale ?? "en";
export const isEnglish = locale.split("-")[0] === "en";
const translations = new Map(Object.entries(catalogue?.texts ?? {}));

const formats = formatsFor(locale, globalThis.navigator?.language);
const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];

/** `t("Deal {deal}", { deal })`. @param {string} english @param {Values} [values] */
export const t = (english, values) => fill(translated(english), values).join("");

/** For English that has two meanings: `tc("button", "Deal")`. @param {string} context @param {string} english @param {Values} [values] */
export const tc = (context, english, values) =>
  fill(String(translations.get(`${context}\u0004${english}`) ?? english), values).join("");

/** `tn("{count} move", "{count} moves", 3)`. @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function tn(one, many, count, values) {
  const forms = translations.get(one);
  const text = Array.isArray(forms) ? pluralForm(forms, count) : count === 1 ? one : many;
  return fill(text, { count: numeral(count), ...values }).join("");
}

/**
 * A text with elements in it, as children for `h`: `rich("{name} won", { name: playerName(winner) })`.
 * @template Part @param {string} english @param {Record<string, Part>} values
 */
export const rich = (english, values) => fill(translated(english), values);

/** "1,234". @param {number} number @param {Intl.NumberFormatOptions} [options] */
export const numeral = (number, options) => formats.number(number, options).replace("-", "−");

/** @param {number | Date} moment @param {Intl.DateTimeFormatOptions} options */
export const dateText = (moment, options = { dateStyle: "medium" }) =>
  new Date(moment).toLocaleString(formats.tag, options);

/** "Ann, Bo and Cy". @param {string[]} items @param {Intl.ListFormatType} type */
export const listText = (items, type = "conjunction") => new Intl.ListFormat(formats.tag, { type }).format(items);

/**
 * Those that are given, as one paragraph. Japanese and Chinese leave no space after their full stop.
 * @param {(string | false | 0 | null | undefined)[]} parts
 */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .map((part) => part + spaceAfter(String(part)))
    .join("")
    .trimEnd();

/** What parts this sentence from the next, where the two are in different elements. @param {string} sentence */
export const spaceAfter = (sentence) => (/[。！？][」』）”]?$/.test(sentence) ? "" : " ");

/** Whether the page can say this in its own language. @param {string} english */
export const isKnown = (english) => isEnglish || translations.has(english);

/** @param {string} english */
const translated = (english) => String(translations.get(english) ?? english);

/** A catalogue may leave out the last forms: Spanish says the same for "many" and "other". @param {string[]} forms @param {number} count */
function pluralForm(forms, count) {
  const rules = new Intl.PluralRules(locale);
  const used = /** @type {string[]} */ (rules.resolvedOptions().pluralCategories);
  const index = PLURAL_ORDER.filter((category) => used.includes(category)).indexOf(rules.select(count));
  return forms[Math.min(index, forms.length - 1)];
}

/** @template Part @param {string} text @param {Record<string, Part>} values @returns {(string | Part)[]} */
const fill = (text, values = {}) =>
  text
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? (values[part] ?? `{${part}}`) : part))
    .filter((part) => part !== "");
