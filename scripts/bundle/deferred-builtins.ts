import { createRequire } from 'node:module';
import type { Plugin } from 'esbuild';

const require = createRequire(import.meta.url);

/**
 * `node:crypto` and `node:child_process` take 1 to 2 ms each to load, and most runs need neither. Where our own code
 * imports their functions, the module is loaded at the first call.
 */
export const deferredBuiltins: Plugin = {
  name: 'deferred-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:(crypto|child_process)$/, namespace: 'file' }, ({ path, importer }) =>
      importer.includes('node_modules') ? undefined : { path, namespace: 'deferred' },
    );
    bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
      contents: Object.keys(require(path) as object)
        .filter((name) => /^[a-z]/.test(name))
        .map((name) => `export const ${name} = (...args) => require('${path}').${name}(...args);`)
        .join('\n'),
    }));
  },
};
