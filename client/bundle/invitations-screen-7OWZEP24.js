import{a as o,b as r}from"./chunk-3C3LCJUO.js";import"./chunk-UVC6ZWX6.js";import"./chunk-YDN36IWL.js";import"./chunk-T7QNMN5Q.js";import"./chunk-F25UBMAJ.js";export{r as revoke,o as show};
//# sourceMappingURL=invitations-screen-7OWZEP24.js.map
