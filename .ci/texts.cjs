// Fails on a text in the client that bypasses the catalogues. With --list, it prints the marked texts as JSON instead.

const { readdirSync, readFileSync } = require("node:fs");
const ts = require("typescript");

/** The functions of locales/text.js that mark a text, each with the meaning of its leading arguments. */
const FUNCTIONS = { t: ["text"], rich: ["text"], tc: ["context", "text"], tn: ["text", "plural"] };
/** Files that are not read: the bundle, artwork, and the two modules that translate texts held in variables. */
const EXEMPT = /^(bundle\/|table\/deck\/|ui\/icons|locales\/(text|from-server))/;

const PROSE = /^[A-Z]( ?[a-z])|[A-Za-z]{2}[,:.]? [a-z]{2}|§,? [a-z]{2}|[a-z]{2} §/;
/** Capitalised strings that are not prose: the names of keys, headers and errors. */
const NAMES = /^(Arrow\w+|Escape|Enter|Home|End|Tab|AltGraph|Dead|Process|Unidentified|(Ctrl|Shift)\+.*|Klondike-\w+|\w+Error)$/;
/** Properties and calls whose strings are code, even if they hold several words. */
const CODE = /^(class|className|d|transform|viewBox|cookie|easing|rel)$|querySelector(All)?$|closest$|matches$|matchMedia$|supports$|^console\./;
/** Calls and attributes that show even a single word to the player. A call's number is its first shown argument. */
const SHOWING = { h: 2, svg: 2, setText: 1, toast: 0, announce: 0, page: 0 };
const LABELS = /^("aria-label"|title|placeholder|alt|label)$/;

const texts = [];
const faults = [];

/** A literal's words, with § for each `${}`. */
function wordsOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  return ts.isTemplateExpression(node) ? [node.head, ...node.templateSpans.map((span) => span.literal)].map(({ text }) => text).join("§") : "";
}

function isStray(node) {
  const words = wordsOf(node);
  if (!/[A-Za-z]{2}/.test(words) || NAMES.test(words) || node.parent.name === node) return false;
  let value = node;
  while (ts.isConditionalExpression(value.parent) || /^(&&|\|\||\?\?)$/.test(value.parent.operatorToken?.getText())) value = value.parent;
  const { name, left, expression, arguments: given } = value.parent;
  const user = (name ?? left?.name ?? expression)?.getText() ?? "";
  if (CODE.test(user)) return false;
  return PROSE.test(words) || (name ? LABELS.test(user) : given?.indexOf(value) >= SHOWING[user]);
}

/** Whether a call to t() or tn() gives a whole sentence. */
const isSentence = (node) => node && ts.isCallExpression(node) && /^tn?$/.test(node.expression.getText()) && /[.!?]$/.test(wordsOf(node.arguments[0]));

/** Whether a template or a call puts a space beside a sentence. Japanese and Chinese leave none after their full stop. */
function spacesSentences(node) {
  const parts = ts.isTemplateExpression(node) ? [node.head, ...node.templateSpans.flatMap((span) => [span.expression, span.literal])] : ts.isCallExpression(node) ? node.arguments : [];
  return parts.some((part, at) => part.text === " " && (isSentence(parts[at - 1]) || isSentence(parts[at + 1])));
}

function read(file) {
  const source = ts.createSourceFile(file, readFileSync(`client/${file}`, "utf8"), ts.ScriptTarget.Latest, true);
  const lines = source.text.split("\n");
  const visit = (node) => {
    const { line } = source.getLineAndCharacterOfPosition(node.getStart());
    const above = lines[line - 1] ?? "";
    const fault = (why) => faults.push(`client/${file}:${line + 1}: ${why}: ${node.getText().slice(0, 80)}`);
    const parts = ts.isCallExpression(node) && Object.hasOwn(FUNCTIONS, node.expression.getText()) && FUNCTIONS[node.expression.getText()];
    if (spacesSentences(node)) fault("join sentences with sentences() or spaceAfter(), not with a space");
    if (parts) {
      const literals = node.arguments.slice(0, parts.length);
      const note = above.match(/\/\/ Translators: (.*)/)?.[1];
      if (!literals.every(ts.isStringLiteral)) fault("a text must be one plain literal");
      else texts.push({ file: `client/${file}`, note, ...Object.fromEntries(parts.map((part, at) => [part, literals[at].text])) });
      node.arguments.slice(parts.length).forEach(visit);
    } else if (above.includes("// Not translated") && wordsOf(node)) return;
    else if (isStray(node) || (ts.isPropertyAssignment(node) && /^[A-Z][a-z]+$/.test(node.name.getText()) && ts.isCallExpression(node.parent.parent)))
      fault("outside the catalogue; use t(), or put `// Not translated: why` above it");
    else ts.forEachChild(node, visit);
  };
  ts.forEachChild(source, visit);
}

for (const file of readdirSync("client", { recursive: true }).sort()) if (file.endsWith(".js") && !EXEMPT.test(file)) read(file);
if (process.argv.includes("--list")) console.log(JSON.stringify(texts));
else if (faults.length) {
  console.error(faults.join("\n"));
  process.exitCode = 1;
}
