var S,_t,ho,K,Oe,ye,xt,be,vt,Ue,We,go,oe=Symbol.for("pv"),we={},ke=[],bo=/^m(i|n|o|s|text|space)$/,yt=Array.isArray,wt=ke.slice,X=Object.assign;function Q(e){e&&e.parentNode&&e.remove()}function _e(e,t,n,i,s){var r={type:e,props:t,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:oe,__v:s||++_t,__i:-1,__u:0};return!s&&S.vnode&&S.vnode(r),r}function v(e){return e.children}function xe(e,t){this.props=e,this.context=t,this.__g=0}function J(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&J(e.__,e.__i+1)}function gt(e){(8&e.__g||(e.__g|=8,K.push(e),ye++))&&Oe==S.debounceRendering||((Oe=S.debounceRendering)||queueMicrotask)(kt)}function kt(){try{for(var e,t,n,i,s,r,a,l=1;K.length;)if(S.__k&&S.__k(),K.length>l&&K.sort(xt),e=K.shift(),l=K.length,e&&8&e.__g&&(s=e.__P)&&(i=(t=e.__v).__e,r=[],a=[],(n=X({constructor:oe},t)).__v=t.__v+1,S.vnode&&S.vnode(n),je(s,n,t,e.__n,s.namespaceURI,32&t.__u?[i]:null,r,i||J(t),32&t.__u,a),n.__v=t.__v,n.__.__k[n.__i]=n,Ct(r,n,a),t.__=t.__e=null,n.__e!=i))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(u){return u&&(n.__e=u.__e)})}finally{(ye=K.length)&&(Oe||queueMicrotask)(kt)}}function St(e,t,n,i,s,r,a,l,u,p,c){var f,m,d,g,b,_,h,x=i.__k||ke;for(yt(t)||(t=[t]),u=_o(n,t,x,u,_=t.length),f=0;f<_;f++)(d=n.__k[f])!=null&&(m=~d.__i&&x[d.__i]||we,d.__i=f,h=je(e,d,m,s,r,a,l,u,p,c),g=d.__e,(m.ref!=d.ref||8&m.__u)&&(m.ref&&Ke(m.ref,null,d,m),d.ref&&c.push(d.ref,d.__c||g,d)),b=b||g,!(4&d.__u)||d.__v&&u&&u==m.__e&&typeof d.type=="function"?typeof d.type=="function"&&h!==void 0?u=h:g&&(u=g.nextSibling):u=Mt(d,u,e,!m.__v),m.__&&(m.__=m.__e=null),d.__u&=-21);return n.__e=b,u}function _o(e,t,n,i,s){var r,a,l,u,p,c,f,m,d,g=n.length,b=g,_=0,h=0,x=e.__k=Array(s);for(r=0;r<s;r++)(a=t[r])!=null&&typeof a!="boolean"&&typeof a!="function"?(typeof a!="object"||a.constructor===String?a=x[r]=_e(null,a):yt(a)?a=x[r]=_e(v,{children:a}):a.constructor===oe&&a.__b?a=x[r]=_e(a.type,a.props,a.key,a.ref,a.__v):x[r]=a,u=r+_,a.__=e,a.__b=e.__b+1,l=null,~(p=a.__i=xo(a,n,u,b))&&(b--,(l=n[p])&&(l.__u|=2)),l&&l.__v?(a.__u|=16,p==u-1?_--:p==u+1?_++:p!=u&&(p>u?_--:_++,h=1)):(~p||(s>g?_--:s<g&&_++),typeof a.type!="function"&&(a.__u|=4))):x[r]=null;if(h){for(c=[],f=[],r=0;r<s;r++)if((a=x[r])&&16&a.__u){for(_=0,m=c.length;_<m;)c[d=_+m>>1]<a.__i?_=d+1:m=d;c[_]=a.__i,f[r]=_+1}for(_=c.length;r--;)f[r]&&(f[r]==_?_--:x[r].__u|=4)}if(b)for(r=0;r<g;r++)!(l=n[r])||2&l.__u||(l.__e==i&&(i=J(l)),Ge(l,l));return i}function Mt(e,t,n,i){var s,r,a,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(s=e.__k)for(r=0;r<s.length;r++)(a=s[r])&&(a.__=e,t=Mt(a,t,n,!1));return t}for(t&&!t.parentNode&&(t=J(e))&&!t.parentNode&&(t=null),l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!i&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function xo(e,t,n,i){var s,r=e.key,a=e.type,l=t[n],u=l&&!(2&l.__u);if(l===null&&r==null||u&&r==l.key&&a==l.type)return n;if(i>(u?1:0)){for(s=n-1;s>=0;s--)if((l=t[s])&&!(2&l.__u)&&r==l.key&&a==l.type)return s;for(s=n+1;s<t.length;s++)if((l=t[s])&&!(2&l.__u)&&r==l.key&&a==l.type)return s}return-1}function bt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function ge(e,t,n,i,s){var r,a;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof i=="string"&&(e.style.cssText=i=""),i)for(t in i)n&&t in n||bt(e.style,t);if(n)for(t in n)i&&n[t]===i[t]||bt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof i=="function"||(a=We[t]||(We[t]=vo(t)),(e.__a||(e.__a={}))[t]=Ue,r=t!=(t=t.replace(vt,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,a,r):e.removeEventListener(t,a,r));else{if(s=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function vo(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[be]==null)t[be]=Ue++;else if(t[be]<this.__a[e])return;return n(S.event?S.event(t):t)}}}function je(e,t,n,i,s,r,a,l,u,p){var c,f,m,d,g,b,_,h,x,y,w,C,U,A,E,j,z,R,N=t.type;if(t.constructor!==oe)return null;128&n.__u&&(u=32&n.__u,c=n.__c.__z)&&(t.__u|=u,f=r=[],c.nodeType==8?l=ve(c,r):r.push(c),l=r[0]||l),(c=S.__b)&&c(t);e:if(typeof N=="function"){m=a.length;try{if(h=t.props,x=(c=N.prototype)&&c.render,y=(c=N.contextType)&&i[c.__c],w=c?y?y.props.value:c.__:i,(d=n.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(x?t.__c=d=new N(h,w):(t.__c=d=new xe(h,w),d.constructor=N,d.render=wo),y&&y.sub(d),d.state||(d.state={}),d.__n=i,d.__g|=8,d.__h=[],d.__k=[]),x&&(d.__s||(d.__s=d.state),N.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=X({},d.__s)),X(d.__s,N.getDerivedStateFromProps(h,d.__s)))),g=d.props,b=d.state,d.__v=t,n.__c){if(h!==g&&x&&!N.getDerivedStateFromProps&&d.componentWillReceiveProps&&d.componentWillReceiveProps(h,w),t.__v==n.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(h,d.__s,w)===!1){t.__v!=n.__v&&(d.props=h,d.state=d.__s,d.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(L){L&&(L.__=t)}),ke.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&a.push(d),l=J(n);break e}d.componentWillUpdate&&d.componentWillUpdate(h,d.__s,w),x&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(g,b,_)})}else x&&!N.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),x&&d.componentDidMount&&d.__h.push(d.componentDidMount);d.context=w,d.props=h,d.__P=e,d.__g&=-5,C=S.__r,U=x?1:25;do d.__g&=-9,C&&C(t),c=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--U);x&&(ke.push.apply(d.__h,d.__k),d.__k=[]),d.state=d.__s,d.getChildContext&&(i=X({},i,d.getChildContext())),x&&n.__c&&d.getSnapshotBeforeUpdate&&(_=d.getSnapshotBeforeUpdate(g,b)),A=c&&c.type===v&&c.key==null?c.props.children:c,h.__P&&(c=l,s=(e=h.__P).namespaceURI,u=r=null,n.props&&n.props.__P!=e&&(n.__k.some(function(L){L&&Ge(L,L)}),n.__k=null),l=n.__k&&J(n,0)),l=St(e,A,t,n,i,s,r,a,l,u,p),h.__P&&(t.__e=null,l=c),t.__u&=-161,f&&f.some(Q),d.__h.length&&a.push(d),1&d.__g&&(d.__g&=-4)}catch(L){if(a.length=m,t.__v=null,u||r)if(L&&L.then){if(t.__u|=128|u,r){for(~(z=r.indexOf(l||void 0))||(z=r.length);(R=r[z-1])&&R.nodeType==8;)z--;for(;z<r.length;z++)if(R=r[z])if(r[z]=null,E){if(R==j)break}else{if(R.nodeType!=8)break;R.data.startsWith("$s")&&(j=ve(E=R))}}if(!E){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;E=l}(c=ve(E=t.__c.__z||(t.__c.__z=E)))?(t.__e=E,l=c):t.__e=l,l=l&&l.nextSibling}else r&&r.some(Q);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(fe){fe&&(fe.__=t)}),L&&L.then||$t(t),(c=n.__c)&&c.__v!=t&&((t.__c=c).__v=t),S.__e(L,t,n)}}else l=t.__e=yo(n.__e,t,n,i,s,r,a,u,p,e);return(c=S.diffed)&&c(t),l}function ve(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function $t(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some($t))}function Ct(e,t,n){for(var i=0;i<n.length;)Ke(n[i++],n[i++],n[i++]);S.__c&&S.__c(t,e),e.some(function(s){try{e=s.__h,s.__h=[],e.some(function(r){r.call(s)})}catch(r){S.__e(r,s.__v)}})}function yo(e,t,n,i,s,r,a,l,u,p){var c,f,m,d,g,b,_,h,x=n.props||we,y=t.props,w=t.type;if(w=="svg"?s="http://www.w3.org/2000/svg":w=="math"?s="http://www.w3.org/1998/Math/MathML":s||(s="http://www.w3.org/1999/xhtml"),r){for(c=0;c<r.length;c++)if((g=r[c])&&(w?g.localName==w:g.nodeType==3)){e=g,r[c]=null;break}}if(!e){if(h=p.ownerDocument||document,!w)return h.createTextNode(y);e=h.createElementNS(s,w,y.is?y:p),l&&(S.__m&&S.__m(t,r),l=!1),r=null}if(w){if(p=w=="template"&&e.content||e,r=w=="textarea"&&y.defaultValue!=null?null:r&&wt.call(p.childNodes),!l&&r)for(x={},c=0;c<e.attributes.length;c++)x[(g=e.attributes[c]).name]=g.value;for(c in x)g=x[c],c=="dangerouslySetInnerHTML"?m=g:c=="children"||c in y||c=="value"&&"defaultValue"in y||c=="checked"&&"defaultChecked"in y||ge(e,c,null,g,s);for(c in y)g=y[c],c=="children"?d=g:c=="dangerouslySetInnerHTML"?f=g:c=="value"?b=g:c=="checked"?_=g:l&&typeof g!="function"||x[c]===g||ge(e,c,g,x[c],s);f?(l||m&&(f.__html==m.__html||f.__html==e.innerHTML)||(e.innerHTML=f.__html),t.__k=[]):(m&&(e.textContent=""),(w=="foreignObject"||s=="http://www.w3.org/1998/Math/MathML"&&bo.test(w))&&(s="http://www.w3.org/1999/xhtml"),St(p,d,t,n,i,s,r,a,r?r[0]:n.__k&&J(n,0),l,u),r&&r.some(Q)),l&&w!="textarea"||(c="value",w=="progress"&&b==null?e.removeAttribute(c):b==null||b===e[c]&&(w!="progress"||b)||ge(e,c,b,x[c],s),c="checked",_!=null&&_!=e[c]&&ge(e,c,_,x[c],s))}else x===y||l&&e.data==y||(e.data=y);return e}function Ke(e,t,n,i){try{typeof e=="function"?t?t.__x=e(t)||1:i&&(i=i.__c||i.__e)&&(t=i.__x)&&(i.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(s){S.__e(s,n)}}function Ge(e,t,n){var i,s,r,a;if(S.unmount&&S.unmount(e),!(i=e.ref)||i.current&&i.current!=e.__e||Ke(i,null,t,e),i=e.__c){if(i.componentWillUnmount)try{i.componentWillUnmount()}catch(l){S.__e(l,t)}i.__P=i.__n=null}if(i=e.__k)for(a=0;a<i.length;a++)i[a]&&Ge(i[a],t,typeof e.type!="function"||n&&!e.props.__P);n||((i=e.__c)&&(i=i.__z)&&(s=ve(i,r=[]))&&(i==e.__e&&r.some(Q),Q(s),Q(i)),Q(e.__e)),e.__e=e.__c=e.__=null}function wo(e,t,n){return this.constructor(e,n)}function Ye(e,t){var n,i,s,r;S.__&&S.__(e,t),t.nodeType==9&&(t=t.documentElement),i=(n=e&&32&e.__u)?null:t.__k,t.__k=_e(v,{children:[e]}),s=[],r=[],je(t,t.__k,i||we,we,t.namespaceURI,i?null:t.firstChild?wt.call(t.childNodes):null,s,i?i.__e:t.firstChild,n,r),Ct(s,t.__k,r),t.__k.props.children=null}S={__e:function(e,t,n,i){for(var s,r,a;t=t.__;)if((s=t.__c)&&(t=s.__v)&&!(1&s.__g)){s.__g|=4;try{if((a=(r=s.constructor)&&r.getDerivedStateFromError)&&s.setState(r.getDerivedStateFromError(e)),s.componentDidCatch&&(s.componentDidCatch(e,i||{}),a=1),a&&8&s.__g)return void(s.__g|=2)}catch(l){e=l}}throw ye=0,e}},_t=0,ho=function(e){return e!=null&&e.constructor===oe},xe.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=X({},this.state)),typeof e=="function"&&(e=e(X({},n),this.props)),e&&(X(n,e),this.__v&&(t&&this.__k.push(t),gt(this)))},xe.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),gt(this))},xe.prototype.render=v,K=[],ye=0,xt=function(e,t){return e.__v.__b-t.__v.__b},be=Symbol(),vt=/(PointerCapture)$|Capture$/i,Ue=0,We={},go=0;function Tt(e,t,n){let i=e.widget_manager?.kernel,s=()=>{(i?.isDisposed||/restarting|dead/.test(i?.status??"")||t.classList.contains("jupyter-widgets-disconnected"))&&n()},r=[i?.statusChanged,i?.disposed],a=new MutationObserver(s);a.observe(t,{attributeFilter:["class"]});for(let l of r)l?.connect(s);return s(),()=>{a.disconnect();for(let l of r)l?.disconnect(s)}}var It,I,Pt,Qe=Object.is,Se=0,qt=[],Me=[],T=S,Et=T.__r,At=T.diffed,Rt=T.__c,Lt=T.unmount;function $e(e){var t=It++;T.__h&&T.__h(I,t,Se||e),Se=0;var n=I.__H||(I.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function $(e){return Se=1,Je(Ht,e)}function Je(e,t,n){var i,s=$e(2);return s.t=e,s.__c||(s.__=[n?n(t):Ht(void 0,t),function(r){var a=(s.__N||s.__)[0],l=s.t(a,r);Qe(a,l)||(s.__N=[l,s.__[1]],s.__c.setState({}))}],s.__c=I,I.__f||(I.__f=!0,I.shouldComponentUpdate=(i=I.shouldComponentUpdate,function(r,a,l){var u=this.__H;if(!u)return!0;var p=!1,c=this.props!=r;if(u.__.some(function(m){m.__N&&(p=!0,Qe(m.__[0],m.__N[0])||(c=!0))}),i){var f=i.call(this,r,a,l);return p?f||c:f}return!p||c}))),s.__}function Ce(e,t){var n=$e(3);!T.__s&&Ze(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,I.__H.__h.push(n))}function Te(e,t){var n=$e(4);!T.__s&&Ze(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,I.__h.push(n))}function B(e){return Se=5,te(function(){return{current:e}},[])}function te(e,t){var n=$e(7);return Ze(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function zt(e){for(var t,n=[],i=function(){try{ie(t)}catch(s){e?T.__e(s,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw s},n.push(t))}};t=Me.shift();)i();Me=n}function ko(){var e;do for(zt(1);e=qt.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(ie),t.__h.some(Xe),t.__h=[]}catch(n){t.__h=[],T.__e(n,e.__v)}}while(Me.length)}T.__k=zt,T.__r=function(e){Et&&Et(e);var t=e.__c,n=t.__H;n&&(I==t?t.__h=[]:(n.__h.some(ie),n.__h.some(Xe)),n.__h=[],n.__.some(function(i){i.__N&&(i.__=i.__N),i.u=i.__N=void 0})),I=t,It=0},T.diffed=function(e){At&&At(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&Nt(qt.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),I=null},T.__c=function(e,t){t.some(function(n){try{n.__h.some(ie),n.__h=n.__h.filter(function(i){return!i.__||Xe(i)})}catch(i){n.__h=[function(){throw i}]}}),Rt&&Rt(e,t)},T.unmount=function(e){Lt&&Lt(e);var t,n,i=e.__c;i&&i.__H&&(i.__H.__.some(function(s){try{if(s.__P&&s.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}s.__P=n,Nt(Me.push(s))}else ie(s)}catch(r){t=r}}),i.__H=void 0,t&&T.__e(t,i.__v))};var Ft=typeof requestAnimationFrame=="function";function So(e){var t=function(){clearTimeout(n),Ft&&cancelAnimationFrame(i),setTimeout(e)},n=setTimeout(t,35),i=Ft&&requestAnimationFrame(t)}function Nt(e){e!=1&&Pt==T.requestAnimationFrame||((Pt=T.requestAnimationFrame)||So)(ko)}function ie(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Xe(e){e.__c=e.__()}function Ze(e,t){return!e||e.length!=t.length||t.some(function(n,i){return!Qe(n,e[i])})}function Ht(e,t){return typeof t=="function"?t(e):t}var Vt=e=>e>=1e-6&&e<1e15,Bt=(e,t)=>Math.max(0,t-1-Math.floor(Math.log10(e)));function M(e,t=3){return e===0?"0":Vt(Math.abs(e))?e.toLocaleString("en",{maximumFractionDigits:Bt(Math.abs(e),t)}):e.toExponential(t-1)}function H(e,t){let n=Math.abs(e),i=Bt(t,3),s=Vt(t)?n.toLocaleString("en",{minimumFractionDigits:i,maximumFractionDigits:i}):n.toExponential(2);return(e<0?"\u2212":"+")+s}function q(e,t){if(t!=="probability")return M(e);if(e>0&&e<.001)return"<0.1%";if(e>.999&&e<1)return">99.9%";let n=e>0&&e<.0995||e>.99&&e<1;return`${(100*e).toFixed(n?1:0).replace(/^-0$/,"0")}%`}function se(e){return e>0&&e<.005?"<1%":e>.995&&e<1-1e-9?">99%":`${Math.round(100*e)}%`}function Dt(e){return e>=.8?"Good":e>=.5?"Rough":"Poor"}function P(e,t){return`${M(e)} ${t}${e===1?"":"s"}`}function Pe(e){let t=Math.abs(e);return t<100?`${M(e,2)} s`:t<6e3?`${M(e/60,2)} min`:t<86400?`${M(e/3600,2)} h`:P(e/86400,"day")}var Mo=Symbol.for("pv"),$o=0;function o(e,t,n,i,s,r){t||(t={});var a,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?a=t[l]:u[l]=t[l];var p={type:e,props:u,key:n,ref:a,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Mo,__v:--$o,__i:-1,__u:0};return(s||r)&&(p.__source=s,p.__self=r),S.vnode&&S.vnode(p),p}function Ee({answer:{output:e,expected:t,winner:n},fit:i,edited:s,covered:r,children:a}){let l=u=>u===null?"?":q(u,i.kind);return o("p",{class:"figures","aria-live":"polite","aria-atomic":"true",children:[i.kind==="score"&&o("span",{class:"quiet",children:"score "}),s&&o("span",{class:"before",children:[l(i.prediction)," \u2192 "]}),o("strong",{"data-testid":"model-output","data-value":e??void 0,title:"The model's answer",children:l(e)})," ",!r&&o("span",{class:"quiet",children:[a,"explanation expects"," ",o("span",{"data-testid":"surrogate-output","data-value":t??void 0,children:l(t)})]})," ",n!==null&&o("span",{class:"flip",children:["now ",o("bdi",{children:n})]})]})}function Ot({answer:e,fit:t,changes:n}){let i=e.expected??0,s=n?"strong":"span";return o("p",{class:"figures","aria-live":"polite","aria-atomic":"true",children:[t.kind==="score"&&o("span",{class:"quiet",children:"score "}),n?o("span",{class:"before",children:[q(t.prediction,t.kind)," \u2192 about "]}):o(v,{children:[o("strong",{"data-testid":"model-output","data-value":t.prediction,children:q(t.prediction,t.kind)}),o("span",{class:"quiet",children:" the explanation's estimate is "})]}),o(s,{"data-testid":"surrogate-output","data-value":i,children:q(i,t.kind)}),n&&o(v,{children:[" ",o("span",{class:"flip",children:"estimate"})," ",o("span",{class:"quiet",children:["with ",n]})]})]})}function Ae({fit:e,empty:t,brief:n}){let i=Dt(e.fidelity);return o("span",{class:"quiet quality",title:"R\xB2 is the share of the model's nearby variation that the explanation accounts for",children:[t?"Nothing to fit":o(v,{children:[o("b",{"data-fit":e.doubtful?"Poor":i,children:[i," fit"]})," (R\xB2 ",e.fidelity.toFixed(2),")"]}),e.exact&&" \xB7 exact"," \xB7 ",!n&&`${M(e.calls)} model calls`]})}function Wt(e,t){let n=e.get("_settings"),i=e.latest("guess",n.guess),s=e.get("_result"),r=i?{...s,weights:[],form:null,notes:[],refinable:!1}:s,a=r.form&&"terms"in r.form?r.form.terms:null,l=!r.form||a!==null,u=l?e.latest("min_weight",n.min_weight):0,p=({weight:h})=>Math.abs(h)>=u,c=a?.filter(h=>h.features.length>1&&p(h))??[],f=r.weights.filter(h=>p(h)||c.some(({features:x})=>x.includes(h.feature))),m=new Set(e.get("_edits").hidden),d=e.get("_answer").off.filter(h=>!m.has(h)),g=()=>new Set(e.latest("hidden",e.get("_edits").hidden)),b=(h,x)=>{let y=g();y.has(h)!==x&&(y.delete(h)||y.add(h),e.send("hidden",[...y]))},_=(h,x)=>{t[x?"add":"delete"](h),e.onChange()};return{kernel:e,instance:e.get("_instance"),result:r,shown:new Map(f.map(h=>[h.feature,h])),pairs:c,weighted:l,least:u,largest:Math.abs((a??r.weights)[0]?.weight??0),hidden:g(),off:new Set([...g(),...d]),locked:e.latest("keep",n.keep),setHidden:b,live:!e.absence,large:e.latest("large",n.large),teaching:e.latest("workings",e.get("_workings")!==null),covered:i,picks:t,forget(){t.clear(),e.onChange()},pressed:i?t:g(),press:i?_:b}}function re(e,{weight:t,margin:n}){return e.result.doubtful||n>Math.abs(t)}function ne(e,{features:t}){return!t.some(n=>e.off.has(n))}function O(e){return e.covered?"pick":"hide"}function F(e){return e>0?"for":e<0?"against":"neither"}function Re(e,t){let n=e.shown.get(t);if(!n)return{"data-index":t};let i=n.weight?Math.abs(n.weight)/e.largest:.3;return{"data-index":t,"data-side":F(n.weight),style:`--strength:${(i*(re(e,n)?.25:1)).toFixed(2)}`}}function et(e,{features:t,weight:n}){let i=t.map(s=>e.instance.labels[s]).join(" together with ");return n?`${i}: ${H(n,e.largest)}, ${F(n)} ${e.result.name}`:`${i}: matters only with others`}function G(e,t){let n=e.shown.get(t);return n?et(e,{...n,features:[t]}):e.instance.labels[t]??""}function tt(e,t){if(e.y-t.y>8)return tt(t,e);let n=t.y-e.y<=8,i=n?Math.min(14+Math.abs(e.x-t.x)/14,26):18,s=n?e.top:e.bottom;return[[e.x,s],[e.x,s+(n?-i:i)],[t.x,t.top-i],[t.x,t.top]]}function Co(e,t){let n=Math.min(16+Math.abs(e.y-t.y)/8,44);return[[e.left,e.y],[e.left-n,e.y],[t.left-n,t.y],[t.left,t.y]]}function To(e,t){let n=e.top+54,i=n-Math.min(28+Math.abs(e.x-t.x)/6,66);return[[e.x,n],[e.x,i],[t.x,i],[t.x,n]]}function Ut(e,t){if(e.x>t.x)return Ut(t,e);let[n,i]=[(t.x-e.x)/4,(t.y-e.y)/4];return[[e.x,e.y],[e.x+n+.6*i,e.y+i-.6*n],[t.x-n+.6*i,t.y-i-.6*n],[t.x,t.y]]}var Po={text:tt,custom:tt,table:Co,signal:To,image:Ut};function Eo(e,t){let n=e.getBoundingClientRect(),i=n.width/e.clientWidth||1;return[...e.querySelectorAll(`[data-feature][data-index="${t}"]`)].map(s=>{let{left:r,right:a,top:l,bottom:u}=s.getClientRects()[0]??n,p=(s.closest(".pane > *")??e).getBoundingClientRect(),c=f=>(Math.max(p.top,Math.min(f,p.bottom))-n.top)/i;return{left:(r-n.left)/i,top:c(l),bottom:c(u),x:((r+a)/2-n.left)/i,y:c((l+u)/2)}})}function Ao(e,t,{features:n}){let[i=[],s=[]]=n.map(l=>Eo(e,l)),[r,a]=[[],1/0];for(let l of i)for(let u of s){let p=Math.hypot(l.x-u.x,3*(l.y-u.y));p<a&&([r,a]=[Po[t](l,u),p])}return r}function jt({scene:e}){let t=B(null),[n,i]=$([]);return Te(()=>{let s=t.current?.parentElement;if(!s)return;let r=()=>i(e.pairs.map(u=>Ao(s,e.instance.view.kind,u)));r();let[a,l]=[new ResizeObserver(r),new MutationObserver(r)];return a.observe(s),l.observe(s,{childList:!0}),s.addEventListener("scroll",r,!0),()=>{a.disconnect(),l.disconnect(),s.removeEventListener("scroll",r,!0)}},[e]),o("svg",{ref:t,class:"links","aria-hidden":"true",children:e.pairs.map((s,r)=>{let[a,...l]=n[r]??[];if(!a)return null;let u=`M${a}C${l.join(" ")}`;return o("g",{"data-index":s.features.join(" "),"data-side":F(s.weight),"data-broken":!ne(e,s)||void 0,"data-faint":re(e,s)||void 0,style:`--strength:${(Math.abs(s.weight)/e.largest).toFixed(2)}`,children:[o("path",{class:"halo",d:u}),o("path",{d:u}),[a,l[2]].map((p,c)=>o("circle",{cx:p?.[0],cy:p?.[1],r:3.5},c))]},s.features.join())})})}var Kt=6;function Gt({scene:e}){let{kernel:t,instance:n,result:i,locked:s}=e,{state:r,offered:a,error:l}=t.get("_asides").search,[u,p]=$(!1),c=t.get("_status").state==="running",f={unasked:"",searching:"Looking for what would change the prediction\u2026",stopped:"The search for changes is stopped.",failed:l,already:"The output is there already.",missed:a.length?"No change found that gets there. The nearest:":"No change found.",found:""}[r],m=r==="stopped"||r==="failed";return o("section",{class:"suggestions","aria-label":"What would change the prediction","data-search":r,children:[i.kind==="value"&&o(Lo,{scene:e}),f&&(r==="missed"||!a.length)&&o("p",{class:"quiet",children:[o("span",{children:f}),(m||r==="searching"&&!c)&&o("button",{type:"button",class:"link",onClick:()=>t.send(m?"resume":"stop",null),children:m?"Search":"Halt"})]}),a.slice(0,u?void 0:1).map((d,g)=>o("p",{children:[o(Ro,{scene:e,suggestion:d,missed:r==="missed"}),g===0&&a.length>1&&o("button",{type:"button",class:"link","aria-expanded":u,onClick:()=>p(!u),children:u?"Fewer":`${a.length-1} more`}),o("button",{type:"button",onClick:()=>t.send("try",g),children:"Try"})]},g)),s.length>0&&o("p",{class:"aside",children:o("span",{children:["Never changing"," ",s.map(d=>o("span",{class:"edit",children:[o("bdi",{children:n.features[d]}),o(Le,{scene:e,feature:d})]},d))]})})]})}function Ro(e){let{scene:t,suggestion:n,missed:i}=e,{kind:s}=t.result,{edits:r}=n,a=q(n.output,s),l=r.length-Kt;return o("span",{children:[i?"Reaches only":"Becomes"," ",i&&s!=="value"&&`${a} for `,o("b",{children:s==="value"?a:o("bdi",{children:n.name})}),!i&&(s==="probability"||s==="score")&&` (${a})`," ",r[0]?.after?"with":"without"," ",r.slice(0,Kt).map(({feature:u,name:p,before:c,after:f},m)=>o(v,{children:[m>0&&(m===r.length-1?" and ":", "),o("span",{class:"edit","data-index":u,children:[o("b",{children:o("bdi",{children:f?p:t.instance.labels[u]})}),f&&` ${c} \u2192 ${f}`,o(Le,{scene:t,feature:u})]})]},u)),l>0&&` and ${M(l)} more`]})}function Le({scene:e,feature:t}){let{kernel:n,locked:i,instance:s}=e,r=i.includes(t),a=i.filter(l=>l!==t);return o("button",{type:"button",class:"link lock","aria-label":`Lock ${s.features[t]}`,"aria-pressed":r,title:r?"Allow this in suggestions":"Never suggest changing this",onClick:()=>n.send("keep",r?a:[...a,t]),children:o("svg",{viewBox:"0 0 12 14","aria-hidden":"true",children:[o("rect",{x:"1.5",y:"6.5",width:"9",height:"6.5",rx:"1.5"}),o("path",{d:r?"M3.5,6.5V4a2.5,2.5 0 0 1 5,0V6.5":"M3.5,6.5V3.5a2.5,2.5 0 0 1 5,0"})]})})}function Lo({scene:{kernel:e,result:t}}){return o("form",{onSubmit:i=>{i.preventDefault();let s=Number(new FormData(i.currentTarget).get("bound"));e.send("goal",s<t.prediction?[null,s]:[s,null])},children:[o("label",{children:["What would take the output to ",o("input",{name:"bound",type:"number",step:"any",required:!0})]}),o("button",{type:"submit",children:"Find"})]})}function nt(e,t){return{...Re(e,t),"data-feature":e.instance.features[t],"data-hidden":e.hidden.has(t)||void 0,"data-picked":e.picks.has(t)||void 0,"aria-pressed":e.pressed.has(t),"aria-label":G(e,t)}}function Y(e,t,n){return{...nt(e,t),role:"button",tabindex:n?0:-1}}function Fe(e){let t=e.target.closest("[data-feature]");return t&&{element:t,feature:Number(t.dataset.index)}}var Fo={ArrowRight:1,ArrowDown:1,ArrowLeft:-1,ArrowUp:-1,Home:-1/0,End:1/0};function ae(e,t){let n=i=>e.press(i,!e.pressed.has(i));return{role:"group","aria-label":`${t}. Arrow keys move, and Space ${e.covered?"picks":"hides or restores"}.`,onClick(i){let s=Fe(i);s&&n(s.feature)},onKeyDown(i){let s=Fe(i),r=Fo[i.key];if(!s||i.shiftKey||!(r||i.key===" "||i.key==="Enter"))return;if(i.preventDefault(),i.stopPropagation(),!r)return n(s.feature);let l=[...i.currentTarget.querySelectorAll("[data-feature]")],u=l[Math.max(0,Math.min(l.indexOf(s.element)+r,l.length-1))];for(let p of l)p.tabIndex=p===u?0:-1;u?.focus()}}}function Ne(e,t){let n=B(null),i=ae(e,t),s=()=>{n.current=null};return{...i,onClick(r){r.detail===0&&i.onClick(r)},onPointerDown(r){let a=Fe(r);!a||r.button!==0||(a.element.releasePointerCapture(r.pointerId),n.current=!e.pressed.has(a.feature),e.press(a.feature,n.current))},onPointerMove(r){let a=Fe(r);r.buttons||s(),a&&n.current!==null&&e.press(a.feature,n.current)},onPointerUp:s}}function Yt({scene:e}){return o(v,{children:[o("div",{class:"caption",children:o("span",{children:["Click a feature to ",O(e)," it"]})}),o("div",{class:"chips",...ae(e,"Features"),children:e.instance.labels.map((t,n)=>o("span",{class:"word",dir:"auto",...Y(e,n,!n),children:t},t))})]})}function le({label:e,value:t,text:n,min:i,max:s,step:r=1,disabled:a,onInput:l}){let u=100*(t-i)/(s-i||1);return o("input",{type:"range","aria-label":e,"aria-valuetext":n,min:i,max:s,step:r,value:t,disabled:a,style:`--filled:${Math.max(0,Math.min(u,100))}%`,onInput:p=>l(p.currentTarget.valueAsNumber)})}function W(e){return o("div",{class:"slider",title:e.hint,children:[o("span",{"aria-hidden":"true",children:e.label}),o(le,{...e}),o("b",{"aria-hidden":"true",children:e.text})]})}var No=["For","Against","Both","Model's view"],Io=380;function Qt({scene:e,view:t}){let[n,i]=$("Both"),{kernel:s,instance:r}=e,{width:a,height:l,regions:u}=t,p=b=>[...b].map(_=>u[_]?.path).join(""),c=[...e.shown.values()].filter(({weight:b})=>n==="Both"||n.toLowerCase()===F(b)).map(({feature:b})=>b).filter(b=>!e.hidden.has(b)),f=p(e.hidden),m=`M0,0H${a}V${l}H0Z${p(c)}${f}`,d=Number(s.latest("features",s.get("_settings").features??u.length)),g={width:a,height:l,preserveAspectRatio:"none"};return o(v,{children:[o("div",{class:"caption",children:[o("span",{children:["Click or drag to ",O(e)," regions"]}),o("fieldset",{class:"choices","aria-label":"Masks",children:No.slice(0,e.covered?0:e.live?4:3).map(b=>o("button",{type:"button",class:"link","aria-pressed":n===b,onClick:()=>i(b),children:b},b))})]}),o("svg",{class:"picture",viewBox:`0 0 ${a} ${l}`,style:`max-width:${Io*a/l}px`,...Ne(e,"The image's regions"),children:[o("title",{children:"The image"}),o("defs",{children:o("clipPath",{id:"hidden",children:o("path",{d:f,"clip-rule":"evenodd"})})}),o("g",{class:t.coarse?"coarse":void 0,children:[o("image",{id:"picture",href:t.picture,...g}),f&&o("image",{href:t.filled,"clip-path":"url(#hidden)",...g})]}),n!=="Model's view"&&o("g",{class:"masks",children:[c.length>0&&o("path",{class:"dimmed",d:m}),o("path",{class:"gone",d:f}),c.toReversed().map(b=>o("path",{class:"marked",d:p([b]),...Re(e,b)},b))]}),o("g",{children:u.map(({path:b},_)=>o("path",{class:"region",d:b,...Y(e,_,!_),children:o("title",{children:G(e,_)})},_))},r.revision)]}),e.live&&o(W,{label:"Regions",value:d,text:`${u.length}`,min:4,max:200,onInput:b=>s.send("features",b)})]})}function Xt({view:e,feature:t}){let n=e.regions[t];if(!n)return null;let[i,s,r,a]=n.box;return o("svg",{class:e.coarse?"thumbnail coarse":"thumbnail","aria-hidden":"true",viewBox:`${i} ${s} ${r-i} ${a-s}`,preserveAspectRatio:"xMidYMid slice",children:o("use",{href:"#picture"})})}var Ie=1e3;function Jt({scene:e,view:t}){let{kernel:n,instance:i}=e,{tracks:s,edges:r}=t,[a,l]=qo(n),u=i.features.map((c,f)=>{let[m=0,d=0]=r.slice(f);return{x:Ie*m,width:Ie*(d-m),height:s.length}}),p=Number(n.latest("features",u.length));return o(v,{children:[o("div",{class:"caption",children:[o("span",{children:["Click or drag to ",O(e)," windows"]}),t.audible&&e.live&&o("button",{type:"button",class:"link",title:"Play the audio as the model hears it",onClick:()=>a?l():n.send("listen",n.view),children:[o("span",{"aria-hidden":"true",children:a?"\u25A0":"\u25B6"})," ",a?"Silence":"Play"]})]}),o("svg",{class:"waveform",viewBox:`0 0 ${Ie} ${s.length}`,preserveAspectRatio:"none",style:`height:${Math.max(190,56*s.length)}px`,...Ne(e,"The signal's windows"),children:[o("title",{children:"The signal"}),u.map((c,f)=>o("rect",{class:"window",...c,...Y(e,f,!f),children:o("title",{children:G(e,f)})},f)),s.map((c,f)=>o("polygon",{points:ot(c,f)},f)),[...e.hidden].map(c=>o("rect",{class:"veil",...u[c]},`veil ${c}`)),a>0&&o("path",{class:"playhead",d:`M0,0V${s.length}`,style:`animation-duration:${a}s`})]},i.revision),o("div",{class:"axis aside",children:[o("span",{children:"0"}),t.channels>s.length&&o("span",{children:["first ",s.length," of ",t.channels," channels"]}),o("span",{children:t.extent})]}),e.live&&o(W,{label:"Windows",value:p,text:`${p}`,min:2,max:100,onInput:c=>n.send("features",c)})]})}function ot([e=[],t=[]],n){let i=(s,r)=>`${(Ie*(r+.5)/e.length).toFixed(1)},${(n+.93-.86*s).toFixed(3)}`;return[...t.map(i),...e.map(i).reverse()].join(" ")}function qo(e){let[t,n]=$(0),i=B(null);return e.onSound=s=>{i.current?.pause();let r=URL.createObjectURL(new Blob([s],{type:"audio/wav"})),a=new Audio(r);a.onplaying=()=>n(a.duration),a.onpause=()=>{n(0),URL.revokeObjectURL(r)},i.current=a,a.play()},Ce(()=>()=>i.current?.pause(),[]),[t,()=>i.current?.pause()]}function D({text:e}){let t=Array.from(new Intl.Segmenter().segment(e.length>24?e:"")),n=t.length>24?t.at(-12)?.index:e.length;return o("span",{class:"name",dir:"auto",title:e,children:[o("span",{children:e.slice(0,n)}),o("span",{children:e.slice(n)})]})}var Zt=86400;function zo({control:e,range:t},n){if(typeof n!="number")return n??"missing";if(e==="duration")return Pe(n);if(e==="date"){let s=(t[2]??Zt)<Zt?16:10;return new Date(1e3*n).toISOString().slice(0,s).replace("T"," ")}let i=M(n,4);return Math.abs(n)<1e4?i.replace(",",""):i}function en(e){let[t,n]=$(null);return o("input",{type:"text",dir:"auto","aria-label":e.label,list:e.list,placeholder:"missing",value:t??e.text,onInput:i=>n(i.currentTarget.value),onChange:i=>{n(null),e.onEnter(i.currentTarget.value)}})}function Ho({field:e,profile:t}){if(!t)return null;let[n=0,i=0]=e.range,[s=[],r=[]]=t.points,{low:a,high:l}=t,u=s.map((p,c)=>{let f=((r[c]??a)-a)/(l-a||1);return`${(p-n)/(i-n||1)},${.95-.9*f}`});return o("svg",{class:"profile",viewBox:"0 0 1 1",preserveAspectRatio:"none","aria-hidden":"true",children:[o("polygon",{points:`0,1 ${u.join(" ")} 1,1`}),o("polyline",{points:u.join(" ")})]})}function it({field:e,position:t,profile:n,onMove:i}){let[s=0,r=0,a=1]=e.range,l=zo(e,t),u=p=>{let c=Number(p.replace(/,(?=\d{3}\b)/g,""));i(p.trim()?Number.isFinite(c)?c:p:null)};return o("span",{class:"scale","data-missing":t===null||void 0,children:[o(le,{label:e.name,value:typeof t=="number"?t:s,text:l,min:s,max:r,step:a,onInput:i}),o(Ho,{field:e,profile:n}),e.control==="duration"?o("span",{"aria-hidden":"true",children:l}):o(en,{label:`Type a value for ${e.name}`,text:t===null?"":l,onEnter:u})]})}function Vo({field:e,position:t,onMove:n}){return o("select",{"aria-label":e.name,value:typeof t=="string"?"other":t??"",onChange:({currentTarget:{value:i}})=>n(i?Number(i):null),children:[e.options.map((i,s)=>o("option",{value:s,children:i},s)),typeof t=="string"&&o("option",{value:"other",children:t}),(e.gaps||t===null)&&o("option",{value:"",children:"(missing)"})]})}function Bo({field:e,position:t,onMove:n}){return o("label",{class:"switch",children:[o("input",{type:"checkbox",role:"switch","aria-label":e.name,"aria-checked":t===1,checked:t===1,onChange:i=>n(Number(i.currentTarget.checked))}),o("span",{"aria-hidden":"true",children:t===null?"missing":t?"True":"False"})]})}function Do({field:e,position:t,id:n,onMove:i}){return o(v,{children:[o(en,{label:e.name,text:`${t??""}`,list:n,onEnter:s=>i(s||null)}),o("datalist",{id:n,children:e.options.map(s=>o("option",{value:s},s))})]})}var Oo={number:it,date:it,duration:it,menu:Vo,switch:Bo,box:Do};function tn(e){let{field:t,position:n,own:i,onMove:s}=e,r=Oo[t.control];return o(v,{children:[o(r,{...e}),n!==i&&o("button",{type:"button",class:"link undo","aria-label":`Undo the change to ${t.name}`,title:"Undo",onClick:()=>s(i),children:"\u21BA"})]})}var Wo=14;function nn({scene:e,view:t}){let{kernel:n,instance:i}=e,{cells:s}=n.get("_edits"),r=new Map(n.pending("cell").map(({field:m,position:d})=>[m,d])),a=new Map(e.result.weights.map(({feature:m},d)=>[m,d])),l=t.fields.map((m,d)=>{let{own:g=null,now:b=null}=s[d]??{};return{field:m,index:d,own:g,now:r.has(d)?r.get(d)??null:b}});if(l.length>Wo){let m=d=>a.get(d)??l.length;l.sort((d,g)=>m(d.field.feature)-m(g.field.feature))}let u=Uo(e),p=Object.values(u).flatMap(([,m=[]])=>m),c={low:Math.min(...p),high:Math.max(...p)},f=l.some(({own:m,now:d})=>m!==d);return o(v,{children:[o("div",{class:"caption",children:[o("span",{children:"Change a value, or click a name to hide it"}),i.rows>0&&o(jo,{scene:e})]}),o("div",{class:"fields",children:l.map(({field:m,index:d,own:g,now:b})=>o("div",{class:"field","data-index":m.feature,"data-edited":g!==b||void 0,children:[o(sn,{scene:e,feature:m.feature,name:m.name}),o(tn,{field:m,position:b,own:g,id:`field-${d}`,profile:u[d]&&{points:u[d],...c},onMove:_=>n.send("cell",{field:d,position:_})}),o(Le,{scene:e,feature:m.feature})]},d))}),o("div",{class:"adopt",children:[o("button",{type:"button",class:f?"primary":void 0,"aria-disabled":!f,onClick:()=>f&&n.send("adopt",null),children:"Explain the edited row"}),p.length>0&&o("span",{class:"aside",children:"Curves show the model's output along each slider."})]})]})}function on({scene:e,view:t}){return o(v,{children:[o("div",{class:"caption",children:o("span",{children:["Click a name to ",O(e)," it"]})}),o("div",{class:"fields",children:e.instance.features.map((n,i)=>o("div",{class:"field",children:[o(sn,{scene:e,feature:i,name:n}),o(D,{text:t.values[i]??""})]},n))})]})}function sn({scene:e,feature:t,name:n}){return o("button",{type:"button",class:"word",...nt(e,t),onClick:()=>e.press(t,!e.pressed.has(t)),children:o(D,{text:n})})}function Uo({kernel:e,instance:t,result:n}){let i=`${t.revision} ${n.target} ${e.get("_rivals")?.focus}`,s=te(()=>({}),[i]);return Object.assign(s,e.get("_asides").profiles)}function jo({scene:{kernel:e,instance:t}}){let n=e.latest("row",t.row),i=t.rows-1,s=r=>{Number.isInteger(r)&&e.send("row",Math.max(0,Math.min(r,i)))};return o("span",{class:"rows",children:[o("button",{type:"button",class:"link","aria-label":"Previous row",onClick:()=>s(n-1),children:"\u2039"}),"row",o("input",{type:"number","aria-label":"Row",title:`By position, from 0 to ${M(i)}`,min:0,max:i,defaultValue:n,style:`width:${`${i}`.length+2}ch`,onChange:r=>s(r.currentTarget.valueAsNumber)},n),o("button",{type:"button",class:"link","aria-label":"Next row",onClick:()=>s(n+1),children:"\u203A"})]})}function rn({scene:e,view:t}){let[n,i]=$(!1),s=B(null),r=l=>{l!==void 0&&e.kernel.send("text",l),i(!1),s.current?.focus()},a=t.pieces.reduce((l,u)=>l+u.length,0);return o(v,{children:[o("div",{class:"caption",children:[o("span",{children:n?"Change the text":`Click a ${e.instance.noun} to ${O(e)} it`}),e.live&&o("button",{ref:s,type:"button",class:"link",onClick:()=>i(!n),children:n?"Cancel":"Edit text"})]}),n&&e.live?o(Ko,{text:t.pieces.join(""),onClose:r}):o("div",{class:a<250?"prose short":"prose",dir:"auto",...ae(e,"The text"),children:t.pieces.map((l,u)=>{let p=t.owners[(u-1)/2];if(p===void 0)return l;let c=e.shown.has(p)?G(e,p):void 0;return o("span",{class:"word",title:c,...Y(e,p,u===1),children:l},u)})},e.instance.revision)]})}function Ko({text:e,onClose:t}){let n=B(null);Te(()=>n.current?.focus(),[]);let i=()=>{let r=e.match(/\r\n?/)?.[0]??`
`;t(n.current?.value.replaceAll(`
`,r))};return o("div",{class:"editor",children:[o("textarea",{ref:n,"aria-label":"Text",dir:"auto",defaultValue:e,onKeyDown:r=>{if(r.key==="Escape")t();else if(r.key==="Enter"&&(r.ctrlKey||r.metaKey||r.shiftKey))i();else return;r.preventDefault(),r.stopPropagation()}}),o("button",{type:"button",class:"primary",onClick:i,children:"Explain"})]})}var Go={text:rn,image:Qt,table:nn,signal:Jt,custom:Yt};function an({scene:e}){let{view:t}=e.instance,n=t.kind==="table"&&(e.covered||!e.live)?on:Go[t.kind],i=e.pairs.length>0;return o("div",{class:`pane ${t.kind}${i?" linked":""}`,children:[o(n,{scene:e,view:t}),i&&o(jt,{scene:e}),e.live&&!e.covered&&o(Gt,{scene:e})]})}function V({scene:e,feature:t}){let{view:n}=e.instance;return n.kind==="image"?o(Xt,{view:n,feature:t}):null}var Yo={running:"refining\u2026",stopped:"stopped",failed:"failed",done:""};function ln({scene:{kernel:e,covered:t},rivals:n,edited:i}){let s=e.latest("focus",n.focus),{states:r}=e.get("_status");return o("ul",{class:"contenders","aria-label":"Models",children:n.models.map(({name:a,answer:l,fit:u},p)=>o("li",{"data-model":a,children:[o("button",{type:"button",title:"Show this model's weights, notes and suggestions on the instance","aria-pressed":p===s,disabled:!u,onClick:()=>e.send("focus",p),children:o(D,{text:a})}),u?o(Ee,{answer:l,fit:u,edited:i,covered:t}):o("p",{}),u&&r[p]==="done"?o(Ae,{fit:u,empty:!u.weights.some(Boolean)}):o("span",{class:"quiet quality",children:Yo[r[p]??"done"]})]},p))})}function cn({scene:e,rivals:t}){let{kernel:n,instance:i,result:s}=e,r=n.latest("min_weight",n.get("_settings").min_weight),a=t.models.flatMap(({fit:_})=>_?.weights??[]),[l,u]=[Math.max(0,-Math.min(...a)),Math.max(0,...a)],p=Math.max(l,u),c=_=>Math.max(0,Math.min(100,100*(_+l+p/12)/(l+u+p/6))),f=t.features.map((_,h)=>({feature:_,row:h})).filter(({row:_})=>t.models.some(({fit:h})=>Math.abs(h?.weights[_]??0)>=r)),m=({fit:_},h)=>_?.weights[h]?H(_.weights[h],p):"\u2013",[d,g]=s.kind==="value"?["lowers","raises"]:["against","for"],b=new Set(t.models.flatMap(({fit:_})=>_?.kind??[])).size>1;return o("div",{class:"pane weights compared",style:`--models:${t.models.length};--zero:${c(0)/100||0}`,children:[o("div",{class:"caption row","aria-hidden":"true",children:[o("span",{children:"Weights"}),t.models.map(({name:_},h)=>o(D,{text:_},h))]}),o("ul",{"aria-label":"Weights by model",children:f.map(({feature:_,row:h})=>{let x=i.labels[_]??"",y=t.disputed.includes(_),w=t.models.map(C=>`${C.name} ${m(C,h)}`);return o("li",{"data-index":_,"data-disputed":y||void 0,children:o("label",{class:"row",children:[o("span",{class:"feature",children:[o("input",{type:"checkbox","aria-label":`${x}: ${w.join(", ")}${y?". They disagree":""}`,checked:!e.hidden.has(_),onChange:C=>e.setHidden(_,!C.currentTarget.checked)}),o(V,{scene:e,feature:_}),o(D,{text:x}),y&&o("b",{class:"dispute",children:"differ"})]}),t.models.map((C,U)=>{let A=C.fit?.weights[h]??0,E=C.fit?.margins[h]??0,j=(R,N)=>`left:${c(R)}%;right:${100-c(N)}%`,z=C.fit?.doubtful||E>Math.abs(A);return o("span",{class:"cell","data-side":F(A),"data-faint":z||e.hidden.has(_)||void 0,children:[o("span",{class:"track",children:[A!==0&&o("span",{class:"bar",style:j(Math.min(A,0),Math.max(A,0))}),E>p/500&&o("span",{class:"interval",style:j(A-E,A+E)})]}),o("span",{class:"figure",children:m(C,h)})]},U)})]})},_)})}),o("p",{class:"aside legend",children:[o("b",{"data-side":"for",children:["\u25B8 ",g," ",o("bdi",{children:s.name})]}),", ",o("b",{"data-side":"against",children:["\u25C2 ",d]}),". A weight is an average effect over nearby inputs.",t.disputed.length>0&&" The marks show where the models disagree most.",b&&" Their outputs are of different kinds, so compare signs and order, not sizes."]})]})}var[pn,dn,ce,st,rt,Z]=[230,58,14,220,5,44];function un({scene:{kernel:e,result:t},used:n,budget:i}){let s=t.curve.at(-1)?.[0]??1,r=s>15?Math.log:d=>d-1,a=d=>ce+(st-ce)*r(d)/(r(s)||1),l=d=>Z-(Z-rt)*Math.max(0,d),u=t.curve.map(([d,g])=>`${a(d)},${l(g)}`).join(" "),p=Math.max(1,Math.min(n,s)),c=d=>{if(d.buttons!==1)return;let g=d.currentTarget.getBoundingClientRect(),b=(d.clientX-g.left)*pn/g.width,_=x=>Math.abs(a(x)-b),[h]=t.curve.reduce((x,y)=>_(y[0])<_(x[0])?y:x);h!==i&&e.send("num_features",h)},f=(d,g,b)=>o("button",{type:"button",class:"link",title:b,"aria-pressed":i===g,onClick:()=>e.send("num_features",i===g?p:g),children:d}),m=t.curve.filter(([d])=>[1,2,3,5,10,20,s].includes(d)).map(([d,g])=>`${g.toFixed(2)} with ${P(d,"feature")}`);return o("div",{class:"curve",children:[o("div",{class:"caption",children:[o("span",{children:"Fit by features"}),f("Auto","auto","The fewest features that keep the fit"),f("All",null,"Every feature")]}),o("svg",{viewBox:`0 0 ${pn} ${dn}`,role:"img","aria-label":`R\xB2 is ${m.join(", ")}`,onPointerDown:c,onPointerMove:c,children:[o("path",{class:"grid",d:`M${ce},${rt}H${st}M${ce},${Z}H${st}`}),o("polygon",{points:`${ce},${Z} ${u} ${a(s)},${Z}`}),o("polyline",{points:u}),o("path",{class:"stem",d:`M${a(p)},${Z}V${l(t.fidelity)}`}),o("circle",{cx:a(p),cy:l(t.fidelity),r:4}),o("text",{x:4,y:rt+4,children:"1"}),o("text",{x:4,y:Z+2,children:"0"}),[...new Set([1,s,p])].filter(d=>d===p||Math.abs(a(d)-a(p))>18).map(d=>o("text",{x:a(d),y:dn-2,children:d},d))]})]})}function qe({scene:e,terms:t,title:n,children:i}){let{result:s,instance:r}=e,a=h=>Math.max(.45*e.largest,...t.map(x=>h*x.weight+Math.min(x.margin,e.largest/2)))||1,[l,u]=[a(-1),a(1)],p=h=>Math.max(0,Math.min(100,100*(h+l)/(l+u))),[c,f]=s.kind==="value"?["lowers","raises"]:["against","for"],m=t.filter(({weight:h})=>Math.abs(h)>=e.least),d=t.length-m.length,g=e.kernel.get("_settings").num_features,b=g==="auto"?0:Math.min(g??1/0,r.features.length),_=s.family==="linear"&&t.length>0&&t.length<b;return o("div",{class:"pane weights",style:`--zero:${p(0)/100}`,children:[o("div",{class:"caption row","aria-hidden":"true",children:[o("span",{children:n}),o("span",{class:"sides",children:[o("span",{"data-side":"against",children:["\u25C2 ",c]}),o("span",{"data-side":"for",children:[o("span",{children:[f," ",o("bdi",{children:s.name})]}),"\u25B8"]})]})]}),o("ul",{"aria-label":"Weights",children:m.map(h=>o(Qo,{scene:e,term:h,place:p},h.features.join()))}),_&&o("p",{class:"aside",children:["No other ",r.noun," has a clear effect."]}),d>0&&o("p",{class:"aside",children:[P(d,"smaller weight")," not shown."]}),i]})}function Qo({scene:e,term:t,place:n}){let{features:i,weight:s,margin:r}=t,a=(p,c)=>`left:${n(p)}%;right:${100-n(c)}%`,l=p=>H(p,e.largest),u=e.result.exact?"exact":`95% interval ${l(s-r)} to ${l(s+r)}`;return o("li",{"data-index":i.join(" "),"data-side":F(s),"data-faint":re(e,t)||!ne(e,t)||void 0,children:o("label",{class:"row",children:[o("span",{class:"feature",children:[o("input",{type:"checkbox","aria-label":`${et(e,t)}, ${u}`,checked:!i.some(p=>e.hidden.has(p)),onChange:({currentTarget:{checked:p}})=>{for(let c of i)e.setHidden(c,!p)}}),o("span",{class:"members",children:i.map((p,c)=>o("span",{class:"feature",children:[c>0&&o("span",{class:"and",children:"&"}),o(V,{scene:e,feature:p}),o(D,{text:e.instance.labels[p]??""})]},p))})]}),o("span",{class:"track",title:u,children:[o("span",{class:"bar",style:a(Math.min(s,0),Math.max(s,0))}),r>e.largest/500&&o("span",{class:"interval",style:a(s-r,s+r)})]}),o("span",{class:"figure",children:l(s)})]})})}function mn({scene:e}){let{result:t,instance:n}=e,i=t.weights.map(({feature:s,...r})=>({features:[s],...r}));return o(qe,{scene:e,terms:i,title:"Weights",children:o("p",{class:"aside",children:[i.length?`A weight is a ${n.noun}'s average effect over many nearby inputs, so one change can move the model by more or less.`:`No ${n.noun} has a weight.`,i.length>0&&!t.exact&&" Lines show 95% intervals."]})})}function fn({scene:e,form:{intercept:t,terms:n}}){let{noun:i}=e.instance,s=n.reduce((l,u)=>l+(ne(e,u)?u.weight:0),0),r=l=>H(Math.abs(l)<1e-9*e.largest?0:l,e.largest||1),a=l=>r(l).replace("+","");return o(qe,{scene:e,terms:n,title:"Weights and pairs",children:[o("p",{class:"sum",children:[o("span",{class:"quiet",children:"start"})," ",a(t),o("span",{class:"quiet",children:", kept bars"})," ",r(s),o("span",{class:"quiet",children:", total"})," ",o("b",{children:a(t+s)})]}),o("p",{class:"aside",children:[n.some(({features:l})=>l.length>1)?`A ${i}'s bar counts while it is kept. A pair's bar counts on top, only while both are kept.`:`No two ${i}s clearly act together, so these are the plain weights.`,n.length>0&&!e.result.exact&&" Lines show 95% intervals."]})]})}function ze({scene:e,feature:t,text:n}){let[i,s]=[n??e.instance.labels[t],e.hidden.has(t)];return o("button",{type:"button",class:"chip",title:i,"data-index":t,"aria-pressed":s,onClick:()=>e.setHidden(t,!s),children:[o(V,{scene:e,feature:t}),o("bdi",{children:i?.split(/(?<=_)/).flatMap((r,a)=>[r,o("wbr",{},a)])})]})}function He(e,t,n){let i=Math.max(...t.map(r=>Math.abs(r-n)))||1,s=e.result.doubtful?.25:1;return r=>o("b",{class:"outcome","data-side":F(Math.abs(r-n)<1e-6*i?0:r-n),style:`--strength:${(s*Math.abs(r-n)/i).toFixed(2)}`,children:q(r,e.result.kind)})}function hn({scene:e,form:{rules:t,threshold:n}}){let{result:i,instance:s}=e,r=t.map(({value:p})=>p),a=He(e,r,n),l=t.findIndex(({conditions:p})=>p.every(({feature:c,kept:f})=>f!==e.off.has(c))),u=p=>p<t.length-1?p?"Else if ":"If ":p?"Otherwise":"Always";return o("div",{class:"pane rules",children:[o("div",{class:"caption","aria-hidden":"true",children:[o("span",{children:["Rules for ",o("bdi",{children:i.name})]}),o("span",{children:"expect"}),o("span",{children:"precision"}),o("span",{children:"coverage"})]}),o("ol",{"aria-label":"Rules",children:t.map(({conditions:p,value:c,precision:f,coverage:m},d)=>o("li",{"aria-current":d===l||void 0,children:[o("p",{children:[u(d),o(Xo,{scene:e,conditions:p})]}),o("span",{children:[o("span",{class:"spoken",children:", expect "}),a(c)]}),o("span",{class:"figure",children:[o("span",{class:"spoken",children:", precision "}),se(f)]}),o("span",{class:"figure",children:[o("span",{class:"spoken",children:", coverage "}),se(m)]})]},d))}),o("p",{class:"aside",children:t.length>1?`The first rule that holds decides. Coverage is the share of nearby inputs that it decides, and precision how often the model is then on the same side of ${q(n,i.kind)}.`:`No ${s.noun} is worth a rule.`})]})}function Xo({scene:e,conditions:t}){let n=e.instance.view.kind==="table",i=t.map(({feature:s,kept:r},a)=>{let[l,u]=[-1,1].map(c=>t[a+c]?.kept===r),p=r?void 0:e.result.opposites[s];return o("span",{children:[a>0&&" and ",o(ze,{scene:e,feature:s,text:p}),!n&&!u&&` ${l?"are":"is"} ${r?"kept":"hidden"}`]},s)});return o(v,{children:i})}function Ve(e){return e.split?[...Ve(e.split.kept),...Ve(e.split.hidden)]:[e]}function gn({scene:e,form:t}){let{result:n,instance:i}=e,s=Ve(t).map(({value:c})=>c),a=(n.kind==="probability"||n.kind==="label")&&Math.min(...s)<.5&&Math.max(...s)>.5,l=He(e,s,a?.5:t.value),u=i.view.kind==="table"?["yes","no"]:["kept","hidden"],p=({split:c,value:f,coverage:m},d)=>{if(!c)return o("div",{class:"leaf","aria-current":d||void 0,children:[l(f),o("small",{title:"The share of nearby inputs that end here",children:[o("span",{class:"spoken",children:", covers "}),se(m)]})]});let g=e.off.has(c.feature)?1:0,b=[c.kept,c.hidden].map((h,x)=>({node:h,place:x,width:Ve(h).length,lit:d&&x===g})),_=b.reduce((h,{width:x})=>h+x,0);return o(v,{children:[o(ze,{scene:e,feature:c.feature}),o("svg",{viewBox:`0 0 ${_} 2`,preserveAspectRatio:"none","aria-hidden":"true",children:b.map(({place:h,width:x,lit:y})=>{let w=h?_-x/2:x/2,C=`M${_/2},0C${_/2},1.6 ${w},0.4 ${w},2`;return o("path",{d:C,"data-lit":y||void 0},h)})}),o("ul",{children:b.map(({node:h,place:x,width:y,lit:w})=>o("li",{class:"node",style:`flex:${y}`,"data-lit":w||void 0,children:[o("small",{children:u[x]}),p(h,w)]},x))})]})};return o("div",{class:"pane tree",children:[o("div",{class:"caption",children:o("span",{children:["Tree for ",o("bdi",{children:n.name})]})}),o("fieldset",{class:"node","aria-label":"Tree","data-lit":!0,style:`--leaves:${s.length}`,children:p(t,!0)}),o("p",{class:"aside",children:t.split?"The bold path is the input as it now stands. Each leaf gives the model's average output and, below it, the share of nearby inputs that end there.":`No ${i.noun} is worth a question.`})]})}var ee={linear:{View:mn,title:"Weights",better:"weights fit better"},pairs:{View:fn,title:"Pairs",better:"pairs fit better"},tree:{View:gn,title:"Tree",better:"a tree fits better"},rules:{View:hn,title:"Rules",better:"rules fit better"}};function bn({scene:e}){let{family:t,form:n}=e.result,{View:i}=ee[t];return o(i,{scene:e,form:n})}var Jo=[...Object.keys(ee),"auto"],Be=e=>e==="auto"?"Best fit":ee[e].title;function _n({scene:{kernel:e,result:t}}){let n=e.latest("family",e.get("_settings").family),{fidelities:i}=e.get("_asides");return o("span",{class:"family picker",title:"The kind of explanation. Changing it costs no model calls",children:[o("span",{"aria-hidden":"true",children:n==="auto"?`Best: ${Be(t.family).toLowerCase()}`:Be(n)}),o("select",{"aria-label":"Family",value:n,onChange:s=>e.send("family",s.currentTarget.value),children:Jo.map(s=>o("option",{value:s,children:[Be(s),i&&` \xB7 R\xB2 ${i[s].toFixed(2)}`]},s))})]})}function xn({scene:{kernel:e}}){let{better:t,fidelities:n}=e.get("_asides");return t?o("button",{type:"button",class:"link nudge",title:`Switch to ${Be(t).toLowerCase()}, with R\xB2 ${n?.[t].toFixed(2)}`,onClick:({currentTarget:i})=>{e.send("family",t),i.closest(".card")?.querySelector(".family select")?.focus({preventScroll:!0})},children:[ee[t].better," ",o("span",{"aria-hidden":"true",children:"\u25B8"})]}):null}var pe=[50,100,200,500,1e3,2e3,5e3,1e4,2e4,5e4];function vn({scene:e}){let{kernel:t,result:n,instance:i,largest:s}=e,r=t.get("_settings"),a=t.latest("num_features",r.num_features),l=t.latest("min_weight",r.min_weight),u=t.latest("kernel_width",r.kernel_width),p=t.latest("num_samples",r.num_samples),c=i.features.length,f=a==="auto"?n.weights.length:Math.min(a??c,c),m=10**Math.floor(Math.log10((s||1)/20)),d=p==="auto"?0:1+pe.filter(b=>b<p).length,g=o(W,{label:"Min. weight",hint:"Smaller weights are not drawn",disabled:!e.weighted,value:l,text:M(l),min:0,max:Number((Math.ceil(Math.max(s,l)/m)*m).toPrecision(6)),step:m,onInput:b=>t.send("min_weight",b)});return e.live?o(v,{children:[o(_n,{scene:e}),o(un,{scene:e,used:f,budget:a}),o("div",{class:"sliders",children:[o(W,{label:"Features",hint:"The most features that the explanation may use",value:f,text:a===null?"all":`${f}`,min:1,max:Math.min(c,50),onInput:b=>t.send("num_features",b)}),g,o(W,{label:"Locality",hint:"The kernel's width: lower counts only the samples nearest to the instance",value:u,text:M(u),min:.05,max:1,step:.01,onInput:b=>t.send("kernel_width",b)}),o(W,{label:"Samples",hint:"The most model calls. Auto stops once the weights are settled",value:d,text:p==="auto"?"auto":M(p),min:0,max:pe.length,onInput:b=>t.send("num_samples",pe[b-1]??"auto")})]})]}):o(v,{children:[o("p",{class:"aside remark",children:"The model is not here. Once something is hidden, the figure is the explanation's estimate."}),e.weighted&&g]})}function yn({scene:e}){let{kernel:t,result:n,instance:i}=e,s=t.get("_rivals"),{hidden:r,cells:a}=t.get("_edits"),l=a.filter(p=>p.now!==p.own).length,u=[r.length&&`${P(r.length,i.noun)} hidden`,l&&`${P(l,"value")} changed`].filter(Boolean).join(" and ");return o("header",{children:[o("div",{class:"answer",children:[o(Zo,{scene:e}),s?o("p",{class:"quiet",children:u&&`with ${u}`}):e.live||e.covered?o(Ee,{answer:t.get("_answer"),fit:n,edited:u!=="",covered:e.covered,children:u&&`with ${u} \xB7 `}):o(Ot,{answer:t.get("_answer"),fit:n,changes:u})]}),o("div",{class:"standing",children:[o(ei,{scene:e}),o("button",{type:"button","aria-disabled":!t.get("_settings").changed,onClick:()=>t.send("reset",null),children:"Reset"})]}),s&&o(ln,{scene:e,rivals:s,edited:u!==""})]})}function Zo({scene:{kernel:e,result:t}}){let n=e.get("_classes");if(n.length<2)return o("bdi",{class:"target",children:t.name});let i=e.latest("target",t.target);return o("span",{class:"target picker",children:[o("bdi",{"aria-hidden":"true",children:n.find(({index:s})=>s===i)?.name}),o("select",{"aria-label":t.kind==="value"?"Output":"Class",value:i,onChange:s=>e.send("target",Number(s.currentTarget.value)),children:n.map(({index:s,name:r})=>o("option",{value:s,children:r},s))})]})}function ei({scene:e}){let{kernel:t,result:n}=e,{state:i,calls:s,most:r,seconds:a}=t.get("_status");if(i==="running"){let l=t.get("_settings").num_samples==="auto"?"at most":"about";return o(v,{children:[o("progress",{"aria-label":"Sampling",value:s,max:r}),o("span",{class:"quiet",children:[P(s,"call"),", ",l," ",Pe(Math.ceil(a)||1)," left"]}),o("button",{type:"button",onClick:()=>t.send("stop",null),children:"Stop"},"run")]})}return o(v,{children:[!t.get("_rivals")&&o(Ae,{fit:n,empty:!t.get("_result").weights.length,brief:!e.covered&&!!t.get("_asides").better}),!e.covered&&o(xn,{scene:e}),i!=="done"&&o("button",{type:"button",onClick:()=>t.send("resume",null),children:i==="failed"?"Try again":"Continue"},"run")]})}var ti=3e3;function wn({scene:{kernel:e,result:t}}){let{state:n,error:i,acknowledged:s,tick:r}=e.get("_status"),a=ni(e.waiting,`${s} ${r}`),l=pe.find(f=>f>=1.9*t.calls),u=e.get("_settings").num_samples,p=n==="done"&&t.refinable&&l&&(u==="auto"||l>u),c=[...a?["Waiting for the kernel. It is busy, or no longer connected."]:[],...n==="stopped"?["Stopped early, so this explanation is not final."]:[],...t.notes,...p&&u!=="auto"?["More samples could still change these weights."]:[]];return o("div",{class:"notes",children:[e.absence==="disconnected"&&o("p",{class:"error",role:"alert",children:[o("b",{children:"Disconnected."})," The kernel has restarted or shut down. Run the cell again to ask the model."]}),i&&o("p",{class:"error",role:"alert",children:i}),o("div",{role:"status",class:t.doubtful?"cautions doubtful":"cautions",children:[o("div",{children:c.map(f=>o("p",{children:f},f))}),p&&o("button",{type:"button",onClick:()=>e.send("num_samples",l),children:"Refine"})]})]})}function ni(e,t){let[n,i]=$(null);return Ce(()=>{if(!e)return;let s=setTimeout(()=>i(t),ti);return()=>clearTimeout(s)},[e,t]),e&&n===t}function kn({scene:e,feature:t}){return o(v,{children:[o(V,{scene:e,feature:t}),o("bdi",{children:e.instance.labels[t]})]})}function Sn({scene:e}){let{kernel:t,instance:n,result:i,picks:s}=e;return o("div",{class:"pane cover",children:[o("h3",{children:["Which ",n.noun,"s matter most for ",o("bdi",{children:i.name}),"?"]}),o("ul",{class:"picks","aria-label":"Your guess","aria-live":"polite",children:[[...s].map(r=>o("li",{"data-index":r,children:o(kn,{scene:e,feature:r})},r)),!s.size&&o("li",{class:"quiet",children:"Pick a few, for or against."})]}),o("button",{type:"button",class:"primary",onClick:({currentTarget:r})=>{t.send("guess",!1),r.closest(".card")?.querySelector(".tools button")?.focus({preventScroll:!0})},children:"Reveal"})]})}function Mn({scene:e}){let{result:t,instance:n,picks:i}=e,r=(t.form&&"terms"in t.form?t.form.terms:null)?.flatMap(c=>c.features)??t.weights.map(c=>c.feature),a=[...new Set(r)],l=a.slice(0,i.size),u=l.filter(c=>!i.has(c)),p=c=>a.includes(c)?`no. ${a.indexOf(c)+1}`:"not used";return o("div",{class:"verdict","aria-live":"polite",children:!e.covered&&i.size>0&&o(v,{children:[o("b",{children:l.length?`You found ${l.length-u.length} of the top ${P(l.length,n.noun)}.`:`No ${n.noun} matters here.`}),o("ul",{class:"picks","aria-label":"Your guess",children:[...i,...u].map(c=>o("li",{"data-index":c,"data-missed":!i.has(c)||void 0,children:[i.has(c)?l.includes(c)?"\u2713":"\u2717":"missed"," ",o(kn,{scene:e,feature:c})," ",o("small",{children:p(c)})]},c))}),o("button",{type:"button",class:"link",onClick:e.forget,children:"Dismiss"})]})})}var at=(e,t)=>e.reduce((n,i,s)=>n+i*(t[s]??0),0);function lt({moments:e,points:t},n){let i=[1,...n.map(a=>-a)],s=e.covariances.map(a=>at(a,i)),r=at(i,e.means);return{fidelity:1-at(i,s)/(e.variance||1),outputs:t.map(({on:a,rest:l})=>n.reduce((u,p,c)=>u+p*(a>>c&1),r+l))}}function $n({scene:e,workings:t,weights:n,revealed:i,onMove:s,onReveal:r}){let a=t.dials.map(({weight:m})=>m),l=Math.abs(a[0]??1),u=10**Math.floor(Math.log10(l/20)),p=Number((Math.ceil(1.3*l/u/10)*10*u).toPrecision(6)),c=(m,d,g)=>{let{fidelity:b}=lt(t,d);return o("span",{children:[m," R\xB2"," ",o("strong",{"data-testid":g,"data-value":b,children:(Math.abs(b)<.005?0:b).toFixed(2)})]})},f=t.dials.map((m,d)=>({...m,mine:n[d]??0})).sort((m,d)=>m.feature-d.feature);return o("div",{class:"dials",children:[o("p",{children:[o("output",{children:[c("Your",n,"own-fit")," ",i&&c("LIME's",a,"lime-fit")]}),o("button",{type:"button",class:"primary",onClick:()=>r(!i),children:i?"Start again":"Reveal LIME's"})]}),f.map(({feature:m,weight:d,mine:g})=>o("div",{"data-index":m,"data-side":F(g),children:[o("span",{class:"feature",children:[o(V,{scene:e,feature:m}),o(D,{text:e.instance.labels[m]??""})]}),o("span",{style:`--mine:${g/p};--lime:${i?d/p:0}`,children:[i&&o("i",{}),o(le,{label:`Weight of ${e.instance.labels[m]}`,value:g,text:H(g,l),min:-p,max:p,step:u,onInput:b=>s(m,b)})]}),o("span",{class:"figure",children:H(g,l)}),i&&o("b",{class:"figure",title:"LIME's weight",children:H(d,l)})]},m))]})}var ct=e=>`footer .slider:has([aria-label="${e}"])`;function Cn({scene:e,lit:t}){let{kernel:n,instance:i,result:s}=e,{kernel_width:r,num_features:a}=n.get("_settings"),[l,u]=$(""),p=i.features.length,c=(d,g,b,_,h)=>o("button",{type:"button",class:"link","aria-label":`${d}, ${b}: ${_}. Go to its control`,"data-lit":t.includes(d)||void 0,onPointerEnter:()=>u(h),onPointerLeave:()=>u(""),onFocus:()=>u(h),onBlur:()=>u(""),onClick:({currentTarget:x})=>x.closest(".card")?.querySelector(`${h} :is(select,input,[data-feature])`)?.focus(),children:[o("i",{children:g}),o("b",{children:b}),o("bdi",{children:_})]}),f=o(v,{children:["\u03C0",o("sub",{children:"x"})]}),m=a==="auto"?"auto":`at most ${Math.min(a??p,p)}`;return o("fieldset",{class:"equation","aria-label":"Equation 1 of the LIME paper",children:[o("style",{children:l&&`${l}{outline:2px solid var(--for);outline-offset:3px}`}),c("\u03BE","\u03BE(x)","Instance",P(p,i.noun),".panes>:first-child"),o("span",{children:"= argmin"}),c("G",o("sub",{children:"g \u2208 G"}),"Family",ee[s.family].title.toLowerCase(),".family"),c("L","L","Samples",`misfit ${(1-s.fidelity).toFixed(2)}`,ct("Samples")),o("span",{children:"("}),c("f","f","Model",s.name,".target"),o("span",{children:[", ",o("i",{children:"g"}),","]}),c("\u03C0",f,"Locality",M(r),ct("Locality")),o("span",{children:") +"}),c("\u03A9","\u03A9(g)","Features",m,ct("Features"))]})}var[de,pt,dt,ue]=[62,424,14,232];function Tn({span:[e=0,t=1]},n,i){return s=>n+(i-n)*Math.max(-.03,Math.min((s-e)/(t-e||1),1.03))}function Pn({x:e,y:t,sizes:n,guide:i,chosen:s,onChoose:r}){let[a,l]=[Tn(e,de+10,pt),Tn(t,ue-10,dt)],u=n.map((p,c)=>{let[f=0,m=0]=[e.values[c],t.values[c]],d=(n.length>40?1:1.5)*(1.6+3.6*Math.sqrt(p));return{cx:a(f),cy:l(m),r:d,"data-point":c}});return o("svg",{class:"plot",viewBox:"0 0 440 270",role:"img","aria-label":`${n.length} samples: ${t.title} against ${e.title}`,onClick:({target:p})=>{let{point:c}=p.dataset;c&&r(Number(c))},children:[o("path",{d:`M${de},${dt-8}V${ue}H${pt+8}`}),(e.marks??e.span).map((p,c)=>o("text",{x:a(p),y:ue+16,children:e.write(p)},c)),(t.marks??t.span).map((p,c)=>o("text",{x:de-6,y:l(p)+4,style:"text-anchor:end",children:t.write(p)},c)),o("text",{x:(de+pt)/2,y:ue+28,children:e.title}),o("text",{transform:`translate(${de-24},${(dt+ue)/2})rotate(-90)`,children:t.title}),o("polyline",{points:i.map(([p=0,c=0])=>[a(p),l(c)]).join(" ")}),u.map((p,c)=>o("circle",{...p},c)),o("circle",{class:"own",...u[0]}),s!==null&&o("circle",{class:"chosen",...u[s],r:9})]})}var oi=120;function ii({scene:{instance:e},example:t}){let{view:n,features:i}=e,{hidden:s,values:r,point:a}=t;if(n.kind==="image"){let{width:p,height:c}=n;return o("svg",{viewBox:`0 0 ${p} ${c}`,"aria-hidden":"true",children:[o("clipPath",{id:`sample-${a}`,children:o("path",{d:s.map(f=>n.regions[f]?.path).join(""),"clip-rule":"evenodd"})}),o("use",{href:"#picture"}),o("image",{href:n.filled,"clip-path":`url(#sample-${a})`,width:p,height:c,preserveAspectRatio:"none"})]})}if(n.kind==="signal"){let p=s.map(c=>[c,c+1].map(f=>1e3*(n.edges[f]??0)));return o("svg",{viewBox:"0 0 1000 1",preserveAspectRatio:"none","aria-hidden":"true",children:[o("polygon",{points:ot(n.tracks[0]??[],0)}),o("path",{d:p.map(([c,f])=>`M${c},0V1H${f}V0`).join("")})]})}if(n.kind==="table"){let p=s.map((c,f)=>`${i[c]} \u2192 ${r[f]}`);return o("span",{title:p.join(`
`),children:p.join(", ")||"the row itself"})}let[l,u]=n.kind==="text"?[n.pieces,n.owners]:[i.flatMap(p=>[" ",p]),[...i.keys()]];return o("span",{dir:"auto",children:l.slice(0,oi).map((p,c)=>s.includes(u[(c-1)/2]??-1)?o("del",{children:p},c):p)})}function En({scene:e,examples:t,columns:n,chosen:i,onChoose:s}){return o("fieldset",{class:"samples","data-kind":e.instance.view.kind,"aria-label":"Samples",children:[o("div",{class:"caption","aria-hidden":"true",children:[o("span",{children:"Click a sample to try it"}),n.map(([r])=>o("b",{children:r},r))]}),t.map(r=>o("button",{type:"button",class:"link","aria-pressed":i===r.point,onClick:()=>s(r.point),children:[o(ii,{scene:e,example:r}),n.map(([a,l])=>o("b",{children:[o("small",{children:[a," "]}),l(r.point)]},a))]},r.point))]})}function An({instance:e,result:t},{total:n,fixed:i,dials:s}){let{noun:r,features:a,view:l}=e,u=l.kind==="table"?"takes an unlike value from another row":"is hidden",p=t.exact?"tried every possible mask,":"drew random masks,",c=t.exact?"":", on samples that it did not see",f=i?` The other ${P(i,"weight")} stay at LIME's.`:"";return[{title:"Features",terms:"\u03BE",text:`LIME never looks inside the model. It splits the input into ${P(a.length,r)}, and writes a variant of it as a mask: 1 where a ${r} is kept, and 0 where it ${u}. The input itself is all ones.`},{title:"Samples",terms:"f",text:`It ${p} ${M(n)} in all, and asked the model about each. These answers are all that it knows. The dark dot is the input itself.`},{title:"Proximity",terms:"\u03C0",text:`The fewer ${r}s a sample hides, the nearer it is and the more it counts. That makes the explanation local. Move Locality to change how far it looks.`},{title:"Fit",terms:"GL\u03A9",text:`The explanation is a simple model, fitted to those answers. Where a dot is on the line, the two agree. R\xB2 is ${t.fidelity.toFixed(2)}${c}.`},{title:"Your turn",terms:"L",text:s.length?`Fit ${t.form?"plain weights":"the weights"} yourself: drag them until the large dots lie on the line. The intercept follows by itself.${f}`:`No ${r} has a weight, so there is nothing to fit by hand.`}]}var[ft,ut,Rn,De,si]=[0,1,2,3,4],mt=60;function Ln({scene:e,workings:t}){let[n,i]=$(ft),s=An(e,t),{terms:r="",text:a=""}=s[n]??{},l=`${e.instance.revision} ${e.result.target}`;return o("section",{class:"workings","aria-label":"How it works",children:[o(Cn,{scene:e,lit:r}),o("nav",{"aria-label":"Steps",children:s.map(({title:u},p)=>o("button",{type:"button","aria-current":p===n?"step":void 0,onClick:()=>i(p),children:[p+1,". ",u]},u))}),o("p",{"aria-live":"polite",children:a}),n===ft&&o(ri,{scene:e}),o(ai,{scene:e,workings:t,step:n},l)]})}function ri({scene:e}){let{labels:t}=e.instance;return o("fieldset",{class:"mask","aria-label":"The mask",children:[t.slice(0,mt).map((n,i)=>o("button",{type:"button","data-index":i,"aria-pressed":e.off.has(i),onClick:()=>e.setHidden(i,!e.hidden.has(i)),children:[o(V,{scene:e,feature:i}),o("bdi",{children:n})," ",o("b",{children:e.off.has(i)?0:1})]},i)),t.length>mt&&`and ${M(t.length-mt)} more`]})}function ai({scene:e,workings:t,step:n}){let{kernel:i,instance:s,result:r}=e,{points:a,examples:l,dials:u}=t,[p,c]=$(0),[f,m]=$({}),[d,g]=$(!1);if(n===ft)return null;let b=s.features.length,_=i.latest("kernel_width",t.width),h=k=>Math.exp(-((1-Math.sqrt(1-k/b))**2)/(2*_**2)),x=u.map(({feature:k})=>f[k]??0),y=a.map(({hidden:k})=>k),w=y.map(h),C=a.map(k=>k.output),U=a.map(k=>k.expected),A=(k=0)=>q(Math.abs(k)<1e-12?0:k,r.kind),E=n<De?C:[...C,...U],j=[Math.min(...E),Math.max(...E)],z=[Math.min(...C),Math.max(...C)],R={title:"the model's answer",values:C,span:j,marks:z,write:A},N={title:`${s.noun}s hidden`,values:y,span:[0,b],write:M},L=n<De?N:R,fe=n===ut?R:n===Rn?{title:"proximity",values:w,span:[0,1],write:M}:n===De?{...R,title:"the explanation expects",values:U}:{...R,title:"your weights expect",values:lt(t,x).outputs},po=Array.from({length:81},(k,he)=>[b*he/80,h(b*he/80)]),uo=n===ut?[]:n===Rn?po:j.map(k=>[k,k]),ht={chosen:i.latest("sample",e.off.size===y[p]?p:null),onChoose(k){c(k),i.send("sample",k)}},mo=[["hidden",k=>`${y[k]}`],["model",k=>A(C[k])],n===De?["expected",k=>A(U[k])]:["proximity",k=>(w[k]??0).toFixed(2)]],fo=n===ut?w.map(()=>.3):w;return o("div",{class:"evidence",children:[o(Pn,{x:L,y:fe,sizes:fo,guide:uo,...ht}),n===si?u.length>0&&o($n,{scene:e,workings:t,weights:x,revealed:d,onMove:(k,he)=>m({...f,[k]:he}),onReveal:k=>{g(k),k||m({})}}):o(En,{scene:e,examples:l,columns:mo.slice(0,n+1),...ht})]})}var li={html:"a page that works offline",png:"a figure for slides",svg:"a figure for a paper",json:"for ipylime.load"};function Fn({scene:e}){let{kernel:t,covered:n,live:i,large:s,teaching:r}=e,a=(l,u,p)=>o("button",{type:"button",class:"link","aria-pressed":p,onClick:()=>t.send(l,!p),children:u});return o("div",{class:"tools",children:[a("guess","Guess first",n),a("large","Large",s),o("span",{}),i&&!n&&o(v,{children:[o("button",{type:"button",class:"link","aria-expanded":r,onClick:()=>t.send("workings",!r),children:["How it works ",o("span",{"aria-hidden":"true",children:r?"\u25BE":"\u25B8"})]}),o(ci,{scene:e})]})]})}function ci({scene:{kernel:e}}){let[t,n]=$(!1),i=({currentTarget:s})=>{n(!1),s.closest(".export")?.querySelector("button")?.focus()};return e.onFile=(s,r)=>{let a=URL.createObjectURL(new Blob([r]));Object.assign(document.createElement("a"),{href:a,download:s}).click(),setTimeout(()=>URL.revokeObjectURL(a),6e4)},o("fieldset",{class:"export",onKeyDown:s=>s.key==="Escape"&&i(s),onFocusOut:({currentTarget:s,relatedTarget:r})=>s.contains(r)||n(!1),children:[o("button",{type:"button",class:"link","aria-expanded":t,onClick:()=>n(!t),children:["Export ",o("span",{"aria-hidden":"true",children:"\u25BE"})]}),t&&o("div",{children:Object.entries(li).map(([s,r])=>o("button",{type:"button",class:"link",onMouseDown:a=>a.preventDefault(),onClick:a=>{e.send("export",{format:s,view:e.view}),i(a)},children:[o("b",{children:s.toUpperCase()})," ",r]},s))})]})}function pi(e){return[...e.split(" ").map(n=>`[data-index="${n}"]`),`[data-index="${e}"]`,`[data-index~="${e}"]`].join()}function Nn({kernel:e}){let[,t]=Je((p,c)=>p+1,0);e.onChange=()=>t(null);let n=te(()=>new Set,[e.get("_instance").revision]),i=Wt(e,n),{covered:s}=i;te(()=>s&&n.clear(),[s]);let r=s?null:e.get("_rivals"),a=i.teaching&&!s&&e.get("_workings"),l=B(null),u=p=>{let c=p?.closest("[data-index]")?.dataset.index;l.current&&(l.current.textContent=c?`${pi(c)}{--lit:1}`:"")};return o("div",{class:"stage","data-large":i.large||void 0,children:o("section",{class:"card","aria-label":"Explanation","data-state":e.absence??(e.waiting?"waiting":e.get("_status").state),onPointerOver:p=>u(p.target),onPointerLeave:()=>u(null),onFocusIn:p=>u(p.target),onFocusOut:()=>u(null),children:[o("style",{ref:l}),o(yn,{scene:i}),o(Mn,{scene:i}),o("div",{class:r&&r.models.length>2?"panes stacked":"panes",children:[o(an,{scene:i}),r&&o(cn,{scene:i,rivals:r}),s?o(Sn,{scene:i}):(!r||i.result.form)&&o(bn,{scene:i})]}),o(wn,{scene:i}),o("footer",{children:[!s&&o(vn,{scene:i}),o(Fn,{scene:i})]}),a&&o(Ln,{scene:i,workings:a})]})})}function In({split:e,value:t},n){return e?In(n.has(e.feature)?e.hidden:e.kept,n):t}function qn({form:e,weights:t,intercept:n},i){return e?"terms"in e?e.terms.filter(({features:a})=>!a.some(l=>i.has(l))).reduce((a,{weight:l})=>a+l,e.intercept):"split"in e?In(e,i):e.rules.find(({conditions:r})=>r.every(({feature:a,kept:l})=>l!==i.has(a)))?.value??0:t.reduce((r,a)=>r+(i.has(a.feature)?0:a.weight),n)}var zn={hidden:[],min_weight:0,guess:!1,large:!1};function Hn({instance:e,result:t},{hidden:n,...i}){return{_instance:e,_classes:[],_result:t,_answer:{output:n.length?null:t.prediction,expected:qn(t,new Set(n)),winner:null,off:n},_rivals:null,_workings:null,_edits:{hidden:n,cells:[]},_asides:{turn:0,busy:!1,fidelities:null,better:null,profiles:{},search:{state:"unasked",offered:[],error:null}},_settings:{...i,num_features:"auto",num_samples:"auto",kernel_width:0,family:t.family,features:null,keep:[],changed:n.length>0||i.min_weight>0},_status:{state:"done",states:[],calls:0,most:0,seconds:0,error:null,tick:0,acknowledged:""}}}var Vn=["_instance","_classes","_result","_answer","_edits","_rivals","_workings","_asides","_settings","_status"],di=2,ui=200,me=class{view=Math.random().toString(36).slice(2);onChange=()=>{};onSound=t=>{};onFile=(t,n)=>{};absence=null;#t;#n;#o=[];#e=[];#l=0;#i=0;#s=0;#r=null;constructor(t){if("instance"in t){this.absence="saved",this.#a(t,zn);return}this.#t=t;for(let n of Vn)t.on(`change:${n}`,this.#m);t.on("msg:custom",this.#f),this.#d(),this.#u()}close(){clearTimeout(this.#s);for(let t of Vn)this.#t?.off(`change:${t}`,this.#m);this.#t?.off("msg:custom",this.#f)}disconnect=()=>{if(this.absence)return;let{min_weight:t,guess:n,large:i}=this.get("_settings"),[s,r]=[this.get("_result"),this.get("_rivals")],a=r?`${r.models[r.focus]?.name} \xB7 ${s.name}`:s.name,l=this.get("_status").state==="done"?[]:["The sampling did not finish."],u={...s,name:a,refinable:!1,notes:[...l,...s.notes]},p={hidden:this.get("_edits").hidden,min_weight:t,guess:n,large:i};this.close(),[this.absence,this.#o,this.#e]=["disconnected",[],[]],this.#a({instance:this.get("_instance"),result:u},p)};#a(t,n){this.#n={saved:t,moves:n,payloads:Hn(t,n)},this.onChange()}get(t){return this.#n?this.#n.payloads[t]:this.#t?.get(t)}get waiting(){return this.#o.length>0}pending(t){let{revision:n}=this.get("_instance"),i=["hidden","keep","cell","sample"].includes(t);return[...this.#o,...this.#e].filter(s=>s[0]===t&&(!i||s[2]===n)).map(s=>s[1])}latest(t,n){let i=this.pending(t);return i.length?i.at(-1):n}send(t,n){if(this.#n){let r=t==="reset"?{hidden:[],min_weight:0}:{[t]:n};return this.#a(this.#n.saved,{...this.#n.moves,...r})}let i=[t,n,this.get("_instance").revision],s=this.#e.at(-1);s&&Bn(s)===Bn(i)&&this.#e.pop(),this.#e.push(i),this.#r=null,clearTimeout(this.#s),this.#p(),this.onChange()}get#c(){return`${this.view}:${this.#l}`}#p(){this.waiting||!this.#e.length||([this.#o,this.#e]=[this.#e,[]],this.#l+=1,this.#t?.send({receipt:this.#c,commands:this.#o}))}#d(){let{state:t,tick:n}=this.get("_status");if(!(t!=="running"||this.waiting))for(this.#i=Math.max(this.#i,n);this.#i<n+di;)this.#i+=1,this.#t?.send({step:this.#i})}#u(){clearTimeout(this.#s);let{busy:t,turn:n}=this.get("_asides");if(!t||this.waiting||this.get("_status").state==="running")return;let i=this.get("_status"),s=()=>{this.#r=i,this.#t?.send({idle:n})};this.#s=setTimeout(s,this.#r===i?0:ui)}#m=()=>{this.get("_status").acknowledged===this.#c&&(this.#o=[]),this.#p(),this.#d(),this.#u(),this.onChange()};#f=({view:t,file:n},[i])=>{t!==this.view||!i||(n?this.onFile(n,i):this.onSound(i))}};function Bn([e,t]){return e==="export"?t.format:e==="cell"?`cell ${t.field}`:e}var Dn=`.panes.stacked {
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
`;var On=`footer {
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

.remark {
  flex: 1 1 300px;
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

.tools {
  display: flex;
  flex: 1 1 100%;
  margin: -6px -7px -2px;
  color: var(--quiet);
  font-size: 13px;
  > span {
    flex: 1;
  }
}

.tools:first-child {
  margin-top: -2px;
}

.export {
  position: relative;
  div {
    position: absolute;
    z-index: 2;
    inset: auto 0 110% auto;
    display: grid;
    width: max-content;
    padding: 5px;
    border: 1px solid var(--line);
    border-radius: 9px;
    background: var(--ground);
    box-shadow: 0 3px 12px #0003;
    line-height: 2;
  }
  button {
    text-align: start;
  }
  b {
    display: inline-block;
    width: 44px;
    color: var(--ink);
  }
}
`;var Wn=`header {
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
`;var Un=`.linked {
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
`;var jn=`.picture,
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
`;var Kn=`.window {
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
`;var Gn=`.field {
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

.field:has(.word[data-hidden]) > :not(.word, .lock) {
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
`;var Yn=`/* Words, and every other toggle that is made of text. */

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

.word[data-hidden] {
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
`;var Qn=`/* Colours, the frame, and the controls that every view shares. */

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
`;var Xn=`.suggestions {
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
`;var Jn=`.weights .row {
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
`;var Zn=`.chip {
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
`;var eo=`.rules .caption,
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
`;var to=`.node {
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
`;var no=`h3 {
  margin: 0;
  font-size: 17px;
}

.cover {
  display: grid;
  place-content: center;
  justify-items: center;
  gap: 14px;
  min-height: 170px;
  padding: 16px;
  border-radius: 10px;
  background: var(--raised);
  text-align: center;
}

.picks,
.picks li,
.verdict {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;
}

.picks [data-index] {
  padding: 2px 9px;
  border: 1px solid var(--quiet);
  border-radius: 7px;
  overflow-wrap: anywhere;
}

.picks [data-missed] {
  border-style: dashed;
}

.verdict:has(b) {
  gap: 6px 12px;
  margin: 12px 18px 0;
  padding: 8px 12px;
  border-radius: 8px;
  background: var(--raised);
  button {
    margin-left: auto;
  }
}

.word[data-picked] {
  box-shadow: 0 0 0 2px var(--ink);
}

.region[data-picked] {
  fill-opacity: 0.3;
  stroke-width: 3;
}

.window[data-picked] {
  stroke: var(--ink);
  stroke-width: 2;
}
`;var oo=`/* A container of its own, so that the layout answers to the room that is left after the zoom. */
.stage[data-large] {
  container-type: inline-size;
  zoom: 1.2;
  /* A projector washes greys out. */
  --quiet: color-mix(in srgb, var(--ink) 85%, var(--ground));
  .curve {
    display: none;
  }
  @container (min-width: 620px) {
    .panes:not(.stacked) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  @container (min-width: 800px) {
    zoom: 1.45;
  }
  @container (min-width: 1400px) {
    zoom: 1.9;
  }
}
`;var io=`.workings {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  padding: 12px 18px 16px;
  border-top: 1px solid var(--line);
  nav {
    display: flex;
    gap: 6px;
    button {
      flex: auto;
    }
  }
  [aria-current] {
    background: var(--ink);
    color: var(--ground);
  }
  > p {
    min-height: 2.8em;
    font-size: 15px;
  }
}

.equation {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: center;
  gap: 3px;
  > span,
  i {
    font: 22px / 30px serif;
  }
  i {
    font-style: italic;
  }
  sub {
    line-height: 0;
  }
  button {
    display: grid;
    color: var(--quiet);
    font-size: 11px;
  }
  button i {
    color: var(--ink);
  }
  button[data-lit] {
    background: color-mix(in srgb, var(--for) 14%, transparent);
  }
}

.workings bdi {
  max-width: 130px;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.mask {
  display: flex;
  flex-wrap: wrap;
  gap: 5px;
  button {
    display: grid;
    justify-items: center;
    font-size: 13px;
  }
  b {
    font-size: 18px;
  }
  [aria-pressed="true"] {
    border-style: dashed;
    background: none;
    color: var(--quiet);
  }
}

.evidence {
  display: grid;
  grid-template-columns: minmax(0, 4fr) minmax(0, 5fr);
  gap: 12px 24px;
}

.plot {
  width: 100%;
  max-width: 520px;
  display: block;
  margin: 0 auto;
  overflow: visible;
  fill: var(--quiet);
  font-size: 13px;
  text-anchor: middle;
  path,
  polyline {
    fill: none;
    stroke: var(--quiet);
  }
  polyline {
    stroke-dasharray: 5 4;
  }
  circle {
    fill: #8b6fd6;
    fill-opacity: 0.45;
    cursor: pointer;
  }
  @media not (prefers-reduced-motion) {
    circle {
      transition: 0.25s;
    }
  }
  .own {
    fill: var(--ink);
    fill-opacity: 1;
  }
  .chosen {
    fill: none;
    stroke: var(--ink);
    stroke-width: 2;
  }
}

.samples {
  min-width: 0;
  > * {
    display: flex;
    align-items: center;
    width: 100%;
    min-height: 31px;
    margin: 0;
    padding: 0 7px;
    font-size: 13px;
    text-align: start;
  }
  > * > :first-child {
    flex: 1;
    min-width: 0;
    overflow: hidden;
  }
  span {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
  }
  b {
    width: 66px;
    font-weight: 500;
    text-align: right;
  }
  del {
    opacity: 0.35;
  }
  svg {
    height: 28px;
    fill: var(--quiet);
  }
  svg > path {
    fill: var(--ground);
    opacity: 0.9;
  }
  &:not([data-kind="image"]) small {
    font-size: 0;
  }
  &[data-kind="image"] {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    align-content: start;
    .caption {
      grid-column: 1 / -1;
    }
    .caption b {
      display: none;
    }
    button {
      display: block;
    }
    button > * {
      display: flex;
      justify-content: space-between;
      width: 100%;
      height: auto;
      max-height: 100px;
    }
  }
}

.dials {
  > * {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 28px;
  }
  output {
    flex: 1;
    word-spacing: 2px;
  }
  strong {
    margin-right: 12px;
    font-size: 24px;
  }
  .feature {
    width: 32%;
  }
  .figure {
    min-width: 52px;
  }
  b.figure {
    color: var(--ink);
  }
  [style*="--mine"] {
    position: relative;
    display: flex;
    flex: 1;
  }
  input[type="range"] {
    --knob: var(--side);
    --at: calc(50% + var(--mine) * 50%);
    background-image: linear-gradient(
      90deg,
      var(--groove) min(50%, var(--at)),
      var(--side) 0 max(50%, var(--at)),
      var(--groove) 0
    );
  }
  i {
    position: absolute;
    left: calc(50% - 1.5px + var(--lime) * (50% - 7.5px));
    height: 100%;
    border-left: 3px solid var(--ink);
    pointer-events: none;
  }
}

@container (max-width: 780px) {
  .evidence:has(.samples) {
    display: block;
  }
}

@container (max-width: 640px) {
  .evidence {
    grid-template-columns: minmax(0, 1fr);
  }
}
`;var so=[Qn,Wn,On,Yn,jn,Kn,Gn,Un,Jn,Zn,to,eo,Dn,Xn,no,oo,io].join("");var ro=[["data-jp-theme-light",e=>e==="false"],["data-vscode-theme-kind",e=>!e.includes("light")],["data-theme",e=>e==="dark"],["theme",e=>e==="dark"]];function ao(e){let t=matchMedia("(prefers-color-scheme: dark)"),n=[document.body,document.documentElement],i=()=>{let a=ro.flatMap(([l,u])=>n.flatMap(p=>p.getAttribute(l)??[]).map(u));e.dataset.scheme=a[0]??t.matches?"dark":"light"},s=new MutationObserver(i),r=ro.map(([a])=>a);for(let a of n)s.observe(a,{attributeFilter:r});return t.addEventListener("change",i),i(),()=>{s.disconnect(),t.removeEventListener("change",i)}}function co(e,t){let n=e.appendChild(document.createElement("div"));n.dataset.lmSuppressShortcuts="true";let i=n.attachShadow({mode:"open"});i.addEventListener("beforeinput",r=>r.stopPropagation());let s=ao(n);return Ye(o(v,{children:[o("style",{children:so}),o(Nn,{kernel:t})]}),i),()=>{s(),t.close(),Ye(null,i),n.remove()}}function Ei({model:e,el:t}){let n=new me(e),i=[Tt(e,t,n.disconnect),co(t,n)];return()=>{for(let s of i)s()}}var lo=globalThis.document?.querySelector("body>script#ipylime-saved");lo&&co(document.body,new me(JSON.parse(lo.textContent)));var jl={render:Ei};export{jl as default};
