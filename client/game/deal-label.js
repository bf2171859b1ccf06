// A secret deal goes by a star and a number, such as "Altair 417". The label comes from the id alone, which is random,
// so it tells nothing of the cards. It is too short to give the id away, and so now and then two deals share one.

// To change this list is to rename every deal.
const STARS =
  // Not translated: a deal has one label in every language.
  `Adhara Alcor Algol Alioth Alkaid Altair Aludra Antares Arneb Atlas Avior Capella Castor Cursa Deneb Diphda
  Electra Elnath Furud Hadar Hamal Izar Kochab Maia Markab Meissa Menkar Merak Merope Mimosa Mintaka Mira
  Mirfak Mizar Naos Nashira Nihal Nunki Polaris Pollux Procyon Regulus Rigel Sabik Sadira Sargas Sirius Tarazed
  Thuban Wezen`.split(/\s+/);

/** FNV-1a. @param {string} text */
const hash = (text) => [...text].reduce((sum, sign) => Math.imul(sum ^ sign.charCodeAt(0), 16777619), 2166136261) >>> 0;

/** @param {string} id */
export function labelOf(id) {
  const number = hash(id);
  return `${STARS[number % STARS.length]} ${100 + (Math.floor(number / STARS.length) % 900)}`;
}

/** The label that someone means by "altair 417" or "Deal Altair 417", or null. @param {string} text */
export function labelIn(text) {
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const [, word, number] = plain.match(/(?:^|[^a-z\d/])([a-z]+)[\s\p{P}]*(\d{3})[\s\p{P}]*$/iu) ?? [];
  const star = STARS.find((each) => each.toLowerCase() === word?.toLowerCase());
  return star ? `${star} ${number}` : null;
}
