// What Bun compiles: ES modules, split at each `import()`, with one copy of whatever they share.
import { isBuiltin } from 'node:module';
import type { Plugin } from 'esbuild';
import { bundle, type Bundle } from './bundle.ts';
import { deferredModules } from './deferred-modules.ts';

/** From `import()` of a CommonJS library, esbuild's splitting would give only `default`. This gives every export. */
const lazyLibraries: Plugin = {
  name: 'lazy-libraries',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ kind, path, importer, resolveDir }) =>
      kind !== 'dynamic-import' || importer.includes('node_modules') || isBuiltin(path) || path.startsWith('@mcpctl/')
        ? undefined
        : { path, namespace: 'lazy', pluginData: resolveDir },
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path, pluginData }) => ({
      contents: `import * as library from '${path}'; export const then = (resolve) => resolve(library);`,
      resolveDir: String(pluginData),
    }));
  },
};

/** The program starts at `mcpctl.js`. */
export function executableBundle(entry: string, folder: string): Promise<Bundle> {
  return bundle({
    entryPoints: { mcpctl: entry },
    outdir: folder,
    format: 'esm',
    splitting: true,
    plugins: [deferredModules(), lazyLibraries],
  });
}
