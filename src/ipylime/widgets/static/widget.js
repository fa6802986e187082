var v,Je,fn,I,$e,se,Qe,oe,et,Ee,Pe,mn,G=Symbol.for("pv"),le={},ce=[],hn=/^m(i|n|o|s|text|space)$/,tt=Array.isArray,nt=ce.slice,D=Object.assign;function q(e){e&&e.parentNode&&e.remove()}function re(e,t,n,r,i){var a={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:G,__v:i||++Je,__i:-1,__u:0};return!i&&v.vnode&&v.vnode(a),a}function y(e){return e.children}function ie(e,t){this.props=e,this.context=t,this.__g=0}function z(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&z(e.__,e.__i+1)}function Ye(e){(8&e.__g||(e.__g|=8,I.push(e),se++))&&$e==v.debounceRendering||(($e=v.debounceRendering)||queueMicrotask)(ot)}function ot(){try{for(var e,t,n,r,i,a,s,l=1;I.length;)if(v.__k&&v.__k(),I.length>l&&I.sort(Qe),e=I.shift(),l=I.length,e&&8&e.__g&&(i=e.__P)&&(r=(t=e.__v).__e,a=[],s=[],(n=D({constructor:G},t)).__v=t.__v+1,v.vnode&&v.vnode(n),Ae(i,n,t,e.__n,i.namespaceURI,32&t.__u?[r]:null,a,r||z(t),32&t.__u,s),n.__v=t.__v,n.__.__k[n.__i]=n,st(a,n,s),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(d){return d&&(n.__e=d.__e)})}finally{(se=I.length)&&($e||queueMicrotask)(ot)}}function rt(e,t,n,r,i,a,s,l,d,p,c){var f,m,u,h,_,b,x,g=r.__k||ce;for(tt(t)||(t=[t]),d=gn(n,t,g,d,b=t.length),f=0;f<b;f++)(u=n.__k[f])!=null&&(m=~u.__i&&g[u.__i]||le,u.__i=f,x=Ae(e,u,m,i,a,s,l,d,p,c),h=u.__e,(m.ref!=u.ref||8&m.__u)&&(m.ref&&Re(m.ref,null,u,m),u.ref&&c.push(u.ref,u.__c||h,u)),_=_||h,!(4&u.__u)||u.__v&&d&&d==m.__e&&typeof u.type=="function"?typeof u.type=="function"&&x!==void 0?d=x:h&&(d=h.nextSibling):d=it(u,d,e,!m.__v),m.__&&(m.__=m.__e=null),u.__u&=-21);return n.__e=_,d}function gn(e,t,n,r,i){var a,s,l,d,p,c,f,m,u,h=n.length,_=h,b=0,x=0,g=e.__k=Array(i);for(a=0;a<i;a++)(s=t[a])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=g[a]=re(null,s):tt(s)?s=g[a]=re(y,{children:s}):s.constructor===G&&s.__b?s=g[a]=re(s.type,s.props,s.key,s.ref,s.__v):g[a]=s,d=a+b,s.__=e,s.__b=e.__b+1,l=null,~(p=s.__i=_n(s,n,d,_))&&(_--,(l=n[p])&&(l.__u|=2)),l&&l.__v?(s.__u|=16,p==d-1?b--:p==d+1?b++:p!=d&&(p>d?b--:b++,x=1)):(~p||(i>h?b--:i<h&&b++),typeof s.type!="function"&&(s.__u|=4))):g[a]=null;if(x){for(c=[],f=[],a=0;a<i;a++)if((s=g[a])&&16&s.__u){for(b=0,m=c.length;b<m;)c[u=b+m>>1]<s.__i?b=u+1:m=u;c[b]=s.__i,f[a]=b+1}for(b=c.length;a--;)f[a]&&(f[a]==b?b--:g[a].__u|=4)}if(_)for(a=0;a<h;a++)!(l=n[a])||2&l.__u||(l.__e==r&&(r=z(l)),Ne(l,l));return r}function it(e,t,n,r){var i,a,s,l,d;if(typeof e.type=="function"){if(e.props.__P)return t;if(i=e.__k)for(a=0;a<i.length;a++)(s=i[a])&&(s.__=e,t=it(s,t,n,!1));return t}for(t&&!t.parentNode&&(t=z(e))&&!t.parentNode&&(t=null),l=e.__e,d=t;d&&d.nodeType==8;)d=d.nextSibling;for(l!=d&&(!r&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function _n(e,t,n,r){var i,a=e.key,s=e.type,l=t[n],d=l&&!(2&l.__u);if(l===null&&a==null||d&&a==l.key&&s==l.type)return n;if(r>(d?1:0)){for(i=n-1;i>=0;i--)if((l=t[i])&&!(2&l.__u)&&a==l.key&&s==l.type)return i;for(i=n+1;i<t.length;i++)if((l=t[i])&&!(2&l.__u)&&a==l.key&&s==l.type)return i}return-1}function Ze(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function ne(e,t,n,r,i){var a,s;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)n&&t in n||Ze(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||Ze(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(s=Pe[t]||(Pe[t]=xn(t)),(e.__a||(e.__a={}))[t]=Ee,a=t!=(t=t.replace(et,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,s,a):e.removeEventListener(t,s,a));else{if(i=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function xn(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[oe]==null)t[oe]=Ee++;else if(t[oe]<this.__a[e])return;return n(v.event?v.event(t):t)}}}function Ae(e,t,n,r,i,a,s,l,d,p){var c,f,m,u,h,_,b,x,g,k,w,j,Ke,je,V,Ge,L,B,A=t.type;if(t.constructor!==G)return null;128&n.__u&&(d=32&n.__u,c=n.__c.__z)&&(t.__u|=d,f=a=[],c.nodeType==8?l=ae(c,a):a.push(c),l=a[0]||l),(c=v.__b)&&c(t);e:if(typeof A=="function"){m=s.length;try{if(x=t.props,g=(c=A.prototype)&&c.render,k=(c=A.contextType)&&r[c.__c],w=c?k?k.props.value:c.__:r,(u=n.__c)?(t.__c=u,2&u.__g&&(u.__g|=1)):(g?t.__c=u=new A(x,w):(t.__c=u=new ie(x,w),u.constructor=A,u.render=vn),k&&k.sub(u),u.state||(u.state={}),u.__n=r,u.__g|=8,u.__h=[],u.__k=[]),g&&(u.__s||(u.__s=u.state),A.getDerivedStateFromProps&&(u.__s==u.state&&(u.__s=D({},u.__s)),D(u.__s,A.getDerivedStateFromProps(x,u.__s)))),h=u.props,_=u.state,u.__v=t,n.__c){if(x!==h&&g&&!A.getDerivedStateFromProps&&u.componentWillReceiveProps&&u.componentWillReceiveProps(x,w),t.__v==n.__v&&!(8&u.__g)||!(4&u.__g)&&u.shouldComponentUpdate&&u.shouldComponentUpdate(x,u.__s,w)===!1){t.__v!=n.__v&&(u.props=x,u.state=u.__s,u.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(M){M&&(M.__=t)}),ce.push.apply(u.__h,u.__k),u.__k=[],u.__h.length&&s.push(u),l=z(n);break e}u.componentWillUpdate&&u.componentWillUpdate(x,u.__s,w),g&&u.componentDidUpdate&&u.__h.push(function(){u.componentDidUpdate(h,_,b)})}else g&&!A.getDerivedStateFromProps&&u.componentWillMount&&u.componentWillMount(),g&&u.componentDidMount&&u.__h.push(u.componentDidMount);u.context=w,u.props=x,u.__P=e,u.__g&=-5,j=v.__r,Ke=g?1:25;do u.__g&=-9,j&&j(t),c=u.render(u.props,u.state=u.__s,u.context);while(8&u.__g&&--Ke);g&&(ce.push.apply(u.__h,u.__k),u.__k=[]),u.state=u.__s,u.getChildContext&&(r=D({},r,u.getChildContext())),g&&n.__c&&u.getSnapshotBeforeUpdate&&(b=u.getSnapshotBeforeUpdate(h,_)),je=c&&c.type===y&&c.key==null?c.props.children:c,x.__P&&(c=l,i=(e=x.__P).namespaceURI,d=a=null,n.props&&n.props.__P!=e&&(n.__k.some(function(M){M&&Ne(M,M)}),n.__k=null),l=n.__k&&z(n,0)),l=rt(e,je,t,n,r,i,a,s,l,d,p),x.__P&&(t.__e=null,l=c),t.__u&=-161,f&&f.some(q),u.__h.length&&s.push(u),1&u.__g&&(u.__g&=-4)}catch(M){if(s.length=m,t.__v=null,d||a)if(M&&M.then){if(t.__u|=128|d,a){for(~(L=a.indexOf(l||void 0))||(L=a.length);(B=a[L-1])&&B.nodeType==8;)L--;for(;L<a.length;L++)if(B=a[L])if(a[L]=null,V){if(B==Ge)break}else{if(B.nodeType!=8)break;B.data.startsWith("$s")&&(Ge=ae(V=B))}}if(!V){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;V=l}(c=ae(V=t.__c.__z||(t.__c.__z=V)))?(t.__e=V,l=c):t.__e=l,l=l&&l.nextSibling}else a&&a.some(q);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(Xe){Xe&&(Xe.__=t)}),M&&M.then||at(t),(c=n.__c)&&c.__v!=t&&((t.__c=c).__v=t),v.__e(M,t,n)}}else l=t.__e=bn(n.__e,t,n,r,i,a,s,d,p,e);return(c=v.diffed)&&c(t),l}function ae(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function at(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(at))}function st(e,t,n){for(var r=0;r<n.length;)Re(n[r++],n[r++],n[r++]);v.__c&&v.__c(t,e),e.some(function(i){try{e=i.__h,i.__h=[],e.some(function(a){a.call(i)})}catch(a){v.__e(a,i.__v)}})}function bn(e,t,n,r,i,a,s,l,d,p){var c,f,m,u,h,_,b,x,g=n.props||le,k=t.props,w=t.type;if(w=="svg"?i="http://www.w3.org/2000/svg":w=="math"?i="http://www.w3.org/1998/Math/MathML":i||(i="http://www.w3.org/1999/xhtml"),a){for(c=0;c<a.length;c++)if((h=a[c])&&(w?h.localName==w:h.nodeType==3)){e=h,a[c]=null;break}}if(!e){if(x=p.ownerDocument||document,!w)return x.createTextNode(k);e=x.createElementNS(i,w,k.is?k:p),l&&(v.__m&&v.__m(t,a),l=!1),a=null}if(w){if(p=w=="template"&&e.content||e,a=w=="textarea"&&k.defaultValue!=null?null:a&&nt.call(p.childNodes),!l&&a)for(g={},c=0;c<e.attributes.length;c++)g[(h=e.attributes[c]).name]=h.value;for(c in g)h=g[c],c=="dangerouslySetInnerHTML"?m=h:c=="children"||c in k||c=="value"&&"defaultValue"in k||c=="checked"&&"defaultChecked"in k||ne(e,c,null,h,i);for(c in k)h=k[c],c=="children"?u=h:c=="dangerouslySetInnerHTML"?f=h:c=="value"?_=h:c=="checked"?b=h:l&&typeof h!="function"||g[c]===h||ne(e,c,h,g[c],i);f?(l||m&&(f.__html==m.__html||f.__html==e.innerHTML)||(e.innerHTML=f.__html),t.__k=[]):(m&&(e.textContent=""),(w=="foreignObject"||i=="http://www.w3.org/1998/Math/MathML"&&hn.test(w))&&(i="http://www.w3.org/1999/xhtml"),rt(p,u,t,n,r,i,a,s,a?a[0]:n.__k&&z(n,0),l,d),a&&a.some(q)),l&&w!="textarea"||(c="value",w=="progress"&&_==null?e.removeAttribute(c):_==null||_===e[c]&&(w!="progress"||_)||ne(e,c,_,g[c],i),c="checked",b!=null&&b!=e[c]&&ne(e,c,b,g[c],i))}else g===k||l&&e.data==k||(e.data=k);return e}function Re(e,t,n,r){try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(i){v.__e(i,n)}}function Ne(e,t,n){var r,i,a,s;if(v.unmount&&v.unmount(e),!(r=e.ref)||r.current&&r.current!=e.__e||Re(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){v.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(s=0;s<r.length;s++)r[s]&&Ne(r[s],t,typeof e.type!="function"||n&&!e.props.__P);n||((r=e.__c)&&(r=r.__z)&&(i=ae(r,a=[]))&&(r==e.__e&&a.some(q),q(i),q(r)),q(e.__e)),e.__e=e.__c=e.__=null}function vn(e,t,n){return this.constructor(e,n)}function Le(e,t){var n,r,i,a;v.__&&v.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=re(y,{children:[e]}),i=[],a=[],Ae(t,t.__k,r||le,le,t.namespaceURI,r?null:t.firstChild?nt.call(t.childNodes):null,i,r?r.__e:t.firstChild,n,a),st(i,t.__k,a),t.__k.props.children=null}v={__e:function(e,t,n,r){for(var i,a,s;t=t.__;)if((i=t.__c)&&(t=i.__v)&&!(1&i.__g)){i.__g|=4;try{if((s=(a=i.constructor)&&a.getDerivedStateFromError)&&i.setState(a.getDerivedStateFromError(e)),i.componentDidCatch&&(i.componentDidCatch(e,r||{}),s=1),s&&8&i.__g)return void(i.__g|=2)}catch(l){e=l}}throw se=0,e}},Je=0,fn=function(e){return e!=null&&e.constructor===G},ie.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=D({},this.state)),typeof e=="function"&&(e=e(D({},n),this.props)),e&&(D(n,e),this.__v&&(t&&this.__k.push(t),Ye(this)))},ie.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),Ye(this))},ie.prototype.render=y,I=[],se=0,Qe=function(e,t){return e.__v.__b-t.__v.__b},oe=Symbol(),et=/(PointerCapture)$|Capture$/i,Ee=0,Pe={},mn=0;var ht,C,lt,Ie=Object.is,ue=0,gt=[],pe=[],S=v,ct=S.__r,ut=S.diffed,pt=S.__c,dt=S.unmount;function de(e){var t=ht++;S.__h&&S.__h(C,t,ue||e),ue=0;var n=C.__H||(C.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function $(e){return ue=1,He(xt,e)}function He(e,t,n){var r,i=de(2);return i.t=e,i.__c||(i.__=[n?n(t):xt(void 0,t),function(a){var s=(i.__N||i.__)[0],l=i.t(s,a);Ie(s,l)||(i.__N=[l,i.__[1]],i.__c.setState({}))}],i.__c=C,C.__f||(C.__f=!0,C.shouldComponentUpdate=(r=C.shouldComponentUpdate,function(a,s,l){var d=this.__H;if(!d)return!0;var p=!1,c=this.props!=a;if(d.__.some(function(m){m.__N&&(p=!0,Ie(m.__[0],m.__N[0])||(c=!0))}),r){var f=r.call(this,a,s,l);return p?f||c:f}return!p||c}))),i.__}function fe(e,t){var n=de(3);!S.__s&&Ve(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,C.__H.__h.push(n))}function me(e,t){var n=de(4);!S.__s&&Ve(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,C.__h.push(n))}function P(e){return ue=5,yn(function(){return{current:e}},[])}function yn(e,t){var n=de(7);return Ve(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function _t(e){for(var t,n=[],r=function(){try{X(t)}catch(i){e?S.__e(i,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw i},n.push(t))}};t=pe.shift();)r();pe=n}function wn(){var e;do for(_t(1);e=gt.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(X),t.__h.some(Fe),t.__h=[]}catch(n){t.__h=[],S.__e(n,e.__v)}}while(pe.length)}S.__k=_t,S.__r=function(e){ct&&ct(e);var t=e.__c,n=t.__H;n&&(C==t?t.__h=[]:(n.__h.some(X),n.__h.some(Fe)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),C=t,ht=0},S.diffed=function(e){ut&&ut(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&mt(gt.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),C=null},S.__c=function(e,t){t.some(function(n){try{n.__h.some(X),n.__h=n.__h.filter(function(r){return!r.__||Fe(r)})}catch(r){n.__h=[function(){throw r}]}}),pt&&pt(e,t)},S.unmount=function(e){dt&&dt(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(i){try{if(i.__P&&i.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}i.__P=n,mt(pe.push(i))}else X(i)}catch(a){t=a}}),r.__H=void 0,t&&S.__e(t,r.__v))};var ft=typeof requestAnimationFrame=="function";function kn(e){var t=function(){clearTimeout(n),ft&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=ft&&requestAnimationFrame(t)}function mt(e){e!=1&&lt==S.requestAnimationFrame||((lt=S.requestAnimationFrame)||kn)(wn)}function X(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Fe(e){e.__c=e.__()}function Ve(e,t){return!e||e.length!=t.length||t.some(function(n,r){return!Ie(n,e[r])})}function xt(e,t){return typeof t=="function"?t(e):t}var bt=e=>e>=1e-6&&e<1e15,vt=(e,t)=>Math.max(0,t-1-Math.floor(Math.log10(e)));function T(e,t=3){return e===0?"0":bt(Math.abs(e))?e.toLocaleString("en",{maximumFractionDigits:vt(Math.abs(e),t)}):e.toExponential(t-1)}function O(e,t){let n=Math.abs(e),r=vt(t,3),i=bt(t)?n.toLocaleString("en",{minimumFractionDigits:r,maximumFractionDigits:r}):n.toExponential(2);return(e<0?"\u2212":"+")+i}function U(e,t){if(t!=="probability")return T(e);if(e>0&&e<.001)return"<0.1%";if(e>.999&&e<1)return">99.9%";let n=e>0&&e<.0995||e>.99&&e<1;return`${(100*e).toFixed(n?1:0).replace(/^-0$/,"0")}%`}function Y(e){return e>0&&e<.005?"<1%":e>.995&&e<1-1e-9?">99%":`${Math.round(100*e)}%`}function yt(e){return e>=.8?"Good":e>=.5?"Rough":"Poor"}function R(e,t){return`${T(e)} ${t}${e===1?"":"s"}`}function he(e){let t=Math.abs(e);return t<100?`${T(e,2)} s`:t<6e3?`${T(e/60,2)} min`:t<86400?`${T(e/3600,2)} h`:R(e/86400,"day")}var Sn=Symbol.for("pv"),Tn=0;function o(e,t,n,r,i,a){t||(t={});var s,l,d=t;if("ref"in d&&typeof e!="function")for(l in d={},t)l=="ref"?s=t[l]:d[l]=t[l];var p={type:e,props:d,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Sn,__v:--Tn,__i:-1,__u:0};return(i||a)&&(p.__source=i,p.__self=a),v.vnode&&v.vnode(p),p}var[wt,kt,Z,Be,qe,W]=[230,58,14,220,5,44];function St({scene:{kernel:e,result:t},used:n,budget:r}){let i=t.curve.at(-1)?.[0]??1,a=i>15?Math.log:u=>u-1,s=u=>Z+(Be-Z)*a(u)/(a(i)||1),l=u=>W-(W-qe)*Math.max(0,u),d=t.curve.map(([u,h])=>`${s(u)},${l(h)}`).join(" "),p=Math.max(1,Math.min(n,i)),c=u=>{if(u.buttons!==1)return;let h=u.currentTarget.getBoundingClientRect(),_=(u.clientX-h.left)*wt/h.width,b=g=>Math.abs(s(g)-_),[x]=t.curve.reduce((g,k)=>b(k[0])<b(g[0])?k:g);x!==r&&e.send("num_features",x)},f=(u,h,_)=>o("button",{type:"button",class:"link",title:_,"aria-pressed":r===h,onClick:()=>e.send("num_features",r===h?p:h),children:u}),m=t.curve.filter(([u])=>[1,2,3,5,10,20,i].includes(u)).map(([u,h])=>`${h.toFixed(2)} with ${R(u,"feature")}`);return o("div",{class:"curve",children:[o("div",{class:"caption",children:[o("span",{children:"Fit by features"}),f("Auto","auto","The fewest features that keep the fit"),f("All",null,"Every feature")]}),o("svg",{viewBox:`0 0 ${wt} ${kt}`,role:"img","aria-label":`R\xB2 is ${m.join(", ")}`,onPointerDown:c,onPointerMove:c,children:[o("path",{class:"grid",d:`M${Z},${qe}H${Be}M${Z},${W}H${Be}`}),o("polygon",{points:`${Z},${W} ${d} ${s(i)},${W}`}),o("polyline",{points:d}),o("path",{class:"stem",d:`M${s(p)},${W}V${l(t.fidelity)}`}),o("circle",{cx:s(p),cy:l(t.fidelity),r:4}),o("text",{x:4,y:qe+4,children:"1"}),o("text",{x:4,y:W+2,children:"0"}),[...new Set([1,i,p])].filter(u=>u===p||Math.abs(s(u)-s(p))>18).map(u=>o("text",{x:s(u),y:kt-2,children:u},u))]})]})}function Tt(e){let t=e.get("_result"),n=t.form&&"terms"in t.form?t.form.terms:null,r=!t.form||n!==null,i=r?e.latest("min_weight",e.get("_settings").min_weight):0,a=({weight:f})=>Math.abs(f)>=i,s=n?.filter(f=>f.features.length>1&&a(f))??[],l=t.weights.filter(f=>a(f)||s.some(({features:m})=>m.includes(f.feature))),d=new Set(e.get("_edits").hidden),p=e.get("_answer").off.filter(f=>!d.has(f)),c=()=>new Set(e.latest("hidden",e.get("_edits").hidden));return{kernel:e,instance:e.get("_instance"),result:t,shown:new Map(l.map(f=>[f.feature,f])),pairs:s,weighted:r,least:i,largest:Math.abs((n??t.weights)[0]?.weight??0),hidden:c(),off:new Set([...c(),...p]),setHidden(f,m){let u=c();u.has(f)!==m&&(u.delete(f)||u.add(f),e.send("hidden",[...u]))}}}function J(e,{weight:t,margin:n}){return e.result.doubtful||n>Math.abs(t)}function K(e,{features:t}){return!t.some(n=>e.off.has(n))}function E(e){return e>0?"for":e<0?"against":"neither"}function ge(e,t){let n=e.shown.get(t);if(!n)return{"data-index":t};let r=n.weight?Math.abs(n.weight)/e.largest:.3;return{"data-index":t,"data-side":E(n.weight),style:`--strength:${(r*(J(e,n)?.25:1)).toFixed(2)}`}}function De(e,{features:t,weight:n}){let r=t.map(i=>e.instance.labels[i]).join(" together with ");return n?`${r}: ${O(n,e.largest)}, ${E(n)} ${e.result.name}`:`${r}: matters only with others`}function F(e,t){let n=e.shown.get(t);return n?De(e,{...n,features:[t]}):e.instance.labels[t]??""}function ze(e,t){if(e.y-t.y>8)return ze(t,e);let n=t.y-e.y<=8,r=n?Math.min(14+Math.abs(e.x-t.x)/14,26):18,i=n?e.top:e.bottom;return[[e.x,i],[e.x,i+(n?-r:r)],[t.x,t.top-r],[t.x,t.top]]}function Cn(e,t){let n=Math.min(16+Math.abs(e.y-t.y)/8,44);return[[e.left,e.y],[e.left-n,e.y],[t.left-n,t.y],[t.left,t.y]]}function Mn(e,t){let n=e.top+54,r=n-Math.min(28+Math.abs(e.x-t.x)/6,66);return[[e.x,n],[e.x,r],[t.x,r],[t.x,n]]}function Ct(e,t){if(e.x>t.x)return Ct(t,e);let[n,r]=[(t.x-e.x)/4,(t.y-e.y)/4];return[[e.x,e.y],[e.x+n+.6*r,e.y+r-.6*n],[t.x-n+.6*r,t.y-r-.6*n],[t.x,t.y]]}var $n={text:ze,custom:ze,table:Cn,signal:Mn,image:Ct};function Pn(e,t){let n=e.getBoundingClientRect();return[...e.querySelectorAll(`[data-feature][data-index="${t}"]`)].map(r=>{let{left:i,right:a,top:s,bottom:l}=r.getClientRects()[0]??n,d=(r.closest(".pane > *")??e).getBoundingClientRect(),p=c=>Math.max(d.top,Math.min(c,d.bottom))-n.top;return{left:i-n.left,top:p(s),bottom:p(l),x:(i+a)/2-n.left,y:p((s+l)/2)}})}function En(e,t,{features:n}){let[r=[],i=[]]=n.map(l=>Pn(e,l)),[a,s]=[[],1/0];for(let l of r)for(let d of i){let p=Math.hypot(l.x-d.x,3*(l.y-d.y));p<s&&([a,s]=[$n[t](l,d),p])}return a}function Mt({scene:e}){let t=P(null),[n,r]=$([]);return me(()=>{let i=t.current?.parentElement;if(!i)return;let a=()=>r(e.pairs.map(d=>En(i,e.instance.view.kind,d)));a();let[s,l]=[new ResizeObserver(a),new MutationObserver(a)];return s.observe(i),l.observe(i,{childList:!0}),i.addEventListener("scroll",a,!0),()=>{s.disconnect(),l.disconnect(),i.removeEventListener("scroll",a,!0)}},[e]),o("svg",{ref:t,class:"links","aria-hidden":"true",children:e.pairs.map((i,a)=>{let[s,...l]=n[a]??[];if(!s)return null;let d=`M${s}C${l.join(" ")}`;return o("g",{"data-index":i.features.join(" "),"data-side":E(i.weight),"data-broken":!K(e,i)||void 0,"data-faint":J(e,i)||void 0,style:`--strength:${(Math.abs(i.weight)/e.largest).toFixed(2)}`,children:[o("path",{class:"halo",d}),o("path",{d}),[s,l[2]].map((p,c)=>o("circle",{cx:p?.[0],cy:p?.[1],r:3.5},c))]},i.features.join())})})}function We(e,t){return{...ge(e,t),"data-feature":e.instance.features[t],"aria-pressed":e.hidden.has(t),"aria-label":F(e,t)}}function H(e,t,n){return{...We(e,t),role:"button",tabindex:n?0:-1}}function _e(e){let t=e.target.closest("[data-feature]");return t&&{element:t,feature:Number(t.dataset.index)}}var An={ArrowRight:1,ArrowDown:1,ArrowLeft:-1,ArrowUp:-1,Home:-1/0,End:1/0};function Q(e,t){let n=r=>e.setHidden(r,!e.hidden.has(r));return{role:"group","aria-label":`${t}. Arrow keys move, and Space hides or restores.`,onClick(r){let i=_e(r);i&&n(i.feature)},onKeyDown(r){let i=_e(r),a=An[r.key];if(!i||r.shiftKey||!(a||r.key===" "||r.key==="Enter"))return;if(r.preventDefault(),r.stopPropagation(),!a)return n(i.feature);let l=[...r.currentTarget.querySelectorAll("[data-feature]")],d=l[Math.max(0,Math.min(l.indexOf(i.element)+a,l.length-1))];for(let p of l)p.tabIndex=p===d?0:-1;d?.focus()}}}function xe(e,t){let n=P(null),r=Q(e,t),i=()=>{n.current=null};return{...r,onClick(a){a.detail===0&&r.onClick(a)},onPointerDown(a){let s=_e(a);!s||a.button!==0||(s.element.releasePointerCapture(a.pointerId),n.current=!e.hidden.has(s.feature),e.setHidden(s.feature,n.current))},onPointerMove(a){let s=_e(a);a.buttons||i(),s&&n.current!==null&&e.setHidden(s.feature,n.current)},onPointerUp:i}}function $t({scene:e}){return o(y,{children:[o("div",{class:"caption",children:o("span",{children:"Click a feature to hide it"})}),o("div",{class:"chips",...Q(e,"Features"),children:e.instance.labels.map((t,n)=>o("span",{class:"word",dir:"auto",...H(e,n,!n),children:t},t))})]})}function Oe({label:e,value:t,text:n,min:r,max:i,step:a=1,disabled:s,onInput:l}){let d=100*(t-r)/(i-r||1);return o("input",{type:"range","aria-label":e,"aria-valuetext":n,min:r,max:i,step:a,value:t,disabled:s,style:`--filled:${Math.max(0,Math.min(d,100))}%`,onInput:p=>l(p.currentTarget.valueAsNumber)})}function N(e){return o("div",{class:"slider",title:e.hint,children:[o("span",{"aria-hidden":"true",children:e.label}),o(Oe,{...e}),o("b",{"aria-hidden":"true",children:e.text})]})}var Rn=["For","Against","Both","Model's view"],Nn=380;function Pt({scene:e,view:t}){let[n,r]=$("Both"),{kernel:i,instance:a}=e,{width:s,height:l,regions:d}=t,p=_=>[..._].map(b=>d[b]?.path).join(""),c=[...e.shown.values()].filter(({weight:_})=>n==="Both"||n.toLowerCase()===E(_)).map(({feature:_})=>_).filter(_=>!e.hidden.has(_)),f=p(e.hidden),m=`M0,0H${s}V${l}H0Z${p(c)}${f}`,u=Number(i.latest("features",i.get("_settings").features??d.length)),h={width:s,height:l,preserveAspectRatio:"none"};return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:"Click or drag to hide regions"}),o("fieldset",{class:"choices","aria-label":"Masks",children:Rn.map(_=>o("button",{type:"button",class:"link","aria-pressed":n===_,onClick:()=>r(_),children:_},_))})]}),o("svg",{class:"picture",viewBox:`0 0 ${s} ${l}`,style:`max-width:${Nn*s/l}px`,...xe(e,"The image's regions"),children:[o("title",{children:"The image"}),o("defs",{children:o("clipPath",{id:"hidden",children:o("path",{d:f,"clip-rule":"evenodd"})})}),o("g",{class:t.coarse?"coarse":void 0,children:[o("image",{id:"picture",href:t.picture,...h}),f&&o("image",{href:t.filled,"clip-path":"url(#hidden)",...h})]}),n!=="Model's view"&&o("g",{class:"masks",children:[c.length>0&&o("path",{class:"dimmed",d:m}),o("path",{class:"gone",d:f}),c.toReversed().map(_=>o("path",{class:"marked",d:p([_]),...ge(e,_)},_))]}),o("g",{children:d.map(({path:_},b)=>o("path",{class:"region",d:_,...H(e,b,!b),children:o("title",{children:F(e,b)})},b))},a.revision)]}),o(N,{label:"Regions",value:u,text:`${d.length}`,min:4,max:200,onInput:_=>i.send("features",_)})]})}function Et({view:e,feature:t}){let n=e.regions[t];if(!n)return null;let[r,i,a,s]=n.box;return o("svg",{class:e.coarse?"thumbnail coarse":"thumbnail","aria-hidden":"true",viewBox:`${r} ${i} ${a-r} ${s-i}`,preserveAspectRatio:"xMidYMid slice",children:o("use",{href:"#picture"})})}var be=1e3;function At({scene:e,view:t}){let{kernel:n,instance:r}=e,{tracks:i,edges:a}=t,[s,l]=In(n),d=r.features.map((c,f)=>{let[m=0,u=0]=a.slice(f);return{x:be*m,width:be*(u-m),height:i.length}}),p=Number(n.latest("features",d.length));return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:"Click or drag to hide windows"}),t.audible&&o("button",{type:"button",class:"link",title:"Play the audio as the model hears it",onClick:()=>s?l():n.send("listen",n.view),children:[o("span",{"aria-hidden":"true",children:s?"\u25A0":"\u25B6"})," ",s?"Silence":"Play"]})]}),o("svg",{class:"waveform",viewBox:`0 0 ${be} ${i.length}`,preserveAspectRatio:"none",style:`height:${Math.max(190,56*i.length)}px`,...xe(e,"The signal's windows"),children:[o("title",{children:"The signal"}),d.map((c,f)=>o("rect",{class:"window",...c,...H(e,f,!f),children:o("title",{children:F(e,f)})},f)),i.map((c,f)=>o("polygon",{points:Ln(c,f)},f)),[...e.hidden].map(c=>o("rect",{class:"veil",...d[c]},`veil ${c}`)),s>0&&o("path",{class:"playhead",d:`M0,0V${i.length}`,style:`animation-duration:${s}s`})]},r.revision),o("div",{class:"axis aside",children:[o("span",{children:"0"}),t.channels>i.length&&o("span",{children:["first ",i.length," of ",t.channels," channels"]}),o("span",{children:t.extent})]}),o(N,{label:"Windows",value:p,text:`${p}`,min:2,max:100,onInput:c=>n.send("features",c)})]})}function Ln([e=[],t=[]],n){let r=(i,a)=>`${(be*(a+.5)/e.length).toFixed(1)},${(n+.93-.86*i).toFixed(3)}`;return[...t.map(r),...e.map(r).reverse()].join(" ")}function In(e){let[t,n]=$(0),r=P(null);return e.onSound=i=>{r.current?.pause();let a=URL.createObjectURL(new Blob([i],{type:"audio/wav"})),s=new Audio(a);s.onplaying=()=>n(s.duration),s.onpause=()=>{n(0),URL.revokeObjectURL(a)},r.current=s,s.play()},fe(()=>()=>r.current?.pause(),[]),[t,()=>r.current?.pause()]}function ve({text:e}){let t=Array.from(new Intl.Segmenter().segment(e.length>24?e:"")),n=t.length>24?t.at(-12)?.index:e.length;return o("span",{class:"name",dir:"auto",title:e,children:[o("span",{children:e.slice(0,n)}),o("span",{children:e.slice(n)})]})}var Rt=86400;function Fn({control:e,range:t},n){if(typeof n!="number")return n??"missing";if(e==="duration")return he(n);if(e==="date"){let i=(t[2]??Rt)<Rt?16:10;return new Date(1e3*n).toISOString().slice(0,i).replace("T"," ")}let r=T(n,4);return Math.abs(n)<1e4?r.replace(",",""):r}function Nt(e){let[t,n]=$(null);return o("input",{type:"text",dir:"auto","aria-label":e.label,list:e.list,placeholder:"missing",value:t??e.text,onInput:r=>n(r.currentTarget.value),onChange:r=>{n(null),e.onEnter(r.currentTarget.value)}})}function Ue({field:e,position:t,onMove:n}){let[r=0,i=0,a=1]=e.range,s=Fn(e,t),l=d=>{let p=Number(d.replace(/,(?=\d{3}\b)/g,""));n(d.trim()?Number.isFinite(p)?p:d:null)};return o("span",{class:"scale","data-missing":t===null||void 0,children:[o(Oe,{label:e.name,value:typeof t=="number"?t:r,text:s,min:r,max:i,step:a,onInput:n}),e.control==="duration"?o("span",{"aria-hidden":"true",children:s}):o(Nt,{label:`Type a value for ${e.name}`,text:t===null?"":s,onEnter:l})]})}function Hn({field:e,position:t,onMove:n}){return o("select",{"aria-label":e.name,value:typeof t=="string"?"other":t??"",onChange:({currentTarget:{value:r}})=>n(r?Number(r):null),children:[e.options.map((r,i)=>o("option",{value:i,children:r},i)),typeof t=="string"&&o("option",{value:"other",children:t}),(e.gaps||t===null)&&o("option",{value:"",children:"(missing)"})]})}function Vn({field:e,position:t,onMove:n}){return o("label",{class:"switch",children:[o("input",{type:"checkbox",role:"switch","aria-label":e.name,"aria-checked":t===1,checked:t===1,onChange:r=>n(Number(r.currentTarget.checked))}),o("span",{"aria-hidden":"true",children:t===null?"missing":t?"True":"False"})]})}function Bn({field:e,position:t,id:n,onMove:r}){return o(y,{children:[o(Nt,{label:e.name,text:`${t??""}`,list:n,onEnter:i=>r(i||null)}),o("datalist",{id:n,children:e.options.map(i=>o("option",{value:i},i))})]})}var qn={number:Ue,date:Ue,duration:Ue,menu:Hn,switch:Vn,box:Bn};function Lt(e){let{field:t,position:n,own:r,onMove:i}=e,a=qn[t.control];return o(y,{children:[o(a,{...e}),n!==r&&o("button",{type:"button",class:"link undo","aria-label":`Undo the change to ${t.name}`,title:"Undo",onClick:()=>i(r),children:"\u21BA"})]})}var Dn=14;function It({scene:e,view:t}){let{kernel:n,instance:r}=e,{cells:i}=n.get("_edits"),a=new Map(n.pending("cell").map(({field:p,position:c})=>[p,c])),s=new Map(e.result.weights.map(({feature:p},c)=>[p,c])),l=t.fields.map((p,c)=>{let{own:f=null,now:m=null}=i[c]??{};return{field:p,index:c,own:f,now:a.has(c)?a.get(c)??null:m}});if(l.length>Dn){let p=c=>s.get(c)??l.length;l.sort((c,f)=>p(c.field.feature)-p(f.field.feature))}let d=l.some(({own:p,now:c})=>p!==c);return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:"Change a value, or click a name to hide it"}),r.rows>0&&o(zn,{scene:e})]}),o("div",{class:"fields",children:l.map(({field:p,index:c,own:f,now:m})=>o("div",{class:"field","data-index":p.feature,"data-edited":f!==m||void 0,children:[o("button",{type:"button",class:"word",...We(e,p.feature),onClick:()=>e.setHidden(p.feature,!e.hidden.has(p.feature)),children:o(ve,{text:p.name})}),o(Lt,{field:p,position:m,own:f,id:`field-${c}`,onMove:u=>n.send("cell",{field:c,position:u})})]},c))}),o("div",{class:"adopt",children:o("button",{type:"button",class:d?"primary":void 0,"aria-disabled":!d,onClick:()=>d&&n.send("adopt",null),children:"Explain the edited row"})})]})}function zn({scene:{kernel:e,instance:t}}){let n=e.latest("row",t.row),r=t.rows-1,i=a=>{Number.isInteger(a)&&e.send("row",Math.max(0,Math.min(a,r)))};return o("span",{class:"rows",children:[o("button",{type:"button",class:"link","aria-label":"Previous row",onClick:()=>i(n-1),children:"\u2039"}),"row",o("input",{type:"number","aria-label":"Row",title:`By position, from 0 to ${T(r)}`,min:0,max:r,defaultValue:n,style:`width:${`${r}`.length+2}ch`,onChange:a=>i(a.currentTarget.valueAsNumber)},n),o("button",{type:"button",class:"link","aria-label":"Next row",onClick:()=>i(n+1),children:"\u203A"})]})}function Ft({scene:e,view:t}){let[n,r]=$(!1),i=P(null),a=l=>{l!==void 0&&e.kernel.send("text",l),r(!1),i.current?.focus()},s=t.pieces.reduce((l,d)=>l+d.length,0);return o(y,{children:[o("div",{class:"caption",children:[o("span",{children:n?"Change the text":`Click a ${e.instance.noun} to hide it`}),o("button",{ref:i,type:"button",class:"link",onClick:()=>r(!n),children:n?"Cancel":"Edit text"})]}),n?o(Wn,{text:t.pieces.join(""),onClose:a}):o("div",{class:s<250?"prose short":"prose",dir:"auto",...Q(e,"The text"),children:t.pieces.map((l,d)=>{let p=t.owners[(d-1)/2];if(p===void 0)return l;let c=e.shown.has(p)?F(e,p):void 0;return o("span",{class:"word",title:c,...H(e,p,d===1),children:l},d)})},e.instance.revision)]})}function Wn({text:e,onClose:t}){let n=P(null);me(()=>n.current?.focus(),[]);let r=()=>{let a=e.match(/\r\n?/)?.[0]??`
`;t(n.current?.value.replaceAll(`
`,a))};return o("div",{class:"editor",children:[o("textarea",{ref:n,"aria-label":"Text",dir:"auto",defaultValue:e,onKeyDown:a=>{if(a.key==="Escape")t();else if(a.key==="Enter"&&(a.ctrlKey||a.metaKey||a.shiftKey))r();else return;a.preventDefault(),a.stopPropagation()}}),o("button",{type:"button",class:"primary",onClick:r,children:"Explain"})]})}var On={text:Ft,image:Pt,table:It,signal:At,custom:$t};function Ht({scene:e}){let{view:t}=e.instance,n=On[t.kind],r=e.pairs.length>0;return o("div",{class:`pane ${t.kind}${r?" linked":""}`,children:[o(n,{scene:e,view:t}),r&&o(Mt,{scene:e})]})}function ye({scene:e,feature:t}){let{view:n}=e.instance;return n.kind==="image"?o(Et,{view:n,feature:t}):null}function we({scene:e,terms:t,title:n,children:r}){let{result:i,instance:a}=e,s=x=>Math.max(.45*e.largest,...t.map(g=>x*g.weight+Math.min(g.margin,e.largest/2)))||1,[l,d]=[s(-1),s(1)],p=x=>Math.max(0,Math.min(100,100*(x+l)/(l+d))),[c,f]=i.kind==="value"?["lowers","raises"]:["against","for"],m=t.filter(({weight:x})=>Math.abs(x)>=e.least),u=t.length-m.length,h=e.kernel.get("_settings").num_features,_=h==="auto"?0:Math.min(h??1/0,a.features.length),b=i.family==="linear"&&t.length>0&&t.length<_;return o("div",{class:"pane weights",style:`--zero:${p(0)/100}`,children:[o("div",{class:"caption row","aria-hidden":"true",children:[o("span",{children:n}),o("span",{class:"sides",children:[o("span",{"data-side":"against",children:["\u25C2 ",c]}),o("span",{"data-side":"for",children:[o("span",{children:[f," ",o("bdi",{children:i.name})]}),"\u25B8"]})]})]}),o("ul",{"aria-label":"Weights",children:m.map(x=>o(Un,{scene:e,term:x,place:p},x.features.join()))}),b&&o("p",{class:"aside",children:["No other ",a.noun," has a clear effect."]}),u>0&&o("p",{class:"aside",children:[R(u,"smaller weight")," not shown."]}),r]})}function Un({scene:e,term:t,place:n}){let{features:r,weight:i,margin:a}=t,s=(p,c)=>`left:${n(p)}%;right:${100-n(c)}%`,l=p=>O(p,e.largest),d=e.result.exact?"exact":`95% interval ${l(i-a)} to ${l(i+a)}`;return o("li",{"data-index":r.join(" "),"data-side":E(i),"data-faint":J(e,t)||!K(e,t)||void 0,children:o("label",{class:"row",children:[o("span",{class:"feature",children:[o("input",{type:"checkbox","aria-label":`${De(e,t)}, ${d}`,checked:!r.some(p=>e.hidden.has(p)),onChange:({currentTarget:{checked:p}})=>{for(let c of r)e.setHidden(c,!p)}}),o("span",{class:"members",children:r.map((p,c)=>o("span",{class:"feature",children:[c>0&&o("span",{class:"and",children:"&"}),o(ye,{scene:e,feature:p}),o(ve,{text:e.instance.labels[p]??""})]},p))})]}),o("span",{class:"track",title:d,children:[o("span",{class:"bar",style:s(Math.min(i,0),Math.max(i,0))}),a>e.largest/500&&o("span",{class:"interval",style:s(i-a,i+a)})]}),o("span",{class:"figure",children:l(i)})]})})}function Vt({scene:e}){let{result:t,instance:n}=e,r=t.weights.map(({feature:i,...a})=>({features:[i],...a}));return o(we,{scene:e,terms:r,title:"Weights",children:o("p",{class:"aside",children:[r.length?`A weight is a ${n.noun}'s average effect over many nearby inputs, so one change can move the model by more or less.`:`No ${n.noun} has a weight.`,r.length>0&&!t.exact&&" Lines show 95% intervals."]})})}function Bt({scene:e,form:{intercept:t,terms:n}}){let{noun:r}=e.instance,i=n.reduce((l,d)=>l+(K(e,d)?d.weight:0),0),a=l=>O(Math.abs(l)<1e-9*e.largest?0:l,e.largest||1),s=l=>a(l).replace("+","");return o(we,{scene:e,terms:n,title:"Weights and pairs",children:[o("p",{class:"sum",children:[o("span",{class:"quiet",children:"start"})," ",s(t),o("span",{class:"quiet",children:", kept bars"})," ",a(i),o("span",{class:"quiet",children:", total"})," ",o("b",{children:s(t+i)})]}),o("p",{class:"aside",children:[n.some(({features:l})=>l.length>1)?`A ${r}'s bar counts while it is kept. A pair's bar counts on top, only while both are kept.`:`No two ${r}s clearly act together, so these are the plain weights.`,n.length>0&&!e.result.exact&&" Lines show 95% intervals."]})]})}function ke({scene:e,feature:t,text:n}){let[r,i]=[n??e.instance.labels[t],e.hidden.has(t)];return o("button",{type:"button",class:"chip",title:r,"data-index":t,"aria-pressed":i,onClick:()=>e.setHidden(t,!i),children:[o(ye,{scene:e,feature:t}),o("bdi",{children:r?.split(/(?<=_)/).flatMap((a,s)=>[a,o("wbr",{},s)])})]})}function Se(e,t,n){let r=Math.max(...t.map(a=>Math.abs(a-n)))||1,i=e.result.doubtful?.25:1;return a=>o("b",{class:"outcome","data-side":E(Math.abs(a-n)<1e-6*r?0:a-n),style:`--strength:${(i*Math.abs(a-n)/r).toFixed(2)}`,children:U(a,e.result.kind)})}function qt({scene:e,form:{rules:t,threshold:n}}){let{result:r,instance:i}=e,a=t.map(({value:p})=>p),s=Se(e,a,n),l=t.findIndex(({conditions:p})=>p.every(({feature:c,kept:f})=>f!==e.off.has(c))),d=p=>p<t.length-1?p?"Else if ":"If ":p?"Otherwise":"Always";return o("div",{class:"pane rules",children:[o("div",{class:"caption","aria-hidden":"true",children:[o("span",{children:["Rules for ",o("bdi",{children:r.name})]}),o("span",{children:"expect"}),o("span",{children:"precision"}),o("span",{children:"coverage"})]}),o("ol",{"aria-label":"Rules",children:t.map(({conditions:p,value:c,precision:f,coverage:m},u)=>o("li",{"aria-current":u===l||void 0,children:[o("p",{children:[d(u),o(Kn,{scene:e,conditions:p})]}),o("span",{children:[o("span",{class:"spoken",children:", expect "}),s(c)]}),o("span",{class:"figure",children:[o("span",{class:"spoken",children:", precision "}),Y(f)]}),o("span",{class:"figure",children:[o("span",{class:"spoken",children:", coverage "}),Y(m)]})]},u))}),o("p",{class:"aside",children:t.length>1?`The first rule that holds decides. Coverage is the share of nearby inputs that it decides, and precision how often the model is then on the same side of ${U(n,r.kind)}.`:`No ${i.noun} is worth a rule.`})]})}function Kn({scene:e,conditions:t}){let n=e.instance.view.kind==="table",r=t.map(({feature:i,kept:a},s)=>{let[l,d]=[-1,1].map(c=>t[s+c]?.kept===a),p=a?void 0:e.result.opposites[i];return o("span",{children:[s>0&&" and ",o(ke,{scene:e,feature:i,text:p}),!n&&!d&&` ${l?"are":"is"} ${a?"kept":"hidden"}`]},i)});return o(y,{children:r})}function Te(e){return e.split?[...Te(e.split.kept),...Te(e.split.hidden)]:[e]}function Dt({scene:e,form:t}){let{result:n,instance:r}=e,i=Te(t).map(({value:c})=>c),s=(n.kind==="probability"||n.kind==="label")&&Math.min(...i)<.5&&Math.max(...i)>.5,l=Se(e,i,s?.5:t.value),d=r.view.kind==="table"?["yes","no"]:["kept","hidden"],p=({split:c,value:f,coverage:m},u)=>{if(!c)return o("div",{class:"leaf","aria-current":u||void 0,children:[l(f),o("small",{title:"The share of nearby inputs that end here",children:[o("span",{class:"spoken",children:", covers "}),Y(m)]})]});let h=e.off.has(c.feature)?1:0,_=[c.kept,c.hidden].map((x,g)=>({node:x,place:g,width:Te(x).length,lit:u&&g===h})),b=_.reduce((x,{width:g})=>x+g,0);return o(y,{children:[o(ke,{scene:e,feature:c.feature}),o("svg",{viewBox:`0 0 ${b} 2`,preserveAspectRatio:"none","aria-hidden":"true",children:_.map(({place:x,width:g,lit:k})=>{let w=x?b-g/2:g/2,j=`M${b/2},0C${b/2},1.6 ${w},0.4 ${w},2`;return o("path",{d:j,"data-lit":k||void 0},x)})}),o("ul",{children:_.map(({node:x,place:g,width:k,lit:w})=>o("li",{class:"node",style:`flex:${k}`,"data-lit":w||void 0,children:[o("small",{children:d[g]}),p(x,w)]},g))})]})};return o("div",{class:"pane tree",children:[o("div",{class:"caption",children:o("span",{children:["Tree for ",o("bdi",{children:n.name})]})}),o("fieldset",{class:"node","aria-label":"Tree","data-lit":!0,style:`--leaves:${i.length}`,children:p(t,!0)}),o("p",{class:"aside",children:t.split?"The bold path is the input as it now stands. Each leaf gives the model's average output and, below it, the share of nearby inputs that end there.":`No ${r.noun} is worth a question.`})]})}var ee={linear:{View:Vt,title:"Weights",better:"weights fit better"},pairs:{View:Bt,title:"Pairs",better:"pairs fit better"},tree:{View:Dt,title:"Tree",better:"a tree fits better"},rules:{View:qt,title:"Rules",better:"rules fit better"}};function zt({scene:e}){let{family:t,form:n}=e.result,{View:r}=ee[t];return o(r,{scene:e,form:n})}var jn=[...Object.keys(ee),"auto"],Ce=e=>e==="auto"?"Best fit":ee[e].title;function Wt({scene:{kernel:e,result:t}}){let n=e.latest("family",e.get("_settings").family),{fidelities:r}=e.get("_survey");return o("span",{class:"family picker",title:"The kind of explanation. Changing it costs no model calls",children:[o("span",{"aria-hidden":"true",children:n==="auto"?`Best: ${Ce(t.family).toLowerCase()}`:Ce(n)}),o("select",{"aria-label":"Family",value:n,onChange:i=>e.send("family",i.currentTarget.value),children:jn.map(i=>o("option",{value:i,children:[Ce(i),r&&` \xB7 R\xB2 ${r[i].toFixed(2)}`]},i))})]})}function Ot({scene:{kernel:e}}){let{better:t,fidelities:n}=e.get("_survey");return t?o("button",{type:"button",class:"link nudge",title:`Switch to ${Ce(t).toLowerCase()}, with R\xB2 ${n?.[t].toFixed(2)}`,onClick:({currentTarget:r})=>{e.send("family",t),r.closest(".card")?.querySelector(".family select")?.focus({preventScroll:!0})},children:[ee[t].better," ",o("span",{"aria-hidden":"true",children:"\u25B8"})]}):null}var te=[50,100,200,500,1e3,2e3,5e3,1e4,2e4,5e4];function Ut({scene:e}){let{kernel:t,result:n,instance:r,largest:i}=e,a=t.get("_settings"),s=t.latest("num_features",a.num_features),l=t.latest("min_weight",a.min_weight),d=t.latest("kernel_width",a.kernel_width),p=t.latest("num_samples",a.num_samples),c=r.features.length,f=s==="auto"?n.weights.length:Math.min(s??c,c),m=10**Math.floor(Math.log10((i||1)/20)),u=p==="auto"?0:1+te.filter(h=>h<p).length;return o("footer",{children:[o(Wt,{scene:e}),o(St,{scene:e,used:f,budget:s}),o("div",{class:"sliders",children:[o(N,{label:"Features",hint:"The most features that the explanation may use",value:f,text:s===null?"all":`${f}`,min:1,max:Math.min(c,50),onInput:h=>t.send("num_features",h)}),o(N,{label:"Min. weight",hint:"Smaller weights are not drawn",disabled:!e.weighted,value:l,text:T(l),min:0,max:Number((Math.ceil(Math.max(i,l)/m)*m).toPrecision(6)),step:m,onInput:h=>t.send("min_weight",h)}),o(N,{label:"Locality",hint:"The kernel's width: lower counts only the samples nearest to the instance",value:d,text:T(d),min:.05,max:1,step:.01,onInput:h=>t.send("kernel_width",h)}),o(N,{label:"Samples",hint:"The most model calls. Auto stops once the weights are settled",value:u,text:p==="auto"?"auto":T(p),min:0,max:te.length,onInput:h=>t.send("num_samples",te[h-1]??"auto")})]})]})}function Kt({scene:e}){let{kernel:t,result:n,instance:r}=e,{output:i,expected:a,winner:s}=t.get("_answer"),{hidden:l,cells:d}=t.get("_edits"),p=d.filter(m=>m.now!==m.own).length,c=[l.length&&`${R(l.length,r.noun)} hidden`,p&&`${R(p,"value")} changed`].filter(Boolean),f=m=>m===null?"?":U(m,n.kind);return o("header",{children:[o("div",{class:"answer",children:[o(Gn,{scene:e}),o("p",{"aria-live":"polite","aria-atomic":"true",children:[n.kind==="score"&&o("span",{class:"quiet",children:"score "}),c.length>0&&o("span",{class:"before",children:[f(n.prediction)," \u2192 "]}),o("strong",{"data-testid":"model-output","data-value":i??void 0,title:"The model's answer",children:f(i)})," ",o("span",{class:"quiet",children:[c.length>0&&`with ${c.join(" and ")} \xB7 `,"explanation expects"," ",o("span",{"data-testid":"surrogate-output","data-value":a??void 0,children:f(a)})]})," ",s!==null&&o("span",{class:"flip",children:["now ",o("bdi",{children:s})]})]})]}),o("div",{class:"standing",children:[o(Xn,{scene:e}),o("button",{type:"button","aria-disabled":!t.get("_settings").changed,onClick:()=>t.send("reset",null),children:"Reset"})]})]})}function Gn({scene:{kernel:e,result:t}}){let n=e.get("_classes");if(n.length<2)return o("bdi",{class:"target",children:t.name});let r=e.latest("target",t.target);return o("span",{class:"target picker",children:[o("bdi",{"aria-hidden":"true",children:n.find(({index:i})=>i===r)?.name}),o("select",{"aria-label":t.kind==="value"?"Output":"Class",value:r,onChange:i=>e.send("target",Number(i.currentTarget.value)),children:n.map(({index:i,name:a})=>o("option",{value:i,children:a},i))})]})}function Xn({scene:e}){let{kernel:t,result:n}=e,{state:r,calls:i,most:a,seconds:s}=t.get("_status");if(r==="running"){let d=t.get("_settings").num_samples==="auto"?"at most":"about";return o(y,{children:[o("progress",{"aria-label":"Sampling",value:i,max:a}),o("span",{class:"quiet",children:[R(i,"call"),", ",d," ",he(Math.ceil(s)||1)," left"]}),o("button",{type:"button",onClick:()=>t.send("stop",null),children:"Stop"},"run")]})}let l=yt(n.fidelity);return o(y,{children:[o("span",{class:"quiet",title:"R\xB2 is the share of the model's nearby variation that the explanation accounts for",children:[n.weights.length?o(y,{children:[o("b",{"data-fit":n.doubtful?"Poor":l,children:[l," fit"]})," (R\xB2"," ",n.fidelity.toFixed(2),")"]}):"Nothing to fit",n.exact&&" \xB7 exact"," \xB7"," ",!t.get("_survey").better&&`${T(n.calls)} model calls`]}),o(Ot,{scene:e}),r!=="done"&&o("button",{type:"button",onClick:()=>t.send("resume",null),children:r==="failed"?"Try again":"Continue"},"run")]})}var Yn=3e3;function jt({scene:{kernel:e,result:t}}){let{state:n,error:r,acknowledged:i,tick:a}=e.get("_status"),s=Zn(e.waiting,`${i} ${a}`),l=te.find(f=>f>=1.9*t.calls),d=e.get("_settings").num_samples,p=n==="done"&&t.refinable&&l&&(d==="auto"||l>d),c=[...s?["Waiting for the kernel. It is busy, or no longer connected."]:[],...n==="stopped"?["Stopped early, so this explanation is not final."]:[],...t.notes,...p&&d!=="auto"?["More samples could still change these weights."]:[]];return o("div",{class:"notes",children:[r&&o("p",{class:"error",role:"alert",children:r}),o("div",{role:"status",class:t.doubtful?"cautions doubtful":"cautions",children:[o("div",{children:c.map(f=>o("p",{children:f},f))}),p&&o("button",{type:"button",onClick:()=>e.send("num_samples",l),children:"Refine"})]})]})}function Zn(e,t){let[n,r]=$(null);return fe(()=>{if(!e)return;let i=setTimeout(()=>r(t),Yn);return()=>clearTimeout(i)},[e,t]),e&&n===t}function Jn(e){return[...e.split(" ").map(n=>`[data-index="${n}"]`),`[data-index="${e}"]`,`[data-index~="${e}"]`].join()}function Gt({kernel:e}){let[,t]=He((a,s)=>a+1,0);e.onChange=()=>t(null);let n=Tt(e),r=P(null),i=a=>{let s=a?.closest("[data-index]")?.dataset.index;r.current&&(r.current.textContent=s?`${Jn(s)}{--lit:1}`:"")};return o("section",{class:"card","aria-label":"Explanation","data-state":e.waiting?"waiting":e.get("_status").state,onPointerOver:a=>i(a.target),onPointerLeave:()=>i(null),onFocusIn:a=>i(a.target),onFocusOut:()=>i(null),children:[o("style",{ref:r}),o(Kt,{scene:n}),o("div",{class:"panes",children:[o(Ht,{scene:n}),o(zt,{scene:n})]}),o(jt,{scene:n}),o(Ut,{scene:n})]})}var Xt=["_instance","_classes","_result","_answer","_edits","_survey","_settings","_status"];var Me=class{view=Math.random().toString(36).slice(2);onChange=()=>{};onSound=t=>{};#e;#n=[];#t=[];#a=0;#o=0;#r=0;#i=null;constructor(t){this.#e=t;for(let n of Xt)t.on(`change:${n}`,this.#p);t.on("msg:custom",this.#d),this.#c(),this.#u()}close(){clearTimeout(this.#r);for(let t of Xt)this.#e.off(`change:${t}`,this.#p);this.#e.off("msg:custom",this.#d)}get(t){return this.#e.get(t)}get waiting(){return this.#n.length>0}pending(t){let{revision:n}=this.get("_instance"),r=t==="hidden"||t==="cell";return[...this.#n,...this.#t].filter(i=>i[0]===t&&(!r||i[2]===n)).map(i=>i[1])}latest(t,n){let r=this.pending(t);return r.length?r.at(-1):n}send(t,n){let r=[t,n,this.get("_instance").revision],i=this.#t.at(-1);i&&Yt(i)===Yt(r)&&this.#t.pop(),this.#t.push(r),this.#i=null,clearTimeout(this.#r),this.#l(),this.onChange()}get#s(){return`${this.view}:${this.#a}`}#l(){this.waiting||!this.#t.length||([this.#n,this.#t]=[this.#t,[]],this.#a+=1,this.#e.send({receipt:this.#s,commands:this.#n}))}#c(){let{state:t,tick:n}=this.get("_status");if(!(t!=="running"||this.waiting))for(this.#o=Math.max(this.#o,n);this.#o<n+2;)this.#e.send({step:++this.#o})}#u(){clearTimeout(this.#r);let{fidelities:t,turn:n}=this.get("_survey");if(t||this.waiting||this.get("_status").state==="running")return;let r=this.get("_result"),i=()=>{this.#i=r,this.#e.send({survey:n})};this.#r=setTimeout(i,this.#i===r?0:400)}#p=()=>{this.get("_status").acknowledged===this.#s&&(this.#n=[]),this.#l(),this.#c(),this.#u(),this.onChange()};#d=(t,n)=>{t.view===this.view&&n[0]&&this.onSound(n[0])}};function Yt([e,t]){return e==="cell"?`cell ${t.field}`:e}var Zt=`footer {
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
`;var Jt=`header {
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

.answer p {
  line-height: 19px;
}

.answer strong {
  margin-right: 5px;
  font-size: 24px;
  line-height: 1;
  vertical-align: -2px;
}

[data-state="waiting"] .answer p {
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

.standing b {
  color: var(--ink);
  font-weight: 600;
}

.standing [data-fit="Poor"] {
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
`;var Qt=`.linked {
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
`;var en=`.picture,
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
`;var tn=`.window {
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
`;var nn=`.field {
  display: grid;
  grid-template-columns: minmax(0, 36%) minmax(0, 1fr) 24px;
  align-items: center;
  gap: 6px;
  height: 30px;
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

.field:has([aria-pressed="true"]) > :not(.word) {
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
  gap: 8px;
  font-size: 13px;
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
`;var on=`/* Words, and every other toggle that is made of text. */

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
`;var rn=`/* Colours, the frame, and the controls that every view shares. */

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
`;var an=`.weights .row {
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
`;var sn=`.chip {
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
`;var ln=`.rules .caption,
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
`;var cn=`.node {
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
`;var un=[rn,Jt,Zt,on,en,tn,nn,Qt,an,sn,cn,ln].join("");var pn=[["data-jp-theme-light",e=>e==="false"],["data-vscode-theme-kind",e=>!e.includes("light")],["data-theme",e=>e==="dark"],["theme",e=>e==="dark"]];function dn(e){let t=matchMedia("(prefers-color-scheme: dark)"),n=[document.body,document.documentElement],r=()=>{let s=pn.flatMap(([l,d])=>n.flatMap(p=>p.getAttribute(l)??[]).map(d));e.dataset.scheme=s[0]??t.matches?"dark":"light"},i=new MutationObserver(r),a=pn.map(([s])=>s);for(let s of n)i.observe(s,{attributeFilter:a});return t.addEventListener("change",r),r(),()=>{i.disconnect(),t.removeEventListener("change",r)}}function po({model:e,el:t}){let n=t.appendChild(document.createElement("div"));n.dataset.lmSuppressShortcuts="true";let r=n.attachShadow({mode:"open"});r.addEventListener("beforeinput",s=>s.stopPropagation());let i=new Me(e),a=dn(n);return Le(o(y,{children:[o("style",{children:un}),o(Gt,{kernel:i})]}),r),()=>{a(),i.close(),Le(null,r),n.remove()}}var ra={render:po};export{ra as default};
