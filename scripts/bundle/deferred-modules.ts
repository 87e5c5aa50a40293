import { createRequire } from 'node:module';
import type { Plugin } from 'esbuild';

const require = createRequire(import.meta.url);

const BUILTINS = /^node:(?:crypto|child_process|tty)$/;
/** We call only their `sync`. */
const LIBRARIES = /^(?:which|write-file-atomic)$/;

/**
 * These modules take 1 to 3 ms each to load, and most runs need none of them. Where our own code imports their
 * functions, the module is loaded at the first call.
 */
export const deferredModules: Plugin = {
  name: 'deferred-modules',
  setup(bundler) {
    for (const filter of [BUILTINS, LIBRARIES]) {
      bundler.onResolve({ filter, namespace: 'file' }, ({ path, importer, resolveDir }) =>
        importer.includes('node_modules') ? undefined : { path, namespace: 'deferred', pluginData: resolveDir },
      );
    }
    bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path, pluginData }) => {
      const call = (name: string): string => `(...args) => require('${path}').${name}(...args)`;
      if (LIBRARIES.test(path)) {
        return { contents: `export default { sync: ${call('sync')} };`, resolveDir: String(pluginData) };
      }
      const functions = Object.keys(require(path) as object).filter((name) => /^[a-z]/.test(name));
      return { contents: functions.map((name) => `export const ${name} = ${call(name)};`).join('\n') };
    });
  },
};
