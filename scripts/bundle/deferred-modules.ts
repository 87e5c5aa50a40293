import { isBuiltin } from 'node:module';
import type { Plugin, StdinOptions } from 'esbuild';

/**
 * These take up to 3 ms each to load, and most runs need none of them. Where our own code imports one of the listed
 * functions, the module is loaded at the first call.
 */
const DEFERRED: Readonly<Record<string, readonly string[]>> = {
  '@noble/hashes/sha2.js': ['sha256'],
  'fastest-levenshtein': ['distance'],
  'jsonc-parser': ['createScanner', 'parseTree', 'printParseErrorCode', 'visit'],
  'node:child_process': ['execFile', 'spawn', 'spawnSync'],
  'node:crypto': ['randomBytes'],
  'node:tty': ['isatty'],
  which: ['sync'],
  'write-file-atomic': ['sync'],
  'yargs/helpers': ['Parser'],
};

/** `bundleApart` gives the path of a bundle of that code. Even a function that is never called takes time to parse. */
export function deferredModules(bundleApart: (name: string, code: StdinOptions) => string): Plugin {
  return {
    name: 'deferred-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: 'file' }, ({ path, importer, resolveDir }) =>
        path in DEFERRED && !importer.includes('node_modules')
          ? { path, namespace: 'deferred', pluginData: resolveDir, sideEffects: false }
          : undefined,
      );
      bundler.onResolve({ filter: /./, namespace: 'deferred' }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path, pluginData }) => {
        const names = DEFERRED[path] ?? [];
        const code = { contents: `export { ${names.join()} } from '${path}';`, resolveDir: String(pluginData) };
        const source = isBuiltin(path) ? path : bundleApart(`library-${path.match(/\w+/g)?.join('-')}.cjs`, code);
        const calls = names.map(
          (name) => `export const ${name} = (...args) => (loaded ??= require('${source}')).${name}(...args);`,
        );
        return { contents: `let loaded; ${calls.join('')} export default { ${names.join()} };` };
      });
    },
  };
}
