import{a as o,b as r}from"./chunk-Z6MDVI5Y.js";import"./chunk-AMD3UP3S.js";import"./chunk-L663YP6W.js";import"./chunk-U367KHJG.js";import"./chunk-B5MMENT3.js";export{r as revoke,o as show};
//# sourceMappingURL=invitations-screen-SCIHSA6M.js.map
