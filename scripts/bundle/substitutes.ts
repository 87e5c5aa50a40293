import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';

/** Modules of our libraries that cost start-up time for nothing we use, and the files that are bundled instead. */
const SUBSTITUTES: readonly (readonly [specifier: RegExp, file: string])[] = [
  [/^\.\/lib\/platform-shims\/esm\.mjs$/, 'packages/cli/src/yargs-platform.ts'],
  [/^react-devtools-core$/, 'scripts/bundle/no-devtools.ts'],
];

export const substitutes: Plugin = {
  name: 'substitutes',
  setup(bundler) {
    for (const [filter, file] of SUBSTITUTES) bundler.onResolve({ filter }, () => ({ path: resolve(file) }));
  },
};
