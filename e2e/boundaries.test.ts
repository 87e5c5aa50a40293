// The rules of docs/architecture.md on who may import what.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { REPOSITORY } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const FORBIDDEN = {
  core: ['node:fs', 'fs', 'node:fs/promises', 'node:child_process', 'which', '@mcpctl/store', '../../store/src/a.ts'],
  store: ['@mcpctl/connect/sign-in', '@mcpctl/commands', 'ink', 'yargs'],
  connect: ['@mcpctl/store', 'react', 'yargs/helpers'],
  dialog: ['@mcpctl/store', '../../store/src/a.ts', 'node:fs', 'yargs'],
  commands: ['node:fs', 'node:fs/promises', '@mcpctl/cli', 'ink', 'yargs'],
  cli: ['@mcpctl/store', 'react'],
};
const ALLOWED = {
  core: ['valibot', './a.ts', '../text/a.ts'],
  store: ['@mcpctl/core', 'node:fs'],
  connect: ['@mcpctl/core', 'node:http'],
  dialog: ['@mcpctl/core', 'ink', 'react'],
  commands: ['@mcpctl/store', '@mcpctl/connect/sign-in', '@mcpctl/dialog'],
  cli: ['@mcpctl/commands', 'yargs'],
};

/** For each import, a file with its static form and one with its dynamic form. */
function sources(imports: Record<string, string[]>): Record<string, string> {
  const files = Object.entries(imports).flatMap(([owner, specifiers]) =>
    specifiers.flatMap((specifier) => {
      const stem = `packages/${owner}/src/uses-${specifier.replace(/\W/g, '-')}`;
      return [
        [`${stem}.ts`, `import { a } from '${specifier}';\nexport const b = a;\n`],
        [`${stem}-late.ts`, `export const b = import('${specifier}');\n`],
      ];
    }),
  );
  return Object.fromEntries(files);
}

test("the linter refuses each import that crosses a package's boundary, and no other", async () => {
  const config = fs.readFileSync(join(REPOSITORY, '.oxlintrc.json'), 'utf8');
  const sandbox = scratch({ '.oxlintrc.json': config, ...sources(FORBIDDEN), ...sources(ALLOWED) });
  const program = [join(REPOSITORY, 'node_modules/.bin/oxlint')];
  const { exit, stdout } = await sandbox.run(['--format=json'], { program, cwd: '.' });
  const refused = new Set(JSON.parse(stdout).diagnostics.map(({ filename }: { filename: string }) => filename));
  expect([exit, refused]).toEqual([1, new Set(Object.keys(sources(FORBIDDEN)))]);
});

test('no command imports another', () => {
  const importsOf = (file: string, pattern: RegExp) =>
    [...fs.readFileSync(file, 'utf8').matchAll(pattern)].map(([, path = '']) => join(dirname(file), path));
  const commands = importsOf(join(REPOSITORY, 'packages/commands/src/index.ts'), /import\('(\..+?)'\)/g);
  const crossings = commands.flatMap((file) =>
    importsOf(file, /(?:from |import\()'(\..+?)'/g)
      .filter((imported) => commands.includes(imported))
      .map((imported) => `${file} imports ${imported}`),
  );
  expect(commands.length).toBeGreaterThan(10);
  expect(crossings).toEqual([]);
});
