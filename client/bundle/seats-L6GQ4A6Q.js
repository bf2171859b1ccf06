import{a as o,b as r}from"./chunk-GQFQYVAY.js";import"./chunk-MSLVDTRX.js";import"./chunk-U367KHJG.js";import"./chunk-B5MMENT3.js";export{o as noteSeat,r as showSeats};
//# sourceMappingURL=seats-L6GQ4A6Q.js.map
