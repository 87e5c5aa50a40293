import fs from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Sandbox, type Files, type Result, type RunOptions } from '../support/sandbox.ts';
import type { Case, Step } from './case.ts';
import { configFiles } from './config-files.ts';
import { startHttpStub } from './stub-http.ts';

export type Runner = (sandbox: Sandbox, args: string[], options: RunOptions) => Promise<Result>;

/** Plays a case, and gives the ways in which the run differed from it. */
export async function play(c: Case, run: Runner): Promise<string[]> {
  const sandbox = new Sandbox();
  const http = await startHttpStub((name) => fs.appendFileSync(sandbox.path('started.log'), `${name}\n`));
  const holes = Object.entries({ '{STUB}': sandbox.path('stub.mjs'), '{HTTP}': http.url, '{ROOT}': sandbox.root });
  const portable = (text: string): string => holes.reduce((t, [hole, value]) => t.replaceAll(value, hole), text);
  const filled: Case = JSON.parse(
    holes.reduce((text, [hole, value]) => text.replaceAll(hole, value), JSON.stringify(c)),
  );
  try {
    layOut(filled, sandbox);
    const before = configFiles(c, sandbox.root, portable);
    const differences: string[] = [];
    for (const step of filled.steps) {
      sandbox.write({ 'started.log': '', ...step.write });
      const result = await run(sandbox, step.args, {
        cwd: step.cwd ?? c.cwd,
        env: { ...filled.env, ...step.env },
        stdin: step.stdin,
      });
      const started = [...new Set(sandbox.read('started.log').replaceAll('{ROOT}', sandbox.root).split('\n'))]
        .filter(Boolean)
        .sort();
      differences.push(...compare(step, result, started).map((difference) => `${step.args.join(' ')}: ${difference}`));
    }
    const changed = changesBetween(before, configFiles(c, sandbox.root, portable));
    return [...differences, ...unless(same(changed, c.changed), 'changed files', c.changed, changed)];
  } finally {
    http.close();
    sandbox.remove();
  }
}

function layOut({ files = {}, dirs = [], links = {}, git = [] }: Case, sandbox: Sandbox): void {
  fs.copyFileSync(new URL('stub-stdio.mjs', import.meta.url), sandbox.path('stub.mjs'));
  for (const folder of dirs) fs.mkdirSync(sandbox.path(folder), { recursive: true });
  sandbox.write(files);
  for (const [path, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(sandbox.path(path)), { recursive: true });
    fs.symlinkSync(target, sandbox.path(path));
  }
  for (const [folder = '', ...args] of git) sandbox.git(folder, ...args);
}

function compare(
  { expect, mentions = [], never = [] }: Step,
  { exit, stdout, stderr }: Result,
  started: string[],
): string[] {
  const said = stdout + stderr;
  return [
    ...unless(exit === expect.exit, 'exit status', expect.exit, [exit, stderr]),
    ...unless(matches(expect.stdout, stdout), 'stdout', expect.stdout, stdout),
    ...unless(same(started, expect.started), 'servers started', expect.started, started),
    ...mentions.flatMap((text) => unless(said.includes(text), 'a mention', text, said)),
    ...never.flatMap((text) => unless(!said.includes(text), 'no mention', text, said)),
  ];
}

function changesBetween(before: Files, after: Files): Files {
  const paths = Object.keys({ ...before, ...after }).filter((path) => !same(before[path] ?? null, after[path] ?? null));
  return Object.fromEntries(paths.map((path) => [path, after[path] ?? null]));
}

function matches(pattern: string, text: string): boolean {
  const escaped = pattern.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${escaped.replaceAll('\\{\\*\\}', '.*').replaceAll('\\{\\.\\.\\.\\}', '[^]*')}$`).test(text);
}

/** Through JSON, because under jest objects from different realms are never strictly equal. */
function same(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
}

function unless(holds: boolean, what: string, wanted: unknown, got: unknown): string[] {
  return holds ? [] : [`${what}: wanted ${JSON.stringify(wanted)}, got ${JSON.stringify(got)}`];
}
