var b,De,Ut,R,me,ee,Ve,Y,qe,ge,he,Bt,B=Symbol.for("pv"),te={},ne=[],Kt=/^m(i|n|o|s|text|space)$/,ze=Array.isArray,We=ne.slice,q=Object.assign;function V(t){t&&t.parentNode&&t.remove()}function Z(t,e,n,o,i){var a={type:t,props:e,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:B,__v:i||++De,__i:-1,__u:0};return!i&&b.vnode&&b.vnode(a),a}function y(t){return t.children}function J(t,e){this.props=t,this.context=e,this.__g=0}function z(t,e){if(e!=null){for(var n;e<t.__k.length;e++)if((n=t.__k[e])&&n.__e)return n.__e;if(typeof t.type!="function"||t.props.__P)return null}return t.__&&z(t.__,t.__i+1)}function Le(t){(8&t.__g||(t.__g|=8,R.push(t),ee++))&&me==b.debounceRendering||((me=b.debounceRendering)||queueMicrotask)(Ue)}function Ue(){try{for(var t,e,n,o,i,a,s,l=1;R.length;)if(b.__k&&b.__k(),R.length>l&&R.sort(Ve),t=R.shift(),l=R.length,t&&8&t.__g&&(i=t.__P)&&(o=(e=t.__v).__e,a=[],s=[],(n=q({constructor:B},e)).__v=e.__v+1,b.vnode&&b.vnode(n),ve(i,n,e,t.__n,i.namespaceURI,32&e.__u?[o]:null,a,o||z(e),32&e.__u,s),n.__v=e.__v,n.__.__k[n.__i]=n,je(a,n,s),e.__=e.__e=null,n.__e!=o))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(p){return p&&(n.__e=p.__e)})}finally{(ee=R.length)&&(me||queueMicrotask)(Ue)}}function Be(t,e,n,o,i,a,s,l,p,d,c){var f,m,u,_,h,g,x,v=o.__k||ne;for(ze(e)||(e=[e]),p=Ot(n,e,v,p,g=e.length),f=0;f<g;f++)(u=n.__k[f])!=null&&(m=~u.__i&&v[u.__i]||te,u.__i=f,x=ve(t,u,m,i,a,s,l,p,d,c),_=u.__e,(m.ref!=u.ref||8&m.__u)&&(m.ref&&be(m.ref,null,u,m),u.ref&&c.push(u.ref,u.__c||_,u)),h=h||_,!(4&u.__u)||u.__v&&p&&p==m.__e&&typeof u.type=="function"?typeof u.type=="function"&&x!==void 0?p=x:_&&(p=_.nextSibling):p=Ke(u,p,t,!m.__v),m.__&&(m.__=m.__e=null),u.__u&=-21);return n.__e=h,p}function Ot(t,e,n,o,i){var a,s,l,p,d,c,f,m,u,_=n.length,h=_,g=0,x=0,v=t.__k=Array(i);for(a=0;a<i;a++)(s=e[a])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=v[a]=Z(null,s):ze(s)?s=v[a]=Z(y,{children:s}):s.constructor===B&&s.__b?s=v[a]=Z(s.type,s.props,s.key,s.ref,s.__v):v[a]=s,p=a+g,s.__=t,s.__b=t.__b+1,l=null,~(d=s.__i=jt(s,n,p,h))&&(h--,(l=n[d])&&(l.__u|=2)),l&&l.__v?(s.__u|=16,d==p-1?g--:d==p+1?g++:d!=p&&(d>p?g--:g++,x=1)):(~d||(i>_?g--:i<_&&g++),typeof s.type!="function"&&(s.__u|=4))):v[a]=null;if(x){for(c=[],f=[],a=0;a<i;a++)if((s=v[a])&&16&s.__u){for(g=0,m=c.length;g<m;)c[u=g+m>>1]<s.__i?g=u+1:m=u;c[g]=s.__i,f[a]=g+1}for(g=c.length;a--;)f[a]&&(f[a]==g?g--:v[a].__u|=4)}if(h)for(a=0;a<_;a++)!(l=n[a])||2&l.__u||(l.__e==o&&(o=z(l)),xe(l,l));return o}function Ke(t,e,n,o){var i,a,s,l,p;if(typeof t.type=="function"){if(t.props.__P)return e;if(i=t.__k)for(a=0;a<i.length;a++)(s=i[a])&&(s.__=t,e=Ke(s,e,n,!1));return e}for(e&&!e.parentNode&&(e=z(t))&&!e.parentNode&&(e=null),l=t.__e,p=e;p&&p.nodeType==8;)p=p.nextSibling;for(l!=p&&(!o&&n.moveBefore&&l.parentNode?n.moveBefore(l,e):n.insertBefore(l,e||null)),e=l;(e=e&&e.nextSibling)&&e.nodeType==8&&!e.data.startsWith("$s"););return e}function jt(t,e,n,o){var i,a=t.key,s=t.type,l=e[n],p=l&&!(2&l.__u);if(l===null&&a==null||p&&a==l.key&&s==l.type)return n;if(o>(p?1:0)){for(i=n-1;i>=0;i--)if((l=e[i])&&!(2&l.__u)&&a==l.key&&s==l.type)return i;for(i=n+1;i<e.length;i++)if((l=e[i])&&!(2&l.__u)&&a==l.key&&s==l.type)return i}return-1}function Fe(t,e,n){n==null&&(n=""),e[0]=="-"?t.setProperty(e,n):t[e]=n}function X(t,e,n,o,i){var a,s;if(e=="style")if(typeof n=="string")t.style.cssText=n;else{if(typeof o=="string"&&(t.style.cssText=o=""),o)for(e in o)n&&e in n||Fe(t.style,e);if(n)for(e in n)o&&n[e]===o[e]||Fe(t.style,e,n[e])}else if(e[0]=="o"&&e[1]=="n")typeof n!="function"&&(n=null),(t.__e||(t.__e={}))[e]=n,n&&typeof o=="function"||(s=he[e]||(he[e]=Gt(e)),(t.__a||(t.__a={}))[e]=ge,a=e!=(e=e.replace(qe,"$1")),(e=e.slice(2))[0]<"a"&&(e=e.toLowerCase()),n?t.addEventListener(e,s,a):t.removeEventListener(e,s,a));else{if(i=="http://www.w3.org/2000/svg")e=e.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(e!="width"&&e!="height"&&e!="href"&&e!="list"&&e!="form"&&e!="tabIndex"&&e!="download"&&e!="rowSpan"&&e!="colSpan"&&e!="role"&&e!="popover"&&e in t)try{return void(t[e]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&e[4]!="-"?t.removeAttribute(e):t.setAttribute(e,e=="popover"&&n==1?"":n)}}function Gt(t){return function(e){var n=this.__e;if(n){if(n=n[t],e[Y]==null)e[Y]=ge++;else if(e[Y]<this.__a[t])return;return n(b.event?b.event(e):e)}}}function ve(t,e,n,o,i,a,s,l,p,d){var c,f,m,u,_,h,g,x,v,k,w,_e,Ne,He,F,Ie,I,D,E=e.type;if(e.constructor!==B)return null;128&n.__u&&(p=32&n.__u,c=n.__c.__z)&&(e.__u|=p,f=a=[],c.nodeType==8?l=Q(c,a):a.push(c),l=a[0]||l),(c=b.__b)&&c(e);e:if(typeof E=="function"){m=s.length;try{if(x=e.props,v=(c=E.prototype)&&c.render,k=(c=E.contextType)&&o[c.__c],w=c?k?k.props.value:c.__:o,(u=n.__c)?(e.__c=u,2&u.__g&&(u.__g|=1)):(v?e.__c=u=new E(x,w):(e.__c=u=new J(x,w),u.constructor=E,u.render=Yt),k&&k.sub(u),u.state||(u.state={}),u.__n=o,u.__g|=8,u.__h=[],u.__k=[]),v&&(u.__s||(u.__s=u.state),E.getDerivedStateFromProps&&(u.__s==u.state&&(u.__s=q({},u.__s)),q(u.__s,E.getDerivedStateFromProps(x,u.__s)))),_=u.props,h=u.state,u.__v=e,n.__c){if(x!==_&&v&&!E.getDerivedStateFromProps&&u.componentWillReceiveProps&&u.componentWillReceiveProps(x,w),e.__v==n.__v&&!(8&u.__g)||!(4&u.__g)&&u.shouldComponentUpdate&&u.shouldComponentUpdate(x,u.__s,w)===!1){e.__v!=n.__v&&(u.props=x,u.state=u.__s,u.__g&=-9),e.__e=n.__e,e.__k=n.__k,e.__k.some(function(M){M&&(M.__=e)}),ne.push.apply(u.__h,u.__k),u.__k=[],u.__h.length&&s.push(u),l=z(n);break e}u.componentWillUpdate&&u.componentWillUpdate(x,u.__s,w),v&&u.componentDidUpdate&&u.__h.push(function(){u.componentDidUpdate(_,h,g)})}else v&&!E.getDerivedStateFromProps&&u.componentWillMount&&u.componentWillMount(),v&&u.componentDidMount&&u.__h.push(u.componentDidMount);u.context=w,u.props=x,u.__P=t,u.__g&=-5,_e=b.__r,Ne=v?1:25;do u.__g&=-9,_e&&_e(e),c=u.render(u.props,u.state=u.__s,u.context);while(8&u.__g&&--Ne);v&&(ne.push.apply(u.__h,u.__k),u.__k=[]),u.state=u.__s,u.getChildContext&&(o=q({},o,u.getChildContext())),v&&n.__c&&u.getSnapshotBeforeUpdate&&(g=u.getSnapshotBeforeUpdate(_,h)),He=c&&c.type===y&&c.key==null?c.props.children:c,x.__P&&(c=l,i=(t=x.__P).namespaceURI,p=a=null,n.props&&n.props.__P!=t&&(n.__k.some(function(M){M&&xe(M,M)}),n.__k=null),l=n.__k&&z(n,0)),l=Be(t,He,e,n,o,i,a,s,l,p,d),x.__P&&(e.__e=null,l=c),e.__u&=-161,f&&f.some(V),u.__h.length&&s.push(u),1&u.__g&&(u.__g&=-4)}catch(M){if(s.length=m,e.__v=null,p||a)if(M&&M.then){if(e.__u|=128|p,a){for(~(I=a.indexOf(l||void 0))||(I=a.length);(D=a[I-1])&&D.nodeType==8;)I--;for(;I<a.length;I++)if(D=a[I])if(a[I]=null,F){if(D==Ie)break}else{if(D.nodeType!=8)break;D.data.startsWith("$s")&&(Ie=Q(F=D))}}if(!F){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;F=l}(c=Q(F=e.__c.__z||(e.__c.__z=F)))?(e.__e=F,l=c):e.__e=l,l=l&&l.nextSibling}else a&&a.some(V);else e.__e=n.__e;e.__k||(e.__k=n.__k||[]),e.__k.some(function(Re){Re&&(Re.__=e)}),M&&M.then||Oe(e),(c=n.__c)&&c.__v!=e&&((e.__c=c).__v=e),b.__e(M,e,n)}}else l=e.__e=Xt(n.__e,e,n,o,i,a,s,p,d,t);return(c=b.diffed)&&c(e),l}function Q(t,e){if(t&&t.nodeType==8&&t.data.startsWith("$s"))for(var n=1;t=t.nextSibling;){if(t.nodeType==8){if(t.data.startsWith("$s"))n++;else if(t.data.startsWith("/$s")&&!--n)return t}e&&e.push(t)}}function Oe(t){t&&(t.__c&&(t.__c.__g|=4),t.__k&&t.__k.some(Oe))}function je(t,e,n){for(var o=0;o<n.length;)be(n[o++],n[o++],n[o++]);b.__c&&b.__c(e,t),t.some(function(i){try{t=i.__h,i.__h=[],t.some(function(a){a.call(i)})}catch(a){b.__e(a,i.__v)}})}function Xt(t,e,n,o,i,a,s,l,p,d){var c,f,m,u,_,h,g,x,v=n.props||te,k=e.props,w=e.type;if(w=="svg"?i="http://www.w3.org/2000/svg":w=="math"?i="http://www.w3.org/1998/Math/MathML":i||(i="http://www.w3.org/1999/xhtml"),a){for(c=0;c<a.length;c++)if((_=a[c])&&(w?_.localName==w:_.nodeType==3)){t=_,a[c]=null;break}}if(!t){if(x=d.ownerDocument||document,!w)return x.createTextNode(k);t=x.createElementNS(i,w,k.is?k:d),l&&(b.__m&&b.__m(e,a),l=!1),a=null}if(w){if(d=w=="template"&&t.content||t,a=w=="textarea"&&k.defaultValue!=null?null:a&&We.call(d.childNodes),!l&&a)for(v={},c=0;c<t.attributes.length;c++)v[(_=t.attributes[c]).name]=_.value;for(c in v)_=v[c],c=="dangerouslySetInnerHTML"?m=_:c=="children"||c in k||c=="value"&&"defaultValue"in k||c=="checked"&&"defaultChecked"in k||X(t,c,null,_,i);for(c in k)_=k[c],c=="children"?u=_:c=="dangerouslySetInnerHTML"?f=_:c=="value"?h=_:c=="checked"?g=_:l&&typeof _!="function"||v[c]===_||X(t,c,_,v[c],i);f?(l||m&&(f.__html==m.__html||f.__html==t.innerHTML)||(t.innerHTML=f.__html),e.__k=[]):(m&&(t.textContent=""),(w=="foreignObject"||i=="http://www.w3.org/1998/Math/MathML"&&Kt.test(w))&&(i="http://www.w3.org/1999/xhtml"),Be(d,u,e,n,o,i,a,s,a?a[0]:n.__k&&z(n,0),l,p),a&&a.some(V)),l&&w!="textarea"||(c="value",w=="progress"&&h==null?t.removeAttribute(c):h==null||h===t[c]&&(w!="progress"||h)||X(t,c,h,v[c],i),c="checked",g!=null&&g!=t[c]&&X(t,c,g,v[c],i))}else v===k||l&&t.data==k||(t.data=k);return t}function be(t,e,n,o){try{typeof t=="function"?e?e.__x=t(e)||1:o&&(o=o.__c||o.__e)&&(e=o.__x)&&(o.__x=null,typeof e=="function"?e():t(null)):t.current=e}catch(i){b.__e(i,n)}}function xe(t,e,n){var o,i,a,s;if(b.unmount&&b.unmount(t),!(o=t.ref)||o.current&&o.current!=t.__e||be(o,null,e,t),o=t.__c){if(o.componentWillUnmount)try{o.componentWillUnmount()}catch(l){b.__e(l,e)}o.__P=o.__n=null}if(o=t.__k)for(s=0;s<o.length;s++)o[s]&&xe(o[s],e,typeof t.type!="function"||n&&!t.props.__P);n||((o=t.__c)&&(o=o.__z)&&(i=Q(o,a=[]))&&(o==t.__e&&a.some(V),V(i),V(o)),V(t.__e)),t.__e=t.__c=t.__=null}function Yt(t,e,n){return this.constructor(t,n)}function ye(t,e){var n,o,i,a;b.__&&b.__(t,e),e.nodeType==9&&(e=e.documentElement),o=(n=t&&32&t.__u)?null:e.__k,e.__k=Z(y,{children:[t]}),i=[],a=[],ve(e,e.__k,o||te,te,e.namespaceURI,o?null:e.firstChild?We.call(e.childNodes):null,i,o?o.__e:e.firstChild,n,a),je(i,e.__k,a),e.__k.props.children=null}b={__e:function(t,e,n,o){for(var i,a,s;e=e.__;)if((i=e.__c)&&(e=i.__v)&&!(1&i.__g)){i.__g|=4;try{if((s=(a=i.constructor)&&a.getDerivedStateFromError)&&i.setState(a.getDerivedStateFromError(t)),i.componentDidCatch&&(i.componentDidCatch(t,o||{}),s=1),s&&8&i.__g)return void(i.__g|=2)}catch(l){t=l}}throw ee=0,t}},De=0,Ut=function(t){return t!=null&&t.constructor===B},J.prototype.setState=function(t,e){var n=this.__s;n&&n!=this.state||(n=this.__s=q({},this.state)),typeof t=="function"&&(t=t(q({},n),this.props)),t&&(q(n,t),this.__v&&(e&&this.__k.push(e),Le(this)))},J.prototype.forceUpdate=function(t){this.__v&&(this.__g|=4,t&&this.__h.push(t),Le(this))},J.prototype.render=y,R=[],ee=0,Ve=function(t,e){return t.__v.__b-e.__v.__b},Y=Symbol(),qe=/(PointerCapture)$|Capture$/i,ge=0,he={},Bt=0;var tt,C,Ge,we=Object.is,oe=0,nt=[],re=[],S=b,Xe=S.__r,Ye=S.diffed,Ze=S.__c,Je=S.unmount;function ie(t){var e=tt++;S.__h&&S.__h(C,e,oe||t),oe=0;var n=C.__H||(C.__H={__:[],__h:[]});return n.__[e]||(n.__[e]={})}function $(t){return oe=1,Se(it,t)}function Se(t,e,n){var o,i=ie(2);return i.t=t,i.__c||(i.__=[n?n(e):it(void 0,e),function(a){var s=(i.__N||i.__)[0],l=i.t(s,a);we(s,l)||(i.__N=[l,i.__[1]],i.__c.setState({}))}],i.__c=C,C.__f||(C.__f=!0,C.shouldComponentUpdate=(o=C.shouldComponentUpdate,function(a,s,l){var p=this.__H;if(!p)return!0;var d=!1,c=this.props!=a;if(p.__.some(function(m){m.__N&&(d=!0,we(m.__[0],m.__N[0])||(c=!0))}),o){var f=o.call(this,a,s,l);return d?f||c:f}return!d||c}))),i.__}function ae(t,e){var n=ie(3);!S.__s&&Te(n.__H,e)&&(n.__P=!0,n.__=t,n.u=e,C.__H.__h.push(n))}function ot(t,e){var n=ie(4);!S.__s&&Te(n.__H,e)&&(n.__P=!1,n.__=t,n.u=e,C.__h.push(n))}function A(t){return oe=5,Zt(function(){return{current:t}},[])}function Zt(t,e){var n=ie(7);return Te(n.__H,e)&&(n.__=t(),n.__H=e),n.__}function rt(t){for(var e,n=[],o=function(){try{K(e)}catch(i){t?S.__e(i,{__:(e=e.__P)&&e.__v}):(e.__c=function(){throw i},n.push(e))}};e=re.shift();)o();re=n}function Jt(){var t;do for(rt(1);t=nt.shift();){var e=t.__H;if(t.__P&&e)try{e.__h.some(K),e.__h.some(ke),e.__h=[]}catch(n){e.__h=[],S.__e(n,t.__v)}}while(re.length)}S.__k=rt,S.__r=function(t){Xe&&Xe(t);var e=t.__c,n=e.__H;n&&(C==e?e.__h=[]:(n.__h.some(K),n.__h.some(ke)),n.__h=[],n.__.some(function(o){o.__N&&(o.__=o.__N),o.u=o.__N=void 0})),C=e,tt=0},S.diffed=function(t){Ye&&Ye(t);var e=t.__c;e&&e.__H&&(e.__H.__h.length&&et(nt.push(e)),e.__H.__.some(function(n){n.u&&(n.__H=n.u)})),C=null},S.__c=function(t,e){e.some(function(n){try{n.__h.some(K),n.__h=n.__h.filter(function(o){return!o.__||ke(o)})}catch(o){n.__h=[function(){throw o}]}}),Ze&&Ze(t,e)},S.unmount=function(t){Je&&Je(t);var e,n,o=t.__c;o&&o.__H&&(o.__H.__.some(function(i){try{if(i.__P&&i.__c){if(n===void 0){for(n=t.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}i.__P=n,et(re.push(i))}else K(i)}catch(a){e=a}}),o.__H=void 0,e&&S.__e(e,o.__v))};var Qe=typeof requestAnimationFrame=="function";function Qt(t){var e=function(){clearTimeout(n),Qe&&cancelAnimationFrame(o),setTimeout(t)},n=setTimeout(e,35),o=Qe&&requestAnimationFrame(e)}function et(t){t!=1&&Ge==S.requestAnimationFrame||((Ge=S.requestAnimationFrame)||Qt)(Jt)}function K(t){var e=t.__c;typeof e=="function"&&(t.__c=void 0,e())}function ke(t){t.__c=t.__()}function Te(t,e){return!t||t.length!=e.length||e.some(function(n,o){return!we(n,t[o])})}function it(t,e){return typeof e=="function"?e(t):e}var at=t=>t>=1e-6&&t<1e15,st=(t,e)=>Math.max(0,e-1-Math.floor(Math.log10(t)));function T(t,e=3){return t===0?"0":at(Math.abs(t))?t.toLocaleString("en",{maximumFractionDigits:st(Math.abs(t),e)}):t.toExponential(e-1)}function se(t,e){let n=Math.abs(t),o=st(e,3),i=at(e)?n.toLocaleString("en",{minimumFractionDigits:o,maximumFractionDigits:o}):n.toExponential(2);return(t<0?"\u2212":"+")+i}function lt(t,e){if(e!=="probability")return T(t);if(t>0&&t<.001)return"<0.1%";if(t>.999&&t<1)return">99.9%";let n=t>0&&t<.0995||t>.99&&t<1;return`${(100*t).toFixed(n?1:0).replace(/^-0$/,"0")}%`}function ut(t){return t>=.8?"Good":t>=.5?"Rough":"Poor"}function N(t,e){return`${T(t)} ${e}${t===1?"":"s"}`}function le(t){let e=Math.abs(t);return e<100?`${T(t,2)} s`:e<6e3?`${T(t/60,2)} min`:e<86400?`${T(t/3600,2)} h`:N(t/86400,"day")}var en=Symbol.for("pv"),tn=0;function r(t,e,n,o,i,a){e||(e={});var s,l,p=e;if("ref"in p&&typeof t!="function")for(l in p={},e)l=="ref"?s=e[l]:p[l]=e[l];var d={type:t,props:p,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:en,__v:--tn,__i:-1,__u:0};return(i||a)&&(d.__source=i,d.__self=a),b.vnode&&b.vnode(d),d}var[ct,pt,O,Ce,Me,W]=[230,58,14,220,5,44];function dt({scene:{kernel:t,result:e},used:n,budget:o}){let i=e.curve.at(-1)?.[0]??1,a=i>15?Math.log:u=>u-1,s=u=>O+(Ce-O)*a(u)/(a(i)||1),l=u=>W-(W-Me)*Math.max(0,u),p=e.curve.map(([u,_])=>`${s(u)},${l(_)}`).join(" "),d=Math.max(1,Math.min(n,i)),c=u=>{if(u.buttons!==1)return;let _=u.currentTarget.getBoundingClientRect(),h=(u.clientX-_.left)*ct/_.width,g=v=>Math.abs(s(v)-h),[x]=e.curve.reduce((v,k)=>g(k[0])<g(v[0])?k:v);x!==o&&t.send("num_features",x)},f=(u,_,h)=>r("button",{type:"button",class:"link",title:h,"aria-pressed":o===_,onClick:()=>t.send("num_features",o===_?d:_),children:u}),m=e.curve.filter(([u])=>[1,2,3,5,10,20,i].includes(u)).map(([u,_])=>`${_.toFixed(2)} with ${N(u,"feature")}`);return r("div",{class:"curve",children:[r("div",{class:"caption",children:[r("span",{children:"Fit by features"}),f("Auto","auto","The fewest features that keep the fit"),f("All",null,"Every feature")]}),r("svg",{viewBox:`0 0 ${ct} ${pt}`,role:"img","aria-label":`R\xB2 is ${m.join(", ")}`,onPointerDown:c,onPointerMove:c,children:[r("path",{class:"grid",d:`M${O},${Me}H${Ce}M${O},${W}H${Ce}`}),r("polygon",{points:`${O},${W} ${p} ${s(i)},${W}`}),r("polyline",{points:p}),r("path",{class:"stem",d:`M${s(d)},${W}V${l(e.fidelity)}`}),r("circle",{cx:s(d),cy:l(e.fidelity),r:4}),r("text",{x:4,y:Me+4,children:"1"}),r("text",{x:4,y:W+2,children:"0"}),[...new Set([1,i,d])].filter(u=>u===d||Math.abs(s(u)-s(d))>18).map(u=>r("text",{x:s(u),y:pt-2,children:u},u))]})]})}function $e({label:t,value:e,text:n,min:o,max:i,step:a=1,onInput:s}){let l=100*(e-o)/(i-o||1);return r("input",{type:"range","aria-label":t,"aria-valuetext":n,min:o,max:i,step:a,value:e,style:`--filled:${Math.max(0,Math.min(l,100))}%`,onInput:p=>s(p.currentTarget.valueAsNumber)})}function H(t){return r("div",{class:"slider",title:t.hint,children:[r("span",{"aria-hidden":"true",children:t.label}),r($e,{...t}),r("b",{"aria-hidden":"true",children:t.text})]})}var j=[50,100,200,500,1e3,2e3,5e3,1e4,2e4,5e4];function ft({scene:t}){let{kernel:e,result:n,instance:o,largest:i}=t,a=e.get("_settings"),s=e.latest("num_features",a.num_features),l=e.latest("min_weight",a.min_weight),p=e.latest("kernel_width",a.kernel_width),d=e.latest("num_samples",a.num_samples),c=o.features.length,f=s==="auto"?n.weights.length:Math.min(s??c,c),m=10**Math.floor(Math.log10((i||1)/20)),u=d==="auto"?0:1+j.filter(_=>_<d).length;return r("footer",{children:[r(dt,{scene:t,used:f,budget:s}),r("div",{class:"sliders",children:[r(H,{label:"Features",hint:"The most features that the explanation may use",value:f,text:s===null?"all":`${f}`,min:1,max:Math.min(c,50),onInput:_=>e.send("num_features",_)}),r(H,{label:"Min. weight",hint:"Smaller weights are not drawn",value:l,text:T(l),min:0,max:Number((Math.ceil(Math.max(i,l)/m)*m).toPrecision(6)),step:m,onInput:_=>e.send("min_weight",_)}),r(H,{label:"Locality",hint:"The kernel's width: lower counts only the samples nearest to the instance",value:p,text:T(p),min:.05,max:1,step:.01,onInput:_=>e.send("kernel_width",_)}),r(H,{label:"Samples",hint:"The most model calls. Auto stops once the weights are settled",value:u,text:d==="auto"?"auto":T(d),min:0,max:j.length,onInput:_=>e.send("num_samples",j[_-1]??"auto")})]})]})}function _t({scene:t}){let{kernel:e,result:n,instance:o}=t,{output:i,expected:a,winner:s}=e.get("_answer"),{hidden:l,cells:p}=e.get("_edits"),d=p.filter(m=>m.now!==m.own).length,c=[l.length&&`${N(l.length,o.noun)} hidden`,d&&`${N(d,"value")} changed`].filter(Boolean),f=m=>m===null?"?":lt(m,n.kind);return r("header",{children:[r("div",{class:"answer",children:[r(nn,{scene:t}),r("p",{"aria-live":"polite","aria-atomic":"true",children:[n.kind==="score"&&r("span",{class:"quiet",children:"score "}),c.length>0&&r("span",{class:"before",children:[f(n.prediction)," \u2192 "]}),r("strong",{"data-testid":"model-output","data-value":i??void 0,title:"The model's answer",children:f(i)})," ",r("span",{class:"quiet",children:[c.length>0&&`with ${c.join(" and ")} \xB7 `,"explanation expects"," ",r("span",{"data-testid":"surrogate-output","data-value":a??void 0,children:f(a)})]})," ",s!==null&&r("span",{class:"flip",children:["now ",r("bdi",{children:s})]})]})]}),r("div",{class:"standing",children:[r(on,{scene:t}),r("button",{type:"button","aria-disabled":!e.get("_settings").changed,onClick:()=>e.send("reset",null),children:"Reset"})]})]})}function nn({scene:{kernel:t,result:e}}){let n=t.get("_classes");if(n.length<2)return r("bdi",{class:"target",children:e.name});let o=t.latest("target",e.target);return r("span",{class:"target picker",children:[r("bdi",{"aria-hidden":"true",children:n.find(({index:i})=>i===o)?.name}),r("select",{"aria-label":e.kind==="value"?"Output":"Class",value:o,onChange:i=>t.send("target",Number(i.currentTarget.value)),children:n.map(({index:i,name:a})=>r("option",{value:i,children:a},i))})]})}function on({scene:{kernel:t,result:e}}){let{state:n,calls:o,most:i,seconds:a}=t.get("_status");if(n==="running"){let l=t.get("_settings").num_samples==="auto"?"at most":"about";return r(y,{children:[r("progress",{"aria-label":"Sampling",value:o,max:i}),r("span",{class:"quiet",children:[N(o,"call"),", ",l," ",le(Math.ceil(a)||1)," left"]}),r("button",{type:"button",onClick:()=>t.send("stop",null),children:"Stop"},"run")]})}let s=ut(e.fidelity);return r(y,{children:[r("span",{class:"quiet",title:"R\xB2 is the share of the model's nearby variation that the weights account for",children:[e.weights.length?r(y,{children:[r("b",{"data-fit":e.doubtful?"Poor":s,children:[s," fit"]})," (R\xB2"," ",e.fidelity.toFixed(2),")"]}):"Nothing to fit",e.exact&&" \xB7 exact"," \xB7 ",T(e.calls)," model calls"]}),n!=="done"&&r("button",{type:"button",onClick:()=>t.send("resume",null),children:n==="failed"?"Try again":"Continue"},"run")]})}function mt(t){let e=t.get("_result"),n=t.latest("min_weight",t.get("_settings").min_weight),o=e.weights.filter(({weight:a})=>Math.abs(a)>=n),i=()=>new Set(t.latest("hidden",t.get("_edits").hidden));return{kernel:t,instance:t.get("_instance"),result:e,shown:new Map(o.map(a=>[a.feature,a])),largest:Math.abs(e.weights[0]?.weight??0),hidden:i(),setHidden(a,s){let l=i();l.has(a)!==s&&(l.delete(a)||l.add(a),t.send("hidden",[...l]))}}}function Pe(t,{weight:e,margin:n}){return t.result.doubtful||n>=Math.abs(e)}function U(t,e){let n=t.shown.get(e);if(!n)return{"data-index":e};let o=Math.abs(n.weight)/t.largest*(Pe(t,n)?.25:1);return{"data-index":e,"data-side":n.weight>0?"for":"against",style:`--strength:${o.toFixed(2)}`}}function P(t,e){let n=t.instance.labels[e]??"",o=t.shown.get(e);if(!o)return n;let i=o.weight>0?"for":"against";return`${n}: ${se(o.weight,t.largest)}, ${i} ${t.result.name}`}function Ee(t,e){return{...U(t,e),"data-feature":t.instance.features[e],"aria-pressed":t.hidden.has(e),"aria-label":P(t,e)}}function L(t,e,n){return{...Ee(t,e),role:"button",tabindex:n?0:-1}}function ue(t){let e=t.target.closest("[data-feature]");return e&&{element:e,feature:Number(e.dataset.index)}}var rn={ArrowRight:1,ArrowDown:1,ArrowLeft:-1,ArrowUp:-1,Home:-1/0,End:1/0};function G(t,e){let n=o=>t.setHidden(o,!t.hidden.has(o));return{role:"group","aria-label":`${e}. Arrow keys move, and Space hides or restores.`,onClick(o){let i=ue(o);i&&n(i.feature)},onKeyDown(o){let i=ue(o),a=rn[o.key];if(!i||o.shiftKey||!(a||o.key===" "||o.key==="Enter"))return;if(o.preventDefault(),o.stopPropagation(),!a)return n(i.feature);let l=[...o.currentTarget.querySelectorAll("[data-feature]")],p=l[Math.max(0,Math.min(l.indexOf(i.element)+a,l.length-1))];for(let d of l)d.tabIndex=d===p?0:-1;p?.focus()}}}function ce(t,e){let n=A(null),o=G(t,e),i=()=>{n.current=null};return{...o,onClick(a){a.detail===0&&o.onClick(a)},onPointerDown(a){let s=ue(a);!s||a.button!==0||(s.element.releasePointerCapture(a.pointerId),n.current=!t.hidden.has(s.feature),t.setHidden(s.feature,n.current))},onPointerMove(a){let s=ue(a);a.buttons||i(),s&&n.current!==null&&t.setHidden(s.feature,n.current)},onPointerUp:i}}function ht({scene:t}){return r(y,{children:[r("div",{class:"caption",children:r("span",{children:"Click a feature to hide it"})}),r("div",{class:"chips",...G(t,"Features"),children:t.instance.labels.map((e,n)=>r("span",{class:"word",dir:"auto",...L(t,n,!n),children:e},e))})]})}var an=["For","Against","Both","Model's view"],sn=380;function gt({scene:t,view:e}){let[n,o]=$("Both"),{kernel:i,instance:a}=t,{width:s,height:l,regions:p}=e,d=h=>[...h].map(g=>p[g]?.path).join(""),c=[...t.shown.values()].filter(({weight:h})=>n==="Both"||n===(h>0?"For":"Against")).map(({feature:h})=>h).filter(h=>!t.hidden.has(h)),f=d(t.hidden),m=`M0,0H${s}V${l}H0Z${d(c)}${f}`,u=Number(i.latest("features",i.get("_settings").features??p.length)),_={width:s,height:l,preserveAspectRatio:"none"};return r(y,{children:[r("div",{class:"caption",children:[r("span",{children:"Click or drag to hide regions"}),r("fieldset",{class:"choices","aria-label":"Masks",children:an.map(h=>r("button",{type:"button",class:"link","aria-pressed":n===h,onClick:()=>o(h),children:h},h))})]}),r("svg",{class:"picture",viewBox:`0 0 ${s} ${l}`,style:`max-width:${sn*s/l}px`,...ce(t,"The image's regions"),children:[r("title",{children:"The image"}),r("defs",{children:r("clipPath",{id:"hidden",children:r("path",{d:f,"clip-rule":"evenodd"})})}),r("g",{class:e.coarse?"coarse":void 0,children:[r("image",{id:"picture",href:e.picture,..._}),f&&r("image",{href:e.filled,"clip-path":"url(#hidden)",..._})]}),n!=="Model's view"&&r("g",{class:"masks",children:[c.length>0&&r("path",{class:"dimmed",d:m}),r("path",{class:"gone",d:f}),c.toReversed().map(h=>r("path",{class:"marked",d:d([h]),...U(t,h)},h))]}),r("g",{children:p.map(({path:h},g)=>r("path",{class:"region",d:h,...L(t,g,!g),children:r("title",{children:P(t,g)})},g))},a.revision)]}),r(H,{label:"Regions",value:u,text:`${p.length}`,min:4,max:200,onInput:h=>i.send("features",h)})]})}function vt({view:t,feature:e}){let n=t.regions[e];if(!n)return null;let[o,i,a,s]=n.box;return r("svg",{class:t.coarse?"thumbnail coarse":"thumbnail","aria-hidden":"true",viewBox:`${o} ${i} ${a-o} ${s-i}`,preserveAspectRatio:"xMidYMid slice",children:r("use",{href:"#picture"})})}var pe=1e3;function bt({scene:t,view:e}){let{kernel:n,instance:o}=t,{tracks:i,edges:a}=e,[s,l]=un(n),p=o.features.map((c,f)=>{let[m=0,u=0]=a.slice(f);return{x:pe*m,width:pe*(u-m),height:i.length}}),d=Number(n.latest("features",p.length));return r(y,{children:[r("div",{class:"caption",children:[r("span",{children:"Click or drag to hide windows"}),e.audible&&r("button",{type:"button",class:"link",title:"Play the audio as the model hears it",onClick:()=>s?l():n.send("listen",n.view),children:[r("span",{"aria-hidden":"true",children:s?"\u25A0":"\u25B6"})," ",s?"Silence":"Play"]})]}),r("svg",{class:"waveform",viewBox:`0 0 ${pe} ${i.length}`,preserveAspectRatio:"none",style:`height:${Math.max(190,56*i.length)}px`,...ce(t,"The signal's windows"),children:[r("title",{children:"The signal"}),p.map((c,f)=>r("rect",{class:"window",...c,...L(t,f,!f),children:r("title",{children:P(t,f)})},f)),i.map((c,f)=>r("polygon",{points:ln(c,f)},f)),[...t.hidden].map(c=>r("rect",{class:"veil",...p[c]},`veil ${c}`)),s>0&&r("path",{class:"playhead",d:`M0,0V${i.length}`,style:`animation-duration:${s}s`})]},o.revision),r("div",{class:"axis aside",children:[r("span",{children:"0"}),e.channels>i.length&&r("span",{children:["first ",i.length," of ",e.channels," channels"]}),r("span",{children:e.extent})]}),r(H,{label:"Windows",value:d,text:`${d}`,min:2,max:100,onInput:c=>n.send("features",c)})]})}function ln([t=[],e=[]],n){let o=(i,a)=>`${(pe*(a+.5)/t.length).toFixed(1)},${(n+.93-.86*i).toFixed(3)}`;return[...e.map(o),...t.map(o).reverse()].join(" ")}function un(t){let[e,n]=$(0),o=A(null);return t.onSound=i=>{o.current?.pause();let a=URL.createObjectURL(new Blob([i],{type:"audio/wav"})),s=new Audio(a);s.onplaying=()=>n(s.duration),s.onpause=()=>{n(0),URL.revokeObjectURL(a)},o.current=s,s.play()},ae(()=>()=>o.current?.pause(),[]),[e,()=>o.current?.pause()]}function de({text:t}){let e=Array.from(new Intl.Segmenter().segment(t.length>24?t:"")),n=e.length>24?e.at(-12)?.index:t.length;return r("span",{class:"name",dir:"auto",title:t,children:[r("span",{children:t.slice(0,n)}),r("span",{children:t.slice(n)})]})}var xt=86400;function cn({control:t,range:e},n){if(typeof n!="number")return n??"missing";if(t==="duration")return le(n);if(t==="date"){let i=(e[2]??xt)<xt?16:10;return new Date(1e3*n).toISOString().slice(0,i).replace("T"," ")}let o=T(n,4);return Math.abs(n)<1e4?o.replace(",",""):o}function yt(t){let[e,n]=$(null);return r("input",{type:"text",dir:"auto","aria-label":t.label,list:t.list,placeholder:"missing",value:e??t.text,onInput:o=>n(o.currentTarget.value),onChange:o=>{n(null),t.onEnter(o.currentTarget.value)}})}function Ae({field:t,position:e,onMove:n}){let[o=0,i=0,a=1]=t.range,s=cn(t,e),l=p=>{let d=Number(p.replace(/,(?=\d{3}\b)/g,""));n(p.trim()?Number.isFinite(d)?d:p:null)};return r("span",{class:"scale","data-missing":e===null||void 0,children:[r($e,{label:t.name,value:typeof e=="number"?e:o,text:s,min:o,max:i,step:a,onInput:n}),t.control==="duration"?r("span",{"aria-hidden":"true",children:s}):r(yt,{label:`Type a value for ${t.name}`,text:e===null?"":s,onEnter:l})]})}function pn({field:t,position:e,onMove:n}){return r("select",{"aria-label":t.name,value:typeof e=="string"?"other":e??"",onChange:({currentTarget:{value:o}})=>n(o?Number(o):null),children:[t.options.map((o,i)=>r("option",{value:i,children:o},i)),typeof e=="string"&&r("option",{value:"other",children:e}),(t.gaps||e===null)&&r("option",{value:"",children:"(missing)"})]})}function dn({field:t,position:e,onMove:n}){return r("label",{class:"switch",children:[r("input",{type:"checkbox",role:"switch","aria-label":t.name,"aria-checked":e===1,checked:e===1,onChange:o=>n(Number(o.currentTarget.checked))}),r("span",{"aria-hidden":"true",children:e===null?"missing":e?"True":"False"})]})}function fn({field:t,position:e,id:n,onMove:o}){return r(y,{children:[r(yt,{label:t.name,text:`${e??""}`,list:n,onEnter:i=>o(i||null)}),r("datalist",{id:n,children:t.options.map(i=>r("option",{value:i},i))})]})}var _n={number:Ae,date:Ae,duration:Ae,menu:pn,switch:dn,box:fn};function wt(t){let{field:e,position:n,own:o,onMove:i}=t,a=_n[e.control];return r(y,{children:[r(a,{...t}),n!==o&&r("button",{type:"button",class:"link undo","aria-label":`Undo the change to ${e.name}`,title:"Undo",onClick:()=>i(o),children:"\u21BA"})]})}var mn=14;function kt({scene:t,view:e}){let{kernel:n,instance:o}=t,{cells:i}=n.get("_edits"),a=new Map(n.pending("cell").map(({field:d,position:c})=>[d,c])),s=new Map(t.result.weights.map(({feature:d},c)=>[d,c])),l=e.fields.map((d,c)=>{let{own:f=null,now:m=null}=i[c]??{};return{field:d,index:c,own:f,now:a.has(c)?a.get(c)??null:m}});if(l.length>mn){let d=c=>s.get(c)??l.length;l.sort((c,f)=>d(c.field.feature)-d(f.field.feature))}let p=l.some(({own:d,now:c})=>d!==c);return r(y,{children:[r("div",{class:"caption",children:[r("span",{children:"Change a value, or click a name to hide it"}),o.rows>0&&r(hn,{scene:t})]}),r("div",{class:"fields",children:l.map(({field:d,index:c,own:f,now:m})=>r("div",{class:"field","data-index":d.feature,"data-edited":f!==m||void 0,children:[r("button",{type:"button",class:"word",...Ee(t,d.feature),onClick:()=>t.setHidden(d.feature,!t.hidden.has(d.feature)),children:r(de,{text:d.name})}),r(wt,{field:d,position:m,own:f,id:`field-${c}`,onMove:u=>n.send("cell",{field:c,position:u})})]},c))}),r("div",{class:"adopt",children:r("button",{type:"button",class:p?"primary":void 0,"aria-disabled":!p,onClick:()=>p&&n.send("adopt",null),children:"Explain the edited row"})})]})}function hn({scene:{kernel:t,instance:e}}){let n=t.latest("row",e.row),o=e.rows-1,i=a=>{Number.isInteger(a)&&t.send("row",Math.max(0,Math.min(a,o)))};return r("span",{class:"rows",children:[r("button",{type:"button",class:"link","aria-label":"Previous row",onClick:()=>i(n-1),children:"\u2039"}),"row",r("input",{type:"number","aria-label":"Row",title:`By position, from 0 to ${T(o)}`,min:0,max:o,defaultValue:n,style:`width:${`${o}`.length+2}ch`,onChange:a=>i(a.currentTarget.valueAsNumber)},n),r("button",{type:"button",class:"link","aria-label":"Next row",onClick:()=>i(n+1),children:"\u203A"})]})}function St({scene:t,view:e}){let[n,o]=$(!1),i=A(null),a=l=>{l!==void 0&&t.kernel.send("text",l),o(!1),i.current?.focus()},s=e.pieces.reduce((l,p)=>l+p.length,0);return r(y,{children:[r("div",{class:"caption",children:[r("span",{children:n?"Change the text":`Click a ${t.instance.noun} to hide it`}),r("button",{ref:i,type:"button",class:"link",onClick:()=>o(!n),children:n?"Cancel":"Edit text"})]}),n?r(gn,{text:e.pieces.join(""),onClose:a}):r("div",{class:s<250?"prose short":"prose",dir:"auto",...G(t,"The text"),children:e.pieces.map((l,p)=>{let d=e.owners[(p-1)/2];if(d===void 0)return l;let c=t.shown.has(d)?P(t,d):void 0;return r("span",{class:"word",title:c,...L(t,d,p===1),children:l},p)})},t.instance.revision)]})}function gn({text:t,onClose:e}){let n=A(null);ot(()=>n.current?.focus(),[]);let o=()=>{let a=t.match(/\r\n?/)?.[0]??`
`;e(n.current?.value.replaceAll(`
`,a))};return r("div",{class:"editor",children:[r("textarea",{ref:n,"aria-label":"Text",dir:"auto",defaultValue:t,onKeyDown:a=>{if(a.key==="Escape")e();else if(a.key==="Enter"&&(a.ctrlKey||a.metaKey||a.shiftKey))o();else return;a.preventDefault(),a.stopPropagation()}}),r("button",{type:"button",class:"primary",onClick:o,children:"Explain"})]})}var vn={text:St,image:gt,table:kt,signal:bt,custom:ht};function Tt({scene:t}){let{view:e}=t.instance,n=vn[e.kind];return r("div",{class:`pane ${e.kind}`,children:r(n,{scene:t,view:e})})}function Ct({scene:t,feature:e}){let{view:n}=t.instance;return n.kind==="image"?r(vt,{view:n,feature:e}):null}var bn=3e3;function Mt({scene:{kernel:t,result:e}}){let{state:n,error:o,acknowledged:i,tick:a}=t.get("_status"),s=xn(t.waiting,`${i} ${a}`),l=j.find(f=>f>=1.9*e.calls),p=t.get("_settings").num_samples,d=n==="done"&&e.refinable&&l&&(p==="auto"||l>p),c=[...s?["Waiting for the kernel. It is busy, or no longer connected."]:[],...n==="stopped"?["Stopped early, so these weights are not final."]:[],...e.notes,...d&&p!=="auto"?["More samples could still change these weights."]:[]];return r("div",{class:"notes",children:[o&&r("p",{class:"error",role:"alert",children:o}),r("div",{role:"status",class:e.doubtful?"cautions doubtful":"cautions",children:[r("div",{children:c.map(f=>r("p",{children:f},f))}),d&&r("button",{type:"button",onClick:()=>t.send("num_samples",l),children:"Refine"})]})]})}function xn(t,e){let[n,o]=$(null);return ae(()=>{if(!t)return;let i=setTimeout(()=>o(e),bn);return()=>clearTimeout(i)},[t,e]),t&&n===e}function $t({scene:t}){let{result:e,shown:n,instance:o}=t,i=_=>Math.max(.45*t.largest,...e.weights.map(h=>_*h.weight+Math.min(h.margin,t.largest/2)))||1,[a,s]=[i(-1),i(1)],l=_=>Math.max(0,Math.min(100,100*(_+a)/(a+s))),[p,d]=e.kind==="value"?["lowers","raises"]:["against","for"],c=e.weights.length-n.size,f=t.kernel.get("_settings").num_features,m=f==="auto"?0:Math.min(f??1/0,o.features.length),u=e.weights.length>0&&e.weights.length<m;return r("div",{class:"pane weights",style:`--zero:${l(0)/100}`,children:[r("div",{class:"caption row","aria-hidden":"true",children:[r("span",{children:"Weights"}),r("span",{class:"sides",children:[r("span",{"data-side":"against",children:["\u25C2 ",p]}),r("span",{"data-side":"for",children:[r("span",{children:[d," ",r("bdi",{children:e.name})]}),"\u25B8"]})]})]}),r("ul",{"aria-label":"Weights",children:[...n.values()].map(_=>r(yn,{scene:t,entry:_,place:l},_.feature))}),u&&r("p",{class:"aside",children:["No other ",o.noun," has a clear effect."]}),c>0&&r("p",{class:"aside",children:[N(c,"smaller weight")," not shown."]}),r("p",{class:"aside",children:[e.weights.length?`A weight is a ${o.noun}'s average effect over many nearby inputs, so one change can move the model by more or less.`:`No ${o.noun} has a weight.`,e.weights.length>0&&!e.exact&&" Lines show 95% intervals."]})]})}function yn({scene:t,entry:e,place:n}){let{feature:o,weight:i,margin:a}=e,s=(d,c)=>`left:${n(d)}%;right:${100-n(c)}%`,l=d=>se(d,t.largest),p=t.result.exact?"exact":`95% interval ${l(i-a)} to ${l(i+a)}`;return r("li",{...U(t,o),"data-faint":Pe(t,e)||void 0,children:r("label",{class:"row",children:[r("span",{class:"feature",children:[r("input",{type:"checkbox","aria-label":`${P(t,o)}, ${p}`,checked:!t.hidden.has(o),onChange:d=>t.setHidden(o,!d.currentTarget.checked)}),r(Ct,{scene:t,feature:o}),r(de,{text:t.instance.labels[o]??""})]}),r("span",{class:"track",title:p,children:[r("span",{class:"bar",style:s(Math.min(i,0),Math.max(i,0))}),a>t.largest/500&&r("span",{class:"interval",style:s(i-a,i+a)})]}),r("span",{class:"figure",children:l(i)})]})})}var wn={linear:$t};function Pt({kernel:t}){let[,e]=Se((s,l)=>s+1,0);t.onChange=()=>e(null);let n=mt(t),o=wn[t.get("_settings").family],i=A(null),a=s=>{let l=s?.closest("[data-index]")?.dataset.index;i.current&&(i.current.textContent=l?`[data-index="${l}"]{--lit:1}`:"")};return r("section",{class:"card","aria-label":"Explanation","data-state":t.waiting?"waiting":t.get("_status").state,onPointerOver:s=>a(s.target),onPointerLeave:()=>a(null),onFocusIn:s=>a(s.target),onFocusOut:()=>a(null),children:[r("style",{ref:i}),r(_t,{scene:n}),r("div",{class:"panes",children:[r(Tt,{scene:n}),r(o,{scene:n})]}),r(Mt,{scene:n}),r(ft,{scene:n})]})}var Et=["_instance","_classes","_result","_answer","_edits","_settings","_status"];var fe=class{view=Math.random().toString(36).slice(2);onChange=()=>{};onSound=e=>{};#t;#n=[];#e=[];#r=0;#o=0;constructor(e){this.#t=e;for(let n of Et)e.on(`change:${n}`,this.#l);e.on("msg:custom",this.#u),this.#s()}close(){for(let e of Et)this.#t.off(`change:${e}`,this.#l);this.#t.off("msg:custom",this.#u)}get(e){return this.#t.get(e)}get waiting(){return this.#n.length>0}pending(e){let{revision:n}=this.get("_instance"),o=e==="hidden"||e==="cell";return[...this.#n,...this.#e].filter(i=>i[0]===e&&(!o||i[2]===n)).map(i=>i[1])}latest(e,n){let o=this.pending(e);return o.length?o.at(-1):n}send(e,n){let o=[e,n,this.get("_instance").revision],i=this.#e.at(-1);i&&At(i)===At(o)&&this.#e.pop(),this.#e.push(o),this.#a(),this.onChange()}get#i(){return`${this.view}:${this.#r}`}#a(){this.waiting||!this.#e.length||([this.#n,this.#e]=[this.#e,[]],this.#r+=1,this.#t.send({receipt:this.#i,commands:this.#n}))}#s(){let{state:e,tick:n}=this.get("_status");if(!(e!=="running"||this.waiting))for(this.#o=Math.max(this.#o,n);this.#o<n+2;)this.#t.send({step:++this.#o})}#l=()=>{this.get("_status").acknowledged===this.#i&&(this.#n=[]),this.#a(),this.#s(),this.onChange()};#u=(e,n)=>{e.view===this.view&&n[0]&&this.onSound(n[0])}};function At([t,e]){return t==="cell"?`cell ${e.field}`:t}var Nt=`footer {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 32px;
  padding: 8px 18px;
  border-top: 1px solid var(--line);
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
`;var Ht=`header {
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

.target {
  position: relative;
  display: flex;
  flex: none;
  gap: 7px;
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

progress {
  width: 70px;
}

@container (max-width: 720px) {
  .standing {
    flex: 1 1 100%;
  }

  .standing .quiet {
    margin-right: auto;
  }
}
`;var It=`.picture,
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
`;var Rt=`.window {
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
`;var Lt=`.field {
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
`;var Ft=`/* Words, and every other toggle that is made of text. */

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
`;var Dt=`/* Colours, the frame, and the controls that every view shares. */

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
`;var Vt=`.weights .row {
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
  height: 28px;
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
  top: 6px;
  bottom: 6px;
  min-width: 1px;
  border-radius: 0 4px 4px 0;
  background: var(--side);
  forced-color-adjust: none;
}

[data-side="against"] .bar {
  border-radius: 4px 0 0 4px;
}

[data-faint] .bar,
.weights label:not(:has(:checked)) .bar {
  opacity: 0.33;
}

.weights label:not(:has(:checked)) .name {
  color: var(--quiet);
  text-decoration: line-through;
}

.interval {
  top: 11px;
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

@media (prefers-reduced-motion) {
  .bar,
  .interval {
    transition: none;
  }
}
`;var qt=[Dt,Ht,Nt,Ft,It,Rt,Lt,Vt].join("");var zt=[["data-jp-theme-light",t=>t==="false"],["data-vscode-theme-kind",t=>!t.includes("light")],["data-theme",t=>t==="dark"],["theme",t=>t==="dark"]];function Wt(t){let e=matchMedia("(prefers-color-scheme: dark)"),n=[document.body,document.documentElement],o=()=>{let s=zt.flatMap(([l,p])=>n.flatMap(d=>d.getAttribute(l)??[]).map(p));t.dataset.scheme=s[0]??e.matches?"dark":"light"},i=new MutationObserver(o),a=zt.map(([s])=>s);for(let s of n)i.observe(s,{attributeFilter:a});return e.addEventListener("change",o),o(),()=>{i.disconnect(),e.removeEventListener("change",o)}}function An({model:t,el:e}){let n=e.appendChild(document.createElement("div"));n.dataset.lmSuppressShortcuts="true";let o=n.attachShadow({mode:"open"});o.addEventListener("beforeinput",s=>s.stopPropagation());let i=new fe(t),a=Wt(n);return ye(r(y,{children:[r("style",{children:qt}),r(Pt,{kernel:i})]}),o),()=>{a(),i.close(),ye(null,o),n.remove()}}var Hr={render:An};export{Hr as default};
