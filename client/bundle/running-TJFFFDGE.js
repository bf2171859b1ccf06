import{a as o,b as r,c as m,d as p}from"./chunk-IJIAJGPZ.js";import"./chunk-ZH4DXB5X.js";import"./chunk-T7QNMN5Q.js";import"./chunk-F25UBMAJ.js";export{r as noteAnyDuel,m as noteEnded,o as noteRunning,p as showRunning};
//# sourceMappingURL=running-TJFFFDGE.js.map
