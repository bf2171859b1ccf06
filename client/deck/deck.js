/** Adds the shapes that all cards share to the document. */
export function installDeck() {}

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 */
function shape(name, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}

/** @param {string} fill */
function blank(fill) {
  const svg = shape("svg", { viewBox: "0 0 250 350", "aria-hidden": "true", class: "deck-card" });
  svg.append(shape("rect", { width: "250", height: "350", rx: "17.5", fill, stroke: "#888" }));
  return /** @type {SVGSVGElement} */ (svg);
}

/** @param {string} card such as "TD" */
export function cardFace(card) {
  const svg = blank("#fff");
  const index = shape("text", { x: "14", y: "60", "font-size": "60", fill: /[HD]/.test(card) ? "#c22" : "#111" });
  index.textContent = card;
  svg.append(index);
  return svg;
}

export function cardBack() {
  return blank("#247");
}
