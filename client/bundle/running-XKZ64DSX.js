import{a as o,b as r,c as m,d as p}from"./chunk-JZTF2LGB.js";import"./chunk-MSLVDTRX.js";import"./chunk-U367KHJG.js";import"./chunk-B5MMENT3.js";export{r as noteAnyDuel,m as noteEnded,o as noteRunning,p as showRunning};
//# sourceMappingURL=running-XKZ64DSX.js.map
