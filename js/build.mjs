/** Builds one bundle for each widget, and one for a data set's saved page, into the Python package. */

import { readFile } from "node:fs/promises";
import { build, transform } from "esbuild";

/** Every widget is sent its bundle uncompressed, so in a style sheet a capital stands for these. */
const PHRASES = [
  "grid-template-columns:",
  "align-items:center",
  "justify-content:",
  "display:flex;",
  "display:grid;",
  "border-radius:",
  "color:var(--quiet)",
  "minmax(0,1fr)",
  "background:",
  "font-size:1",
  "font-weight:",
  "position:",
  "overflow",
  "padding",
  "margin",
  "height:",
  "width:",
  "var(--",
  "[data-",
  "border",
  "stroke",
  "opacity:",
  "button",
  "color",
  "gap:",
  "px;",
];

function abbreviated(code) {
  if (/[A-Z]/.test(code)) return `export default ${JSON.stringify(code)}`;
  const short = PHRASES.reduce(
    (text, phrase, place) => text.replaceAll(phrase, String.fromCharCode(65 + place)),
    code,
  );
  return `import spell from "phrases"; export default spell(${JSON.stringify(short)})`;
}

/** Style sheets are imported as text, for a shadow root. esbuild would not minify those itself. */
const styleText = {
  name: "style-text",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^phrases$/ }, ({ path }) => ({ path, namespace: path }));
    onLoad({ filter: /^/, namespace: "phrases" }, () => ({
      contents: `export default (text) =>
        text.replace(/[A-Z]/g, (capital) => ${JSON.stringify(PHRASES)}[capital.charCodeAt() - 65])`,
    }));
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: abbreviated(code.trim()), loader: "js" };
    });
  },
};

await build({
  entryPoints: {
    widget: "js/explain/index.tsx",
    explore: "js/explore/index.tsx",
    playground: "js/playground/index.tsx",
    report: "js/report/index.tsx",
  },
  outdir: "src/ipylime/widgets/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  plugins: [styleText],
  // Plain calls of h are several kilobytes smaller than the automatic JSX runtime.
  tsconfigRaw: { compilerOptions: { jsxFactory: "h", jsxFragmentFactory: "Fragment" } },
  inject: ["js/shared/jsx.ts"],
});
