import type { Plugin } from 'esbuild';

/**
 * These take up to 3 ms each to load, and most runs need none of them. Where our own code imports one of the listed
 * functions, the module is loaded at the first call. `default.sync` is that method of the default export.
 */
const DEFERRED: Readonly<Record<string, readonly string[]>> = {
  './sha256.ts': ['sha256Hex'],
  'fastest-levenshtein': ['distance'],
  'node:child_process': ['execFile', 'spawn', 'spawnSync'],
  'node:crypto': ['randomBytes'],
  'node:tty': ['isatty'],
  which: ['default.sync'],
  'write-file-atomic': ['default.sync'],
};

export const deferredModules: Plugin = {
  name: 'deferred-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /./, namespace: 'file' }, ({ path, importer, resolveDir }) =>
      path in DEFERRED && !importer.includes('node_modules')
        ? { path, namespace: 'deferred', pluginData: resolveDir, sideEffects: false }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path, pluginData }) => {
      const call = (name: string): string => `(...args) => require('${path}').${name}(...args)`;
      const exports = (DEFERRED[path] ?? []).map((name) =>
        name === 'default.sync' ? `export default { sync: ${call('sync')} };` : `export const ${name} = ${call(name)};`,
      );
      return { contents: exports.join('\n'), resolveDir: String(pluginData) };
    });
  },
};
