// Times whole processes of both builds, interleaved with Claude Code (or with bare Node), each in a scratch home.
// Usage: npm run bench -- [--claude PATH] [--runs 31] [--only PATTERN]
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startHttpStub } from '../e2e/conformance/stub-http.ts';
import { onNode, REPOSITORY, Sandbox, type Files } from '../e2e/support/sandbox.ts';
import { median, peakMemory, time, type Subject } from './bench/measure.ts';
import { STATE, type Row } from './bench/row.ts';
import { ROWS } from './bench/rows.ts';
import { EXECUTABLE } from './builds.ts';
import { asClaudeMcp, QUIET_CLAUDE } from './claude.ts';

const BUILDS = [[EXECUTABLE], onNode()];
const WARM_UP_RUNS = 2;
const SLOW_ROW_RUNS = 5;

const { values: options } = parseArgs({
  options: {
    claude: { type: 'string' },
    runs: { type: 'string', default: '31' },
    only: { type: 'string', default: '' },
  },
});
const http = await startHttpStub(() => {});

const settledState = options.claude === undefined ? {} : await stateAfterFirstRun(resolve(options.claude));

/** Claude Code rewrites a `.claude.json` that it has never seen, which would count against it on every run. */
async function stateAfterFirstRun(claude: string): Promise<Files> {
  const sandbox = new Sandbox();
  await sandbox.run(['mcp', 'list'], { program: [claude], env: QUIET_CLAUDE });
  const state: Files = sandbox.json(STATE);
  sandbox.remove();
  return state;
}

function subjectOf(row: Row, command: readonly string[], overrides: Partial<Subject> = {}): Subject {
  const sandbox = new Sandbox({ 'bin/claude': '#!/bin/sh\necho "$@"\n' });
  chmodSync(sandbox.path('bin/claude'), 0o755);
  copyFileSync(join(REPOSITORY, 'e2e/conformance/stub-stdio.mjs'), sandbox.path('stub.mjs'));
  sandbox.git('project', 'init', '--quiet');
  const files: Files = JSON.parse(
    JSON.stringify(typeof row.files === 'function' ? row.files() : row.files)
      .replaceAll('{HTTP}', http.url)
      .replaceAll('{STUB}', sandbox.path('stub.mjs')),
  );
  const prepare = (): void => {
    rmSync(sandbox.path('home/.claude/mcp-needs-auth-cache.json'), { force: true });
    sandbox.write({ ...files, [STATE]: { ...settledState, ...(files[STATE] as Files) } });
  };
  return { sandbox, command, output: row.output, onTerminal: row.onTerminal, prepare, ...overrides };
}

async function ourSubject(row: Row, build: readonly string[]): Promise<Subject> {
  const subject = subjectOf(row, [...build, ...row.args]);
  subject.prepare();
  return { ...subject, command: (await row.setUp?.(subject.sandbox, build)) ?? subject.command };
}

/** Claude Code gets the files without the row's set-up, so that its `list` has no approved server to start. */
function baselineOf(row: Row): Subject {
  if (options.claude === undefined) {
    return subjectOf(row, [process.execPath, '-e', '0'], { output: /^$/, onTerminal: false });
  }
  const claude = resolve(options.claude);
  if (row.againstList) {
    return subjectOf(row, [claude, 'mcp', 'list'], { output: /Pending|Connected/, onTerminal: false });
  }
  return subjectOf(row, [claude, ...asClaudeMcp(row.args)]);
}

async function measure(row: Row): Promise<string[]> {
  const subjects = [...(await Promise.all(BUILDS.map((build) => ourSubject(row, build)))), baselineOf(row)];
  const runs = Math.min(Number(options.runs), row.isSlow ? SLOW_ROW_RUNS : Infinity);
  const times = subjects.map((): number[] => []);
  const memory: string[] = [];
  try {
    for (let run = -WARM_UP_RUNS; run < runs; run++) {
      for (const [index, subject] of subjects.entries()) times[index]?.push(await time(subject));
    }
    for (const subject of subjects) memory.push((await peakMemory(subject))?.toFixed(0) ?? '–');
  } finally {
    for (const { sandbox } of subjects) sandbox.remove();
  }
  const medians = times.map((each) => median(each.slice(WARM_UP_RUNS)));
  const theirs = medians.pop() ?? NaN;
  const ours = medians.flatMap((each) => [each.toFixed(0), (each / theirs).toFixed(2)]);
  const mark = row.againstList && options.claude !== undefined ? ' †' : '';
  return [row.name + mark, theirs.toFixed(0), ...ours, memory.join(' / ')];
}

const baseline = options.claude === undefined ? 'bare Node' : 'Claude Code';
const printRow = (cells: readonly string[]): void => console.log(`| ${cells.join(' | ')} |`);
printRow(['work', `${baseline}, ms`, 'executable, ms', 'ratio', 'npm, ms', 'ratio', 'memory, MB']);
printRow(['---', '--:', '--:', '--:', '--:', '--:', '--:']);
for (const row of ROWS.filter(({ name }) => new RegExp(options.only).test(name))) printRow(await measure(row));
if (options.claude !== undefined) console.log('\n† Against `claude mcp list` on the same files.');
console.log(`\nMemory is that of the executable, the npm package and ${baseline}, in that order.`);
http.close();
