import{ha as s,ja as i}from"./chunk-T7QNMN5Q.js";import{A as o,u as t}from"./chunk-F25UBMAJ.js";o("/features/people/people.css");function d(n,p=[]){let m=({id:e})=>p.some(l=>l.id===e),r=i(n).map(e=>t("li",{"data-online":m(e)},s(e)));return t("ul",{class:"people"},r)}export{d as a};
//# sourceMappingURL=chunk-N7Q3VLKX.js.map
