import{a as p}from"./chunk-V7UPRCDR.js";import"./chunk-T7QNMN5Q.js";import{l as o,ub as r}from"./chunk-F25UBMAJ.js";function f({main:t,signal:m}){t.appendChild(r(o("Inbox"),p(m))).classList.add("narrow")}export{f as show};
//# sourceMappingURL=inbox-screen-UVJWYSMM.js.map
