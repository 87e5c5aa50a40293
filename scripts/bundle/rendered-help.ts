import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';

/** Replaces the module that lays out the help pages with the pages themselves. */
export const renderedHelp: Plugin = {
  name: 'rendered-help',
  setup(bundler) {
    bundler.onLoad({ filter: /help-pages\.ts$/, namespace: 'file' }, async ({ path }) => {
      const pages = (await import(pathToFileURL(path).href)) as object;
      const exports = Object.entries(pages).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
      return { contents: exports.join('\n') };
    });
  },
};
