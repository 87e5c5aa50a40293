// A case is a small world of files, a few commands, and what `claude mcp` did there.
// `{ROOT}` is the scratch folder, `{STUB}` a stdio server and `{HTTP}` a remote one.
import { readdirSync, readFileSync } from 'node:fs';
import type { Files } from '../support/sandbox.ts';

export interface Step {
  args: string[];
  stdin?: string;
  cwd?: string;
  env?: Record<string, string>;
  /** Written before the step. */
  write?: Files;
  /** Text that must, or must never, be in stdout or stderr. */
  mentions?: string[];
  never?: string[];
  /** In `stdout`, `{*}` is any text within a line and `{...}` any at all. `started` are the servers that were reached. */
  expect: { exit: number; stdout: string; started: string[] };
}

export interface Case {
  name: string;
  /** Why mcpctl departs from Claude Code here. Such a case is written, not recorded. */
  differs?: string;
  /** `home/` is the home folder, `project/` the working folder and `managed/` the managed policy folder. */
  files?: Files;
  dirs?: string[];
  links?: Record<string, string>;
  /** Each is a folder, then git's arguments. */
  git?: string[][];
  cwd?: string;
  env?: Record<string, string>;
  steps: Step[];
  /** The new value of every config file that changes. Of `.claude.json`, only the MCP and trust keys count. */
  changed: Files;
  /** Compared as text, and not compared at all. */
  exactFiles?: string[];
  ignoreFiles?: string[];
}

export function readCases(): Case[] {
  const folder = new URL('cases/', import.meta.url);
  return readdirSync(folder).flatMap((name): Case[] => JSON.parse(readFileSync(new URL(name, folder), 'utf8')));
}

export function hasManagedFiles({ files = {} }: Case): boolean {
  return Object.keys(files).some((path) => path.startsWith('managed/'));
}
