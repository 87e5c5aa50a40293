import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

/**
 * Synchronous code needs these, so it cannot use `import()`, but most runs never call them and each takes
 * milliseconds to load. Our code may import their functions, and no other export: the first call loads the module.
 * The same goes for a module of ours that is imported by a `#name`.
 */
const DEFERRED: ReadonlySet<string> = new Set([
  'diff',
  'fastest-levenshtein',
  'jsonc-parser',
  'node:child_process',
  'node:crypto',
  'node:tty',
  'which',
  'write-file-atomic',
  'yargs-parser',
]);

/** `bundleApart` moves a library into a file of its own and gives that file's path. Otherwise it stays in the bundle. */
export function deferredModules(bundleApart?: (library: string, resolveDir: string) => string): Plugin {
  return {
    name: 'deferred-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/, namespace: 'file' }, ({ kind, path, importer, resolveDir }) =>
        kind === 'import-statement' && (DEFERRED.has(path) || path.startsWith('#')) && /\.tsx?$/.test(importer)
          ? { path, namespace: 'deferred', pluginData: resolveDir, sideEffects: false }
          : undefined,
      );
      bundler.onResolve({ filter: /^\./, namespace: 'deferred' }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path, pluginData }) => {
        const resolveDir = String(pluginData);
        const source = bundleApart && !isBuiltin(path) ? bundleApart(path, resolveDir) : path;
        return { contents: loaderFor(source, functionsOf(path, resolveDir)), resolveDir };
      });
    },
  };
}

/** A module with the same functions, each of which loads the real one and calls it. */
function loaderFor(source: string, names: readonly string[]): string {
  return `
    let loaded;
    const library = () => (loaded ??= require('${source}'));
    const main = () => library().default ?? library();
    ${names.map((name) => `export const ${name} = (...args) => (library().${name} ?? main().${name})(...args);`).join('')}
    export default /* @__PURE__ */ Object.assign((...args) => main()(...args), { ${names.join()} });`;
}

function functionsOf(library: string, resolveDir: string): string[] {
  const exported = createRequire(join(resolveDir, 'index.js'))(library) as Record<string, unknown>;
  const isFunction = (value: unknown): boolean => typeof value === 'function' && !String(value).startsWith('class');
  return Object.keys(exported).filter((name) => name !== 'default' && isFunction(exported[name]));
}
