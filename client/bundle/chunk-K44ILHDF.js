import{ha as s,ja as i}from"./chunk-U367KHJG.js";import{A as o,u as t}from"./chunk-B5MMENT3.js";o("/features/people/people.css");function d(n,p=[]){let m=({id:e})=>p.some(l=>l.id===e),r=i(n).map(e=>t("li",{"data-online":m(e)},s(e)));return t("ul",{class:"people"},r)}export{d as a};
//# sourceMappingURL=chunk-K44ILHDF.js.map
