import{a as o,b as r}from"./chunk-36CFKAPK.js";import"./chunk-ZH4DXB5X.js";import"./chunk-T7QNMN5Q.js";import"./chunk-F25UBMAJ.js";export{o as noteSeat,r as showSeats};
//# sourceMappingURL=seats-QJXH4SSW.js.map
