import type { Plugin } from 'esbuild';

/** Imported, with work at load time, for functions that we never call: yargs' platform and jsonc-parser's formatter. */
const UNUSED = /^(?:\.\.\/lib\/platform-shims\/esm\.mjs|\.\/string-intern)$/;

/** By library: the imports that take it milliseconds to load, and the code that it gets instead. */
const STUBS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  // To name its temporary file and to delete it on a signal. We call it under a lock, with a name of our own, and the
  // next write removes whatever was left.
  'write-file-atomic': {
    'node:crypto':
      'const hash = { update: () => hash, digest: () => ({ readUInt32BE: () => Math.floor(Math.random() * 2 ** 32) }) };' +
      'exports.createHash = () => hash;',
    'signal-exit': 'exports.onExit = () => () => {};',
    worker_threads: 'exports.threadId = 0;',
  },
  // To read options from a config file, and we declare none.
  'yargs-parser': { 'node:module': 'export const createRequire = undefined;' },
  // React's developer tools, for when `DEV` is `true`.
  ink: { './devtools.js': '' },
  // For the asynchronous `which`.
  isexe: { 'node:fs/promises': '' },
};

/** Leaves out the parts of the bin's libraries that cost start-up time and do nothing for us. */
export const leanLibraries: Plugin = {
  name: 'lean-libraries',
  setup(bundler) {
    bundler.onResolve({ filter: UNUSED }, ({ path }) => ({ path, external: true, sideEffects: false }));
    bundler.onResolve({ filter: /./, namespace: 'file' }, ({ path, importer }) => {
      const [, library = ''] = /.*node_modules.([\w-]+)/.exec(importer) ?? [];
      const stub = STUBS[library]?.[path];
      return stub === undefined ? undefined : { path, namespace: 'lean', pluginData: stub };
    });
    bundler.onLoad({ filter: /./, namespace: 'lean' }, ({ pluginData }) => ({ contents: String(pluginData) }));
  },
};
