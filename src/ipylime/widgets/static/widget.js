var v,nt,kn,V,Le,de,ot,le,it,Ie,Fe,Sn,Z=Symbol.for("pv"),me={},fe=[],Tn=/^m(i|n|o|s|text|space)$/,rt=Array.isArray,st=fe.slice,j=Object.assign;function U(e){e&&e.parentNode&&e.remove()}function ce(e,t,n,i,r){var s={type:e,props:t,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Z,__v:r||++nt,__i:-1,__u:0};return!r&&v.vnode&&v.vnode(s),s}function y(e){return e.children}function pe(e,t){this.props=e,this.context=t,this.__g=0}function K(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&K(e.__,e.__i+1)}function et(e){(8&e.__g||(e.__g|=8,V.push(e),de++))&&Le==v.debounceRendering||((Le=v.debounceRendering)||queueMicrotask)(at)}function at(){try{for(var e,t,n,i,r,s,a,l=1;V.length;)if(v.__k&&v.__k(),V.length>l&&V.sort(ot),e=V.shift(),l=V.length,e&&8&e.__g&&(r=e.__P)&&(i=(t=e.__v).__e,s=[],a=[],(n=j({constructor:Z},t)).__v=t.__v+1,v.vnode&&v.vnode(n),qe(r,n,t,e.__n,r.namespaceURI,32&t.__u?[i]:null,s,i||K(t),32&t.__u,a),n.__v=t.__v,n.__.__k[n.__i]=n,ut(s,n,a),t.__=t.__e=null,n.__e!=i))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(u){return u&&(n.__e=u.__e)})}finally{(de=V.length)&&(Le||queueMicrotask)(at)}}function lt(e,t,n,i,r,s,a,l,u,d,p){var m,f,c,h,b,g,_,x=i.__k||fe;for(rt(t)||(t=[t]),u=Cn(n,t,x,u,g=t.length),m=0;m<g;m++)(c=n.__k[m])!=null&&(f=~c.__i&&x[c.__i]||me,c.__i=m,_=qe(e,c,f,r,s,a,l,u,d,p),h=c.__e,(f.ref!=c.ref||8&f.__u)&&(f.ref&&He(f.ref,null,c,f),c.ref&&p.push(c.ref,c.__c||h,c)),b=b||h,!(4&c.__u)||c.__v&&u&&u==f.__e&&typeof c.type=="function"?typeof c.type=="function"&&_!==void 0?u=_:h&&(u=h.nextSibling):u=ct(c,u,e,!f.__v),f.__&&(f.__=f.__e=null),c.__u&=-21);return n.__e=b,u}function Cn(e,t,n,i,r){var s,a,l,u,d,p,m,f,c,h=n.length,b=h,g=0,_=0,x=e.__k=Array(r);for(s=0;s<r;s++)(a=t[s])!=null&&typeof a!="boolean"&&typeof a!="function"?(typeof a!="object"||a.constructor===String?a=x[s]=ce(null,a):rt(a)?a=x[s]=ce(y,{children:a}):a.constructor===Z&&a.__b?a=x[s]=ce(a.type,a.props,a.key,a.ref,a.__v):x[s]=a,u=s+g,a.__=e,a.__b=e.__b+1,l=null,~(d=a.__i=Mn(a,n,u,b))&&(b--,(l=n[d])&&(l.__u|=2)),l&&l.__v?(a.__u|=16,d==u-1?g--:d==u+1?g++:d!=u&&(d>u?g--:g++,_=1)):(~d||(r>h?g--:r<h&&g++),typeof a.type!="function"&&(a.__u|=4))):x[s]=null;if(_){for(p=[],m=[],s=0;s<r;s++)if((a=x[s])&&16&a.__u){for(g=0,f=p.length;g<f;)p[c=g+f>>1]<a.__i?g=c+1:f=c;p[g]=a.__i,m[s]=g+1}for(g=p.length;s--;)m[s]&&(m[s]==g?g--:x[s].__u|=4)}if(b)for(s=0;s<h;s++)!(l=n[s])||2&l.__u||(l.__e==i&&(i=K(l)),Ve(l,l));return i}function ct(e,t,n,i){var r,s,a,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(r=e.__k)for(s=0;s<r.length;s++)(a=r[s])&&(a.__=e,t=ct(a,t,n,!1));return t}for(t&&!t.parentNode&&(t=K(e))&&!t.parentNode&&(t=null),l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!i&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function Mn(e,t,n,i){var r,s=e.key,a=e.type,l=t[n],u=l&&!(2&l.__u);if(l===null&&s==null||u&&s==l.key&&a==l.type)return n;if(i>(u?1:0)){for(r=n-1;r>=0;r--)if((l=t[r])&&!(2&l.__u)&&s==l.key&&a==l.type)return r;for(r=n+1;r<t.length;r++)if((l=t[r])&&!(2&l.__u)&&s==l.key&&a==l.type)return r}return-1}function tt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function ae(e,t,n,i,r){var s,a;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof i=="string"&&(e.style.cssText=i=""),i)for(t in i)n&&t in n||tt(e.style,t);if(n)for(t in n)i&&n[t]===i[t]||tt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof i=="function"||(a=Fe[t]||(Fe[t]=$n(t)),(e.__a||(e.__a={}))[t]=Ie,s=t!=(t=t.replace(it,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,a,s):e.removeEventListener(t,a,s));else{if(r=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function $n(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[le]==null)t[le]=Ie++;else if(t[le]<this.__a[e])return;return n(v.event?v.event(t):t)}}}function qe(e,t,n,i,r,s,a,l,u,d){var p,m,f,c,h,b,g,_,x,k,w,C,se,L,P,Y,F,I,R=t.type;if(t.constructor!==Z)return null;128&n.__u&&(u=32&n.__u,p=n.__c.__z)&&(t.__u|=u,m=s=[],p.nodeType==8?l=ue(p,s):s.push(p),l=s[0]||l),(p=v.__b)&&p(t);e:if(typeof R=="function"){f=a.length;try{if(_=t.props,x=(p=R.prototype)&&p.render,k=(p=R.contextType)&&i[p.__c],w=p?k?k.props.value:p.__:i,(c=n.__c)?(t.__c=c,2&c.__g&&(c.__g|=1)):(x?t.__c=c=new R(_,w):(t.__c=c=new pe(_,w),c.constructor=R,c.render=En),k&&k.sub(c),c.state||(c.state={}),c.__n=i,c.__g|=8,c.__h=[],c.__k=[]),x&&(c.__s||(c.__s=c.state),R.getDerivedStateFromProps&&(c.__s==c.state&&(c.__s=j({},c.__s)),j(c.__s,R.getDerivedStateFromProps(_,c.__s)))),h=c.props,b=c.state,c.__v=t,n.__c){if(_!==h&&x&&!R.getDerivedStateFromProps&&c.componentWillReceiveProps&&c.componentWillReceiveProps(_,w),t.__v==n.__v&&!(8&c.__g)||!(4&c.__g)&&c.shouldComponentUpdate&&c.shouldComponentUpdate(_,c.__s,w)===!1){t.__v!=n.__v&&(c.props=_,c.state=c.__s,c.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(E){E&&(E.__=t)}),fe.push.apply(c.__h,c.__k),c.__k=[],c.__h.length&&a.push(c),l=K(n);break e}c.componentWillUpdate&&c.componentWillUpdate(_,c.__s,w),x&&c.componentDidUpdate&&c.__h.push(function(){c.componentDidUpdate(h,b,g)})}else x&&!R.getDerivedStateFromProps&&c.componentWillMount&&c.componentWillMount(),x&&c.componentDidMount&&c.__h.push(c.componentDidMount);c.context=w,c.props=_,c.__P=e,c.__g&=-5,C=v.__r,se=x?1:25;do c.__g&=-9,C&&C(t),p=c.render(c.props,c.state=c.__s,c.context);while(8&c.__g&&--se);x&&(fe.push.apply(c.__h,c.__k),c.__k=[]),c.state=c.__s,c.getChildContext&&(i=j({},i,c.getChildContext())),x&&n.__c&&c.getSnapshotBeforeUpdate&&(g=c.getSnapshotBeforeUpdate(h,b)),L=p&&p.type===y&&p.key==null?p.props.children:p,_.__P&&(p=l,r=(e=_.__P).namespaceURI,u=s=null,n.props&&n.props.__P!=e&&(n.__k.some(function(E){E&&Ve(E,E)}),n.__k=null),l=n.__k&&K(n,0)),l=lt(e,L,t,n,i,r,s,a,l,u,d),_.__P&&(t.__e=null,l=p),t.__u&=-161,m&&m.some(U),c.__h.length&&a.push(c),1&c.__g&&(c.__g&=-4)}catch(E){if(a.length=f,t.__v=null,u||s)if(E&&E.then){if(t.__u|=128|u,s){for(~(F=s.indexOf(l||void 0))||(F=s.length);(I=s[F-1])&&I.nodeType==8;)F--;for(;F<s.length;F++)if(I=s[F])if(s[F]=null,P){if(I==Y)break}else{if(I.nodeType!=8)break;I.data.startsWith("$s")&&(Y=ue(P=I))}}if(!P){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;P=l}(p=ue(P=t.__c.__z||(t.__c.__z=P)))?(t.__e=P,l=p):t.__e=l,l=l&&l.nextSibling}else s&&s.some(U);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(Je){Je&&(Je.__=t)}),E&&E.then||pt(t),(p=n.__c)&&p.__v!=t&&((t.__c=p).__v=t),v.__e(E,t,n)}}else l=t.__e=Pn(n.__e,t,n,i,r,s,a,u,d,e);return(p=v.diffed)&&p(t),l}function ue(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function pt(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(pt))}function ut(e,t,n){for(var i=0;i<n.length;)He(n[i++],n[i++],n[i++]);v.__c&&v.__c(t,e),e.some(function(r){try{e=r.__h,r.__h=[],e.some(function(s){s.call(r)})}catch(s){v.__e(s,r.__v)}})}function Pn(e,t,n,i,r,s,a,l,u,d){var p,m,f,c,h,b,g,_,x=n.props||me,k=t.props,w=t.type;if(w=="svg"?r="http://www.w3.org/2000/svg":w=="math"?r="http://www.w3.org/1998/Math/MathML":r||(r="http://www.w3.org/1999/xhtml"),s){for(p=0;p<s.length;p++)if((h=s[p])&&(w?h.localName==w:h.nodeType==3)){e=h,s[p]=null;break}}if(!e){if(_=d.ownerDocument||document,!w)return _.createTextNode(k);e=_.createElementNS(r,w,k.is?k:d),l&&(v.__m&&v.__m(t,s),l=!1),s=null}if(w){if(d=w=="template"&&e.content||e,s=w=="textarea"&&k.defaultValue!=null?null:s&&st.call(d.childNodes),!l&&s)for(x={},p=0;p<e.attributes.length;p++)x[(h=e.attributes[p]).name]=h.value;for(p in x)h=x[p],p=="dangerouslySetInnerHTML"?f=h:p=="children"||p in k||p=="value"&&"defaultValue"in k||p=="checked"&&"defaultChecked"in k||ae(e,p,null,h,r);for(p in k)h=k[p],p=="children"?c=h:p=="dangerouslySetInnerHTML"?m=h:p=="value"?b=h:p=="checked"?g=h:l&&typeof h!="function"||x[p]===h||ae(e,p,h,x[p],r);m?(l||f&&(m.__html==f.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(f&&(e.textContent=""),(w=="foreignObject"||r=="http://www.w3.org/1998/Math/MathML"&&Tn.test(w))&&(r="http://www.w3.org/1999/xhtml"),lt(d,c,t,n,i,r,s,a,s?s[0]:n.__k&&K(n,0),l,u),s&&s.some(U)),l&&w!="textarea"||(p="value",w=="progress"&&b==null?e.removeAttribute(p):b==null||b===e[p]&&(w!="progress"||b)||ae(e,p,b,x[p],r),p="checked",g!=null&&g!=e[p]&&ae(e,p,g,x[p],r))}else x===k||l&&e.data==k||(e.data=k);return e}function He(e,t,n,i){try{typeof e=="function"?t?t.__x=e(t)||1:i&&(i=i.__c||i.__e)&&(t=i.__x)&&(i.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(r){v.__e(r,n)}}function Ve(e,t,n){var i,r,s,a;if(v.unmount&&v.unmount(e),!(i=e.ref)||i.current&&i.current!=e.__e||He(i,null,t,e),i=e.__c){if(i.componentWillUnmount)try{i.componentWillUnmount()}catch(l){v.__e(l,t)}i.__P=i.__n=null}if(i=e.__k)for(a=0;a<i.length;a++)i[a]&&Ve(i[a],t,typeof e.type!="function"||n&&!e.props.__P);n||((i=e.__c)&&(i=i.__z)&&(r=ue(i,s=[]))&&(i==e.__e&&s.some(U),U(r),U(i)),U(e.__e)),e.__e=e.__c=e.__=null}function En(e,t,n){return this.constructor(e,n)}function Be(e,t){var n,i,r,s;v.__&&v.__(e,t),t.nodeType==9&&(t=t.documentElement),i=(n=e&&32&e.__u)?null:t.__k,t.__k=ce(y,{children:[e]}),r=[],s=[],qe(t,t.__k,i||me,me,t.namespaceURI,i?null:t.firstChild?st.call(t.childNodes):null,r,i?i.__e:t.firstChild,n,s),ut(r,t.__k,s),t.__k.props.children=null}v={__e:function(e,t,n,i){for(var r,s,a;t=t.__;)if((r=t.__c)&&(t=r.__v)&&!(1&r.__g)){r.__g|=4;try{if((a=(s=r.constructor)&&s.getDerivedStateFromError)&&r.setState(s.getDerivedStateFromError(e)),r.componentDidCatch&&(r.componentDidCatch(e,i||{}),a=1),a&&8&r.__g)return void(r.__g|=2)}catch(l){e=l}}throw de=0,e}},nt=0,kn=function(e){return e!=null&&e.constructor===Z},pe.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=j({},this.state)),typeof e=="function"&&(e=e(j({},n),this.props)),e&&(j(n,e),this.__v&&(t&&this.__k.push(t),et(this)))},pe.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),et(this))},pe.prototype.render=y,V=[],de=0,ot=function(e,t){return e.__v.__b-t.__v.__b},le=Symbol(),it=/(PointerCapture)$|Capture$/i,Ie=0,Fe={},Sn=0;var xt,$,dt,ze=Object.is,he=0,yt=[],ge=[],S=v,mt=S.__r,ft=S.diffed,ht=S.__c,gt=S.unmount;function _e(e){var t=xt++;S.__h&&S.__h($,t,he||e),he=0;var n=$.__H||($.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function M(e){return he=1,We(wt,e)}function We(e,t,n){var i,r=_e(2);return r.t=e,r.__c||(r.__=[n?n(t):wt(void 0,t),function(s){var a=(r.__N||r.__)[0],l=r.t(a,s);ze(a,l)||(r.__N=[l,r.__[1]],r.__c.setState({}))}],r.__c=$,$.__f||($.__f=!0,$.shouldComponentUpdate=(i=$.shouldComponentUpdate,function(s,a,l){var u=this.__H;if(!u)return!0;var d=!1,p=this.props!=s;if(u.__.some(function(f){f.__N&&(d=!0,ze(f.__[0],f.__N[0])||(p=!0))}),i){var m=i.call(this,s,a,l);return d?m||p:m}return!d||p}))),r.__}function be(e,t){var n=_e(3);!S.__s&&Ue(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,$.__H.__h.push(n))}function xe(e,t){var n=_e(4);!S.__s&&Ue(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,$.__h.push(n))}function N(e){return he=5,Oe(function(){return{current:e}},[])}function Oe(e,t){var n=_e(7);return Ue(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function vt(e){for(var t,n=[],i=function(){try{J(t)}catch(r){e?S.__e(r,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw r},n.push(t))}};t=ge.shift();)i();ge=n}function An(){var e;do for(vt(1);e=yt.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(J),t.__h.some(De),t.__h=[]}catch(n){t.__h=[],S.__e(n,e.__v)}}while(ge.length)}S.__k=vt,S.__r=function(e){mt&&mt(e);var t=e.__c,n=t.__H;n&&($==t?t.__h=[]:(n.__h.some(J),n.__h.some(De)),n.__h=[],n.__.some(function(i){i.__N&&(i.__=i.__N),i.u=i.__N=void 0})),$=t,xt=0},S.diffed=function(e){ft&&ft(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&bt(yt.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),$=null},S.__c=function(e,t){t.some(function(n){try{n.__h.some(J),n.__h=n.__h.filter(function(i){return!i.__||De(i)})}catch(i){n.__h=[function(){throw i}]}}),ht&&ht(e,t)},S.unmount=function(e){gt&&gt(e);var t,n,i=e.__c;i&&i.__H&&(i.__H.__.some(function(r){try{if(r.__P&&r.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}r.__P=n,bt(ge.push(r))}else J(r)}catch(s){t=s}}),i.__H=void 0,t&&S.__e(t,i.__v))};var _t=typeof requestAnimationFrame=="function";function Rn(e){var t=function(){clearTimeout(n),_t&&cancelAnimationFrame(i),setTimeout(e)},n=setTimeout(t,35),i=_t&&requestAnimationFrame(t)}function bt(e){e!=1&&dt==S.requestAnimationFrame||((dt=S.requestAnimationFrame)||Rn)(An)}function J(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function De(e){e.__c=e.__()}function Ue(e,t){return!e||e.length!=t.length||t.some(function(n,i){return!ze(n,e[i])})}function wt(e,t){return typeof t=="function"?t(e):t}var kt=e=>e>=1e-6&&e<1e15,St=(e,t)=>Math.max(0,t-1-Math.floor(Math.log10(e)));function T(e,t=3){return e===0?"0":kt(Math.abs(e))?e.toLocaleString("en",{maximumFractionDigits:St(Math.abs(e),t)}):e.toExponential(t-1)}function B(e,t){let n=Math.abs(e),i=St(t,3),r=kt(t)?n.toLocaleString("en",{minimumFractionDigits:i,maximumFractionDigits:i}):n.toExponential(2);return(e<0?"\u2212":"+")+r}function z(e,t){if(t!=="probability")return T(e);if(e>0&&e<.001)return"<0.1%";if(e>.999&&e<1)return">99.9%";let n=e>0&&e<.0995||e>.99&&e<1;return`${(100*e).toFixed(n?1:0).replace(/^-0$/,"0")}%`}function ee(e){return e>0&&e<.005?"<1%":e>.995&&e<1-1e-9?">99%":`${Math.round(100*e)}%`}function Tt(e){return e>=.8?"Good":e>=.5?"Rough":"Poor"}function q(e,t){return`${T(e)} ${t}${e===1?"":"s"}`}function ye(e){let t=Math.abs(e);return t<100?`${T(e,2)} s`:t<6e3?`${T(e/60,2)} min`:t<86400?`${T(e/3600,2)} h`:q(e/86400,"day")}var Nn=Symbol.for("pv"),Ln=0;function o(e,t,n,i,r,s){t||(t={});var a,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?a=t[l]:u[l]=t[l];var d={type:e,props:u,key:n,ref:a,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Nn,__v:--Ln,__i:-1,__u:0};return(r||s)&&(d.__source=r,d.__self=s),v.vnode&&v.vnode(d),d}function ve({answer:{output:e,expected:t,winner:n},fit:i,edited:r,children:s}){let a=l=>l===null?"?":z(l,i.kind);return o("p",{class:"figures","aria-live":"polite","aria-atomic":"true",children:[i.kind==="score"&&o("span",{class:"quiet",children:"score "}),r&&o("span",{class:"before",children:[a(i.prediction)," \u2192 "]}),o("strong",{"data-testid":"model-output","data-value":e??void 0,title:"The model's answer",children:a(e)})," ",o("span",{class:"quiet",children:[s,"explanation expects"," ",o("span",{"data-testid":"surrogate-output","data-value":t??void 0,children:a(t)})]})," ",n!==null&&o("span",{class:"flip",children:["now ",o("bdi",{children:n})]})]})}function we({fit:e,empty:t,brief:n}){let i=Tt(e.fidelity);return o("span",{class:"quiet quality",title:"R\xB2 is the share of the model's nearby variation that the explanation accounts for",children:[t?"Nothing to fit":o(y,{children:[o("b",{"data-fit":e.doubtful?"Poor":i,children:[i," fit"]})," (R\xB2 ",e.fidelity.toFixed(2),")"]}),e.exact&&" \xB7 exact"," \xB7 ",!n&&`${T(e.calls)} model calls`]})}function Ct(e){let t=e.get("_result"),n=t.form&&"terms"in t.form?t.form.terms:null,i=!t.form||n!==null,r=i?e.latest("min_weight",e.get("_settings").min_weight):0,s=({weight:m})=>Math.abs(m)>=r,a=n?.filter(m=>m.features.length>1&&s(m))??[],l=t.weights.filter(m=>s(m)||a.some(({features:f})=>f.includes(m.feature))),u=new Set(e.get("_edits").hidden),d=e.get("_answer").off.filter(m=>!u.has(m)),p=()=>new Set(e.latest("hidden",e.get("_edits").hidden));return{kernel:e,instance:e.get("_instance"),result:t,shown:new Map(l.map(m=>[m.feature,m])),pairs:a,weighted:i,least:r,largest:Math.abs((n??t.weights)[0]?.weight??0),hidden:p(),off:new Set([...p(),...d]),locked:e.latest("keep",e.get("_settings").keep),setHidden(m,f){let c=p();c.has(m)!==f&&(c.delete(m)||c.add(m),e.send("hidden",[...c]))}}}function te(e,{weight:t,margin:n}){return e.result.doubtful||n>Math.abs(t)}function Q(e,{features:t}){return!t.some(n=>e.off.has(n))}function A(e){return e>0?"for":e<0?"against":"neither"}function ke(e,t){let n=e.shown.get(t);if(!n)return{"data-index":t};let i=n.weight?Math.abs(n.weight)/e.largest:.3;return{"data-index":t,"data-side":A(n.weight),style:`--strength:${(i*(te(e,n)?.25:1)).toFixed(2)}`}}function je(e,{features:t,weight:n}){let i=t.map(r=>e.instance.labels[r]).join(" together with ");return n?`${i}: ${B(n,e.largest)}, ${A(n)} ${e.result.name}`:`${i}: matters only with others`}function D(e,t){let n=e.shown.get(t);return n?je(e,{...n,features:[t]}):e.instance.labels[t]??""}function Ke(e,t){if(e.y-t.y>8)return Ke(t,e);let n=t.y-e.y<=8,i=n?Math.min(14+Math.abs(e.x-t.x)/14,26):18,r=n?e.top:e.bottom;return[[e.x,r],[e.x,r+(n?-i:i)],[t.x,t.top-i],[t.x,t.top]]}function Fn(e,t){let n=Math.min(16+Math.abs(e.y-t.y)/8,44);return[[e.left,e.y],[e.left-n,e.y],[t.left-n,t.y],[t.left,t.y]]}function In(e,t){let n=e.top+54,i=n-Math.min(28+Math.abs(e.x-t.x)/6,66);return[[e.x,n],[e.x,i],[t.x,i],[t.x,n]]}function Mt(e,t){if(e.x>t.x)return Mt(t,e);let[n,i]=[(t.x-e.x)/4,(t.y-e.y)/4];return[[e.x,e.y],[e.x+n+.6*i,e.y+i-.6*n],[t.x-n+.6*i,t.y-i-.6*n],[t.x,t.y]]}var qn={text:Ke,custom:Ke,table:Fn,signal:In,image:Mt};function Hn(e,t){let n=e.getBoundingClientRect();return[...e.querySelectorAll(`[data-feature][data-index="${t}"]`)].map(i=>{let{left:r,right:s,top:a,bottom:l}=i.getClientRects()[0]??n,u=(i.closest(".pane > *")??e).getBoundingClientRect(),d=p=>Math.max(u.top,Math.min(p,u.bottom))-n.top;return{left:r-n.left,top:d(a),bottom:d(l),x:(r+s)/2-n.left,y:d((a+l)/2)}})}function Vn(e,t,{features:n}){let[i=[],r=[]]=n.map(l=>Hn(e,l)),[s,a]=[[],1/0];for(let l of i)for(let u of r){let d=Math.hypot(l.x-u.x,3*(l.y-u.y));d<a&&([s,a]=[qn[t](l,u),d])}return s}function $t({scene:e}){let t=N(null),[n,i]=M([]);return xe(()=>{let r=t.current?.parentElement;if(!r)return;let s=()=>i(e.pairs.map(u=>Vn(r,e.instance.view.kind,u)));s();let[a,l]=[new ResizeObserver(s),new MutationObserver(s)];return a.observe(r),l.observe(r,{childList:!0}),r.addEventListener("scroll",s,!0),()=>{a.disconnect(),l.disconnect(),r.removeEventListener("scroll",s,!0)}},[e]),o("svg",{ref:t,class:"links","aria-hidden":"true",children:e.pairs.map((r,s)=>{let[a,...l]=n[s]??[];if(!a)return null;let u=`M${a}C${l.join(" ")}`;return o("g",{"data-index":r.features.join(" "),"data-side":A(r.weight),"data-broken":!Q(e,r)||void 0,"data-faint":te(e,r)||void 0,style:`--strength:${(Math.abs(r.weight)/e.largest).toFixed(2)}`,children:[o("path",{class:"halo",d:u}),o("path",{d:u}),[a,l[2]].map((d,p)=>o("circle",{cx:d?.[0],cy:d?.[1],r:3.5},p))]},r.features.join())})})}var Pt=6;function Et({scene:e}){let{kernel:t,instance:n,result:i,locked:r}=e,{state:s,offered:a,error:l}=t.get("_asides").search,[u,d]=M(!1),p=t.get("_status").state==="running",m={unasked:"",searching:"Looking for what would change the prediction\u2026",stopped:"The search for changes is stopped.",failed:l,already:"The output is there already.",missed:a.length?"No change found that gets there. The nearest:":"No change found.",found:""}[s],f=s==="stopped"||s==="failed";return o("section",{class:"suggestions","aria-label":"What would change the prediction","data-search":s,children:[i.kind==="value"&&o(zn,{scene:e}),m&&(s==="missed"||!a.length)&&o("p",{class:"quiet",children:[o("span",{children:m}),(f||s==="searching"&&!p)&&o("button",{type:"button",class:"link",onClick:()=>t.send(f?"resume":"stop",null),children:f?"Search":"Halt"})]}),a.slice(0,u?void 0:1).map((c,h)=>o("p",{children:[o(Bn,{scene:e,suggestion:c,missed:s==="missed"}),h===0&&a.length>1&&o("button",{type:"button",class:"link","aria-expanded":u,onClick:()=>d(!u),children:u?"Fewer":`${a.length-1} more`}),o("button",{type:"button",onClick:()=>t.send("try",h),children:"Try"})]},h)),r.length>0&&o("p",{class:"aside",children:o("span",{children:["Never changing"," ",r.map(c=>o("span",{class:"edit",children:[o("bdi",{children:n.features[c]}),o(Se,{scene:e,feature:c})]},c))]})})]})}function Bn(e){let{scene:t,suggestion:n,missed:i}=e,{kind:r}=t.result,{edits:s}=n,a=z(n.output,r),l=s.length-Pt;return o("span",{children:[i?"Reaches only":"Becomes"," ",i&&r!=="value"&&`${a} for `,o("b",{children:r==="value"?a:o("bdi",{children:n.name})}),!i&&(r==="probability"||r==="score")&&` (${a})`," ",s[0]?.after?"with":"without"," ",s.slice(0,Pt).map(({feature:u,name:d,before:p,after:m},f)=>o(y,{children:[f>0&&(f===s.length-1?" and ":", "),o("span",{class:"edit","data-index":u,children:[o("b",{children:o("bdi",{children:m?d:t.instance.labels[u]})}),m&&` ${p} \u2192 ${m}`,o(Se,{scene:t,feature:u})]})]},u)),l>0&&` and ${T(l)} more`]})}function Se({scene:e,feature:t}){let{kernel:n,locked:i,instance:r}=e,s=i.includes(t),a=i.filter(l=>l!==t);return o("button",{type:"button",class:"link lock","aria-label":`Lock ${r.features[t]}`,"aria-pressed":s,title:s?"Allow this in suggestions":"Never suggest changing this",onClick:()=>n.send("keep",s?a:[...a,t]),children:o("svg",{viewBox:"0 0 12 14","aria-hidden":"true",children:[o("rect",{x:"1.5",y:"6.5",width:"9",height:"6.5",rx:"1.5"}),o("path",{d:s?"M3.5,6.5V4a2.5,2.5 0 0 1 5,0V6.5":"M3.5,6.5V3.5a2.5,2.5 0 0 1 5,0"})]})})}function zn({scene:{kernel:e,result:t}}){return o("form",{onSubmit:i=>{i.preventDefault();let r=Number(new FormData(i.currentTarget).get("bound"));e.send("goal",r<t.prediction?[null,r]:[r,null])},children:[o("label",{children:["What would take the output to ",o("input",{name:"bound",type:"number",step:"any",required:!0})]}),o("button",{type:"submit",children:"Find"})]})}function Ge(e,t){return{...ke(e,t),"data-feature":e.instance.features[t],"aria-pressed":e.hidden.has(t),"aria-label":D(e,t)}}function W(e,t,n){return{...Ge(e,t),role:"button",tabindex:n?0:-1}}function Te(e){let t=e.target.closest("[data-feature]");return t&&{element:t,feature:Number(t.dataset.index)}}var Dn={ArrowRight:1,ArrowDown:1,ArrowLeft:-1,ArrowUp:-1,Home:-1/0,End:1/0};function ne(e,t){let n=i=>e.setHidden(i,!e.hidden.has(i));return{role:"group","aria-label":`${t}. Arrow keys move, and Space hides or restores.`,onClick(i){let r=Te(i);r&&n(r.feature)},onKeyDown(i){let r=Te(i),s=Dn[i.key];if(!r||i.shiftKey||!(s||i.key===" "||i.key==="Enter"))return;if(i.preventDefault(),i.stopPropagation(),!s)return n(r.feature);let l=[...i.currentTarget.querySelectorAll("[data-feature]")],u=l[Math.max(0,Math.min(l.indexOf(r.element)+s,l.length-1))];for(let d of l)d.tabIndex=d===u?0:-1;u?.focus()}}}function Ce(e,t){let n=N(null),i=ne(e,t),r=()=>{n.current=null};return{...i,onClick(s){s.detail===0&&i.onClick(s)},onPointerDown(s){let a=Te(s);!a||s.button!==0||(a.element.releasePointerCapture(s.pointerId),n.current=!e.hidden.has(a.feature),e.setHidden(a.feature,n.current))},onPointerMove(s){let a=Te(s);s.buttons||r(),a&&n.current!==null&&e.setHidden(a.feature,n.current)},onPointerUp:r}}function At({scene:e}){return o(y,{children:[o("div",{class:"caption",children:o("span",{children:"Click a feature to hide it"})}),o("div",{class:"chips",...ne(e,"Features"),children:e.instance.labels.map((t,n)=>o("span",{class:"word",dir:"auto",...W(e,n,!n),children:t},t))})]})}function Qe({label:e,value:t,text:n,min:i,max:r,step:s=1,disabled:a,onInput:l}){let u=100*(t-i)/(r-i||1);return o("input",{type:"range","aria-label":e,"aria-valuetext":n,min:i,max:r,step:s,value:t,disabled:a,style:`--filled:${Math.max(0,Math.min(u,100))}%`,onInput:d=>l(d.currentTarget.valueAsNumber)})}function H(e){return o("div",{class:"slider",title:e.hint,children:[o("span",{"aria-hidden":"true",children:e.label}),o(Qe,{...e}),o("b",{"aria-hidden":"true",children:e.text})]})}var Wn=["For","Against","Both","Model's view"],On=380;function Rt({scene:e,view:t}){let[n,i]=M("Both"),{kernel:r,instance:s}=e,{width:a,height:l,regions:u}=t,d=b=>[...b].map(g=>u[g]?.path).join(""),p=[...e.shown.values()].filter(({weight:b})=>n==="Both"||n.toLowerCase()===A(b)).map(({feature:b})=>b).filter(b=>!e.hidden.has(b)),m=d(e.hidden),f=`M0,0H${a}V${l}H0Z${d(p)}${m}`,c=Number(r.latest("features",r.get("_settings").features??u.length)),h={width:a,height:l,preserveAspectRatio:"none"};return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:"Click or drag to hide regions"}),o("fieldset",{class:"choices","aria-label":"Masks",children:Wn.map(b=>o("button",{type:"button",class:"link","aria-pressed":n===b,onClick:()=>i(b),children:b},b))})]}),o("svg",{class:"picture",viewBox:`0 0 ${a} ${l}`,style:`max-width:${On*a/l}px`,...Ce(e,"The image's regions"),children:[o("title",{children:"The image"}),o("defs",{children:o("clipPath",{id:"hidden",children:o("path",{d:m,"clip-rule":"evenodd"})})}),o("g",{class:t.coarse?"coarse":void 0,children:[o("image",{id:"picture",href:t.picture,...h}),m&&o("image",{href:t.filled,"clip-path":"url(#hidden)",...h})]}),n!=="Model's view"&&o("g",{class:"masks",children:[p.length>0&&o("path",{class:"dimmed",d:f}),o("path",{class:"gone",d:m}),p.toReversed().map(b=>o("path",{class:"marked",d:d([b]),...ke(e,b)},b))]}),o("g",{children:u.map(({path:b},g)=>o("path",{class:"region",d:b,...W(e,g,!g),children:o("title",{children:D(e,g)})},g))},s.revision)]}),o(H,{label:"Regions",value:c,text:`${u.length}`,min:4,max:200,onInput:b=>r.send("features",b)})]})}function Nt({view:e,feature:t}){let n=e.regions[t];if(!n)return null;let[i,r,s,a]=n.box;return o("svg",{class:e.coarse?"thumbnail coarse":"thumbnail","aria-hidden":"true",viewBox:`${i} ${r} ${s-i} ${a-r}`,preserveAspectRatio:"xMidYMid slice",children:o("use",{href:"#picture"})})}var Me=1e3;function Lt({scene:e,view:t}){let{kernel:n,instance:i}=e,{tracks:r,edges:s}=t,[a,l]=jn(n),u=i.features.map((p,m)=>{let[f=0,c=0]=s.slice(m);return{x:Me*f,width:Me*(c-f),height:r.length}}),d=Number(n.latest("features",u.length));return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:"Click or drag to hide windows"}),t.audible&&o("button",{type:"button",class:"link",title:"Play the audio as the model hears it",onClick:()=>a?l():n.send("listen",n.view),children:[o("span",{"aria-hidden":"true",children:a?"\u25A0":"\u25B6"})," ",a?"Silence":"Play"]})]}),o("svg",{class:"waveform",viewBox:`0 0 ${Me} ${r.length}`,preserveAspectRatio:"none",style:`height:${Math.max(190,56*r.length)}px`,...Ce(e,"The signal's windows"),children:[o("title",{children:"The signal"}),u.map((p,m)=>o("rect",{class:"window",...p,...W(e,m,!m),children:o("title",{children:D(e,m)})},m)),r.map((p,m)=>o("polygon",{points:Un(p,m)},m)),[...e.hidden].map(p=>o("rect",{class:"veil",...u[p]},`veil ${p}`)),a>0&&o("path",{class:"playhead",d:`M0,0V${r.length}`,style:`animation-duration:${a}s`})]},i.revision),o("div",{class:"axis aside",children:[o("span",{children:"0"}),t.channels>r.length&&o("span",{children:["first ",r.length," of ",t.channels," channels"]}),o("span",{children:t.extent})]}),o(H,{label:"Windows",value:d,text:`${d}`,min:2,max:100,onInput:p=>n.send("features",p)})]})}function Un([e=[],t=[]],n){let i=(r,s)=>`${(Me*(s+.5)/e.length).toFixed(1)},${(n+.93-.86*r).toFixed(3)}`;return[...t.map(i),...e.map(i).reverse()].join(" ")}function jn(e){let[t,n]=M(0),i=N(null);return e.onSound=r=>{i.current?.pause();let s=URL.createObjectURL(new Blob([r],{type:"audio/wav"})),a=new Audio(s);a.onplaying=()=>n(a.duration),a.onpause=()=>{n(0),URL.revokeObjectURL(s)},i.current=a,a.play()},be(()=>()=>i.current?.pause(),[]),[t,()=>i.current?.pause()]}function O({text:e}){let t=Array.from(new Intl.Segmenter().segment(e.length>24?e:"")),n=t.length>24?t.at(-12)?.index:e.length;return o("span",{class:"name",dir:"auto",title:e,children:[o("span",{children:e.slice(0,n)}),o("span",{children:e.slice(n)})]})}var Ft=86400;function Kn({control:e,range:t},n){if(typeof n!="number")return n??"missing";if(e==="duration")return ye(n);if(e==="date"){let r=(t[2]??Ft)<Ft?16:10;return new Date(1e3*n).toISOString().slice(0,r).replace("T"," ")}let i=T(n,4);return Math.abs(n)<1e4?i.replace(",",""):i}function It(e){let[t,n]=M(null);return o("input",{type:"text",dir:"auto","aria-label":e.label,list:e.list,placeholder:"missing",value:t??e.text,onInput:i=>n(i.currentTarget.value),onChange:i=>{n(null),e.onEnter(i.currentTarget.value)}})}function Gn({field:e,profile:t}){if(!t)return null;let[n=0,i=0]=e.range,[r=[],s=[]]=t.points,{low:a,high:l}=t,u=r.map((d,p)=>{let m=((s[p]??a)-a)/(l-a||1);return`${(d-n)/(i-n||1)},${.95-.9*m}`});return o("svg",{class:"profile",viewBox:"0 0 1 1",preserveAspectRatio:"none","aria-hidden":"true",children:[o("polygon",{points:`0,1 ${u.join(" ")} 1,1`}),o("polyline",{points:u.join(" ")})]})}function Xe({field:e,position:t,profile:n,onMove:i}){let[r=0,s=0,a=1]=e.range,l=Kn(e,t),u=d=>{let p=Number(d.replace(/,(?=\d{3}\b)/g,""));i(d.trim()?Number.isFinite(p)?p:d:null)};return o("span",{class:"scale","data-missing":t===null||void 0,children:[o(Qe,{label:e.name,value:typeof t=="number"?t:r,text:l,min:r,max:s,step:a,onInput:i}),o(Gn,{field:e,profile:n}),e.control==="duration"?o("span",{"aria-hidden":"true",children:l}):o(It,{label:`Type a value for ${e.name}`,text:t===null?"":l,onEnter:u})]})}function Qn({field:e,position:t,onMove:n}){return o("select",{"aria-label":e.name,value:typeof t=="string"?"other":t??"",onChange:({currentTarget:{value:i}})=>n(i?Number(i):null),children:[e.options.map((i,r)=>o("option",{value:r,children:i},r)),typeof t=="string"&&o("option",{value:"other",children:t}),(e.gaps||t===null)&&o("option",{value:"",children:"(missing)"})]})}function Xn({field:e,position:t,onMove:n}){return o("label",{class:"switch",children:[o("input",{type:"checkbox",role:"switch","aria-label":e.name,"aria-checked":t===1,checked:t===1,onChange:i=>n(Number(i.currentTarget.checked))}),o("span",{"aria-hidden":"true",children:t===null?"missing":t?"True":"False"})]})}function Yn({field:e,position:t,id:n,onMove:i}){return o(y,{children:[o(It,{label:e.name,text:`${t??""}`,list:n,onEnter:r=>i(r||null)}),o("datalist",{id:n,children:e.options.map(r=>o("option",{value:r},r))})]})}var Zn={number:Xe,date:Xe,duration:Xe,menu:Qn,switch:Xn,box:Yn};function qt(e){let{field:t,position:n,own:i,onMove:r}=e,s=Zn[t.control];return o(y,{children:[o(s,{...e}),n!==i&&o("button",{type:"button",class:"link undo","aria-label":`Undo the change to ${t.name}`,title:"Undo",onClick:()=>r(i),children:"\u21BA"})]})}var Jn=14;function Ht({scene:e,view:t}){let{kernel:n,instance:i}=e,{cells:r}=n.get("_edits"),s=new Map(n.pending("cell").map(({field:f,position:c})=>[f,c])),a=new Map(e.result.weights.map(({feature:f},c)=>[f,c])),l=t.fields.map((f,c)=>{let{own:h=null,now:b=null}=r[c]??{};return{field:f,index:c,own:h,now:s.has(c)?s.get(c)??null:b}});if(l.length>Jn){let f=c=>a.get(c)??l.length;l.sort((c,h)=>f(c.field.feature)-f(h.field.feature))}let u=eo(e),d=Object.values(u).flatMap(([,f=[]])=>f),p={low:Math.min(...d),high:Math.max(...d)},m=l.some(({own:f,now:c})=>f!==c);return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:"Change a value, or click a name to hide it"}),i.rows>0&&o(to,{scene:e})]}),o("div",{class:"fields",children:l.map(({field:f,index:c,own:h,now:b})=>o("div",{class:"field","data-index":f.feature,"data-edited":h!==b||void 0,children:[o("button",{type:"button",class:"word",...Ge(e,f.feature),onClick:()=>e.setHidden(f.feature,!e.hidden.has(f.feature)),children:o(O,{text:f.name})}),o(qt,{field:f,position:b,own:h,id:`field-${c}`,profile:u[c]&&{points:u[c],...p},onMove:g=>n.send("cell",{field:c,position:g})}),o(Se,{scene:e,feature:f.feature})]},c))}),o("div",{class:"adopt",children:[o("button",{type:"button",class:m?"primary":void 0,"aria-disabled":!m,onClick:()=>m&&n.send("adopt",null),children:"Explain the edited row"}),d.length>0&&o("span",{class:"aside",children:"Curves show the model's output along each slider."})]})]})}function eo({kernel:e,instance:t,result:n}){let i=`${t.revision} ${n.target} ${e.get("_rivals")?.focus}`,r=Oe(()=>({}),[i]);return Object.assign(r,e.get("_asides").profiles)}function to({scene:{kernel:e,instance:t}}){let n=e.latest("row",t.row),i=t.rows-1,r=s=>{Number.isInteger(s)&&e.send("row",Math.max(0,Math.min(s,i)))};return o("span",{class:"rows",children:[o("button",{type:"button",class:"link","aria-label":"Previous row",onClick:()=>r(n-1),children:"\u2039"}),"row",o("input",{type:"number","aria-label":"Row",title:`By position, from 0 to ${T(i)}`,min:0,max:i,defaultValue:n,style:`width:${`${i}`.length+2}ch`,onChange:s=>r(s.currentTarget.valueAsNumber)},n),o("button",{type:"button",class:"link","aria-label":"Next row",onClick:()=>r(n+1),children:"\u203A"})]})}function Vt({scene:e,view:t}){let[n,i]=M(!1),r=N(null),s=l=>{l!==void 0&&e.kernel.send("text",l),i(!1),r.current?.focus()},a=t.pieces.reduce((l,u)=>l+u.length,0);return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:n?"Change the text":`Click a ${e.instance.noun} to hide it`}),o("button",{ref:r,type:"button",class:"link",onClick:()=>i(!n),children:n?"Cancel":"Edit text"})]}),n?o(no,{text:t.pieces.join(""),onClose:s}):o("div",{class:a<250?"prose short":"prose",dir:"auto",...ne(e,"The text"),children:t.pieces.map((l,u)=>{let d=t.owners[(u-1)/2];if(d===void 0)return l;let p=e.shown.has(d)?D(e,d):void 0;return o("span",{class:"word",title:p,...W(e,d,u===1),children:l},u)})},e.instance.revision)]})}function no({text:e,onClose:t}){let n=N(null);xe(()=>n.current?.focus(),[]);let i=()=>{let s=e.match(/\r\n?/)?.[0]??`
`;t(n.current?.value.replaceAll(`
`,s))};return o("div",{class:"editor",children:[o("textarea",{ref:n,"aria-label":"Text",dir:"auto",defaultValue:e,onKeyDown:s=>{if(s.key==="Escape")t();else if(s.key==="Enter"&&(s.ctrlKey||s.metaKey||s.shiftKey))i();else return;s.preventDefault(),s.stopPropagation()}}),o("button",{type:"button",class:"primary",onClick:i,children:"Explain"})]})}var oo={text:Vt,image:Rt,table:Ht,signal:Lt,custom:At};function Bt({scene:e}){let{view:t}=e.instance,n=oo[t.kind],i=e.pairs.length>0;return o("div",{class:`pane ${t.kind}${i?" linked":""}`,children:[o(n,{scene:e,view:t}),i&&o($t,{scene:e}),o(Et,{scene:e})]})}function X({scene:e,feature:t}){let{view:n}=e.instance;return n.kind==="image"?o(Nt,{view:n,feature:t}):null}var io={running:"refining\u2026",stopped:"stopped",failed:"failed",done:""};function zt({scene:{kernel:e},rivals:t,edited:n}){let i=e.latest("focus",t.focus),{states:r}=e.get("_status");return o("ul",{class:"contenders","aria-label":"Models",children:t.models.map(({name:s,answer:a,fit:l},u)=>o("li",{"data-model":s,children:[o("button",{type:"button",title:"Show this model's weights, notes and suggestions on the instance","aria-pressed":u===i,disabled:!l,onClick:()=>e.send("focus",u),children:o(O,{text:s})}),l?o(ve,{answer:a,fit:l,edited:n}):o("p",{}),l&&r[u]==="done"?o(we,{fit:l,empty:!l.weights.some(Boolean)}):o("span",{class:"quiet quality",children:io[r[u]??"done"]})]},u))})}function Dt({scene:e,rivals:t}){let{kernel:n,instance:i,result:r}=e,s=n.latest("min_weight",n.get("_settings").min_weight),a=t.models.flatMap(({fit:g})=>g?.weights??[]),[l,u]=[Math.max(0,-Math.min(...a)),Math.max(0,...a)],d=Math.max(l,u),p=g=>Math.max(0,Math.min(100,100*(g+l+d/12)/(l+u+d/6))),m=t.features.map((g,_)=>({feature:g,row:_})).filter(({row:g})=>t.models.some(({fit:_})=>Math.abs(_?.weights[g]??0)>=s)),f=({fit:g},_)=>g?.weights[_]?B(g.weights[_],d):"\u2013",[c,h]=r.kind==="value"?["lowers","raises"]:["against","for"],b=new Set(t.models.flatMap(({fit:g})=>g?.kind??[])).size>1;return o("div",{class:"pane weights compared",style:`--models:${t.models.length};--zero:${p(0)/100||0}`,children:[o("div",{class:"caption row","aria-hidden":"true",children:[o("span",{children:"Weights"}),t.models.map(({name:g},_)=>o(O,{text:g},_))]}),o("ul",{"aria-label":"Weights by model",children:m.map(({feature:g,row:_})=>{let x=i.labels[g]??"",k=t.disputed.includes(g),w=t.models.map(C=>`${C.name} ${f(C,_)}`);return o("li",{"data-index":g,"data-disputed":k||void 0,children:o("label",{class:"row",children:[o("span",{class:"feature",children:[o("input",{type:"checkbox","aria-label":`${x}: ${w.join(", ")}${k?". They disagree":""}`,checked:!e.hidden.has(g),onChange:C=>e.setHidden(g,!C.currentTarget.checked)}),o(X,{scene:e,feature:g}),o(O,{text:x}),k&&o("b",{class:"dispute",children:"differ"})]}),t.models.map((C,se)=>{let L=C.fit?.weights[_]??0,P=C.fit?.margins[_]??0,Y=(I,R)=>`left:${p(I)}%;right:${100-p(R)}%`,F=C.fit?.doubtful||P>Math.abs(L);return o("span",{class:"cell","data-side":A(L),"data-faint":F||e.hidden.has(g)||void 0,children:[o("span",{class:"track",children:[L!==0&&o("span",{class:"bar",style:Y(Math.min(L,0),Math.max(L,0))}),P>d/500&&o("span",{class:"interval",style:Y(L-P,L+P)})]}),o("span",{class:"figure",children:f(C,_)})]},se)})]})},g)})}),o("p",{class:"aside legend",children:[o("b",{"data-side":"for",children:["\u25B8 ",h," ",o("bdi",{children:r.name})]}),", ",o("b",{"data-side":"against",children:["\u25C2 ",c]}),". A weight is an average effect over nearby inputs.",t.disputed.length>0&&" The marks show where the models disagree most.",b&&" Their outputs are of different kinds, so compare signs and order, not sizes."]})]})}var[Wt,Ot,oe,Ye,Ze,G]=[230,58,14,220,5,44];function Ut({scene:{kernel:e,result:t},used:n,budget:i}){let r=t.curve.at(-1)?.[0]??1,s=r>15?Math.log:c=>c-1,a=c=>oe+(Ye-oe)*s(c)/(s(r)||1),l=c=>G-(G-Ze)*Math.max(0,c),u=t.curve.map(([c,h])=>`${a(c)},${l(h)}`).join(" "),d=Math.max(1,Math.min(n,r)),p=c=>{if(c.buttons!==1)return;let h=c.currentTarget.getBoundingClientRect(),b=(c.clientX-h.left)*Wt/h.width,g=x=>Math.abs(a(x)-b),[_]=t.curve.reduce((x,k)=>g(k[0])<g(x[0])?k:x);_!==i&&e.send("num_features",_)},m=(c,h,b)=>o("button",{type:"button",class:"link",title:b,"aria-pressed":i===h,onClick:()=>e.send("num_features",i===h?d:h),children:c}),f=t.curve.filter(([c])=>[1,2,3,5,10,20,r].includes(c)).map(([c,h])=>`${h.toFixed(2)} with ${q(c,"feature")}`);return o("div",{class:"curve",children:[o("div",{class:"caption",children:[o("span",{children:"Fit by features"}),m("Auto","auto","The fewest features that keep the fit"),m("All",null,"Every feature")]}),o("svg",{viewBox:`0 0 ${Wt} ${Ot}`,role:"img","aria-label":`R\xB2 is ${f.join(", ")}`,onPointerDown:p,onPointerMove:p,children:[o("path",{class:"grid",d:`M${oe},${Ze}H${Ye}M${oe},${G}H${Ye}`}),o("polygon",{points:`${oe},${G} ${u} ${a(r)},${G}`}),o("polyline",{points:u}),o("path",{class:"stem",d:`M${a(d)},${G}V${l(t.fidelity)}`}),o("circle",{cx:a(d),cy:l(t.fidelity),r:4}),o("text",{x:4,y:Ze+4,children:"1"}),o("text",{x:4,y:G+2,children:"0"}),[...new Set([1,r,d])].filter(c=>c===d||Math.abs(a(c)-a(d))>18).map(c=>o("text",{x:a(c),y:Ot-2,children:c},c))]})]})}function $e({scene:e,terms:t,title:n,children:i}){let{result:r,instance:s}=e,a=_=>Math.max(.45*e.largest,...t.map(x=>_*x.weight+Math.min(x.margin,e.largest/2)))||1,[l,u]=[a(-1),a(1)],d=_=>Math.max(0,Math.min(100,100*(_+l)/(l+u))),[p,m]=r.kind==="value"?["lowers","raises"]:["against","for"],f=t.filter(({weight:_})=>Math.abs(_)>=e.least),c=t.length-f.length,h=e.kernel.get("_settings").num_features,b=h==="auto"?0:Math.min(h??1/0,s.features.length),g=r.family==="linear"&&t.length>0&&t.length<b;return o("div",{class:"pane weights",style:`--zero:${d(0)/100}`,children:[o("div",{class:"caption row","aria-hidden":"true",children:[o("span",{children:n}),o("span",{class:"sides",children:[o("span",{"data-side":"against",children:["\u25C2 ",p]}),o("span",{"data-side":"for",children:[o("span",{children:[m," ",o("bdi",{children:r.name})]}),"\u25B8"]})]})]}),o("ul",{"aria-label":"Weights",children:f.map(_=>o(ro,{scene:e,term:_,place:d},_.features.join()))}),g&&o("p",{class:"aside",children:["No other ",s.noun," has a clear effect."]}),c>0&&o("p",{class:"aside",children:[q(c,"smaller weight")," not shown."]}),i]})}function ro({scene:e,term:t,place:n}){let{features:i,weight:r,margin:s}=t,a=(d,p)=>`left:${n(d)}%;right:${100-n(p)}%`,l=d=>B(d,e.largest),u=e.result.exact?"exact":`95% interval ${l(r-s)} to ${l(r+s)}`;return o("li",{"data-index":i.join(" "),"data-side":A(r),"data-faint":te(e,t)||!Q(e,t)||void 0,children:o("label",{class:"row",children:[o("span",{class:"feature",children:[o("input",{type:"checkbox","aria-label":`${je(e,t)}, ${u}`,checked:!i.some(d=>e.hidden.has(d)),onChange:({currentTarget:{checked:d}})=>{for(let p of i)e.setHidden(p,!d)}}),o("span",{class:"members",children:i.map((d,p)=>o("span",{class:"feature",children:[p>0&&o("span",{class:"and",children:"&"}),o(X,{scene:e,feature:d}),o(O,{text:e.instance.labels[d]??""})]},d))})]}),o("span",{class:"track",title:u,children:[o("span",{class:"bar",style:a(Math.min(r,0),Math.max(r,0))}),s>e.largest/500&&o("span",{class:"interval",style:a(r-s,r+s)})]}),o("span",{class:"figure",children:l(r)})]})})}function jt({scene:e}){let{result:t,instance:n}=e,i=t.weights.map(({feature:r,...s})=>({features:[r],...s}));return o($e,{scene:e,terms:i,title:"Weights",children:o("p",{class:"aside",children:[i.length?`A weight is a ${n.noun}'s average effect over many nearby inputs, so one change can move the model by more or less.`:`No ${n.noun} has a weight.`,i.length>0&&!t.exact&&" Lines show 95% intervals."]})})}function Kt({scene:e,form:{intercept:t,terms:n}}){let{noun:i}=e.instance,r=n.reduce((l,u)=>l+(Q(e,u)?u.weight:0),0),s=l=>B(Math.abs(l)<1e-9*e.largest?0:l,e.largest||1),a=l=>s(l).replace("+","");return o($e,{scene:e,terms:n,title:"Weights and pairs",children:[o("p",{class:"sum",children:[o("span",{class:"quiet",children:"start"})," ",a(t),o("span",{class:"quiet",children:", kept bars"})," ",s(r),o("span",{class:"quiet",children:", total"})," ",o("b",{children:a(t+r)})]}),o("p",{class:"aside",children:[n.some(({features:l})=>l.length>1)?`A ${i}'s bar counts while it is kept. A pair's bar counts on top, only while both are kept.`:`No two ${i}s clearly act together, so these are the plain weights.`,n.length>0&&!e.result.exact&&" Lines show 95% intervals."]})]})}function Pe({scene:e,feature:t,text:n}){let[i,r]=[n??e.instance.labels[t],e.hidden.has(t)];return o("button",{type:"button",class:"chip",title:i,"data-index":t,"aria-pressed":r,onClick:()=>e.setHidden(t,!r),children:[o(X,{scene:e,feature:t}),o("bdi",{children:i?.split(/(?<=_)/).flatMap((s,a)=>[s,o("wbr",{},a)])})]})}function Ee(e,t,n){let i=Math.max(...t.map(s=>Math.abs(s-n)))||1,r=e.result.doubtful?.25:1;return s=>o("b",{class:"outcome","data-side":A(Math.abs(s-n)<1e-6*i?0:s-n),style:`--strength:${(r*Math.abs(s-n)/i).toFixed(2)}`,children:z(s,e.result.kind)})}function Gt({scene:e,form:{rules:t,threshold:n}}){let{result:i,instance:r}=e,s=t.map(({value:d})=>d),a=Ee(e,s,n),l=t.findIndex(({conditions:d})=>d.every(({feature:p,kept:m})=>m!==e.off.has(p))),u=d=>d<t.length-1?d?"Else if ":"If ":d?"Otherwise":"Always";return o("div",{class:"pane rules",children:[o("div",{class:"caption","aria-hidden":"true",children:[o("span",{children:["Rules for ",o("bdi",{children:i.name})]}),o("span",{children:"expect"}),o("span",{children:"precision"}),o("span",{children:"coverage"})]}),o("ol",{"aria-label":"Rules",children:t.map(({conditions:d,value:p,precision:m,coverage:f},c)=>o("li",{"aria-current":c===l||void 0,children:[o("p",{children:[u(c),o(so,{scene:e,conditions:d})]}),o("span",{children:[o("span",{class:"spoken",children:", expect "}),a(p)]}),o("span",{class:"figure",children:[o("span",{class:"spoken",children:", precision "}),ee(m)]}),o("span",{class:"figure",children:[o("span",{class:"spoken",children:", coverage "}),ee(f)]})]},c))}),o("p",{class:"aside",children:t.length>1?`The first rule that holds decides. Coverage is the share of nearby inputs that it decides, and precision how often the model is then on the same side of ${z(n,i.kind)}.`:`No ${r.noun} is worth a rule.`})]})}function so({scene:e,conditions:t}){let n=e.instance.view.kind==="table",i=t.map(({feature:r,kept:s},a)=>{let[l,u]=[-1,1].map(p=>t[a+p]?.kept===s),d=s?void 0:e.result.opposites[r];return o("span",{children:[a>0&&" and ",o(Pe,{scene:e,feature:r,text:d}),!n&&!u&&` ${l?"are":"is"} ${s?"kept":"hidden"}`]},r)});return o(y,{children:i})}function Ae(e){return e.split?[...Ae(e.split.kept),...Ae(e.split.hidden)]:[e]}function Qt({scene:e,form:t}){let{result:n,instance:i}=e,r=Ae(t).map(({value:p})=>p),a=(n.kind==="probability"||n.kind==="label")&&Math.min(...r)<.5&&Math.max(...r)>.5,l=Ee(e,r,a?.5:t.value),u=i.view.kind==="table"?["yes","no"]:["kept","hidden"],d=({split:p,value:m,coverage:f},c)=>{if(!p)return o("div",{class:"leaf","aria-current":c||void 0,children:[l(m),o("small",{title:"The share of nearby inputs that end here",children:[o("span",{class:"spoken",children:", covers "}),ee(f)]})]});let h=e.off.has(p.feature)?1:0,b=[p.kept,p.hidden].map((_,x)=>({node:_,place:x,width:Ae(_).length,lit:c&&x===h})),g=b.reduce((_,{width:x})=>_+x,0);return o(y,{children:[o(Pe,{scene:e,feature:p.feature}),o("svg",{viewBox:`0 0 ${g} 2`,preserveAspectRatio:"none","aria-hidden":"true",children:b.map(({place:_,width:x,lit:k})=>{let w=_?g-x/2:x/2,C=`M${g/2},0C${g/2},1.6 ${w},0.4 ${w},2`;return o("path",{d:C,"data-lit":k||void 0},_)})}),o("ul",{children:b.map(({node:_,place:x,width:k,lit:w})=>o("li",{class:"node",style:`flex:${k}`,"data-lit":w||void 0,children:[o("small",{children:u[x]}),d(_,w)]},x))})]})};return o("div",{class:"pane tree",children:[o("div",{class:"caption",children:o("span",{children:["Tree for ",o("bdi",{children:n.name})]})}),o("fieldset",{class:"node","aria-label":"Tree","data-lit":!0,style:`--leaves:${r.length}`,children:d(t,!0)}),o("p",{class:"aside",children:t.split?"The bold path is the input as it now stands. Each leaf gives the model's average output and, below it, the share of nearby inputs that end there.":`No ${i.noun} is worth a question.`})]})}var ie={linear:{View:jt,title:"Weights",better:"weights fit better"},pairs:{View:Kt,title:"Pairs",better:"pairs fit better"},tree:{View:Qt,title:"Tree",better:"a tree fits better"},rules:{View:Gt,title:"Rules",better:"rules fit better"}};function Xt({scene:e}){let{family:t,form:n}=e.result,{View:i}=ie[t];return o(i,{scene:e,form:n})}var ao=[...Object.keys(ie),"auto"],Re=e=>e==="auto"?"Best fit":ie[e].title;function Yt({scene:{kernel:e,result:t}}){let n=e.latest("family",e.get("_settings").family),{fidelities:i}=e.get("_asides");return o("span",{class:"family picker",title:"The kind of explanation. Changing it costs no model calls",children:[o("span",{"aria-hidden":"true",children:n==="auto"?`Best: ${Re(t.family).toLowerCase()}`:Re(n)}),o("select",{"aria-label":"Family",value:n,onChange:r=>e.send("family",r.currentTarget.value),children:ao.map(r=>o("option",{value:r,children:[Re(r),i&&` \xB7 R\xB2 ${i[r].toFixed(2)}`]},r))})]})}function Zt({scene:{kernel:e}}){let{better:t,fidelities:n}=e.get("_asides");return t?o("button",{type:"button",class:"link nudge",title:`Switch to ${Re(t).toLowerCase()}, with R\xB2 ${n?.[t].toFixed(2)}`,onClick:({currentTarget:i})=>{e.send("family",t),i.closest(".card")?.querySelector(".family select")?.focus({preventScroll:!0})},children:[ie[t].better," ",o("span",{"aria-hidden":"true",children:"\u25B8"})]}):null}var re=[50,100,200,500,1e3,2e3,5e3,1e4,2e4,5e4];function Jt({scene:e}){let{kernel:t,result:n,instance:i,largest:r}=e,s=t.get("_settings"),a=t.latest("num_features",s.num_features),l=t.latest("min_weight",s.min_weight),u=t.latest("kernel_width",s.kernel_width),d=t.latest("num_samples",s.num_samples),p=i.features.length,m=a==="auto"?n.weights.length:Math.min(a??p,p),f=10**Math.floor(Math.log10((r||1)/20)),c=d==="auto"?0:1+re.filter(h=>h<d).length;return o("footer",{children:[o(Yt,{scene:e}),o(Ut,{scene:e,used:m,budget:a}),o("div",{class:"sliders",children:[o(H,{label:"Features",hint:"The most features that the explanation may use",value:m,text:a===null?"all":`${m}`,min:1,max:Math.min(p,50),onInput:h=>t.send("num_features",h)}),o(H,{label:"Min. weight",hint:"Smaller weights are not drawn",disabled:!e.weighted,value:l,text:T(l),min:0,max:Number((Math.ceil(Math.max(r,l)/f)*f).toPrecision(6)),step:f,onInput:h=>t.send("min_weight",h)}),o(H,{label:"Locality",hint:"The kernel's width: lower counts only the samples nearest to the instance",value:u,text:T(u),min:.05,max:1,step:.01,onInput:h=>t.send("kernel_width",h)}),o(H,{label:"Samples",hint:"The most model calls. Auto stops once the weights are settled",value:c,text:d==="auto"?"auto":T(d),min:0,max:re.length,onInput:h=>t.send("num_samples",re[h-1]??"auto")})]})]})}function en({scene:e}){let{kernel:t,result:n,instance:i}=e,r=t.get("_rivals"),{hidden:s,cells:a}=t.get("_edits"),l=a.filter(d=>d.now!==d.own).length,u=[s.length&&`${q(s.length,i.noun)} hidden`,l&&`${q(l,"value")} changed`].filter(Boolean).join(" and ");return o("header",{children:[o("div",{class:"answer",children:[o(lo,{scene:e}),r?o("p",{class:"quiet",children:u&&`with ${u}`}):o(ve,{answer:t.get("_answer"),fit:n,edited:u!=="",children:u&&`with ${u} \xB7 `})]}),o("div",{class:"standing",children:[o(co,{scene:e}),o("button",{type:"button","aria-disabled":!t.get("_settings").changed,onClick:()=>t.send("reset",null),children:"Reset"})]}),r&&o(zt,{scene:e,rivals:r,edited:u!==""})]})}function lo({scene:{kernel:e,result:t}}){let n=e.get("_classes");if(n.length<2)return o("bdi",{class:"target",children:t.name});let i=e.latest("target",t.target);return o("span",{class:"target picker",children:[o("bdi",{"aria-hidden":"true",children:n.find(({index:r})=>r===i)?.name}),o("select",{"aria-label":t.kind==="value"?"Output":"Class",value:i,onChange:r=>e.send("target",Number(r.currentTarget.value)),children:n.map(({index:r,name:s})=>o("option",{value:r,children:s},r))})]})}function co({scene:e}){let{kernel:t,result:n}=e,{state:i,calls:r,most:s,seconds:a}=t.get("_status");if(i==="running"){let l=t.get("_settings").num_samples==="auto"?"at most":"about";return o(y,{children:[o("progress",{"aria-label":"Sampling",value:r,max:s}),o("span",{class:"quiet",children:[q(r,"call"),", ",l," ",ye(Math.ceil(a)||1)," left"]}),o("button",{type:"button",onClick:()=>t.send("stop",null),children:"Stop"},"run")]})}return o(y,{children:[!t.get("_rivals")&&o(we,{fit:n,empty:!n.weights.length,brief:!!t.get("_asides").better}),o(Zt,{scene:e}),i!=="done"&&o("button",{type:"button",onClick:()=>t.send("resume",null),children:i==="failed"?"Try again":"Continue"},"run")]})}var po=3e3;function tn({scene:{kernel:e,result:t}}){let{state:n,error:i,acknowledged:r,tick:s}=e.get("_status"),a=uo(e.waiting,`${r} ${s}`),l=re.find(m=>m>=1.9*t.calls),u=e.get("_settings").num_samples,d=n==="done"&&t.refinable&&l&&(u==="auto"||l>u),p=[...a?["Waiting for the kernel. It is busy, or no longer connected."]:[],...n==="stopped"?["Stopped early, so this explanation is not final."]:[],...t.notes,...d&&u!=="auto"?["More samples could still change these weights."]:[]];return o("div",{class:"notes",children:[i&&o("p",{class:"error",role:"alert",children:i}),o("div",{role:"status",class:t.doubtful?"cautions doubtful":"cautions",children:[o("div",{children:p.map(m=>o("p",{children:m},m))}),d&&o("button",{type:"button",onClick:()=>e.send("num_samples",l),children:"Refine"})]})]})}function uo(e,t){let[n,i]=M(null);return be(()=>{if(!e)return;let r=setTimeout(()=>i(t),po);return()=>clearTimeout(r)},[e,t]),e&&n===t}function mo(e){return[...e.split(" ").map(n=>`[data-index="${n}"]`),`[data-index="${e}"]`,`[data-index~="${e}"]`].join()}function nn({kernel:e}){let[,t]=We((a,l)=>a+1,0);e.onChange=()=>t(null);let n=Ct(e),i=e.get("_rivals"),r=N(null),s=a=>{let l=a?.closest("[data-index]")?.dataset.index;r.current&&(r.current.textContent=l?`${mo(l)}{--lit:1}`:"")};return o("section",{class:"card","aria-label":"Explanation","data-state":e.waiting?"waiting":e.get("_status").state,onPointerOver:a=>s(a.target),onPointerLeave:()=>s(null),onFocusIn:a=>s(a.target),onFocusOut:()=>s(null),children:[o("style",{ref:r}),o(en,{scene:n}),o("div",{class:i&&i.models.length>2?"panes stacked":"panes",children:[o(Bt,{scene:n}),i&&o(Dt,{scene:n,rivals:i}),(!i||n.result.form)&&o(Xt,{scene:n})]}),o(tn,{scene:n}),o(Jt,{scene:n})]})}var on=["_instance","_classes","_result","_answer","_edits","_rivals","_asides","_settings","_status"];var Ne=class{view=Math.random().toString(36).slice(2);onChange=()=>{};onSound=t=>{};#e;#n=[];#t=[];#s=0;#o=0;#i=0;#r=null;constructor(t){this.#e=t;for(let n of on)t.on(`change:${n}`,this.#u);t.on("msg:custom",this.#d),this.#c(),this.#p()}close(){clearTimeout(this.#i);for(let t of on)this.#e.off(`change:${t}`,this.#u);this.#e.off("msg:custom",this.#d)}get(t){return this.#e.get(t)}get waiting(){return this.#n.length>0}pending(t){let{revision:n}=this.get("_instance"),i=["hidden","keep","cell"].includes(t);return[...this.#n,...this.#t].filter(r=>r[0]===t&&(!i||r[2]===n)).map(r=>r[1])}latest(t,n){let i=this.pending(t);return i.length?i.at(-1):n}send(t,n){let i=[t,n,this.get("_instance").revision],r=this.#t.at(-1);r&&rn(r)===rn(i)&&this.#t.pop(),this.#t.push(i),this.#r=null,clearTimeout(this.#i),this.#l(),this.onChange()}get#a(){return`${this.view}:${this.#s}`}#l(){this.waiting||!this.#t.length||([this.#n,this.#t]=[this.#t,[]],this.#s+=1,this.#e.send({receipt:this.#a,commands:this.#n}))}#c(){let{state:t,tick:n}=this.get("_status");if(!(t!=="running"||this.waiting))for(this.#o=Math.max(this.#o,n);this.#o<n+2;)this.#e.send({step:++this.#o})}#p(){clearTimeout(this.#i);let{busy:t,turn:n}=this.get("_asides");if(!t||this.waiting||this.get("_status").state==="running")return;let i=this.get("_status"),r=()=>{this.#r=i,this.#e.send({idle:n})};this.#i=setTimeout(r,this.#r===i?0:200)}#u=()=>{this.get("_status").acknowledged===this.#a&&(this.#n=[]),this.#l(),this.#c(),this.#p(),this.onChange()};#d=(t,n)=>{t.view===this.view&&n[0]&&this.onSound(n[0])}};function rn([e,t]){return e==="cell"?`cell ${t.field}`:e}var sn=`.panes.stacked {
  grid-template-columns: minmax(0, 1fr);
}

header:has(.contenders) .answer {
  flex-basis: 200px;
}

.contenders {
  display: grid;
  flex: 1 1 100%;
  grid-template-columns: fit-content(200px) minmax(0, 1fr) auto;
  gap: 2px 14px;
}

.contenders li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: center;
  min-height: 38px;
}

.contenders button {
  display: flex;
  align-items: center;
  gap: 7px;
  border-color: transparent;
  background: none;
  font-weight: 600;
}

.contenders button::before {
  flex: none;
  width: 9px;
  height: 9px;
  border: 1.5px solid var(--quiet);
  border-radius: 50%;
  content: "";
}

.contenders [aria-pressed="true"]::before {
  border-color: var(--ink);
  background: var(--ink);
}

.contenders .quality {
  font-size: 13px;
  text-align: right;
}

.weights.compared .row {
  grid-template-columns: minmax(0, 1.1fr) repeat(var(--models), minmax(0, 1fr));
  gap: 12px;
}

.compared .caption .name {
  justify-content: center;
  color: var(--ink);
}

.cell {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(48px, auto);
  align-items: center;
  gap: 4px;
  height: 28px;
  padding-left: 8px;
  border-left: 1px solid var(--line);
}

.dispute {
  flex: none;
  padding: 0 5px;
  border-radius: 8px;
  background: var(--ink);
  color: var(--ground);
  font-size: 10px;
}

[data-disputed] .name {
  font-weight: 600;
}

.legend [data-side="for"] {
  color: var(--for-ink);
}

.legend [data-side="against"] {
  color: var(--against-ink);
}

@container (max-width: 720px) {
  header:has(.contenders) .standing {
    flex: 0 1 auto;
  }

  .contenders .quality {
    max-width: 130px;
    font-size: 12px;
  }
}
`;var an=`footer {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 32px;
  padding: 8px 18px;
  border-top: 1px solid var(--line);
}

/* Wide enough for its longest name, so that choosing a family moves no slider. */
.family {
  justify-content: space-between;
  width: 122px;
  margin-right: -8px;
  font-size: 13px;
  white-space: nowrap;
}

.slider:has(:disabled) {
  opacity: 0.4;
}

.sliders {
  display: grid;
  flex: 1 1 240px;
  grid-template-columns: repeat(auto-fit, minmax(max(230px, 40%), 1fr));
  gap: 10px 24px;
}

.slider {
  display: grid;
  grid-template-columns: 76px 1fr 46px;
  align-items: center;
  gap: 8px;
  color: var(--quiet);
  font-size: 13px;
}

.slider b {
  color: var(--ink);
  font-weight: 400;
}

.curve {
  width: 230px;
}

.curve .caption {
  margin: 0;
}

.curve svg {
  display: block;
  fill: var(--ink);
  cursor: pointer;
  touch-action: pan-y;
  user-select: none;
}

.curve polygon {
  opacity: 0.07;
}

.curve polyline,
.curve path {
  fill: none;
  stroke: var(--quiet);
  stroke-width: 1.5;
}

.curve .grid {
  stroke: var(--line);
  stroke-width: 1;
}

.curve .stem {
  stroke-dasharray: 2 2;
  stroke-width: 1;
}

.curve text {
  fill: var(--quiet);
  font-size: 10px;
  text-anchor: middle;
}

@container (max-width: 720px) {
  .sliders {
    gap: 2px 24px;
  }
}
`;var ln=`header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 6px 16px;
  padding: 12px 18px;
  border-bottom: 1px solid var(--line);
}

/* The basis does not depend on the words, so a click never reflows the header under the pointer. */
.answer {
  display: flex;
  flex: 1 1 520px;
  align-items: center;
  gap: 12px;
  min-width: 0;
  min-height: 40px;
}

.figures {
  line-height: 19px;
}

.figures strong {
  margin-right: 5px;
  font-size: 24px;
  line-height: 1;
  vertical-align: -2px;
}

[data-state="waiting"] .figures {
  opacity: 0.45;
  transition: opacity 0.15s 0.2s;
}

.before {
  color: var(--quiet);
  font-size: 16px;
}

.flip {
  padding: 1px 8px;
  border-radius: 10px;
  background: var(--ink);
  color: var(--ground);
  white-space: nowrap;
}

.target,
.picker {
  position: relative;
  display: flex;
  flex: none;
  gap: 7px;
}

.target {
  max-width: 220px;
  font-weight: 600;
}

.target bdi {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.picker::after {
  content: "\u25BE";
  color: var(--quiet);
}

.picker select {
  position: absolute;
  inset: 0;
  width: 100%;
  opacity: 0;
  cursor: pointer;
}

.picker:has(:focus-visible) {
  outline: 2px solid var(--for);
}

.standing {
  display: flex;
  align-items: center;
  gap: 10px;
  font-size: 13px;
}

.quality b {
  color: var(--ink);
  font-weight: 600;
}

.quality [data-fit="Poor"] {
  padding: 2px 5px;
  border-radius: 5px;
  background: var(--warn);
}

button.nudge {
  margin: 0 -5px 0 -12px;
  color: var(--for-ink);
  font-weight: 600;
}

progress {
  width: 70px;
}

@container (max-width: 720px) {
  .standing {
    flex: 1 1 100%;
  }

  .standing > :last-child {
    margin-left: auto;
  }
}
`;var cn=`.linked {
  position: relative;
}

/* The arcs need room between the lines, and beside the rows. */
.linked .prose {
  padding-top: 12px;
  line-height: 2.1;
}

.linked .prose.short {
  line-height: 2.5;
}

.linked .chips {
  row-gap: 24px;
  padding-top: 24px;
}

.linked .fields {
  padding-left: 30px;
}

.links {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  overflow: visible;
  pointer-events: none;
}

.links path {
  fill: none;
  stroke: var(--side);
  stroke-linecap: round;
  stroke-width: calc(1.25px + var(--strength) * 1.75px + var(--lit) * 1.5px);
}

.links .halo {
  stroke: none;
}

.image .links .halo,
.signal .links .halo {
  stroke: var(--ground);
  stroke-width: calc(4px + var(--strength) * 2px + var(--lit) * 1.5px);
}

.links circle {
  fill: var(--side);
  stroke: var(--ground);
}

.links [data-faint],
.links [data-broken] {
  opacity: 0.45;
}

.links [data-broken] path {
  stroke-dasharray: 2 6;
}
`;var pn=`.picture,
.waveform {
  display: block;
  width: 100%;
  border-radius: 8px;
  background: var(--raised);
  fill-rule: evenodd;
  touch-action: pan-y;
  user-select: none;
}

.picture *,
.waveform * {
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}

.pane > .slider {
  grid-template-columns: auto minmax(0, 170px) 1fr;
  margin-top: 8px;
}

.coarse {
  image-rendering: pixelated;
}

.dimmed {
  fill: #000;
  opacity: 0.38;
}

.marked {
  fill: var(--side);
  fill-opacity: calc(0.06 + var(--strength) * 0.32);
  stroke: var(--side);
  stroke-opacity: calc(0.6 + var(--strength));
  stroke-width: calc(1.5px + var(--strength) * 1.5px);
}

.gone {
  fill: none;
  stroke: #fff;
  stroke-dasharray: 4 4;
  stroke-width: 1.25;
}

.region {
  fill: #fff;
  fill-opacity: calc(var(--lit) * 0.14);
  stroke: #fff;
  stroke-width: calc(var(--lit) * 2.5px);
  outline: none;
  cursor: pointer;
}

.region:focus-visible {
  filter: drop-shadow(0 0 2px #000);
  stroke-width: 3.5;
}

.thumbnail {
  flex: none;
  width: 32px;
  height: 24px;
  border-radius: 4px;
}
`;var un=`.window {
  fill: var(--ink);
  fill-opacity: calc(var(--lit) * 0.12);
  stroke: var(--ground);
  outline: none;
  cursor: pointer;
}

.window[data-side] {
  fill: var(--side);
  fill-opacity: calc(0.1 + var(--strength) * 0.45 + var(--lit) * 0.2);
}

.window:focus-visible {
  stroke: var(--ink);
  stroke-width: 3;
}

.waveform polygon {
  fill: var(--ink);
  stroke: var(--ink);
  opacity: 0.75;
  pointer-events: none;
}

.veil {
  fill: var(--ground);
  fill-opacity: 0.85;
  stroke: var(--quiet);
  stroke-dasharray: 4 4;
  pointer-events: none;
}

.playhead {
  stroke: var(--ink);
  stroke-width: 2;
  animation: sweep linear forwards;
}

@keyframes sweep {
  to {
    transform: translateX(100%);
  }
}

.axis {
  display: flex;
  justify-content: space-between;
}
`;var dn=`.field {
  display: grid;
  grid-template-columns: minmax(0, 34%) minmax(0, 1fr) 20px 22px;
  align-items: center;
  gap: 4px;
  min-height: 30px;
}

.field .word {
  justify-self: start;
  max-width: 100%;
  padding: 2px 7px;
  border: 0;
}

.field .word:not([data-side]) {
  background: none;
}

.field select,
.field input[type="text"] {
  padding: 2px 6px;
  font-size: 13px;
  text-overflow: ellipsis;
}

.field:has(.word[aria-pressed="true"]) > :not(.word, .lock) {
  opacity: 0.35;
}

.field[data-edited] > :not(.word) {
  font-weight: 700;
}

.field[data-edited] input {
  --knob: var(--ink);
}

.scale {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 86px;
  align-items: center;
  gap: 0 8px;
  height: 38px;
  font-size: 13px;
}

.scale > [type="range"],
.profile {
  grid-area: 1 / 1;
}

.scale > [type="range"] {
  z-index: 1;
  align-self: start;
}

/* The inset is half a thumb, which is how far the slider's own range is set in. */
.profile {
  align-self: end;
  width: calc(100% - 15px);
  height: 21px;
  margin: 0 7.5px 3px;
  fill: var(--for);
  fill-opacity: 0.14;
}

.profile polyline {
  fill: none;
  stroke: var(--for);
  stroke-width: 1.25;
  vector-effect: non-scaling-stroke;
}

.field > .lock {
  grid-area: 1 / 4;
}

.field:not(:hover, :focus-within) > .lock[aria-pressed="false"] {
  opacity: 0;
}

.scale input[type="text"]:not(:hover, :focus) {
  border-color: transparent;
  background: none;
}

.scale[data-missing] input[type="range"] {
  opacity: 0.4;
}

.field .undo {
  padding: 0;
}

.switch {
  display: flex;
  align-items: center;
  gap: 8px;
  font-size: 13px;
}

.switch input {
  width: 30px;
  height: 18px;
  border-radius: 9px;
  appearance: none;
  background:
    radial-gradient(circle, var(--ground) 6px, #0000 7px) 0 / 18px no-repeat var(--groove);
  cursor: pointer;
}

.switch input:checked {
  background-color: var(--quiet);
  background-position: 100%;
}

.adopt {
  display: flex;
  align-items: center;
  gap: 12px;
  margin-top: 8px;
  font-size: 13px;
}

.rows input {
  margin-left: 5px;
  padding: 1px 2px;
  appearance: textfield;
  text-align: center;
}

.rows input::-webkit-inner-spin-button {
  display: none;
}
`;var mn=`/* Words, and every other toggle that is made of text. */

.word {
  border-radius: 5px;
  box-shadow: 0 0 0 calc(var(--lit) * 2px) var(--side, var(--quiet));
  cursor: pointer;
  -webkit-box-decoration-break: clone;
  box-decoration-break: clone;
}

.word[data-side] {
  background: color-mix(in srgb, var(--side) calc(9% + var(--strength) * 36%), transparent);
}

.word[aria-pressed="true"] {
  outline: 1px dashed var(--quiet);
  outline-offset: -1px;
  background: none;
  color: var(--quiet);
  text-decoration: line-through;
}

.word:focus-visible {
  outline: 2px solid var(--ink);
  outline-offset: 0;
}

.prose,
.chips,
.fields {
  max-height: 420px;
  margin: -3px -5px;
  padding: 3px 5px;
  overflow-y: auto;
}

.prose {
  font-size: 15px;
  line-height: 1.75;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.prose.short {
  font-size: 19px;
  line-height: 1.9;
  word-spacing: 2px;
}

/* The margin takes back the padding, so that no word moves when the highlights change. */
.prose .word {
  margin: 0 -2px;
  padding: 1px 2px;
}

.editor textarea {
  display: block;
  width: 100%;
  min-height: 130px;
  margin-bottom: 8px;
  font-size: 16px;
  resize: vertical;
}

.chips {
  display: flex;
  flex-wrap: wrap;
  gap: 7px;
}

.chips .word {
  padding: 4px 10px;
  border: 1px solid var(--line);
}
`;var fn=`/* Colours, the frame, and the controls that every view shares. */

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
`;var hn=`.suggestions {
  margin-top: 10px;
  padding: 4px 6px 4px 12px;
  border-radius: 8px;
  background: var(--raised);
  font-size: 13px;
}

.suggestions > * {
  display: flex;
  align-items: center;
  gap: 4px;
  min-height: 34px;
}

.suggestions > .aside {
  min-height: 24px;
}

.suggestions > * > :first-child {
  min-width: 0;
  margin-right: auto;
  line-height: 1.6;
  overflow-wrap: anywhere;
}

.suggestions .link {
  color: var(--quiet);
}

.suggestions button:not(.link),
.suggestions input[type="number"] {
  padding: 3px 10px;
  background: var(--ground);
}

.suggestions input {
  width: 96px;
  margin-left: 4px;
}

button.lock {
  padding: 2px 3px;
  color: var(--quiet);
  line-height: 1;
  vertical-align: -2px;
}

button.lock[aria-pressed="true"] {
  background: none;
}

.lock svg {
  width: 11px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.3;
}

.lock[aria-pressed="true"] rect {
  fill: currentColor;
}
`;var gn=`.weights .row {
  display: grid;
  grid-template-columns: minmax(0, 42%) minmax(0, 1fr) minmax(56px, auto);
  align-items: center;
  gap: 10px;
}

.weights ul {
  display: grid;
  max-height: 392px;
  margin: 0 -6px 8px;
  overflow-y: auto;
  list-style: none;
}

.weights li {
  min-width: 0;
  padding: 0 6px;
  border-radius: 6px;
  background: color-mix(in srgb, var(--ink) calc(var(--lit) * 8%), transparent);
}

.weights label {
  min-height: 28px;
  cursor: pointer;
}

.sides {
  display: grid;
  grid-column: span 2;
  grid-template-columns: calc((100% - 66px) * var(--zero)) minmax(0, 1fr);
  white-space: nowrap;
}

.sides [data-side="against"] {
  display: flex;
  justify-content: flex-end;
  padding-right: 7px;
  color: var(--against-ink);
}

.sides [data-side="for"] {
  display: flex;
  gap: 4px;
  padding-left: 7px;
  color: var(--for-ink);
}

.sides [data-side="for"] span {
  overflow: hidden;
  text-overflow: ellipsis;
}

.feature {
  display: flex;
  align-items: center;
  gap: 8px;
  min-width: 0;
}

.track {
  position: relative;
  height: 100%;
  background: linear-gradient(var(--groove) 0 0) calc(100% * var(--zero)) / 1px 100% no-repeat;
}

.bar,
.interval {
  position: absolute;
  transition: inset 0.12s;
}

.bar {
  top: calc(50% - 8px);
  height: 16px;
  min-width: 1px;
  border-radius: 0 4px 4px 0;
  background: var(--side);
  forced-color-adjust: none;
}

[data-side="against"] .bar {
  border-radius: 4px 0 0 4px;
}

[data-faint] .bar {
  opacity: 0.33;
}

.weights label:not(:has(:checked)) .name {
  color: var(--quiet);
  text-decoration: line-through;
}

.interval {
  top: calc(50% - 3px);
  height: 6px;
  border-inline: 1px solid var(--ink);
  background: linear-gradient(var(--ink) 0 0) center / 100% 1px no-repeat;
}

.figure {
  color: var(--quiet);
  font-size: 13px;
  font-variant-numeric: tabular-nums;
  text-align: right;
}

/* A pair of long names takes two lines. */
.members {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 5px;
  min-width: 0;
  padding: 2px 0;
}

.weights:has(.and) ul {
  max-height: 490px;
}

.and {
  margin-right: -3px;
  color: var(--side);
  font-weight: 700;
}

.sum {
  margin-bottom: 6px;
  padding-top: 6px;
  border-top: 1px solid var(--line);
  font-size: 13px;
  font-variant-numeric: tabular-nums;
  text-align: right;
}

@media (prefers-reduced-motion) {
  .bar,
  .interval {
    transition: none;
  }
}
`;var _n=`.chip {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  max-width: 100%;
  padding: 1px 7px;
  box-shadow: 0 0 0 calc(var(--lit) * 2px) var(--quiet);
  font-weight: 600;
  line-height: 1.35;
}

.chip bdi {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}

.chip[aria-pressed="true"] {
  border-style: dashed;
  border-color: var(--quiet);
  background: none;
}

.chip .thumbnail {
  width: 24px;
  height: 20px;
  margin: 1px 0 1px -4px;
}

.outcome {
  display: inline-block;
  padding: 2px 7px;
  border-radius: 11px;
  background: color-mix(in srgb, var(--side) calc(12% + var(--strength) * 33%), transparent);
  font-variant-numeric: tabular-nums;
  font-weight: 600;
  white-space: nowrap;
}

/* Words that only a screen reader needs. */
.spoken {
  display: inline-block;
  width: 0;
  height: 0;
  overflow: hidden;
}
`;var bn=`.rules .caption,
.rules li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(54px, auto) 58px 58px;
  align-items: center;
  gap: 6px;
}

.rules .caption > :not(:first-child),
.rules li > span {
  text-align: right;
}

.rules ol {
  margin: 0 -8px 8px;
  padding: 0;
  list-style: none;
}

.rules li {
  padding: 4px 8px 4px 5px;
  border-left: 3px solid transparent;
  border-radius: 0 6px 6px 0;
  color: var(--quiet);
  font-size: 13px;
}

.rules li p {
  line-height: 2;
}

.rules li :is(.chip, .outcome),
.rules [aria-current] .figure {
  color: var(--ink);
}

.rules .chip {
  vertical-align: middle;
}

.rules li[aria-current] {
  border-color: var(--ink);
  background: color-mix(in srgb, var(--ink) 6%, transparent);
  color: var(--ink);
}
`;var xn=`.node {
  display: flex;
  flex-direction: column;
  align-items: center;
  min-width: 0;
  color: var(--quiet);
  font-size: 13px;
}

.tree > .node {
  max-width: calc(var(--leaves) * 110px + 80px);
  margin: 0 auto 10px;
}

.node[data-lit] {
  color: var(--ink);
}

.node ul {
  display: flex;
  width: 100%;
  list-style: none;
}

.node > svg {
  width: 100%;
  height: 20px;
  overflow: visible;
}

.node > svg path {
  fill: none;
  stroke: var(--groove);
  stroke-width: 1.5;
  vector-effect: non-scaling-stroke;
}

.node > svg [data-lit] {
  stroke: var(--ink);
  stroke-width: 2.5;
}

.node small {
  font-size: 11px;
}

.node > small {
  margin-bottom: 2px;
}

.node > .chip {
  max-width: calc(100% - 6px);
}

.node[data-lit] > .chip {
  border-color: var(--ink);
}

.leaf {
  display: grid;
  justify-items: center;
  gap: 2px;
}

.leaf .outcome {
  padding-inline: 6px;
  color: var(--ink);
}

.leaf[aria-current] .outcome {
  outline: 2px solid var(--ink);
}
`;var yn=[fn,ln,an,mn,pn,un,dn,cn,gn,_n,xn,bn,sn,hn].join("");var vn=[["data-jp-theme-light",e=>e==="false"],["data-vscode-theme-kind",e=>!e.includes("light")],["data-theme",e=>e==="dark"],["theme",e=>e==="dark"]];function wn(e){let t=matchMedia("(prefers-color-scheme: dark)"),n=[document.body,document.documentElement],i=()=>{let a=vn.flatMap(([l,u])=>n.flatMap(d=>d.getAttribute(l)??[]).map(u));e.dataset.scheme=a[0]??t.matches?"dark":"light"},r=new MutationObserver(i),s=vn.map(([a])=>a);for(let a of n)r.observe(a,{attributeFilter:s});return t.addEventListener("change",i),i(),()=>{r.disconnect(),t.removeEventListener("change",i)}}function $o({model:e,el:t}){let n=t.appendChild(document.createElement("div"));n.dataset.lmSuppressShortcuts="true";let i=n.attachShadow({mode:"open"});i.addEventListener("beforeinput",a=>a.stopPropagation());let r=new Ne(e),s=wn(n);return Be(o(y,{children:[o("style",{children:yn}),o(nn,{kernel:r})]}),i),()=>{s(),r.close(),Be(null,i),n.remove()}}var Us={render:$o};export{Us as default};
