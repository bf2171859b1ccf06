import{fa as n}from"./chunk-U367KHJG.js";import{Ba as e,X as o,d as i,l as p}from"./chunk-B5MMENT3.js";function b({signal:a}){let r=()=>{let{player:t,inviteOnly:m}=o;i(m?"/club":"/",{replace:!0}),t&&m&&e(p("You are a member already, as {name}.",{name:n(t)}))};o.player?r():o.on("online",r,a)}export{b as show};
//# sourceMappingURL=join-screen-TN5DGPCG.js.map
