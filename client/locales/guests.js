import { isEnglish, t } from "./text.js";

/** @param {string} list */
function anyOf(list) {
  const words = list.split(/\s*[,、，]\s*/);
  return words[Math.floor(Math.random() * words.length)];
}

/** A new guest's name in their own language. The server names those who speak English. */
export function guestName() {
  if (isEnglish) return undefined;
  // Translators: any number of words. Every mood must agree with every animal, and a name has at most 32 characters.
  const mood = anyOf(t("Bold, Calm, Clever, Jolly, Lucky, Nimble, Patient, Swift"));
  const animal = anyOf(t("Badger, Beaver, Bison, Falcon, Fox, Lynx, Raven, Wolf"));
  return t("{mood} {animal} {number}", { mood, animal, number: 10 + Math.floor(Math.random() * 90) });
}
