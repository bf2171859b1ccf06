import { svg } from "./dom.js";

/** Each icon is one stroked path on a 24-unit square. @type {Record<string, string>} */
const PATHS = {
  auto: "M5 3.5h14M12 21V8.5M7 13l5-5 5 5",
  cards:
    "M11 3.5h7.5a2 2 0 0 1 2 2V16a2 2 0 0 1-2 2H11a2 2 0 0 1-2-2V5.5a2 2 0 0 1 2-2zM5.5 7 4 7.4a1.7 1.7 0 0 0-1.2 2l2.7 10.3a2 2 0 0 0 2.4 1.4l1.6-.4",
  close: "M6 6l12 12M18 6 6 18",
  finish: "M6 11.5l6-6 6 6M6 18.5l6-6 6 6",
  flag: "M5.5 21V4c4-2.5 8 2.5 13 0v9.5c-5 2.5-9-2.5-13 0",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.4 9.6a2.6 2.6 0 1 1 4 2.2c-.9.5-1.4 1-1.4 1.8M12 16.8v.1",
  hint: "M9 17c0-3-3-3.8-3-8a6 6 0 0 1 12 0c0 4.2-3 5-3 8zM10 20.5h4",
  keys: "M4.5 6h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM8 14.5h8M6.5 10h.1M10.2 10h.1M13.8 10h.1M17.4 10h.1",
  link: "M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7l1-1",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  new: "M7.5 3h9a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9v6M9 12h6",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  play: "M7.5 4.5v15l12-7.5z",
  recycle: "M19.5 13.5a7.7 7.7 0 1 1-1.5-6.3L20 9.5M20 4.5v5h-5",
  redo: "M15.5 4.5l4.5 4.5-4.5 4.5M20 9H9.5a5.2 5.2 0 0 0 0 10.5H14",
  restart: "M4.5 13.5a7.7 7.7 0 1 0 1.5-6.3L4 9.5M4 4.5v5h5",
  settings:
    "M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8M14.5 5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM9.5 14a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  spent: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 6.5l11 11",
  trophy: "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3.5 1.5 5 3.7 5.3M16.5 6H20c0 3.5-1.5 5-3.7 5.3M12 14.5V20M8 20h8",
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.2 5.2 0 0 1 0 10.5H10",
};

/** @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
