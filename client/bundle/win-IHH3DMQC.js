import{q as o,r}from"./chunk-T7QNMN5Q.js";import"./chunk-F25UBMAJ.js";export{r as sharingLater,o as showWin};
//# sourceMappingURL=win-IHH3DMQC.js.map
