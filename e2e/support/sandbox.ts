// A scratch home and project for the built bin, with nothing of this machine's environment.
import { execFileSync, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { MCPCTL } from './build-under-test.ts';

export { REPOSITORY } from '../../scripts/builds.ts';
export { BIN, MCPCTL, onNode } from './build-under-test.ts';

/** Path within the sandbox to a JSON value, or to exact text or bytes. `{ROOT}` is the sandbox's folder. */
export type Files = Record<string, unknown>;

export const TRUSTED = { 'home/.claude.json': { projects: { '{ROOT}/project': { hasTrustDialogAccepted: true } } } };

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string;
  /** The program and its first arguments. The build under test by default. */
  program?: string[];
  /** The user and group id to run as. Only root may give it. */
  user?: number;
}

export interface Result {
  exit: number | NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'mcpctl-')));
  readonly env = {
    HOME: this.path('home'),
    PATH: [this.path('bin'), dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    TMPDIR: this.path('tmp'),
    LANG: 'C.UTF-8',
  };

  constructor(files: Files = {}) {
    for (const folder of ['home', 'project', 'tmp', 'bin']) fs.mkdirSync(this.path(folder));
    this.write(files);
  }

  path(relative: string): string {
    return join(this.root, relative);
  }

  write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(path)), { recursive: true });
      const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
      fs.writeFileSync(this.path(path), Buffer.isBuffer(content) ? content : text.replaceAll('{ROOT}', this.root));
    }
  }

  /** Puts a Node script on the sandbox's `PATH`. */
  install(name: string, source: string): void {
    this.write({ [`bin/${name}`]: `#!${process.execPath}\n${source}` });
    fs.chmodSync(this.path(`bin/${name}`), 0o755);
  }

  read(path: string): string {
    return fs.readFileSync(this.path(path), 'utf8');
  }

  json(path: string): ReturnType<typeof JSON.parse> {
    return JSON.parse(this.read(path));
  }

  exists(path: string): boolean {
    return fs.existsSync(this.path(path));
  }

  git(folder: string, ...args: string[]): string {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    const options = { cwd: this.path(folder), env: this.env, stdio: 'pipe', encoding: 'utf8' } as const;
    return execFileSync('git', [...identity, ...args], options);
  }

  start(args: string[], options: RunOptions = {}): { child: ChildProcessWithoutNullStreams; done: Promise<Result> } {
    const [program = '', ...first] = options.program ?? MCPCTL;
    const child = spawn(program, [...first, ...args], {
      cwd: this.path(options.cwd ?? 'project'),
      env: { ...this.env, ...options.env },
      uid: options.user,
      gid: options.user,
    });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => (output[stream] += text));
    }
    child.stdin.on('error', () => {}).end(options.stdin ?? '');
    const done = new Promise<Result>((resolve, reject) => {
      child.on('error', reject).on('close', (code, signal) => resolve({ exit: code ?? signal, ...output }));
    });
    return { child, done };
  }

  run(args: string[], options?: RunOptions): Promise<Result> {
    return this.start(args, options).done;
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}
