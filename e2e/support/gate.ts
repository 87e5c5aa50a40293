// A project behind the gate, and a stand-in for `claude` that says what it would start.
import { MCP, mcpServers } from './files.ts';
import { REPOSITORY, TRUSTED, type Files, type Sandbox } from './sandbox.ts';
import { scratch } from './scratch.ts';

/** Beside `ok`, another version of `changed`, and a new server. */
export const PULLED = { mcpServers: { ...mcpServers('ok', 'pending').mcpServers, changed: { command: 'other' } } };

export function installClaude(sandbox: Sandbox, name = 'claude'): void {
  sandbox.install(name, `require(${JSON.stringify(`${REPOSITORY}e2e/servers/claude.cjs`)});`);
}

/** `ok` and `changed` are approved as they stand. */
export async function approvedProject(): Promise<Sandbox> {
  const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('ok', 'changed') });
  installClaude(sandbox);
  await sandbox.run(['approve', 'ok', 'changed']);
  return sandbox;
}

/** `ok` is approved, `changed` was approved as something else, and `pending` never. */
export async function pulledProject(files: Files = {}): Promise<Sandbox> {
  const sandbox = await approvedProject();
  sandbox.write({ [MCP]: PULLED, ...files });
  return sandbox;
}

export function commitAll(sandbox: Sandbox, folder = 'project'): void {
  if (!sandbox.exists(`${folder}/.git`)) sandbox.git(folder, 'init', '-qb', 'main');
  sandbox.write({ [`${folder}/.gitignore`]: '.claude/' });
  sandbox.git(folder, 'add', '.');
  sandbox.git(folder, 'commit', '-qm', 'change');
}

export async function seenByClaude(sandbox: Sandbox, ...args: string[]) {
  return JSON.parse((await sandbox.run(['run', ...args])).stdout);
}

/** What `claude` starts without the gate. */
export async function startedByPlainClaude(sandbox: Sandbox, cwd = 'project'): Promise<string[]> {
  return JSON.parse((await sandbox.run(['-p'], { cwd, program: [sandbox.path('bin/claude')] })).stdout).started;
}
