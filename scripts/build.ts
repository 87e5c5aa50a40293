// Builds `dist/`: the bin, and a bundle for each module that is loaded with `import()`.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { bundleAll } from './bundle/bundle-all.ts';

const BIN = 'dist/mcpctl.cjs';

const files = await bundleAll('packages/cli/src/bin.ts', BIN);
rmSync(dirname(BIN), { recursive: true, force: true });
mkdirSync(dirname(BIN));
for (const { path, contents } of files) writeFileSync(path, contents);
chmodSync(BIN, 0o755);
