// Installs a copy of the working tree as users do. npm fetches what the build needs, or has them cached.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { BUNDLE, EXECUTABLE } from '../scripts/builds.ts';
import { MCP } from './support/files.ts';
import { REPOSITORY, TRUSTED, type Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const PATIENCE_MS = 600_000;

/** npm keeps the user's own home, for its registry settings and its cache. */
async function npm(cwd: string, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?:registry|cache))/.test(name)),
  );
  return promisify(execFile)('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd, env });
}

function sourceCopy() {
  const sandbox = scratch({
    ...TRUSTED,
    [MCP]: { mcpServers: { docs: { command: 'node', args: ['../source/scripts/demo/project/server.mjs', 'docs'] } } },
  });
  const isSource = (path: string) => !/(?:^|\/)(?:node_modules|dist|\.git)$/.test(path.slice(REPOSITORY.length));
  fs.cpSync(REPOSITORY, sandbox.path('source'), { recursive: true, filter: isSource });
  return sandbox;
}

async function expectWorking(sandbox: Sandbox, spec: string) {
  await npm(sandbox.root, 'install', '--global', '--prefix', sandbox.path('prefix'), spec);
  const run = (...args: string[]) => sandbox.run(args, { program: [sandbox.path('prefix/bin/mcpctl')] });
  await run('approve', 'docs');
  expect((await run('list')).stdout).toContain('✔ Connected');
  expect((await run('--help')).stdout).toContain('Usage: mcpctl');
  const isShipped = (path: string) => sandbox.exists(`prefix/lib/node_modules/mcpctl/${path}`);
  const shipped = ['LICENSE', 'dist/THIRD-PARTY-NOTICES.txt', 'dist/native', 'node_modules'].filter(isShipped);
  expect(shipped).toEqual(['LICENSE', 'dist/THIRD-PARTY-NOTICES.txt']);
}

test(
  'from the packed tarball',
  async () => {
    const sandbox = sourceCopy();
    // The other test builds from a clean clone, so this one packs the build that is there.
    const isBundle = (path: string) => path !== dirname(EXECUTABLE);
    fs.cpSync(dirname(BUNDLE), sandbox.path('source/dist'), { recursive: true, filter: isBundle });
    sandbox.write({ 'source/dist/native/mcpctl': 'the executable' });
    const { stdout } = await npm(sandbox.path('source'), 'pack', '--silent', '--ignore-scripts');
    await expectWorking(sandbox, sandbox.path(`source/${stdout.trim().split('\n').at(-1)}`));
  },
  PATIENCE_MS,
);

test(
  'from a git URL',
  async () => {
    const sandbox = sourceCopy();
    for (const args of [['init'], ['add', '.'], ['commit', '--message', 'copy']]) sandbox.git('source', ...args);
    await expectWorking(sandbox, `git+file://${sandbox.path('source')}`);
  },
  PATIENCE_MS,
);
