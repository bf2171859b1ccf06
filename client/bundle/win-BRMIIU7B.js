import{q as o,r}from"./chunk-U367KHJG.js";import"./chunk-B5MMENT3.js";export{r as sharingLater,o as showWin};
//# sourceMappingURL=win-BRMIIU7B.js.map
