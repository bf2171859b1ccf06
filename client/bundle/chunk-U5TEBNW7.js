import{A as o,u as t}from"./chunk-F25UBMAJ.js";o("/features/account/account.css");var a=(c,e,s)=>t("div",{class:"setting"},t("div",{},t("strong",{},c),s&&t("p",{class:"note"},s)),e);export{a};
//# sourceMappingURL=chunk-U5TEBNW7.js.map
