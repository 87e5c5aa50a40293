import type { Plugin } from 'esbuild';

/** Imported, with work at load time, for functions that we never call: yargs' platform and jsonc-parser's formatter. */
const UNUSED = /^(?:\.\.\/lib\/platform-shims\/esm\.mjs|\.\/string-intern)$/;

/**
 * write-file-atomic spends 5 ms on loading these, to name its temporary file and to delete it on a signal. We call it
 * under a lock, with a name of our own, and the next write removes whatever was left.
 */
const FOR_WRITE_FILE_ATOMIC: Readonly<Record<string, string>> = {
  'node:crypto':
    'const hash = { update: () => hash, digest: () => ({ readUInt32BE: () => Math.floor(Math.random() * 2 ** 32) }) };' +
    'exports.createHash = () => hash;',
  'signal-exit': 'exports.onExit = () => () => {};',
  worker_threads: 'exports.threadId = 0;',
};

/** Leaves out the parts of the bin's libraries that cost start-up time and do nothing for us. */
export const leanLibraries: Plugin = {
  name: 'lean-libraries',
  setup(bundler) {
    bundler.onResolve({ filter: UNUSED }, ({ path }) => ({ path, external: true, sideEffects: false }));
    bundler.onResolve({ filter: /./, namespace: 'file' }, ({ path, importer }) =>
      importer.includes('write-file-atomic') && path in FOR_WRITE_FILE_ATOMIC ? { path, namespace: 'lean' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lean' }, ({ path }) => ({ contents: FOR_WRITE_FILE_ATOMIC[path] }));
  },
};
