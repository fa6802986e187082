/** Builds one bundle for each widget, and one for a data set's saved page, into the Python package. */

import { readFile } from "node:fs/promises";
import { build, transform } from "esbuild";

/** Style sheets are imported as text, for a shadow root. esbuild would not minify those itself. */
const styleText = {
  name: "style-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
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
