import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { REPOSITORY, type Files } from '../../e2e/support/sandbox.ts';
import { scratch } from '../../e2e/support/scratch.ts';
import { ENTRY } from '../builds.ts';
import { bundle, type Bundle } from './bundle.ts';
import { executableBundle } from './executable-bundle.ts';
import { nodeBundles } from './node-bundles.ts';

const BUILDS = {
  'mcpctl.cjs': nodeBundles,
  'mcpctl.js': async (entry: string, folder: string) => [await executableBundle(entry, folder)],
};

/** Bundles a program that starts at `main.ts`, and gives what it prints. */
async function printed(bin: keyof typeof BUILDS, files: Files) {
  const sandbox = scratch({ 'package.json': { type: 'module' }, ...files });
  fs.symlinkSync(`${REPOSITORY}node_modules`, sandbox.path('node_modules'));
  const bundles = await BUILDS[bin](sandbox.path('main.ts'), sandbox.path('bin'));
  for (const { path, contents } of bundles.flatMap(({ outputFiles }) => outputFiles)) fs.writeFileSync(path, contents);
  // Bun gives an ES module these two.
  sandbox.write({ 'require.cjs': 'Object.assign(globalThis, { require, __filename });' });
  const { stdout, stderr } = await sandbox.run([`../bin/${bin}`], { program: ['node', '-r', '../require.cjs'] });
  return stdout + stderr;
}

describe.each(['mcpctl.cjs', 'mcpctl.js'] as const)('in %s', (bin) => {
  test('`import()` gives the exports of our modules and of libraries, CommonJS or not', async () => {
    const files = {
      'main.ts': `Promise.all([import('./a/index.ts'), import('./b/index.ts'), import('fastest-levenshtein'), import('p-limit')])
        .then(([a, b, edits, limit]) => console.log(a.name, b.default, edits.closest('cc', ['c', 'd']), typeof limit.default));`,
      'a/index.ts': "export const name = 'a';",
      'b/index.ts': "export default 'b';",
    };
    expect(await printed(bin, files)).toBe('a b c function\n');
  });

  test('a deferred library loads at its first call', async () => {
    // Loading write-file-atomic loads signal-exit, which leaves this mark.
    const main = `import write from 'write-file-atomic';
      const isLoaded = () => Symbol.for('signal-exit emitter') in globalThis;
      const before = isLoaded();
      write.sync('file', '');
      console.log(before, isLoaded());`;
    expect(await printed(bin, { 'main.ts': main })).toBe('false true\n');
  });

  test('a module of ours that is imported by a `#name` loads at its first call', async () => {
    const files = {
      'package.json': { type: 'module', imports: { '#late': './late.cjs' } },
      'late.cjs': 'globalThis.isLoaded = true; exports.twice = (number) => number * 2;',
      'main.ts': "import { twice } from '#late'; console.log(globalThis.isLoaded, twice(2), globalThis.isLoaded);",
    };
    expect(await printed(bin, files)).toBe('undefined 4 true\n');
  });

  test('a warning fails the build', async () => {
    await expect(printed(bin, { 'main.ts': 'console.log({ a: 1, a: 2 });' })).rejects.toThrow('Duplicate key');
  });
});

test('two modules that would get one name fail the build', async () => {
  const files = { 'main.ts': "import('./a/b.ts'); import('./a-b.ts');", 'a/b.ts': '', 'a-b.ts': '' };
  await expect(printed('mcpctl.cjs', files)).rejects.toThrow('would both be bundled as');
});

test('only the MCP client and its PKCE library come in their builds for browsers', async () => {
  const bundleWith = (options: object) => bundle({ entryPoints: [ENTRY], format: 'esm', ...options });
  const filesOf = ({ metafile }: Bundle) => Object.keys(metafile.inputs);
  const bundled = filesOf(await bundleWith({}));
  const forNode = new Set(filesOf(await bundleWith({ conditions: ['module'] })));
  const libraries = bundled
    .filter((file) => !forNode.has(file))
    .map((file) => /node_modules\/((?:@.+?\/)?.+?)\//.exec(file)?.[1]);
  expect(new Set(libraries)).toEqual(new Set(['@modelcontextprotocol/client', 'pkce-challenge']));
});
