var v,ve,ct,A,te,B,ye,K,ke,oe,ne,ut,I=Symbol.for("pv"),G={},J=[],dt=/^m(i|n|o|s|text|space)$/,we=Array.isArray,Ce=J.slice,R=Object.assign;function z(e){e&&e.parentNode&&e.remove()}function W(e,t,n,i,r){var a={type:e,props:t,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:I,__v:r||++ve,__i:-1,__u:0};return!r&&v.vnode&&v.vnode(a),a}function S(e){return e.children}function U(e,t){this.props=e,this.context=t,this.__g=0}function H(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&H(e.__,e.__i+1)}function be(e){(8&e.__g||(e.__g|=8,A.push(e),B++))&&te==v.debounceRendering||((te=v.debounceRendering)||queueMicrotask)(Se)}function Se(){try{for(var e,t,n,i,r,a,s,l=1;A.length;)if(v.__k&&v.__k(),A.length>l&&A.sort(ye),e=A.shift(),l=A.length,e&&8&e.__g&&(r=e.__P)&&(i=(t=e.__v).__e,a=[],s=[],(n=R({constructor:I},t)).__v=t.__v+1,v.vnode&&v.vnode(n),ie(r,n,t,e.__n,r.namespaceURI,32&t.__u?[i]:null,a,i||H(t),32&t.__u,s),n.__v=t.__v,n.__.__k[n.__i]=n,Pe(a,n,s),t.__=t.__e=null,n.__e!=i))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(u){return u&&(n.__e=u.__e)})}finally{(B=A.length)&&(te||queueMicrotask)(Se)}}function $e(e,t,n,i,r,a,s,l,u,f,c){var h,_,p,d,g,b,y,x=i.__k||J;for(we(t)||(t=[t]),u=_t(n,t,x,u,b=t.length),h=0;h<b;h++)(p=n.__k[h])!=null&&(_=~p.__i&&x[p.__i]||G,p.__i=h,y=ie(e,p,_,r,a,s,l,u,f,c),d=p.__e,(_.ref!=p.ref||8&_.__u)&&(_.ref&&ae(_.ref,null,p,_),p.ref&&c.push(p.ref,p.__c||d,p)),g=g||d,!(4&p.__u)||p.__v&&u&&u==_.__e&&typeof p.type=="function"?typeof p.type=="function"&&y!==void 0?u=y:d&&(u=d.nextSibling):u=Te(p,u,e,!_.__v),_.__&&(_.__=_.__e=null),p.__u&=-21);return n.__e=g,u}function _t(e,t,n,i,r){var a,s,l,u,f,c,h,_,p,d=n.length,g=d,b=0,y=0,x=e.__k=Array(r);for(a=0;a<r;a++)(s=t[a])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=x[a]=W(null,s):we(s)?s=x[a]=W(S,{children:s}):s.constructor===I&&s.__b?s=x[a]=W(s.type,s.props,s.key,s.ref,s.__v):x[a]=s,u=a+b,s.__=e,s.__b=e.__b+1,l=null,~(f=s.__i=ft(s,n,u,g))&&(g--,(l=n[f])&&(l.__u|=2)),l&&l.__v?(s.__u|=16,f==u-1?b--:f==u+1?b++:f!=u&&(f>u?b--:b++,y=1)):(~f||(r>d?b--:r<d&&b++),typeof s.type!="function"&&(s.__u|=4))):x[a]=null;if(y){for(c=[],h=[],a=0;a<r;a++)if((s=x[a])&&16&s.__u){for(b=0,_=c.length;b<_;)c[p=b+_>>1]<s.__i?b=p+1:_=p;c[b]=s.__i,h[a]=b+1}for(b=c.length;a--;)h[a]&&(h[a]==b?b--:x[a].__u|=4)}if(g)for(a=0;a<d;a++)!(l=n[a])||2&l.__u||(l.__e==i&&(i=H(l)),re(l,l));return i}function Te(e,t,n,i){var r,a,s,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(r=e.__k)for(a=0;a<r.length;a++)(s=r[a])&&(s.__=e,t=Te(s,t,n,!1));return t}for(t&&!t.parentNode&&(t=H(e))&&!t.parentNode&&(t=null),l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!i&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function ft(e,t,n,i){var r,a=e.key,s=e.type,l=t[n],u=l&&!(2&l.__u);if(l===null&&a==null||u&&a==l.key&&s==l.type)return n;if(i>(u?1:0)){for(r=n-1;r>=0;r--)if((l=t[r])&&!(2&l.__u)&&a==l.key&&s==l.type)return r;for(r=n+1;r<t.length;r++)if((l=t[r])&&!(2&l.__u)&&a==l.key&&s==l.type)return r}return-1}function xe(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function j(e,t,n,i,r){var a,s;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof i=="string"&&(e.style.cssText=i=""),i)for(t in i)n&&t in n||xe(e.style,t);if(n)for(t in n)i&&n[t]===i[t]||xe(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof i=="function"||(s=ne[t]||(ne[t]=ht(t)),(e.__a||(e.__a={}))[t]=oe,a=t!=(t=t.replace(ke,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,s,a):e.removeEventListener(t,s,a));else{if(r=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function ht(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[K]==null)t[K]=oe++;else if(t[K]<this.__a[e])return;return n(v.event?v.event(t):t)}}}function ie(e,t,n,i,r,a,s,l,u,f){var c,h,_,p,d,g,b,y,x,k,m,T,L,he,q,me,E,F,N=t.type;if(t.constructor!==I)return null;128&n.__u&&(u=32&n.__u,c=n.__c.__z)&&(t.__u|=u,h=a=[],c.nodeType==8?l=V(c,a):a.push(c),l=a[0]||l),(c=v.__b)&&c(t);e:if(typeof N=="function"){_=s.length;try{if(y=t.props,x=(c=N.prototype)&&c.render,k=(c=N.contextType)&&i[c.__c],m=c?k?k.props.value:c.__:i,(p=n.__c)?(t.__c=p,2&p.__g&&(p.__g|=1)):(x?t.__c=p=new N(y,m):(t.__c=p=new U(y,m),p.constructor=N,p.render=gt),k&&k.sub(p),p.state||(p.state={}),p.__n=i,p.__g|=8,p.__h=[],p.__k=[]),x&&(p.__s||(p.__s=p.state),N.getDerivedStateFromProps&&(p.__s==p.state&&(p.__s=R({},p.__s)),R(p.__s,N.getDerivedStateFromProps(y,p.__s)))),d=p.props,g=p.state,p.__v=t,n.__c){if(y!==d&&x&&!N.getDerivedStateFromProps&&p.componentWillReceiveProps&&p.componentWillReceiveProps(y,m),t.__v==n.__v&&!(8&p.__g)||!(4&p.__g)&&p.shouldComponentUpdate&&p.shouldComponentUpdate(y,p.__s,m)===!1){t.__v!=n.__v&&(p.props=y,p.state=p.__s,p.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(M){M&&(M.__=t)}),J.push.apply(p.__h,p.__k),p.__k=[],p.__h.length&&s.push(p),l=H(n);break e}p.componentWillUpdate&&p.componentWillUpdate(y,p.__s,m),x&&p.componentDidUpdate&&p.__h.push(function(){p.componentDidUpdate(d,g,b)})}else x&&!N.getDerivedStateFromProps&&p.componentWillMount&&p.componentWillMount(),x&&p.componentDidMount&&p.__h.push(p.componentDidMount);p.context=m,p.props=y,p.__P=e,p.__g&=-5,T=v.__r,L=x?1:25;do p.__g&=-9,T&&T(t),c=p.render(p.props,p.state=p.__s,p.context);while(8&p.__g&&--L);x&&(J.push.apply(p.__h,p.__k),p.__k=[]),p.state=p.__s,p.getChildContext&&(i=R({},i,p.getChildContext())),x&&n.__c&&p.getSnapshotBeforeUpdate&&(b=p.getSnapshotBeforeUpdate(d,g)),he=c&&c.type===S&&c.key==null?c.props.children:c,y.__P&&(c=l,r=(e=y.__P).namespaceURI,u=a=null,n.props&&n.props.__P!=e&&(n.__k.some(function(M){M&&re(M,M)}),n.__k=null),l=n.__k&&H(n,0)),l=$e(e,he,t,n,i,r,a,s,l,u,f),y.__P&&(t.__e=null,l=c),t.__u&=-161,h&&h.some(z),p.__h.length&&s.push(p),1&p.__g&&(p.__g&=-4)}catch(M){if(s.length=_,t.__v=null,u||a)if(M&&M.then){if(t.__u|=128|u,a){for(~(E=a.indexOf(l||void 0))||(E=a.length);(F=a[E-1])&&F.nodeType==8;)E--;for(;E<a.length;E++)if(F=a[E])if(a[E]=null,q){if(F==me)break}else{if(F.nodeType!=8)break;F.data.startsWith("$s")&&(me=V(q=F))}}if(!q){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;q=l}(c=V(q=t.__c.__z||(t.__c.__z=q)))?(t.__e=q,l=c):t.__e=l,l=l&&l.nextSibling}else a&&a.some(z);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(ge){ge&&(ge.__=t)}),M&&M.then||Me(t),(c=n.__c)&&c.__v!=t&&((t.__c=c).__v=t),v.__e(M,t,n)}}else l=t.__e=mt(n.__e,t,n,i,r,a,s,u,f,e);return(c=v.diffed)&&c(t),l}function V(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function Me(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(Me))}function Pe(e,t,n){for(var i=0;i<n.length;)ae(n[i++],n[i++],n[i++]);v.__c&&v.__c(t,e),e.some(function(r){try{e=r.__h,r.__h=[],e.some(function(a){a.call(r)})}catch(a){v.__e(a,r.__v)}})}function mt(e,t,n,i,r,a,s,l,u,f){var c,h,_,p,d,g,b,y,x=n.props||G,k=t.props,m=t.type;if(m=="svg"?r="http://www.w3.org/2000/svg":m=="math"?r="http://www.w3.org/1998/Math/MathML":r||(r="http://www.w3.org/1999/xhtml"),a){for(c=0;c<a.length;c++)if((d=a[c])&&(m?d.localName==m:d.nodeType==3)){e=d,a[c]=null;break}}if(!e){if(y=f.ownerDocument||document,!m)return y.createTextNode(k);e=y.createElementNS(r,m,k.is?k:f),l&&(v.__m&&v.__m(t,a),l=!1),a=null}if(m){if(f=m=="template"&&e.content||e,a=m=="textarea"&&k.defaultValue!=null?null:a&&Ce.call(f.childNodes),!l&&a)for(x={},c=0;c<e.attributes.length;c++)x[(d=e.attributes[c]).name]=d.value;for(c in x)d=x[c],c=="dangerouslySetInnerHTML"?_=d:c=="children"||c in k||c=="value"&&"defaultValue"in k||c=="checked"&&"defaultChecked"in k||j(e,c,null,d,r);for(c in k)d=k[c],c=="children"?p=d:c=="dangerouslySetInnerHTML"?h=d:c=="value"?g=d:c=="checked"?b=d:l&&typeof d!="function"||x[c]===d||j(e,c,d,x[c],r);h?(l||_&&(h.__html==_.__html||h.__html==e.innerHTML)||(e.innerHTML=h.__html),t.__k=[]):(_&&(e.textContent=""),(m=="foreignObject"||r=="http://www.w3.org/1998/Math/MathML"&&dt.test(m))&&(r="http://www.w3.org/1999/xhtml"),$e(f,p,t,n,i,r,a,s,a?a[0]:n.__k&&H(n,0),l,u),a&&a.some(z)),l&&m!="textarea"||(c="value",m=="progress"&&g==null?e.removeAttribute(c):g==null||g===e[c]&&(m!="progress"||g)||j(e,c,g,x[c],r),c="checked",b!=null&&b!=e[c]&&j(e,c,b,x[c],r))}else x===k||l&&e.data==k||(e.data=k);return e}function ae(e,t,n,i){try{typeof e=="function"?t?t.__x=e(t)||1:i&&(i=i.__c||i.__e)&&(t=i.__x)&&(i.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(r){v.__e(r,n)}}function re(e,t,n){var i,r,a,s;if(v.unmount&&v.unmount(e),!(i=e.ref)||i.current&&i.current!=e.__e||ae(i,null,t,e),i=e.__c){if(i.componentWillUnmount)try{i.componentWillUnmount()}catch(l){v.__e(l,t)}i.__P=i.__n=null}if(i=e.__k)for(s=0;s<i.length;s++)i[s]&&re(i[s],t,typeof e.type!="function"||n&&!e.props.__P);n||((i=e.__c)&&(i=i.__z)&&(r=V(i,a=[]))&&(i==e.__e&&a.some(z),z(r),z(i)),z(e.__e)),e.__e=e.__c=e.__=null}function gt(e,t,n){return this.constructor(e,n)}function se(e,t){var n,i,r,a;v.__&&v.__(e,t),t.nodeType==9&&(t=t.documentElement),i=(n=e&&32&e.__u)?null:t.__k,t.__k=W(S,{children:[e]}),r=[],a=[],ie(t,t.__k,i||G,G,t.namespaceURI,i?null:t.firstChild?Ce.call(t.childNodes):null,r,i?i.__e:t.firstChild,n,a),Pe(r,t.__k,a),t.__k.props.children=null}v={__e:function(e,t,n,i){for(var r,a,s;t=t.__;)if((r=t.__c)&&(t=r.__v)&&!(1&r.__g)){r.__g|=4;try{if((s=(a=r.constructor)&&a.getDerivedStateFromError)&&r.setState(a.getDerivedStateFromError(e)),r.componentDidCatch&&(r.componentDidCatch(e,i||{}),s=1),s&&8&r.__g)return void(r.__g|=2)}catch(l){e=l}}throw B=0,e}},ve=0,ct=function(e){return e!=null&&e.constructor===I},U.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=R({},this.state)),typeof e=="function"&&(e=e(R({},n),this.props)),e&&(R(n,e),this.__v&&(t&&this.__k.push(t),be(this)))},U.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),be(this))},U.prototype.render=S,A=[],B=0,ye=function(e,t){return e.__v.__b-t.__v.__b},K=Symbol(),ke=/(PointerCapture)$|Capture$/i,oe=0,ne={},ut=0;var Ne=`/* Colours, the frame, and the controls that every view shares. */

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
`;var Ee=[["data-jp-theme-light",e=>e==="false"],["data-vscode-theme-kind",e=>!e.includes("light")],["data-theme",e=>e==="dark"],["theme",e=>e==="dark"]];function Ae(e){let t=matchMedia("(prefers-color-scheme: dark)"),n=[document.body,document.documentElement],i=()=>{let s=Ee.flatMap(([l,u])=>n.flatMap(f=>f.getAttribute(l)??[]).map(u));e.dataset.scheme=s[0]??t.matches?"dark":"light"},r=new MutationObserver(i),a=Ee.map(([s])=>s);for(let s of n)r.observe(s,{attributeFilter:a});return t.addEventListener("change",i),i(),()=>{r.disconnect(),t.removeEventListener("change",i)}}var Ie,P,qe,le=Object.is,Q=0,Oe=[],Y=[],C=v,Fe=C.__r,ze=C.diffed,Re=C.__c,He=C.unmount;function ce(e){var t=Ie++;C.__h&&C.__h(P,t,Q||e),Q=0;var n=P.__H||(P.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function je(e){return Q=1,ue(Ve,e)}function ue(e,t,n){var i,r=ce(2);return r.t=e,r.__c||(r.__=[n?n(t):Ve(void 0,t),function(a){var s=(r.__N||r.__)[0],l=r.t(s,a);le(s,l)||(r.__N=[l,r.__[1]],r.__c.setState({}))}],r.__c=P,P.__f||(P.__f=!0,P.shouldComponentUpdate=(i=P.shouldComponentUpdate,function(a,s,l){var u=this.__H;if(!u)return!0;var f=!1,c=this.props!=a;if(u.__.some(function(_){_.__N&&(f=!0,le(_.__[0],_.__N[0])||(c=!0))}),i){var h=i.call(this,a,s,l);return f?h||c:h}return!f||c}))),r.__}function de(e,t){var n=ce(3);!C.__s&&Ue(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,P.__H.__h.push(n))}function Ke(e){return Q=5,xt(function(){return{current:e}},[])}function xt(e,t){var n=ce(7);return Ue(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function We(e){for(var t,n=[],i=function(){try{O(t)}catch(r){e?C.__e(r,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw r},n.push(t))}};t=Y.shift();)i();Y=n}function vt(){var e;do for(We(1);e=Oe.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(O),t.__h.some(pe),t.__h=[]}catch(n){t.__h=[],C.__e(n,e.__v)}}while(Y.length)}C.__k=We,C.__r=function(e){Fe&&Fe(e);var t=e.__c,n=t.__H;n&&(P==t?t.__h=[]:(n.__h.some(O),n.__h.some(pe)),n.__h=[],n.__.some(function(i){i.__N&&(i.__=i.__N),i.u=i.__N=void 0})),P=t,Ie=0},C.diffed=function(e){ze&&ze(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&Le(Oe.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),P=null},C.__c=function(e,t){t.some(function(n){try{n.__h.some(O),n.__h=n.__h.filter(function(i){return!i.__||pe(i)})}catch(i){n.__h=[function(){throw i}]}}),Re&&Re(e,t)},C.unmount=function(e){He&&He(e);var t,n,i=e.__c;i&&i.__H&&(i.__H.__.some(function(r){try{if(r.__P&&r.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}r.__P=n,Le(Y.push(r))}else O(r)}catch(a){t=a}}),i.__H=void 0,t&&C.__e(t,i.__v))};var De=typeof requestAnimationFrame=="function";function yt(e){var t=function(){clearTimeout(n),De&&cancelAnimationFrame(i),setTimeout(e)},n=setTimeout(t,35),i=De&&requestAnimationFrame(t)}function Le(e){e!=1&&qe==C.requestAnimationFrame||((qe=C.requestAnimationFrame)||yt)(vt)}function O(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function pe(e){e.__c=e.__()}function Ue(e,t){return!e||e.length!=t.length||t.some(function(n,i){return!le(n,e[i])})}function Ve(e,t){return typeof t=="function"?t(e):t}var kt=Symbol.for("pv"),wt=0;function o(e,t,n,i,r,a){t||(t={});var s,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?s=t[l]:u[l]=t[l];var f={type:e,props:u,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:kt,__v:--wt,__i:-1,__u:0};return(r||a)&&(f.__source=r,f.__self=a),v.vnode&&v.vnode(f),f}function Z({text:e}){let t=Array.from(new Intl.Segmenter().segment(e.length>24?e:"")),n=t.length>24?t.at(-12)?.index:e.length;return o("span",{class:"name",dir:"auto",title:e,children:[o("span",{children:e.slice(0,n)}),o("span",{children:e.slice(n)})]})}var Be=e=>e>=1e-6&&e<1e15,Ge=(e,t)=>Math.max(0,t-1-Math.floor(Math.log10(e)));function w(e,t=3){return e===0?"0":Be(Math.abs(e))?e.toLocaleString("en",{maximumFractionDigits:Ge(Math.abs(e),t)}):e.toExponential(t-1)}function D(e,t){let n=Math.abs(e),i=Ge(t,3),r=Be(t)?n.toLocaleString("en",{minimumFractionDigits:i,maximumFractionDigits:i}):n.toExponential(2);return(e<0?"\u2212":"+")+r}function Je(e,t){if(t!=="probability")return w(e);if(e>0&&e<.001)return"<0.1%";if(e>.999&&e<1)return">99.9%";let n=e>0&&e<.0995||e>.99&&e<1;return`${(100*e).toFixed(n?1:0).replace(/^-0$/,"0")}%`}function X(e){return e>0&&e<.005?"<1%":e>.995&&e<1-1e-9?">99%":`${Math.round(100*e)}%`}function Qe(e){return e>=.8?"Good":e>=.5?"Rough":"Poor"}function $(e,t){return`${w(e)} ${t}${e===1?"":"s"}`}function Ye(e){let t=Math.abs(e);return t<100?`${w(e,2)} s`:t<6e3?`${w(e/60,2)} min`:t<86400?`${w(e/3600,2)} h`:$(e/86400,"day")}var Ct=20,St=34,$t=.618034;function Ze({kernel:e}){let{findings:t,more:n}=e.get("_features"),{noun:i,featureNoun:r,numeric:a}=e.get("_headline"),{view:s}=e,l=t.flatMap(({dots:d})=>d),u=Math.max(0,...l.map(Math.abs))||1,f=d=>Math.max(.45*u,...l.map(g=>d*g)),[c,h]=[f(-1),f(1)],_=d=>100*(d+c)/(c+h),p=!a&&e.get("_view").scope===null;return o("div",{class:"features",style:`--zero:${_(0)}%`,"data-named":p||void 0,children:[o("div",{class:"tools",children:[o(Tt,{kernel:e}),o("input",{type:"search","aria-label":`Find a ${r}`,placeholder:`Find a ${r}`,value:s.find,onInput:d=>e.send("view",{find:d.currentTarget.value})})]}),o("div",{class:"caption finding","aria-hidden":"true",children:[o("span",{title:"The grey bar is the summed size of the weights",children:"What matters"}),p&&o("span",{children:"Class"}),o("span",{class:"sides",children:[o("span",{"data-side":"against",children:["\u25C2 ",a?"lowers":"against"]}),o("span",{"data-side":"for",children:[a?"raises":"for"," \u25B8"]})]}),o("span",{class:"figure",children:[i,"s"]})]}),o("ul",{"aria-label":"Features",children:t.map(d=>o("li",{children:o(Mt,{kernel:e,finding:d,place:_,largest:u,named:p})},d.key))}),o("p",{class:"aside foot",children:[o("span",{children:t.length?`Each dot is a weight in one ${i}. The tick is the median.`:s.find?`No explanation uses such a ${r}.`:`No ${r} has a clear effect so far.`}),n&&o("button",{type:"button",class:"link",onClick:()=>e.send("view",{features:s.features+Ct}),children:"Show more"})]})]})}function Tt({kernel:e}){let{classes:t,numeric:n}=e.get("_headline"),{scope:i}=e.view,r=a=>e.send("view",{scope:a});return!n&&t.reduce((a,s)=>a+s.length+3,0)>St?o("select",{"aria-label":"Features for",value:i===null?-1:t.indexOf(i),onChange:a=>r(t[Number(a.currentTarget.value)]??null),children:[o("option",{value:-1,children:"Overall"}),t.map((a,s)=>o("option",{value:s,children:["For ",a]},a))]}):o("fieldset",{class:"tabs","aria-label":"Features for",children:[null,...n?[]:t].map(a=>o("button",{type:"button","aria-pressed":a===i,onClick:()=>r(a),children:a??"Overall"},a))})}function Mt({kernel:e,finding:t,place:n,largest:i,named:r}){let{key:a,label:s,target:l,dots:u,mixed:f,median:c,pictures:h}=t,_=e.view.feature===a,p=e.get("_features").findings[0]?.importance||1,d=e.get("_feedback").ignored.some(({name:T})=>T===t.name),[g,b,y]=[u[0],c,u.at(-1)].map(T=>D(T??0,i)),x=`median ${b}, from ${g} to ${y}`,k=$(t.count,e.get("_headline").noun);return o("button",{type:"button",class:"finding","data-key":a,"data-ignored":d||void 0,"aria-pressed":_,"aria-label":`${s}, for ${l} in ${k}, ${x}${`${f?", mixed":""}${d?", should not matter":""}`}`,onClick:()=>e.send("view",{feature:_?null:a}),children:[o("span",{class:"title",style:`--share:${100*t.importance/p}%`,children:[o(_e,{pictures:h}),o("span",{class:"words",children:[o(Z,{text:h.length?s.split(": ")[1]??s:s}),f&&o("span",{class:"mixed",children:"mixed"})]})]}),r&&o("span",{class:"class quiet",children:l}),o("svg",{class:"spread","aria-hidden":"true",children:[o("title",{children:x}),u.map((T,L)=>o("circle",{"data-side":T<0?"against":"for",cx:`${n(T)}%`,cy:`${50+Math.min(46,5*u.length)*((L*$t+.5)%1-.5)}%`,r:u.length<12?3.2:2.4},L)),o("line",{x1:`${n(c)}%`,x2:`${n(c)}%`,y1:"18%",y2:"82%"})]}),o("span",{class:"figure",children:w(t.count)})]})}function _e({pictures:e}){return e.length?o("span",{class:"pictures",children:e.map((t,n)=>o("img",{src:t,alt:""},n))}):null}var Pt={before:"Before",after:"After",yours:"Your model, perhaps not held out"};function Xe({kernel:e}){let{ignored:t,expected:n,obstacle:i,comparison:r}=e.get("_feedback"),{featureNoun:a,numeric:s}=e.get("_headline"),l=t.length+n.length>0,u=e.pending("retrain").length>0,f=u||i!==null;return!l&&!r&&e.get("_features").selected?null:o("section",{class:"feedback","aria-label":"Feedback",children:[!l&&o("p",{class:"aside",children:["Click a ",a," to see where it counts, or to mark it as one that should not matter."]}),l&&o("div",{class:"marked",children:[o("div",{children:[t.length>0&&o(Nt,{kernel:e}),n.map(({name:c,target:h,count:_})=>o("p",{class:"marks",children:[o("span",{class:"quiet",children:["Should ",s?"raise":"count for"," ",o("bdi",{children:h})]}),o(et,{name:c,remove:()=>e.send("expect",{name:c,target:null})}),o("button",{type:"button",class:"link count",onClick:()=>e.send("view",{subset:"disagreeing",mark:c,feature:null}),children:["The model disagrees in ",$(_,e.get("_headline").noun)]})]},c)),i&&o("p",{class:"aside",children:i})]}),o("button",{type:"button",class:"primary","aria-disabled":f,onClick:()=>f||e.send("retrain",null),children:u?"Retraining\u2026":"Retrain"})]}),r&&o(Et,{comparison:r})]})}function et({name:e,remove:t}){return o("button",{type:"button",class:"mark","aria-label":`Unmark ${e}`,onClick:t,children:[o("bdi",{children:e})," ",o("span",{class:"quiet",children:"\xD7"})]})}function Nt({kernel:e}){let{ignored:t,using:n,effect:i,estimated:r}=e.get("_feedback"),a=t.length>1?"them":"it",s=e.get("_headline").numeric?`they move by ${w(i/(n||1))} on average`:`${w(i)} change${i===1?"s":""} class`;return o(S,{children:[o("p",{class:"marks",children:[o("span",{class:"quiet",children:"Should not matter"}),t.map(({name:l})=>o(et,{name:l,remove:()=>e.send("ignore",{name:l,on:!1})},l))]}),o("p",{"data-testid":"dependence",children:[o("b",{children:w(n)})," of ",$(e.get("_status").explained,"prediction")," ",n===1?"uses":"use"," ",a,"."," ",n>0&&o(S,{children:["With ",a," hidden,"," ",o("button",{type:"button",class:"link count",onClick:()=>e.send("view",{subset:"dependent",feature:null}),children:s})," ",o("span",{class:"quiet",children:["(",r?"estimated from the explanations":"checked on the real model",")."]})]})]})]})}function Et({comparison:{measures:e,models:t,notes:n,stale:i}}){let r=(a,s="")=>s.endsWith("accuracy")?`${(100*a).toFixed(1)}%`:w(a);return o("div",{class:"scores",children:[o("table",{"aria-label":"Scores",children:[o("thead",{children:o("tr",{children:[o("th",{scope:"col",children:"Held out"}),e.map(a=>o("th",{scope:"col",children:a},a))]})}),o("tbody",{children:t.map(({name:a,scores:s})=>o("tr",{"data-model":a,children:[o("th",{scope:"row",children:Pt[a]}),s.map((l,u)=>o("td",{children:r(l,e[u])},e[u]))]},a))})]}),o("div",{class:"aside",role:"status",children:[i&&o("p",{class:"stale",children:"The marks have changed since. Retrain to bring this up to date."}),n.map(a=>o("p",{children:a},a))]})]})}function tt({kernel:e}){let{state:t,explained:n,failed:i,total:r,seconds:a,explaining:s}=e.get("_status"),{noun:l,numeric:u,labelled:f,error:c,fit:h}=e.get("_headline"),_=t==="running";return o("header",{children:[o("p",{children:[o("strong",{"data-testid":"explained",children:w(n)}),o("span",{class:"quiet",children:[n<r?`of ${$(r,l)}`:l+(r>1?"s":"")," explained",f>0&&(u?` \xB7 mean error ${w(c/f)}`:` \xB7 ${X(1-c/f)} correct`)]}),i>0&&o("button",{type:"button",class:"failures",onClick:()=>e.send("view",{subset:"failed"}),children:[w(i)," failed"]})]}),o("div",{class:"standing",children:[_&&s&&o(S,{children:[o("progress",{"aria-label":"Explaining",value:n+i,max:r}),o("span",{class:"quiet",children:["about ",Ye(Math.ceil(a)||1)," left"]})]}),_&&!s&&o("span",{class:"quiet",children:"Checking the marks on the model"}),!_&&h!==null&&o("span",{class:"quiet",title:"R\xB2 is the share of the model's nearby variation that an explanation accounts for",children:[o("b",{children:[Qe(h)," fit"]})," (median R\xB2 ",h.toFixed(2),")"]}),t!=="done"&&o("button",{type:"button",onClick:()=>e.send("halt",_),children:_?"Stop":"Continue"},"run")]})]})}var At=["confidence","mistakes","weight"];function nt({kernel:e}){let{noun:t,numeric:n,kind:i,labelled:r}=e.get("_headline"),{rows:a,failures:s}=e.get("_instances"),l=a.some(({weight:d})=>d!==null),u=Math.max(...a.map(({weight:d})=>Math.abs(d??0))),f=e.pending("open").at(-1)??e.get("_status").opened,h=[[!0,"index","#"],[!n,"class","Class"],[i!=="label","confidence",n?"Output":i==="probability"?"Sure":"Score"],[r>0,"mistakes",n?"True":"Wrong"],[l,"weight","Weight"],[!0,"fit","Fit"]],_=d=>({index:o("button",{type:"button","aria-label":`Open ${t} ${d.index}`,children:[o("span",{class:"quiet",children:d.index}),o(fe,{row:d})]}),class:o(S,{children:[o("bdi",{title:d.predicted,children:d.predicted}),d.truth!==null&&o("bdi",{class:"aside",children:["is ",d.truth]})]}),confidence:Je(d.confidence,i),mistakes:typeof d.truth=="string"?o("span",{class:"wrong",role:"img","aria-label":"wrong",children:"\u2715"}):d.truth!==null&&w(d.truth),weight:o("span",{"data-side":(d.weight??0)<0?"against":"for",children:D(d.weight??0,u)}),fit:d.fit.toFixed(2)}),p=h.filter(([d])=>d);return o("div",{class:"instances",children:[o(Ft,{kernel:e}),o("div",{class:"sheet",children:[s.map(({index:d,reason:g})=>o("p",{class:"failure",children:[o("b",{children:["#",d]})," ",g]},d)),o("table",{"aria-label":"Instances",hidden:s.length>0,"data-numeric":n,children:[o("thead",{children:o("tr",{children:p.map(([,d,g])=>o(qt,{kernel:e,sort:d,title:g},d))})}),o("tbody",{children:a.map(d=>o("tr",{"data-instance":d.index,"aria-current":d.index===f,onClick:()=>e.send("open",d.index),children:p.map(([,g])=>o("td",{"data-column":g,children:_(d)[g]},g))},d.index))})]})]}),o(zt,{kernel:e})]})}function fe({row:{text:e,picture:t,chips:n}}){return o(S,{children:[t&&o("img",{src:t,alt:""}),o("span",{class:"preview",children:[e&&o("span",{class:"excerpt",dir:"auto",children:[e[0],e[1]&&o("mark",{children:e[1]}),e[2]]}),o("span",{class:"chips",children:n.map(({label:i,weight:r})=>o("bdi",{title:i,"data-side":r<0?"against":"for",children:t?i.split(": ")[1]??i:i},i))})]})]})}function qt({kernel:e,sort:t,title:n}){let{view:i}=e,r=i.sort===t&&i.subset!=="picked",a=r?!i.descending:At.includes(t),s=i.descending?"descending":"ascending";return o("th",{scope:"col","data-column":t,"aria-sort":r?s:void 0,children:o("button",{type:"button",title:`Sort by ${t==="index"?"position":t}`,onClick:()=>e.send("view",{sort:t,descending:a}),children:[n,o("span",{"aria-hidden":"true",children:r&&(i.descending?"\u2193":"\u2191")})]})})}function Ft({kernel:e}){let{noun:t,numeric:n,labelled:i,classes:r}=e.get("_headline"),{view:a}=e,s={picked:"Picked",all:"All"};i&&!n&&(s.mistakes="Mistakes");let l={search:"",predicted:null};return o("div",{class:"tools",children:[o("fieldset",{class:"tabs","aria-label":"Instances to list",children:Object.keys(s).map(u=>o("button",{type:"button","aria-pressed":a.subset===u,onClick:()=>e.send("view",{subset:u,feature:null,...u==="picked"&&l}),children:s[u]},u))}),!n&&o("select",{"aria-label":"Predicted class",value:a.predicted===null?-1:r.indexOf(a.predicted),onChange:({currentTarget:{value:u}})=>e.send("view",{predicted:r[Number(u)]??null}),children:[o("option",{value:-1,children:"Any class"}),r.map((u,f)=>o("option",{value:f,children:u},u))]}),o("input",{type:"search","aria-label":`Search the ${t}s`,placeholder:"Search",value:a.search,onInput:u=>e.send("view",{search:u.currentTarget.value})})]})}function zt({kernel:e}){let{total:t,page:n,size:i,coverage:r}=e.get("_instances"),{subset:a,mark:s}=e.get("_view"),{selected:l}=e.get("_features"),u=$(t,e.get("_headline").noun),f={picked:`Picked to differ. They cover ${X(r??0)} of what matters.`,all:u,mistakes:$(t,"mistake"),feature:`${u} with \u201C${l?.label}\u201D. Weights are for \u201C${l?.target}\u201D.`,dependent:`${u} whose prediction rests on the marks`,disagreeing:`${u} where ${s} counts the other way`,failed:`${u} could not be explained`},c=Math.ceil(t/i),h=(p,d,g)=>{let b=g>=0&&g<c;return o("button",{type:"button",class:"link","aria-label":p,"aria-disabled":!b,onClick:()=>b&&e.send("view",{page:g}),children:d})},_=e.pending("view").at(-1)?.page??n;return o("p",{class:"aside foot",children:[o("span",{"data-testid":"listed",children:f[a]}),c>1&&o("span",{class:"pager",children:[h("Previous page","\u2039",_-1),w(n+1)," of ",w(c),h("Next page","\u203A",_+1)]})]})}function ot({kernel:e}){let{selected:t}=e.get("_features");if(!t)return null;let{key:n,name:i,label:r,target:a,supporting:s,opposing:l,examples:u}=t,{noun:f,numeric:c,classes:h}=e.get("_headline"),_=e.get("_feedback"),d=e.pending("ignore").findLast(m=>m.name===i)?.on??_.ignored.some(m=>m.name===i),g=[..._.expected,...e.pending("expect")].findLast(m=>m.name===n),b=c?[a]:h,[y,x]=c?["raises","lowers it"]:["counts for","against it"],k=Math.max(...t.dots.map(Math.abs));return o("section",{class:"selection","aria-label":"Selected feature",children:[o("div",{class:"about",children:[o(_e,{pictures:t.pictures}),o("p",{children:[o("bdi",{class:"subject",children:r})," clearly ",o("span",{"data-side":"for",children:y})," \u201C",o("bdi",{children:a}),"\u201D in ",$(s,f),", and"," ",o("span",{"data-side":"against",children:x})," in ",l?w(l):"none","."]}),o("div",{class:"actions",children:[o("button",{type:"button","aria-pressed":d,onClick:()=>e.send("ignore",{name:i,on:!d}),children:i===n?"Should not matter":o(Z,{text:`${i} should not matter`})}),o("select",{"aria-label":c?"Should raise":"Should count for",value:g?.target==null?-1:b.indexOf(g.target),onChange:({currentTarget:{value:m}})=>e.send("expect",{name:n,target:b[Number(m)]??null}),children:[o("option",{value:-1,children:c?"Should raise\u2026":"Should count for\u2026"}),b.map((m,T)=>o("option",{value:T,children:["Should ",c?"raise":"count for"," ",m]},m))]})]})]}),u.length>0&&o("ul",{class:"examples","aria-label":"An example of each side",children:u.map(m=>o("li",{"data-side":(m.weight??0)<0?"against":"for",children:o("button",{type:"button",onClick:()=>e.send("open",m.index),children:[o("b",{children:D(m.weight??0,k)}),o("span",{class:"quiet",children:["#",m.index]}),o(fe,{row:m})]})},m.index))})]})}var Rt=4e3;function it({kernel:e}){let[,t]=ue((_,p)=>_+1,0);e.onChange=()=>t(null);let{state:n,error:i,explained:r,failed:a,total:s}=e.get("_status"),{noun:l,notes:u}=e.get("_headline"),f=Dt(e.waiting&&!e.pending("retrain").length),c=n==="stopped"&&r+a<s,h=[...f?["Waiting for the kernel. It is busy, or no longer connected."]:[],...c?[`Stopped early, so this describes a random sample of the ${l}s.`]:[],...u];return o("section",{class:"card","aria-label":"Explore","data-state":e.waiting?"waiting":n,children:[o(tt,{kernel:e}),o("div",{class:"panes",children:[o(Ze,{kernel:e}),o(ot,{kernel:e}),o(nt,{kernel:e})]}),o("div",{role:"status",class:"cautions",children:o("div",{children:h.map(_=>o("p",{children:_},_))})}),o(Xe,{kernel:e}),i&&o("p",{class:"error",role:"alert",children:i}),o(Ht,{kernel:e})]})}function Ht({kernel:e}){let{opened:t}=e.get("_status"),n=e.pending("open").at(-1),i=Ke(null);de(()=>{typeof n=="number"&&i.current?.scrollIntoView({block:"nearest"})},[n]);let r=n===void 0?t:n;return r===null?null:o("div",{class:"opened",ref:i,children:[o("span",{role:"status",children:[n===void 0?"Below: ":"Opening ",e.get("_headline").noun," ",o("b",{children:["#",r]}),e.get("_feedback").comparison&&", before and after retraining"]}),o("button",{type:"button",class:"link",onClick:()=>e.send("open",null),children:"Close"})]})}function Dt(e){let[t,n]=je(!1);return de(()=>{if(n(!1),!e)return;let i=setTimeout(()=>n(!0),Rt);return()=>clearTimeout(i)},[e]),e&&t}var at=`.finding {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 42px;
  align-items: center;
  gap: 12px;
}

[data-named] .finding {
  grid-template-columns: minmax(0, 11fr) 68px minmax(0, 8fr) 42px;
  gap: 10px;
}

.caption.finding {
  margin: 0;
}

.features ul {
  max-height: 384px;
  margin: 0 -6px;
  overflow-y: auto;
  list-style: none;
}

button.finding {
  width: 100%;
  padding: 0 6px;
  border: 0;
  background: none;
  outline-offset: -2px;
  text-align: start;
}

button.finding:hover {
  background: var(--raised);
}

button.finding[aria-pressed="true"] {
  background: color-mix(in srgb, var(--ink) 9%, transparent);
}

.title {
  display: flex;
  align-items: center;
  gap: 7px;
  min-width: 0;
  padding-bottom: 4px;
  background: linear-gradient(var(--groove) 0 0) left bottom / var(--share) 3px no-repeat;
}

.words {
  display: flex;
  align-items: center;
  gap: 0 7px;
  min-width: 0;
}

.title .pictures {
  width: 94px;
}

.pictures + .words {
  flex-direction: column;
  align-items: start;
  font-size: 12px;
  line-height: 15px;
}

.pictures + .words .name {
  max-width: 100%;
}

.pictures + .words .name:only-child {
  white-space: normal;
}

[data-ignored] .name {
  color: var(--quiet);
  text-decoration: line-through;
}

.mixed {
  flex: none;
  padding: 0 6px;
  border-radius: 8px;
  background: var(--warn);
  font-size: 11px;
}

.class {
  overflow: hidden;
  font-size: 12px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.pictures {
  display: flex;
  flex: none;
  gap: 2px;
}

.sides {
  display: grid;
  grid-template-columns: var(--zero) minmax(0, 1fr);
  white-space: nowrap;
}

.sides > * {
  display: flex;
  min-width: 0;
  padding: 0 5px;
}

.sides > :first-child {
  justify-content: flex-end;
}

.spread {
  width: 100%;
  height: 34px;
  overflow: visible;
  background: linear-gradient(var(--groove) 0 0) var(--zero) / 1px 100% no-repeat;
}

.finding:has(img) .spread {
  height: 38px;
}

.spread circle {
  fill: var(--side);
  opacity: 0.6;
}

.spread line {
  stroke: var(--ink);
  stroke-width: 1.5;
}

.figure {
  display: flex;
  justify-content: flex-end;
  color: var(--quiet);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.selection {
  grid-column: 1 / -1;
  padding: 10px 12px;
  border-radius: 9px;
  background: var(--raised);
}

.about,
.actions {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 10px;
}

.about p {
  flex: 1 1 300px;
  overflow-wrap: anywhere;
}

.about img {
  width: 44px;
  height: 44px;
}

.subject {
  font-weight: 600;
}

.actions > * {
  max-width: 280px;
  background: var(--ground);
  font-size: 13px;
}

.actions [aria-pressed="true"] {
  border-color: var(--ink);
  background: var(--ink);
  color: var(--ground);
}

.examples {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(300px, 1fr));
  gap: 8px;
  margin-top: 8px;
  list-style: none;
}

.examples button {
  display: flex;
  align-items: center;
  gap: 10px;
  width: 100%;
  height: 100%;
  background: var(--ground);
  font-size: 13px;
  text-align: start;
}
`;var rt=`.feedback {
  padding: 10px 18px;
  border-top: 1px solid var(--line);
  font-size: 13px;
}

.marked {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 16px;
}

.marked > div {
  display: grid;
  gap: 6px;
  min-width: 0;
}

.marks {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 6px;
}

.mark {
  max-width: 100%;
  padding: 1px 9px;
  border-radius: 11px;
  overflow-wrap: anywhere;
}

button.count {
  padding: 0 1px;
  font-weight: 600;
  text-decoration: underline var(--quiet);
  text-underline-offset: 3px;
}

.scores {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 32px;
  margin-top: 10px;
  padding: 8px 12px;
  border-radius: 9px;
  background: var(--raised);
}

.scores > div {
  flex: 1 1 260px;
}

.scores table {
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}

.scores :is(th, td) {
  padding: 1px 0 1px 22px;
  font-weight: inherit;
  text-align: right;
}

.scores th:first-child {
  padding-left: 0;
  text-align: left;
}

.scores thead,
[data-model="yours"] {
  color: var(--quiet);
  font-size: 12px;
}

.scores thead,
[data-model="after"],
.stale {
  font-weight: 600;
}

.stale {
  color: var(--ink);
}
`;var st=`/* The header, and what the two lists share. */

header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 6px 16px;
  min-height: 60px;
  padding: 10px 18px;
  border-bottom: 1px solid var(--line);
}

header strong {
  margin-right: 7px;
  font-size: 24px;
  font-variant-numeric: tabular-nums;
  line-height: 1;
  vertical-align: -2px;
}

.failures {
  margin-left: 10px;
  padding: 1px 8px;
  background: var(--error);
  font-size: 13px;
}

.standing {
  display: flex;
  align-items: center;
  gap: 10px;
  font-size: 13px;
}

.standing b {
  color: var(--ink);
  font-weight: 600;
}

progress {
  width: 90px;
}

.panes {
  grid-template-columns: minmax(0, 10fr) minmax(0, 11fr);
  gap: 8px 32px;
  padding-bottom: 10px;
}

.features,
.instances {
  display: flex;
  flex-direction: column;
  grid-row: 1;
}

.tools {
  display: flex;
  gap: 8px;
  margin-bottom: 6px;
  font-size: 13px;
}

.tools select {
  flex: 0 1 auto;
  max-width: 150px;
}

input[type="search"] {
  flex: 1;
  width: 60px;
  min-width: 60px;
  padding: 4px 10px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: none;
  color: inherit;
  font: inherit;
}

input::placeholder {
  color: var(--quiet);
}

.tabs {
  display: flex;
  flex: none;
  padding: 2px;
  border-radius: 8px;
  background: var(--raised);
}

.tabs button {
  padding: 2px 9px;
  border-color: transparent;
  color: var(--quiet);
}

.tabs [aria-pressed="true"] {
  border-color: var(--groove);
  background: var(--ground);
  color: var(--ink);
}

.foot {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  min-height: 26px;
  margin-top: auto;
  overflow-wrap: anywhere;
}

img {
  flex: none;
  width: 30px;
  height: 30px;
  border-radius: 4px;
  background: var(--raised);
  image-rendering: pixelated;
  object-fit: cover;
}

span[data-side="for"],
[data-side="for"] b {
  color: var(--for-ink);
}

span[data-side="against"],
[data-side="against"] b {
  color: var(--against-ink);
}

.opened {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 5px 11px 5px 18px;
  border-top: 1px solid var(--line);
  color: var(--quiet);
  font-size: 13px;
  /* Scrolling to this bar brings the widget below it into view too. */
  scroll-margin-bottom: 260px;
}

.opened b {
  color: var(--ink);
}

@container (max-width: 860px) {
  .panes {
    grid-template-columns: minmax(0, 1fr);
  }

  .features,
  .instances {
    grid-row: auto;
  }
}
`;var lt=`.sheet {
  margin: 0 -6px;
}

.sheet table {
  width: 100%;
  border-collapse: collapse;
  font-size: 13px;
  table-layout: fixed;
}

.sheet th,
.sheet td {
  width: 48px;
  padding: 0 6px 0 0;
  font-variant-numeric: tabular-nums;
  text-align: right;
  white-space: nowrap;
}

.sheet [data-column="index"] {
  width: auto;
  padding-left: 6px;
  text-align: left;
}

.sheet [data-column="class"] {
  width: 84px;
  text-align: left;
}

.sheet [data-column="fit"] {
  width: 40px;
  color: var(--quiet);
}

.sheet [data-column="weight"],
.sheet [data-column="mistakes"] {
  width: 54px;
}

[data-numeric="true"] :is(th, td):not([data-column="index"], [data-column="fit"]) {
  width: 72px;
}

.sheet button {
  padding: 0;
  border: 0;
  background: none;
}

.sheet th button {
  min-height: 24px;
  color: var(--quiet);
  font-size: 12px;
  font-weight: 600;
}

.sheet th[aria-sort] button,
.sheet th button:hover {
  color: var(--ink);
}

.sheet tbody tr {
  height: 48px;
  border-top: 1px solid var(--line);
  cursor: pointer;
}

.sheet tbody tr:hover {
  background: var(--raised);
}

.sheet tbody tr[aria-current="true"] {
  background: color-mix(in srgb, var(--ink) 9%, transparent);
}

.sheet td button {
  display: flex;
  align-items: center;
  gap: 8px;
  width: 100%;
  text-align: start;
}

.sheet td button > :first-child {
  flex: none;
  min-width: 24px;
  font-size: 12px;
}

.sheet img {
  width: 40px;
  height: 40px;
}

.sheet td > bdi,
.excerpt,
.chips bdi {
  display: block;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.preview {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  gap: 1px;
  min-width: 0;
}

mark {
  background: none;
  color: inherit;
  font-weight: 700;
}

/* Chips that do not fit wrap on to a line that is cut off, so that none is shown in half. */
.chips {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 3px;
  max-height: 38px;
  overflow: hidden;
  font-size: 12px;
  line-height: 18px;
}

.excerpt + .chips {
  max-height: 18px;
}

.chips bdi {
  padding: 0 5px;
  border-radius: 4px;
  background: color-mix(in srgb, var(--side) 20%, transparent);
}

/* The colour is not the only sign of the side. */
.chips [data-side="against"]::before {
  content: "\u2212 ";
}

.wrong {
  margin-right: 13px;
  font-weight: 700;
}

.failure {
  padding: 6px;
  border-top: 1px solid var(--line);
  font-size: 13px;
  overflow-wrap: anywhere;
}

.pager {
  flex: none;
}

.pager button {
  margin: 0 2px;
  padding: 0 9px;
  font-size: 17px;
}
`;var pt=["_view","_headline","_features","_instances","_feedback","_status"];var ee=class{onChange=()=>{};#p=Math.random().toString(36).slice(2);#t;#n=[];#e=[];#i=0;#o=0;constructor(t){this.#t=t;for(let n of pt)t.on(`change:${n}`,this.#l);this.#s()}close(){for(let t of pt)this.#t.off(`change:${t}`,this.#l)}get(t){return this.#t.get(t)}get waiting(){return this.#n.length>0}pending(t){return[...this.#n,...this.#e].filter(n=>n[0]===t).map(n=>n[1])}get view(){return Object.assign({},this.get("_view"),...this.pending("view"))}send(t,n){t==="open"&&(this.#e=this.#e.filter(i=>i[0]!==t)),this.#e.push([t,n]),this.#r(),this.onChange()}get#a(){return`${this.#p}:${this.#i}`}#r(){this.waiting||!this.#e.length||([this.#n,this.#e]=[this.#e,[]],this.#i+=1,this.#t.send({receipt:this.#a,commands:this.#n}))}#s(){let{state:t,tick:n}=this.get("_status");if(!(t!=="running"||this.waiting))for(this.#o=Math.max(this.#o,n);this.#o<n+2;)this.#t.send({step:++this.#o})}#l=()=>{this.get("_status").acknowledged===this.#a&&(this.#n=[]),this.#r(),this.#s(),this.onChange()}};function Kt({model:e,el:t}){let n=t.appendChild(document.createElement("div"));n.dataset.lmSuppressShortcuts="true";let i=n.attachShadow({mode:"open"});i.addEventListener("beforeinput",s=>s.stopPropagation());let r=new ee(e),a=Ae(n);return se(o(S,{children:[o("style",{children:[Ne,st,at,lt,rt].join("")}),o(it,{kernel:r})]}),i),()=>{a(),r.close(),se(null,i),n.remove()}}var Kn={render:Kt};export{Kn as default};
