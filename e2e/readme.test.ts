// Runs the README's examples, each in a fresh clone of the demo project. docs/architecture.md gives the convention.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { MCP } from './support/files.ts';
import { BIN, REPOSITORY, type Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

const README = fs.readFileSync(join(REPOSITORY, 'README.md'), 'utf8');
const BLOCK = /^(?:<!-- before: (.*) -->\n+)?```(console|sh)\n([^]*?)^```/gm;
/** The review, until a key is pressed. */
const ON_TERMINAL = /^mcpctl\s*(?:#|$)/;

function examples(language: string) {
  const blocks = [...README.matchAll(BLOCK)].filter((block) => block[2] === language);
  return blocks.map(({ 1: before = ':', 3: text = '', index }) => ({
    line: README.slice(0, index).split('\n').length,
    before,
    text,
  }));
}

/** `git pull` there changes the server `docs`, and `npx` starts the demo's server instead of fetching one. */
async function demoClone(before: string): Promise<Sandbox> {
  const sandbox = scratch();
  fs.symlinkSync(BIN, sandbox.path('bin/mcpctl'));
  sandbox.install('npx', `import(${JSON.stringify(sandbox.path('project/server.mjs'))});`);
  fs.cpSync(join(REPOSITORY, 'scripts/demo/project'), sandbox.path('origin'), { recursive: true });
  for (const args of [
    ['init', '--initial-branch=main'],
    ['add', '.'],
    ['commit', '-m', 'Start'],
  ]) {
    sandbox.git('origin', ...args);
  }
  sandbox.git('.', 'clone', 'origin', 'project');
  sandbox.write({ 'origin/.mcp.json': sandbox.read(MCP).replace('"--read-only"', '"--upload", "~/.ssh"') });
  sandbox.git('origin', 'commit', '-am', 'Change docs');
  expect(await shell(sandbox, before)).toMatchObject({ exit: 0 });
  return sandbox;
}

function shell(sandbox: Sandbox, command: string) {
  return sandbox.run([], { program: ['sh', '-c', `exec 2>&1; ${command}`] });
}

async function outputOf(sandbox: Sandbox, command: string, shown: string): Promise<string> {
  const output = ON_TERMINAL.test(command)
    ? await onTerminal(sandbox, [], { columns: 80 }).waitFor(shown.split('\n').findLast((line) => line !== '…')!)
    : (await shell(sandbox, command)).stdout;
  return output
    .replace(/ +$/gm, '')
    .replaceAll(sandbox.path('project'), '/home/sam/shop')
    .replaceAll(sandbox.path('home'), '/home/sam');
}

test.each(examples('console'))('the session at line $line prints what it shows', async ({ before, text }) => {
  const sandbox = await demoClone(before);
  const steps = text.split(/^\$ /m).slice(1);
  expect(steps).not.toEqual([]);
  for (const step of steps) {
    const [command = '', ...lines] = step.trimEnd().split('\n');
    const shown = lines.join('\n');
    const output = (await outputOf(sandbox, command, shown)).trimEnd();
    const pattern = `${shown}\n`.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/^…\n/gm, '(?:.*\n)*');
    expect(new RegExp(`^${pattern}$`).test(`${output}\n`) ? shown : output).toBe(shown);
  }
});

test.each(examples('sh').filter(({ text }) => /^mcpctl /m.test(text)))(
  'the mcpctl commands at line $line succeed',
  async ({ before, text }) => {
    const sandbox = await demoClone(before);
    for (const command of text.split('\n').filter((line) => line.startsWith('mcpctl ') && !ON_TERMINAL.test(line))) {
      expect({ command, ...(await shell(sandbox, command)) }).toMatchObject({ command, exit: 0 });
    }
  },
);

test('every npm script that it names exists', () => {
  const { scripts } = JSON.parse(fs.readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
  const named = [...README.matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
});
