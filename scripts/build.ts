// Builds the npm package's files in `dist/`: the bin, and a bundle for each module that is loaded late.
import { chmodSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUNDLE, ENTRY, EXECUTABLE } from './builds.ts';
import { nodeBundles } from './bundle/node-bundles.ts';
import { NOTICES, noticesFor } from './bundle/notices.ts';

const folder = dirname(BUNDLE);
const bundles = await nodeBundles(ENTRY, folder);

mkdirSync(folder, { recursive: true });
for (const name of readdirSync(folder)) {
  if (join(folder, name) !== dirname(EXECUTABLE)) rmSync(join(folder, name), { recursive: true });
}
for (const { path, contents } of bundles.flatMap(({ outputFiles }) => outputFiles)) writeFileSync(path, contents);
writeFileSync(join(folder, NOTICES), noticesFor(bundles));
chmodSync(BUNDLE, 0o755);
