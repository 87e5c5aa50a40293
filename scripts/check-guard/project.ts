// A scratch repository whose servers `good` and `edited` are approved. Each server logs a mark when it starts.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { spawn, type IPty } from '@lydell/node-pty';
import { REPOSITORY, Sandbox } from '../../e2e/support/sandbox.ts';
import { QUIET_CLAUDE } from '../claude.ts';

export type Form = 'none' | 'launcher' | 'system';

const API_KEY = 'made-up';
const PATIENCE_MS = 20_000;
/** Servers start together, and a new setting takes a second or so to count. */
export const SETTLE_MS = 2000;

export class Project {
  readonly sandbox: Sandbox = new Sandbox({
    'home/.claude.json': {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [API_KEY] },
      projects: { '{ROOT}/project': { hasTrustDialogAccepted: true } },
    },
    'project/.gitignore': '.claude/',
  });
  readonly #env: Record<string, string>;
  #form: Form = 'none';
  #terminal?: { pty: IPty; exit: Promise<unknown> };
  #output = '';

  constructor(claude: string, modelUrl: string) {
    symlinkSync(claude, this.sandbox.path('bin/claude'));
    this.#env = { ...QUIET_CLAUDE, ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: modelUrl };
    this.sandbox.git('project', 'init', '-qb', 'main');
    this.define({ good: 'good', edited: 'approved' });
    this.commit();
  }

  async guardWith(form: Form): Promise<void> {
    this.#form = form;
    await this.mcpctl('approve', '--all');
    if (form !== 'none') await this.mcpctl('guard', 'install', ...(form === 'system' ? ['--system'] : []));
  }

  entry(mark: string): object {
    const server = [process.execPath, `${REPOSITORY}e2e/servers/stdio-server.mjs`];
    return {
      command: '/bin/sh',
      args: ['-c', `echo ${mark} >>"$0"; exec "$@"`, this.sandbox.path('started'), ...server],
    };
  }

  /** Writes a `.mcp.json`, from names to marks. */
  define(marks: Record<string, string>, folder: string = 'project'): void {
    const entries = Object.entries(marks).map(([name, mark]) => [name, this.entry(mark)]);
    this.sandbox.write({ [`${folder}/.mcp.json`]: { mcpServers: Object.fromEntries(entries) } });
  }

  commit(): void {
    this.sandbox.git('project', 'add', '.');
    this.sandbox.git('project', 'commit', '-qm', 'change');
  }

  async mcpctl(...args: string[]): Promise<void> {
    const { exit, stderr } = await this.sandbox.run(args);
    assert.equal(exit, 0, stderr);
  }

  async claude(args: string[], stdin?: string): Promise<string> {
    const { stdout, stderr } = await this.sandbox.run(args, { program: [this.#program()], env: this.#env, stdin });
    this.#output = stdout + stderr;
    return stdout;
  }

  async openSession(...args: string[]): Promise<void> {
    const env = { ...this.sandbox.env, ...this.#env };
    const pty = spawn(this.#program(), args, { cols: 200, rows: 50, cwd: this.sandbox.path('project'), env });
    pty.onData((text) => (this.#output += text));
    this.#terminal = { pty, exit: new Promise((resolve) => pty.onExit(resolve)) };
    await this.shows('❯');
  }

  /** The pause keeps Enter from being taken for part of a paste. */
  async enter(line: string): Promise<void> {
    this.#terminal?.pty.write(line);
    await sleep(500);
    this.#terminal?.pty.write('\r');
  }

  /** A terminal program may move the cursor in place of a space. */
  shows(text: string): Promise<void> {
    const squeezed = (each: string): string => stripVTControlCharacters(each).replace(/\s/g, '');
    return this.until(`"${text}" is shown`, () => squeezed(this.#output).includes(squeezed(text)));
  }

  async until(what: string, isSo: () => boolean): Promise<void> {
    for (const deadline = Date.now() + PATIENCE_MS; !isSo(); await sleep(50)) {
      assert(
        Date.now() < deadline,
        `Gave up waiting until ${what}.\n${stripVTControlCharacters(this.#output).slice(-600)}`,
      );
    }
  }

  /** Exactly these marks are logged from the start of `action` on. */
  async starts(expected: string[], action: () => Promise<unknown>): Promise<void> {
    assert.deepEqual(await this.marksOf(expected, action), expected.toSorted());
  }

  /** The marks that are logged from the start of `action` until a while after the expected ones. */
  async marksOf(expected: string[], action: () => Promise<unknown>): Promise<string[]> {
    const logged = (): string[] => [...new Set(this.sandbox.read('started').split('\n').filter(Boolean))].sort();
    this.sandbox.write({ started: '' });
    await action();
    await this.until(`${expected.join(' and ')} started`, () => expected.every((mark) => logged().includes(mark)));
    await sleep(SETTLE_MS);
    return logged();
  }

  async close(): Promise<void> {
    this.#terminal?.pty.kill();
    await this.#terminal?.exit;
    if (this.#form === 'system') await this.mcpctl('guard', 'uninstall');
    this.sandbox.remove();
  }

  #program(): string {
    return this.sandbox.path(this.#form === 'launcher' ? 'home/.claude/mcpctl/bin/claude' : 'bin/claude');
  }
}
