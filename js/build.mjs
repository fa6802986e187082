/** Builds each widget's bundle, a data set's saved page and How it works into the Python package. */

import { readFile } from "node:fs/promises";
import { build, transform } from "esbuild";

/** Style sheets are imported as text, for a shadow root. esbuild would not minify those itself. */
const styleText = {
  name: "style-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: code.trim(), loader: "text" };
    });
  },
};

/** js/explain/teaching/on-demand.tsx supplies these. */
const lent = {
  name: "lent",
  setup({ onResolve }) {
    const filter = /^(preact|preact\/hooks|\.\.\/modalities|\.\.\/surrogates)$/;
    onResolve({ filter }, ({ path }) => ({ path, external: true }));
  },
};

const common = {
  outdir: "src/ipylime/widgets/static",
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "none",
  // Plain calls of h are several kilobytes smaller than the automatic JSX runtime.
  tsconfigRaw: { compilerOptions: { jsxFactory: "h", jsxFragmentFactory: "Fragment" } },
  inject: ["js/shared/jsx.ts"],
};

await build({
  ...common,
  entryPoints: {
    widget: "js/explain/index.tsx",
    explore: "js/explore/index.tsx",
    playground: "js/playground/index.tsx",
    report: "js/report/index.tsx",
  },
  format: "esm",
  plugins: [styleText],
});

// A module made from text cannot import another, so this one is a function of `require`.
await build({
  ...common,
  entryPoints: { workings: "js/explain/teaching/index.tsx" },
  format: "cjs",
  banner: { js: "export default(require,module={})=>{" },
  footer: { js: "return module.exports}" },
  plugins: [styleText, lent],
});
