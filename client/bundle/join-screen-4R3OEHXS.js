import{fa as n}from"./chunk-T7QNMN5Q.js";import{Ba as e,X as o,d as i,l as p}from"./chunk-F25UBMAJ.js";function b({signal:a}){let r=()=>{let{player:t,inviteOnly:m}=o;i(m?"/club":"/",{replace:!0}),t&&m&&e(p("You are a member already, as {name}.",{name:n(t)}))};o.player?r():o.on("online",r,a)}export{b as show};
//# sourceMappingURL=join-screen-4R3OEHXS.js.map
