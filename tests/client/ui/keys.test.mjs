import assert from "node:assert/strict";
import { test } from "node:test";
import { keyName } from "../../../client/ui/keys.js";

const NAMES = ["5", "D", "Ctrl+Z", "Ctrl+Shift+Z", "?"];

/** For each of NAMES, what a layout reports: the character typed, and the place of its key. */
const LAYOUTS = {
  Persian: ["۵ Digit5", "ی KeyD", "ظ KeyZ", "ك KeyZ", "؟ Slash"],
  Arabic: ["٥ Digit5", "ي KeyD", "ئ KeyZ", "~ KeyZ", "؟ Slash"],
  AZERTY: ["( Digit5", "d KeyD", "z KeyW", "Z KeyW", "? KeyM"],
  Russian: ["5 Digit5", "в KeyD", "я KeyZ", "Я KeyZ", "? Digit7"],
};

const press = (key, code, held = {}) => ({ key, code, getModifierState: () => false, ...held });

test("shortcuts work on every layout", () => {
  for (const [layout, keys] of Object.entries(LAYOUTS)) {
    const found = NAMES.map((name, index) => {
      const held = { ctrlKey: name.includes("Ctrl"), shiftKey: name.includes("Shift") || name === "?" };
      return keyName(press(...keys[index].split(" "), held), NAMES);
    });
    assert.deepEqual(found, NAMES, layout);
  }
});

test("Colemak's semicolon and Dvorak's L do not pause, though they lie where a US keyboard has P", () => {
  assert.deepEqual(
    [";", "l", "p"].map((key) => keyName(press(key, "KeyP"), ["P"])),
    [undefined, undefined, "P"],
  );
});
