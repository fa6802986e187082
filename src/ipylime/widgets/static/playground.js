var L=`/* Colours, the frame, and the controls that every view shares. */

:host {
  display: block;
  container-type: inline-size;
  color-scheme: light;
  /* Blue and orange stay apart in every common kind of colour blindness. */
  --for: #2470e0;
  --against: #d9690a;
  --for-ink: #1b5fc4;
  --against-ink: #ad5000;
  --ground: #fff;
  --raised: #f5f6f8;
  --line: #dde1e6;
  --groove: #d3d8df;
  --ink: #1b1f24;
  --quiet: #5a6470;
  --warn: #fff6dd;
  --error: #fdecec;
  --lit: 0;
}

:host([data-scheme="dark"]) {
  color-scheme: dark;
  --for: #62a0ff;
  --against: #ffa04a;
  --for-ink: #7fb2ff;
  --against-ink: #ffab5e;
  --ground: #16191e;
  --raised: #21262d;
  --line: #323941;
  --groove: #444c56;
  --ink: #e8ebef;
  --quiet: #9da7b3;
  --warn: #382f16;
  --error: #422023;
}

[data-side="for"] {
  --side: var(--for);
}

[data-side="against"] {
  --side: var(--against);
}

[data-side="neither"] {
  --side: var(--quiet);
}

* {
  box-sizing: border-box;
  scrollbar-width: thin;
}

p,
ul,
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}

:focus-visible {
  outline: 2px solid var(--for);
  outline-offset: 1px;
}

.card {
  max-width: 1180px;
  margin: 2px 0;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--ground);
  color: var(--ink);
  font:
    14px / 1.4 system-ui,
    sans-serif;
  text-align: start;
}

.quiet,
.aside {
  color: var(--quiet);
}

.aside {
  font-size: 12px;
}

button,
select,
textarea,
input[type="text"],
input[type="number"],
.picker {
  min-width: 0;
  padding: 4px 10px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--raised);
  color: inherit;
  font: inherit;
}

button {
  flex: none;
  cursor: pointer;
}

button:hover,
.picker:hover {
  border-color: var(--quiet);
}

button[aria-disabled="true"] {
  border-color: var(--line);
  opacity: 0.45;
  cursor: default;
}

button.primary {
  border-color: var(--for-ink);
  background: var(--for-ink);
  color: var(--ground);
}

button.link {
  padding: 2px 7px;
  border: 0;
  background: none;
}

button.link:hover,
button.link[aria-pressed="true"] {
  background: color-mix(in srgb, var(--ink) 9%, transparent);
  color: var(--ink);
}

input[type="range"] {
  width: 100%;
  min-width: 0;
  height: 20px;
  margin: 0;
  border-radius: 4px;
  appearance: none;
  background:
    linear-gradient(90deg, var(--knob) var(--filled), var(--groove) 0) center / 100% 4px no-repeat;
  cursor: pointer;
  /* Neutral, because blue already means "for". */
  --knob: var(--quiet);
}

input[type="range"]::-webkit-slider-thumb {
  width: 15px;
  height: 15px;
  border: 2px solid var(--knob);
  border-radius: 50%;
  appearance: none;
  background: var(--ground);
}

input[type="range"]::-moz-range-thumb {
  width: 11px;
  height: 11px;
  border: 2px solid var(--knob);
  border-radius: 50%;
  background: var(--ground);
}

input[type="checkbox"],
progress {
  flex: none;
  margin: 0;
  accent-color: var(--quiet);
}

.name {
  display: flex;
  min-width: 0;
  white-space: pre;
}

.name > :first-child {
  overflow: hidden;
  text-overflow: ellipsis;
}

.panes {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 16px 32px;
  padding: 12px 18px 14px;
}

.caption {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  min-height: 24px;
  margin-bottom: 6px;
  color: var(--quiet);
  font-size: 12px;
  font-weight: 600;
}

.caption > :first-child {
  margin-right: auto;
}

.error,
.cautions:has(p) {
  margin: 0 18px 12px;
  padding: 8px 12px;
  border-radius: 8px;
  background: var(--raised);
  font-size: 13px;
  overflow-wrap: anywhere;
}

.error {
  background: var(--error);
  white-space: pre-wrap;
}

.cautions {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 12px;
}

.cautions.doubtful:has(p) {
  background: var(--warn);
}

.cautions p + p {
  margin-top: 4px;
}

@container (max-width: 720px) {
  .panes {
    grid-template-columns: minmax(0, 1fr);
  }
}
`;var F=[["data-jp-theme-light",t=>t==="false"],["data-vscode-theme-kind",t=>!t.includes("light")],["data-theme",t=>t==="dark"],["theme",t=>t==="dark"]];function S(t){let e=matchMedia("(prefers-color-scheme: dark)"),r=[document.body,document.documentElement],n=()=>{let a=F.flatMap(([l,o])=>r.flatMap(s=>s.getAttribute(l)??[]).map(o));t.dataset.scheme=a[0]??e.matches?"dark":"light"},c=new MutationObserver(n),i=F.map(([a])=>a);for(let a of r)c.observe(a,{attributeFilter:i});return e.addEventListener("change",n),n(),()=>{c.disconnect(),e.removeEventListener("change",n)}}var C=t=>t>=1e-6&&t<1e15,R=(t,e)=>Math.max(0,e-1-Math.floor(Math.log10(t)));function w(t,e=3){return t===0?"0":C(Math.abs(t))?t.toLocaleString("en",{maximumFractionDigits:R(Math.abs(t),e)}):t.toExponential(e-1)}function z(t,e){let r=Math.abs(t),n=R(e,3),c=C(e)?r.toLocaleString("en",{minimumFractionDigits:n,maximumFractionDigits:n}):r.toExponential(2);return(t<0?"\u2212":"+")+c}function A(t,e){if(e!=="probability")return w(t);if(t>0&&t<.001)return"<0.1%";if(t>.999&&t<1)return">99.9%";let r=t>0&&t<.0995||t>.99&&t<1;return`${(100*t).toFixed(r?1:0).replace(/^-0$/,"0")}%`}function E(t){return t>=.8?"Good":t>=.5?"Rough":"Poor"}var k=(t,e,r,n="")=>`<label class="slider ${t}" title="${n}"><span>${e}</span><input type="range" ${r}><b aria-hidden="true"></b></label>`,P=t=>`<div class="weight w${t}"><span class="move"></span><span class="track"><i></i></span><b></b></div>`,j=(t,e)=>`<tr class="${t}"><th scope="row"><i></i>${e}</th><td></td><td></td></tr>`,N=['<section class="card" aria-label="LIME playground"><header>','<select class="surface" aria-label="Model"></select>','<select class="target" aria-label="Class"></select>','<p class="figures" aria-live="polite" aria-atomic="true">',`<strong data-testid="model-output" title="The model's answer"></strong> `,'<span class="quiet">local line expects <span data-testid="surrogate-output"></span></span></p>','<p class="quality quiet"><b></b> <span></span></p></header>','<div class="body"><div class="figure"><p class="axis up"><span></span><b></b><span></span></p>','<div class="plot"><svg viewBox="0 0 600 400" role="img" ','aria-label="The model in blue and orange, samples sized by proximity, and the local line">','<image width="600" height="400"/><circle class="reach"/><g class="samples"></g>','<path class="global"/><path class="halo"/><path class="local"/></svg>','<button class="instance" type="button" role="application" ','aria-label="Instance. The arrow keys move it"><svg viewBox="-20 -20 40 40">','<path d="M-15 0H15M0-15V15"/><path d="M-15 0H15M0-15V15"/></svg></button></div>','<p class="axis across"><span></span><b></b><span></span></p></div>','<div class="side"><div><p class="caption">Drag the cross to move the instance</p>',k("x0","",'min="0" max="300"'),k("x1","",'min="0" max="200"'),'</div><div><p class="weight"><span class="caption">Local weights</span><span class="sides">','<span class="against">\u25C2 against</span><span class="for">for \u25B8</span></span></p>',P(0),P(1),'</div><table><tr><th scope="col">Fit (R\xB2)</th><th scope="col">Near here</th>','<th scope="col">Everywhere</th></tr>',j("local","Local line"),j("global","Global line"),'</table><div><p class="key quiet"></p><p class="note" role="status"></p></div></div></div>','<p class="error" role="alert"></p><footer>',k("width","Locality",'min="0" max="11"',"The kernel's width, drawn as a ring: lower counts only the nearest samples"),k("count","Samples",'min="0" max="7"',"How many points the model is asked about"),'<button class="again" type="button">New samples</button>','<label class="compare"><input type="checkbox">Best global line</label></footer></section>'].join("");function u(t,e){t.textContent!==e&&(t.textContent=e)}var q=200,Q={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},v=({low:t,high:e},r)=>(r-t)/(e-t),y=({low:t,high:e},r)=>t+(e-t)*Math.max(0,Math.min(r,1));function $({step:t},e){let r=Math.max(0,Math.min(20,-Math.floor(Math.log10(t/5))));return w(Number(e.toFixed(r)),12).replace("-","\u2212")}var T=(t,e)=>`${300+q*t} ${200-q*e}`,O=t=>t?`M${T(...t[0])}L${T(...t[1])}`:"";function Y(t){let e=Math.min(1.25,(200/t.length)**.3);return t.map(([r,n,c,i])=>{let a=e*(2+5*Math.sqrt(c)),l=`transform="translate(${T(r,n)})" opacity="${.6+.4*c}"`,o=1.25*a;return i?`<circle ${l} r="${a}"/>`:`<path ${l} d="M${-o} 0L0 ${o}L${o} 0L0 ${-o}Z"/>`}).join("")}function H(t,e){let[r,n]=[t(".plot"),t(".instance")],c=({clientX:a,clientY:l})=>{let{left:o,bottom:s,width:p,height:m}=r.getBoundingClientRect(),[d,f]=e.backdrop.axes,h=y(d,(a-o)/p);e.send({x:[h,y(f,(s-l)/m)]})};r.onpointerdown=a=>{a.button||(a.preventDefault(),r.setPointerCapture(a.pointerId),n.focus({preventScroll:!0}),c(a))},r.onpointermove=a=>r.hasPointerCapture(a.pointerId)&&c(a),n.onkeydown=a=>{let l=Q[a.key];if(!l)return;a.preventDefault(),a.stopPropagation();let o=s=>{let p=e.backdrop.axes[s],m=l[s]*p.step*(a.shiftKey?2.5:.5);return y(p,v(p,e.settings.x[s]+m))};e.send({x:[o(0),o(1)]})};let i={};return()=>{let{backdrop:a,result:l,settings:o}=e;a!==i.backdrop&&(t("image").setAttribute("href",a.image),a.axes.forEach((d,f)=>{let[h,b]=[$(d,d.low),$(d,d.high)],g=t(f?".up":".across").children;for(let[x,Z]of[h,d.name,b].entries())u(g[x],Z)})),l!==i.result&&(t(".samples").innerHTML=Y(l.samples)),i={backdrop:a,result:l},t("path.global").setAttribute("d",O(o.show_global?a.global:null));for(let d of["path.halo","path.local"])t(d).setAttribute("d",O(l.line));let s=v(a.axes[0],o.x[0]),p=1-v(a.axes[1],o.x[1]);Object.assign(n.style,{left:`${100*s}%`,top:`${100*p}%`});let m={cx:600*s,cy:400*p,r:q*o.kernel_width};for(let[d,f]of Object.entries(m))t(".reach").setAttribute(d,`${f}`)}}var K=[.05,.07,.1,.15,.2,.25,.35,.5,.7,1,1.5,2],I=[10,20,50,100,200,500,1e3,2e3],B=(t,e)=>t.filter(r=>r<e).length;function _(t,e){let[r,n,c]=[...t.children],i=Number(n.max);return n.oninput=()=>e(n.valueAsNumber/i,n.valueAsNumber),(a,l,o=r.textContent??"")=>{n.value=`${a}`,n.style.setProperty("--filled",`${100*n.valueAsNumber/i}%`),n.setAttribute("aria-valuetext",l),u(r,o),u(c,l)}}function D(t,e){let r=[];return t.onchange=()=>e(t.selectedIndex),(n,c)=>{n!==r&&t.replaceChildren(...n.map(i=>new Option(i))),r=n,t.selectedIndex=c,t.disabled=n.length<2}}function U(t,e){let r=D(t(".surface"),o=>e.send({surface:e.backdrop.surfaces[o]})),n=D(t(".target"),o=>e.send({target:o})),c=_(t(".width"),(o,s)=>e.send({kernel_width:K[s]})),i=_(t(".count"),(o,s)=>e.send({num_samples:I[s]})),a=[0,1].map(o=>{let s=_(t(`.x${o}`),p=>{let[m,[d,f]]=[y(e.backdrop.axes[o],p),e.settings.x];e.send({x:o?[d,m]:[m,f]})});return()=>{let[p,m]=[e.backdrop.axes[o],e.settings.x[o]];s(v(p,m)*(o?200:300),$(p,m),p.name)}}),l=t(".compare input");return l.onchange=()=>e.send({show_global:l.checked}),t(".again").onclick=()=>e.send({seed:e.settings.seed+1}),()=>{let{backdrop:o,settings:s}=e;r(o.surfaces,o.surfaces.indexOf(s.surface)),t(".surface").hidden=o.surfaces.length<2,n(o.classes,s.target),c(B(K,s.kernel_width),w(s.kernel_width)),i(B(I,s.num_samples),w(s.num_samples));for(let p of a)p();l.checked=s.show_global}}var tt="The global line is out of sight: it gives the whole picture one colour.",G=t=>t<-.005?"below 0":Math.abs(t).toFixed(2);function V(t,{backdrop:e,result:r,settings:n,status:c}){let{kind:i,span:a}=e,l={model:r.prediction,surrogate:r.expected};for(let[h,b]of Object.entries(l)){let g=t(`[data-testid="${h}-output"]`);g.dataset.value=`${b}`,u(g,A(b,i))}let[o]=r.scores.local;t(".quality b").dataset.fit=E(o),u(t(".quality b"),r.flat?"Nothing to fit":`${E(o)} fit`),u(t(".quality span"),r.flat?"":`(R\xB2 ${G(o)})`);for(let[h,b]of Object.entries(r.scores))b.forEach((g,x)=>{u(t(`tr.${h} td:nth-of-type(${x+1})`),r.flat&&!x?"\u2013":G(g))});t("tr.global").hidden=!n.show_global;let s=e.axes.some(({name:h})=>h.length>6);t(".side").classList.toggle("long",s);let p=Math.max(a/6,...r.weights.map(Math.abs))||1;e.axes.forEach(({name:h,step:b},g)=>{let x=r.weights[g]??0;u(t(`.w${g} .move`),`${h} + ${w(b,2)}`),u(t(`.w${g} b`),z(x,p)),t(`.w${g}`).dataset.side=x<0?"against":"for",t(`.w${g} i`).style.width=`${50*Math.abs(x)/p}%`});let m=A(e.level,i),d=`Blue is above ${m}, and orange below. The dashed line is where the local fit gives ${m}.`;u(t(".key"),`${d} Nearer samples are larger, and count for more.`);let f=n.show_global&&!e.global;u(t(".note"),[r.note,f?tt:""].join(" ").trim()),u(t(".error"),c.error??"")}var W=["change:_backdrop","change:_result","change:_status"],M=class{onChange=()=>{};#s=Math.random().toString(36).slice(2);#t;#e=null;#r=null;#a=0;constructor(e){this.#t=e;for(let r of W)e.on(r,this.#o)}close(){for(let e of W)this.#t.off(e,this.#o)}get backdrop(){return this.#t.get("_backdrop")}get result(){return this.#t.get("_result")}get status(){return this.#t.get("_status")}get waiting(){return this.#e!==null}get settings(){let{target:e}=this.backdrop;return{...this.status.settings,target:e,...this.#e,...this.#r}}send(e){this.#r={...this.#r,...e},this.#o()}get#n(){return`${this.#s}:${this.#a}`}#o=()=>{this.status.acknowledged===this.#n&&(this.#e=null),this.#r&&!this.#e&&([this.#e,this.#r]=[this.#r,null],this.#a+=1,this.#t.send({receipt:this.#n,changes:this.#e})),this.onChange()}};var X=`/* The type grows with the card, so that a full-screen notebook can be read across a room. */
.card {
  font-size: clamp(14px, 1.6cqw, 18px);
}

header,
footer {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 0.8em;
  padding: 10px 18px;
}

header {
  border-bottom: 1px solid var(--line);
}

footer {
  column-gap: 1.2em;
  border-top: 1px solid var(--line);
}

select {
  max-width: 12em;
  font-weight: 600;
}

strong {
  font-size: 1.7em;
  line-height: 1;
  vertical-align: -2px;
}

/* The basis does not depend on the words, so the picture never moves under the pointer. */
.figures {
  flex: 1 1 15em;
  white-space: nowrap;
}

.quality {
  width: 12.5em;
  text-align: right;
  white-space: nowrap;
}

b {
  color: var(--ink);
  font-weight: 600;
  font-variant-numeric: tabular-nums;
}

[data-fit="Poor"],
.note:not(:empty) {
  padding: 3px 8px;
  border-radius: 6px;
  background: var(--warn);
}

[data-state="waiting"] :is(.figures, .samples, path.local) {
  opacity: 0.4;
  transition: opacity 0.15s 0.4s;
}

.body {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 19em;
  align-items: start;
  gap: 8px 1.4em;
  padding: 14px 18px 8px 10px;
}

.figure {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 2px;
}

.axis {
  display: flex;
  justify-content: space-between;
  color: var(--quiet);
  font-size: 0.85em;
}

.up {
  writing-mode: vertical-rl;
  rotate: 180deg;
}

.across {
  grid-column: 2;
}

.plot {
  position: relative;
  cursor: crosshair;
  touch-action: none;
  user-select: none;
}

.plot svg {
  display: block;
  border-radius: 8px;
  fill: none;
  stroke: var(--ink);
  forced-color-adjust: none;
}

.samples {
  fill: var(--against);
  stroke: var(--ground);
  stroke-width: 0.7;
}

.samples circle {
  fill: var(--for);
}

.reach {
  opacity: 0.5;
}

path.halo {
  stroke: var(--ground);
  stroke-width: 6;
  opacity: 0.55;
}

path.local {
  stroke-width: 3;
  stroke-dasharray: 11 7;
}

path.global {
  stroke-width: 3.5;
  stroke-dasharray: 0 7;
  stroke-linecap: round;
}

button.instance {
  position: absolute;
  width: 2.1em;
  padding: 0;
  border: 0;
  border-radius: 50%;
  background: none;
  cursor: grab;
  translate: -50% -50%;
}

.instance path {
  stroke-width: 5;
  stroke-linecap: round;
}

.instance path:first-child {
  stroke: var(--ground);
  stroke-width: 10;
}

.side {
  display: grid;
  gap: 0.7em 2em;
}

.caption {
  margin: 0;
  font-size: 0.85em;
}

.sides {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0.8em;
  font-size: 0.85em;
  font-weight: 600;
  white-space: nowrap;
}

.against {
  justify-self: end;
  color: var(--against-ink);
}

.for {
  color: var(--for-ink);
}

.slider,
.weight {
  display: grid;
  grid-template-columns: auto 1fr 3.2em;
  align-items: center;
  gap: 0.5em;
  min-height: 1.7em;
}

.side :is(.slider, .weight) {
  grid-template-columns: 38% 1fr 3.6em;
  line-height: 1.1;
  overflow-wrap: anywhere;
}

/* A long column name takes a line of its own. */
.long :is(.slider, .weight) {
  grid-template-columns: 1fr 4.5em;
  row-gap: 0;
  margin-top: 0.25em;
}

.long :is(.slider, .weight) > :first-child {
  grid-column: 1 / -1;
}

:is(.slider, .weight) b {
  font-weight: 400;
}

.side b,
td,
th + th {
  text-align: right;
}

footer .slider {
  flex: 1 1 15em;
}

.track {
  position: relative;
  height: 1.5em;
  background: linear-gradient(var(--groove) 0 0) center / 1px 100% no-repeat;
}

.track i {
  position: absolute;
  inset: calc(50% - 0.55em) auto calc(50% - 0.55em) 50%;
  border-radius: 0 4px 4px 0;
  background: var(--side);
  forced-color-adjust: none;
}

[data-side="against"] i {
  transform: scaleX(-1);
  transform-origin: left;
}

table {
  align-self: start;
  border-spacing: 0 2px;
  font-variant-numeric: tabular-nums;
}

th {
  font-weight: 400;
  text-align: left;
}

[scope="col"] {
  color: var(--quiet);
  font-size: 0.85em;
  font-weight: 600;
}

th i {
  display: inline-block;
  width: 1.4em;
  margin-right: 0.4em;
  border-top: 3px dashed;
  vertical-align: middle;
}

.global i {
  border-top-style: dotted;
}

.key,
.note {
  margin-bottom: 4px;
  font-size: 0.8em;
}

.compare {
  display: flex;
  align-items: center;
  gap: 0.4em;
}

.error:empty {
  display: none;
}

@container (max-width: 800px) {
  .quality {
    flex: 100%;
    text-align: left;
  }

  .body {
    grid-template-columns: minmax(0, 1fr);
  }

  .side {
    grid-template-columns: repeat(auto-fit, minmax(17em, 1fr));
    padding-left: 8px;
  }
}
`;function rt({model:t,el:e}){let r=e.appendChild(document.createElement("div"));r.dataset.lmSuppressShortcuts="true";let n=r.attachShadow({mode:"open"});n.innerHTML=`<style>${L}${X}</style>${N}`;let c=(o=>n.querySelector(o)),i=new M(t),a=[H(c,i),U(c,i),()=>V(c,i)];i.onChange=()=>{for(let o of a)o();c(".card").dataset.state=i.waiting?"waiting":"done"},i.onChange();let l=S(r);return()=>{l(),i.close(),r.remove()}}var qt={render:rt};export{qt as default};
