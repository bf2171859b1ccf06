import assert from "node:assert/strict";
import { test } from "node:test";
import { formatsFor } from "../../../client/locales/formats.js";
import { fromServer, hintReason } from "../../../client/locales/from-server.js";
import { sentences } from "../../../client/locales/text.js";

test("numbers and times follow the browser's region, in any language of the page", () => {
  for (const [language, browser, number, time] of [
    ["en", "en-US", "12,345.5", /^8:00\sPM$/],
    ["en", "en-GB", "12,345.5", /^20:00$/],
    ["es", "es-MX", "12,345.5", /^0?8:00\sp/],
    ["es", "es", "12.345,5", /^20:00$/],
    ["en", "de-DE", "12.345,5", /^20:00$/],
    ["de", "en-US", "12,345.5", /^0?8:00\sPM$/],
    ["en", "en-US@posix", "12,345.5", /PM/],
    ["en", "C", "12,345.5", /^20:00$/],
  ]) {
    const formats = formatsFor(language, browser);
    assert.equal(formats.number(12345.5), number, browser);
    assert.match(new Date(2026, 0, 1, 20).toLocaleString(formats.tag, { timeStyle: "short" }), time);
  }
});

test("no space follows a wide full stop, and a name that has one stays as it is", () => {
  assert.equal(sentences("One.", false, "Two."), "One. Two.");
  assert.equal(sentences("一。", "「娘。 A」です。", "三。"), "一。「娘。 A」です。三。");
  const said = (text) => ({ text, values: {} });
  assert.equal(fromServer({ text: "{s0} {s1}", values: { s0: said("一。"), s1: said("二。") } }), "一。二。");
});

test("a hint's reason is worded a sentence at a time, with its cost as a number", () => {
  const reason = "Nothing else can be played. Recycling the stock will lower your score by 100.";
  assert.equal(hintReason(reason), reason);
  assert.match(hintReason("Recycling the stock will lower your score by 1000."), /by 1\D000\.$/);
});
