function L(t,e,o){let r=t.widget_manager?.kernel,i=()=>{(r?.isDisposed||/restarting|dead/.test(r?.status??"")||e.classList.contains("jupyter-widgets-disconnected"))&&o()},l=[r?.statusChanged,r?.disposed],a=new MutationObserver(i);a.observe(e,{attributeFilter:["class"]});for(let s of l)s?.connect(i);return i(),()=>{a.disconnect();for(let s of l)s?.disconnect(i)}}var _=`/* Colours, the frame, and the controls that every view shares. */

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
`;var F=[["data-jp-theme-light",t=>t==="false"],["data-vscode-theme-kind",t=>!t.includes("light")],["data-theme",t=>t==="dark"],["theme",t=>t==="dark"]];function R(t){let e=matchMedia("(prefers-color-scheme: dark)"),o=[document.body,document.documentElement],r=()=>{let a=F.flatMap(([s,n])=>o.flatMap(c=>c.getAttribute(s)??[]).map(n));t.dataset.scheme=a[0]??e.matches?"dark":"light"},i=new MutationObserver(r),l=F.map(([a])=>a);for(let a of o)i.observe(a,{attributeFilter:l});return e.addEventListener("change",r),r(),()=>{i.disconnect(),e.removeEventListener("change",r)}}var z=t=>t>=1e-6&&t<1e15,N=(t,e)=>Math.max(0,e-1-Math.floor(Math.log10(t)));function w(t,e=3){return t===0?"0":z(Math.abs(t))?t.toLocaleString("en",{maximumFractionDigits:N(Math.abs(t),e)}):t.toExponential(e-1)}function O(t,e){let o=Math.abs(t),r=N(e,3),i=z(e)?o.toLocaleString("en",{minimumFractionDigits:r,maximumFractionDigits:r}):o.toExponential(2);return(t<0?"\u2212":"+")+i}function A(t,e){if(e!=="probability")return w(t);if(t>0&&t<.001)return"<0.1%";if(t>.999&&t<1)return">99.9%";let o=t>0&&t<.0995||t>.99&&t<1;return`${(100*t).toFixed(o?1:0).replace(/^-0$/,"0")}%`}function C(t){return t>=.8?"Good":t>=.5?"Rough":"Poor"}var $=(t,e,o,r="")=>`<label class="slider ${t}" title="${r}"><span>${e}</span><input type="range" ${o}><b aria-hidden="true"></b></label>`,j=t=>`<div class="weight w${t}"><span class="move"></span><span class="track"><i></i></span><b></b></div>`,K=(t,e)=>`<tr class="${t}"><th scope="row"><i></i>${e}</th><td></td><td></td></tr>`,P=['<section class="card" aria-label="LIME playground"><header>','<select class="surface" aria-label="Model"></select>','<select class="target" aria-label="Class"></select>','<p class="figures" aria-live="polite" aria-atomic="true">',`<strong data-testid="model-output" title="The model's answer"></strong> `,'<span class="quiet">local line expects <span data-testid="surrogate-output"></span></span></p>','<p class="quality quiet"><b></b> <span></span></p></header>','<div class="body"><div class="figure"><p class="axis up"><span></span><b></b><span></span></p>','<div class="plot"><svg viewBox="0 0 600 400" role="img" ','aria-label="The model in blue and orange, samples sized by proximity, and the local line">','<image width="600" height="400"/><circle class="reach"/><g class="samples"></g>','<path class="global"/><path class="halo"/><path class="local"/></svg>','<button class="instance" type="button" role="application" ','aria-label="Instance. The arrow keys move it"><svg viewBox="-20 -20 40 40">','<path d="M-15 0H15M0-15V15"/><path d="M-15 0H15M0-15V15"/></svg></button></div>','<p class="axis across"><span></span><b></b><span></span></p></div>','<div class="side"><div><p class="caption">Drag the cross to move the instance</p>',$("x0","",'min="0" max="300"'),$("x1","",'min="0" max="200"'),'</div><div><p class="weight"><span class="caption">Local weights</span><span class="sides">','<span class="against">\u25C2 against</span><span class="for">for \u25B8</span></span></p>',j(0),j(1),'</div><table><tr><th scope="col">Fit (R\xB2)</th><th scope="col">Near here</th>','<th scope="col">Everywhere</th></tr>',K("local","Local line"),K("global","Global line"),'</table><div><p class="key quiet"></p><p class="note" role="status"></p></div></div></div>','<p class="error" role="alert"></p><footer>',$("width","Locality",'min="0" max="11"',"The kernel's width, drawn as a ring: lower counts only the nearest samples"),$("count","Samples",'min="0" max="7"',"How many points the model is asked about"),'<button class="again" type="button">New samples</button>','<label class="compare"><input type="checkbox">Best global line</label></footer></section>'].join("");function u(t,e){t.textContent!==e&&(t.textContent=e)}var T=200,Y={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},y=({low:t,high:e},o)=>(o-t)/(e-t),k=({low:t,high:e},o)=>t+(e-t)*Math.max(0,Math.min(o,1));function M({step:t},e){let o=Math.max(0,Math.min(20,-Math.floor(Math.log10(t/5))));return w(Number(e.toFixed(o)),12).replace("-","\u2212")}var q=(t,e)=>`${300+T*t} ${200-T*e}`,D=t=>t?`M${q(...t[0])}L${q(...t[1])}`:"";function tt(t){let e=Math.min(1.25,(200/t.length)**.3);return t.map(([o,r,i,l])=>{let a=e*(2+5*Math.sqrt(i)),s=`transform="translate(${q(o,r)})" opacity="${.6+.4*i}"`,n=1.25*a;return l?`<circle ${s} r="${a}"/>`:`<path ${s} d="M${-n} 0L0 ${n}L${n} 0L0 ${-n}Z"/>`}).join("")}function H(t,e){let[o,r]=[t(".plot"),t(".instance")],i=({clientX:a,clientY:s})=>{let{left:n,bottom:c,width:d,height:g}=o.getBoundingClientRect(),[p,h]=e.backdrop.axes,v=k(p,(a-n)/d);e.send({x:[v,k(h,(c-s)/g)]})};o.onpointerdown=a=>{a.button||(a.preventDefault(),o.setPointerCapture(a.pointerId),r.focus({preventScroll:!0}),i(a))},o.onpointermove=a=>o.hasPointerCapture(a.pointerId)&&i(a),r.onkeydown=a=>{let s=Y[a.key];if(!s)return;a.preventDefault(),a.stopPropagation();let n=c=>{let d=e.backdrop.axes[c],g=s[c]*d.step*(a.shiftKey?2.5:.5);return k(d,y(d,e.settings.x[c]+g))};e.send({x:[n(0),n(1)]})};let l={};return()=>{let{backdrop:a,result:s,settings:n}=e;a!==l.backdrop&&(t("image").setAttribute("href",a.image),a.axes.forEach((p,h)=>{let[v,f]=[M(p,p.low),M(p,p.high)],b=t(h?".up":".across").children;for(let[m,x]of[v,p.name,f].entries())u(b[m],x)})),s!==l.result&&(t(".samples").innerHTML=tt(s.samples)),l={backdrop:a,result:s},t("path.global").setAttribute("d",D(n.show_global?a.global:null));for(let p of["path.halo","path.local"])t(p).setAttribute("d",D(s.line));let c=y(a.axes[0],n.x[0]),d=1-y(a.axes[1],n.x[1]);Object.assign(r.style,{left:`${100*c}%`,top:`${100*d}%`});let g={cx:600*c,cy:400*d,r:T*n.kernel_width};for(let[p,h]of Object.entries(g))t(".reach").setAttribute(p,`${h}`)}}var I=[.05,.07,.1,.15,.2,.25,.35,.5,.7,1,1.5,2],B=[10,20,50,100,200,500,1e3,2e3],U=(t,e)=>t.filter(o=>o<e).length;function S(t,e){let[o,r,i]=[...t.children],l=Number(r.max);return r.oninput=()=>e(r.valueAsNumber/l,r.valueAsNumber),(a,s,n=o.textContent??"")=>{r.value=`${a}`,r.style.setProperty("--filled",`${100*r.valueAsNumber/l}%`),r.setAttribute("aria-valuetext",s),u(o,n),u(i,s)}}function G(t,e){let o=[];return t.onchange=()=>e(t.selectedIndex),(r,i)=>{r!==o&&t.replaceChildren(...r.map(l=>new Option(l))),o=r,t.selectedIndex=i,t.disabled=r.length<2}}function V(t,e){let o=G(t(".surface"),n=>e.send({surface:e.backdrop.surfaces[n]})),r=G(t(".target"),n=>e.send({target:n})),i=S(t(".width"),(n,c)=>e.send({kernel_width:I[c]})),l=S(t(".count"),(n,c)=>e.send({num_samples:B[c]})),a=[0,1].map(n=>{let c=S(t(`.x${n}`),d=>{let[g,[p,h]]=[k(e.backdrop.axes[n],d),e.settings.x];e.send({x:n?[p,g]:[g,h]})});return()=>{let[d,g]=[e.backdrop.axes[n],e.settings.x[n]];c(y(d,g)*(n?200:300),M(d,g),d.name)}}),s=t(".compare input");return s.onchange=()=>e.send({show_global:s.checked}),t(".again").onclick=()=>e.send({seed:e.settings.seed+1}),()=>{let{backdrop:n,settings:c}=e;o(n.surfaces,n.surfaces.indexOf(c.surface)),t(".surface").hidden=n.surfaces.length<2,r(n.classes,c.target),i(U(I,c.kernel_width),w(c.kernel_width)),l(U(B,c.num_samples),w(c.num_samples));for(let d of a)d();s.checked=c.show_global}}var et="Disconnected. The kernel has restarted or shut down. Run the cell again.",rt="The global line is out of sight: it gives the whole picture one colour.",W=t=>t<-.005?"below 0":Math.abs(t).toFixed(2);function X(t,e){let{backdrop:o,result:r,settings:i,status:l}=e,{kind:a,span:s}=o,n={model:r.prediction,surrogate:r.expected};for(let[f,b]of Object.entries(n)){let m=t(`[data-testid="${f}-output"]`);m.dataset.value=`${b}`,u(m,A(b,a))}let[c]=r.scores.local;t(".quality b").dataset.fit=C(c),u(t(".quality b"),r.flat?"Nothing to fit":`${C(c)} fit`),u(t(".quality span"),r.flat?"":`(R\xB2 ${W(c)})`);for(let[f,b]of Object.entries(r.scores))b.forEach((m,x)=>{u(t(`tr.${f} td:nth-of-type(${x+1})`),r.flat&&!x?"\u2013":W(m))});t("tr.global").hidden=!i.show_global;let d=o.axes.some(({name:f})=>f.length>6);t(".side").classList.toggle("long",d);let g=Math.max(s/6,...r.weights.map(Math.abs))||1;o.axes.forEach(({name:f,step:b},m)=>{let x=r.weights[m]??0;u(t(`.w${m} .move`),`${f} + ${w(b,2)}`),u(t(`.w${m} b`),O(x,g)),t(`.w${m}`).dataset.side=x<0?"against":"for",t(`.w${m} i`).style.width=`${50*Math.abs(x)/g}%`});let p=A(o.level,a),h=`Blue is above ${p}, and orange below. The dashed line is where the local fit gives ${p}.`;u(t(".key"),`${h} Nearer samples are larger, and count for more.`);let v=i.show_global&&!o.global;u(t(".note"),[r.note,v?rt:""].join(" ").trim()),u(t(".error"),e.disconnected?et:l.error??"")}var Z=["change:_backdrop","change:_result","change:_status"],E=class{onChange=()=>{};disconnected=!1;#s=Math.random().toString(36).slice(2);#r;#t=null;#e=null;#n=0;constructor(e){this.#r=e;for(let o of Z)e.on(o,this.#o)}close(){for(let e of Z)this.#r.off(e,this.#o)}disconnect=()=>{[this.disconnected,this.#t,this.#e]=[!0,null,null],this.onChange()};get backdrop(){return this.#r.get("_backdrop")}get result(){return this.#r.get("_result")}get status(){return this.#r.get("_status")}get waiting(){return this.#t!==null}get settings(){let{target:e}=this.backdrop;return{...this.status.settings,target:e,...this.#t,...this.#e}}send(e){this.disconnected||(this.#e={...this.#e,...e}),this.#o()}get#a(){return`${this.#s}:${this.#n}`}#o=()=>{this.status.acknowledged===this.#a&&(this.#t=null),this.#e&&!this.#t&&([this.#t,this.#e]=[this.#e,null],this.#n+=1,this.#r.send({receipt:this.#a,changes:this.#t})),this.onChange()}};var J=`/* The type grows with the card, so that a full-screen notebook can be read across a room. */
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
`;function nt({model:t,el:e}){let o=e.appendChild(document.createElement("div"));o.dataset.lmSuppressShortcuts="true";let r=o.attachShadow({mode:"open"});r.innerHTML=`<style>${_}${J}</style>${P}`;let i=(n=>r.querySelector(n)),l=new E(t),a=[H(i,l),V(i,l),()=>X(i,l)];l.onChange=()=>{for(let n of a)n();i(".card").dataset.state=l.waiting?"waiting":"done"},l.onChange();let s=[R(o),L(t,e,l.disconnect)];return()=>{for(let n of s)n();l.close(),o.remove()}}var Lt={render:nt};export{Lt as default};
