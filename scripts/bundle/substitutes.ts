import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';

/** Modules of our libraries that cost start-up time for nothing we use, and the files that are bundled instead. */
const SUBSTITUTES: readonly (readonly [specifier: RegExp, file: string])[] = [
  [/^@modelcontextprotocol\/client\/_shims$/, 'packages/connect/src/stand-ins/client-shims.ts'],
  [/^zod\/v4$/, 'packages/connect/src/stand-ins/deferred-zod.ts'],
  [/^pkce-challenge$/, 'packages/connect/src/stand-ins/deferred-pkce.ts'],
];

/** The modules in which `Headers` and `Response` are not to mean Node's. */
const FETCH_USERS = /@modelcontextprotocol.client.dist.+\.mjs$|packages.connect.src.(?:remote|oauth).+\.ts$/;
const FETCH_CLASSES = resolve('packages/connect/src/stand-ins/fetch-classes.ts');

export const substitutes: Plugin = {
  name: 'substitutes',
  setup(bundler) {
    for (const [filter, file] of SUBSTITUTES) {
      // Our own code still gets the original, so that a substitute can build on it.
      bundler.onResolve({ filter }, ({ importer }) =>
        importer.includes('node_modules') ? { path: resolve(file) } : undefined,
      );
    }
    bundler.onLoad({ filter: FETCH_USERS }, async ({ path }) => ({
      contents: `import { Headers, Response } from ${JSON.stringify(FETCH_CLASSES)};${await readFile(path, 'utf8')}`,
      loader: 'default',
    }));
  },
};
