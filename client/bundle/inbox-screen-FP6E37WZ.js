import{a as p}from"./chunk-6UYK5KNO.js";import"./chunk-U367KHJG.js";import{l as o,ub as r}from"./chunk-B5MMENT3.js";function f({main:t,signal:m}){t.appendChild(r(o("Inbox"),p(m))).classList.add("narrow")}export{f as show};
//# sourceMappingURL=inbox-screen-FP6E37WZ.js.map
