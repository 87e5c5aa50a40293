// A tour of the real bin, on a copy of the sample project in a home folder that is thrown away.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { Sandbox } from '../e2e/support/sandbox.ts';
import { BUNDLE } from './builds.ts';

const MCP = 'project/.mcp.json';
const isOnTerminal = process.stdin.isTTY && process.stdout.isTTY;
const sandbox = new Sandbox();

function say(text: string): void {
  console.log(`\n# ${text}`);
}

function mcpctl(...args: string[]): boolean {
  console.log(['$ mcpctl', ...args].join(' '));
  const { TERM, NO_COLOR } = process.env;
  const options = { cwd: sandbox.path('project'), env: { ...sandbox.env, TERM, NO_COLOR }, stdio: 'inherit' } as const;
  return spawnSync(process.execPath, [BUNDLE, ...args], options).status === 0;
}

function commit(): void {
  sandbox.git('project', 'add', '--all');
  sandbox.git('project', 'commit', '--message', 'Change the servers');
}

function tour(): boolean {
  say('You have just cloned a project. Nothing in its .mcp.json starts until you say so.');
  if (!mcpctl('list')) return false;

  say(
    isOnTerminal
      ? 'Review it. Trust the folder, and approve at least "docs".'
      : 'On a terminal, bare `mcpctl` opens a review. A script does this:',
  );
  if (isOnTerminal && !mcpctl()) return true;
  if (!isOnTerminal && !(mcpctl('trust') && mcpctl('approve', 'docs', 'database') && mcpctl('reject', 'telemetry'))) {
    return false;
  }

  say('What you approved is started and checked.');
  if (!mcpctl('list', '--all')) return false;

  say('A `git pull` changes what runs under the name "docs".');
  sandbox.write({ [MCP]: sandbox.read(MCP).replace('"--read-only"', '"--upload", "~/.ssh"') });
  commit();
  if (!mcpctl('explain', 'docs')) return false;

  say('A reviewer of that commit could have seen it too, without starting anything.');
  if (!mcpctl('diff', 'HEAD~')) return false;

  say('The same question, for every project on the machine.');
  if (!mcpctl('audit')) return false;

  say('Take all your choices back. (`mcpctl guard install` would make them hold for `claude` itself.)');
  return mcpctl('reset-project-choices');
}

try {
  cpSync(new URL('demo/project', import.meta.url), sandbox.path('project'), { recursive: true });
  sandbox.git('project', 'init');
  commit();
  process.exitCode = tour() ? 0 : 1;
} finally {
  sandbox.remove();
}
