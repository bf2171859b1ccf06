import { site } from "../browser/site.js";
import { t } from "../locales/text.js";
import { button, field } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { copyLink, publicLink } from "./share.js";
import { stylesheet } from "./stylesheet.js";

stylesheet("/ui/styles/share-control.css");

/** @param {string} url */
export const qrCode = (url) =>
  h("img", { class: "qr-code", src: `/qr.svg?${new URLSearchParams({ url })}`, alt: t("QR code") });

/** A link to hand to others: to copy, to send, or to scan. @param {{label: string, path: string}} link */
export function shareControl({ label, path }) {
  const url = publicLink(path);
  const input = h("input", { readonly: true, value: url });
  input.addEventListener("focus", () => input.select());
  const send = () => navigator.share({ title: site.name, url }).catch(() => {});
  const code = () => qrCode(url);
  const enlarge = () => openDialog(label, code(), h("p", { class: "qr-link" }, url));
  return h(
    "div",
    { class: "share-control" },
    field(label, input),
    button(t("Copy"), () => copyLink(path), { icon: "link" }),
    "share" in navigator && button(t("Share"), send),
    h("button", { type: "button", class: "qr-button", title: t("Enlarge the QR code"), onclick: enlarge }, code()),
  );
}
