// The rows for a repository's files, the guard, and many projects.
import { chmodSync } from 'node:fs';
import { TRUSTED, type Files, type Sandbox } from '../../e2e/support/sandbox.ts';
import { helperScript } from '../../packages/commands/src/guard/scripts.ts';
import { LOCAL, MCP, own, pending, PINS, STATE, usual, type Row } from './row.ts';

const SETTINGS = 'home/.claude/settings.json';
/** About a quarter of real entries run a script of their repository's. */
const PROJECTS_PER_SCRIPT = 4;

function times(count: number, files: (index: number) => Files): Files {
  return Object.assign({}, ...Array.from({ length: count }, (_, index) => files(index))) as Files;
}

function scripts(count: number): Files {
  return times(count, (index) => ({ [`project/s${index}.js`]: `console.log(${index});\n` }));
}

function withScripts(count: number): Files {
  const { [LOCAL]: _local, [PINS]: _pins, ...files } = pending(count);
  return { ...files, ...scripts(count) };
}

function agents(count: number, frontMatter: (index: number) => string): Files {
  const body = 'Review the change, and say what you would do differently.\n'.repeat(60);
  const text = (index: number): string =>
    `---\nname: a${index}\ndescription: An agent\n${frontMatter(index)}---\n${body}`;
  return { ...usual, ...times(count, (index) => ({ [`project/.claude/agents/a${index}.md`]: text(index) })) };
}

function inlineServer(index: number): string {
  return `mcpServers:\n  - inline${index}:\n      command: npx\n      args: [-y, tool@1.0.0]\n`;
}

function commit(sandbox: Sandbox): void {
  sandbox.git('project', 'add', '--all');
  sandbox.git('project', 'commit', '--quiet', '--message', 'Start');
}

async function approveAll(sandbox: Sandbox, mcpctl: readonly string[]): Promise<undefined> {
  commit(sandbox);
  await sandbox.run(['approve', '--all'], { program: [...mcpctl] });
}

/** Each has three servers, of which two are approved and pinned. */
function projects(name: string, count: number, args: string[], output: RegExp, more: Files = {}): Row {
  const folders = Array.from({ length: count }, (_, index) => `p${index}`);
  const trusted = Object.fromEntries(folders.map((folder) => [`{ROOT}/${folder}`, { hasTrustDialogAccepted: true }]));
  const files = { [MCP]: usual[MCP], [STATE]: { projects: { ...TRUSTED[STATE].projects, ...trusted } }, ...more };
  const setUp: Row['setUp'] = async (sandbox, mcpctl) => {
    for (const [index, folder] of folders.entries()) {
      const mcpServers = {
        a: { command: 'npx', args: [`tool-${index}-mcp`] },
        b: { command: 'node', args: ['server.js'] },
        c: { type: 'http', url: 'http://127.0.0.1:9/mcp' },
      };
      sandbox.write({
        [`${folder}/.mcp.json`]: { mcpServers },
        [`${folder}/.claude/settings.local.json`]: { enabledMcpjsonServers: ['a', 'b'] },
      });
      sandbox.git(folder, 'init', '--quiet', '--template=');
      if (index % PROJECTS_PER_SCRIPT !== 0) continue;
      sandbox.write({ [`${folder}/server.js`]: '' });
      sandbox.git(folder, 'add', 'server.js');
    }
    await sandbox.run(['audit', '--pin', '--yes'], { program: [...mcpctl] });
    return undefined;
  };
  return { ...own(name, args, output, files), setUp, isSlow: true };
}

const NO_HEALTH = ['list', '--no-health'];

export const APPROVING_SCRIPTS: Row = {
  ...own('`approve --all` of 1,000 tracked scripts', ['approve', '--all'], /Approved s999/, () => pending(1000)),
  setUp: async (sandbox) => {
    sandbox.write(scripts(1000));
    commit(sandbox);
    return undefined;
  },
};

export const REPOSITORY_ROWS: readonly Row[] = [
  { ...own('`list --no-health`, 20 pinned scripts', NO_HEALTH, /s19: .*ready/, withScripts(20)), setUp: approveAll },
  own(
    '`list --no-health`, 200 agent files, 20 with a server',
    NO_HEALTH,
    /s2: /,
    agents(200, (index) => (index % 10 === 0 ? inlineServer(index) : '')),
  ),
  own('`list --no-health`, 200 agent files, each with a server', NO_HEALTH, /s2: /, agents(200, inlineServer)),
  own('`freeze`, with nothing to look up', ['freeze'], /^Nothing to freeze/),
  own('`move`', ['move', 'docs', '-s', 'project'], /^Moved/, {
    ...usual,
    [STATE]: { ...TRUSTED[STATE], mcpServers: { docs: { type: 'http', url: '' } } },
  }),
];

export const GUARD_ROWS: readonly Row[] = [
  {
    ...own('the launcher, with 3 pinned scripts', [], /SessionStart/, withScripts(3)),
    setUp: async (sandbox, mcpctl) => {
      await approveAll(sandbox, mcpctl);
      await sandbox.run(['guard', 'install'], { program: [...mcpctl] });
      return [sandbox.path('home/.claude/mcpctl/bin/claude'), '-p', 'hi'];
    },
  },
  {
    ...own('the policy helper, likewise', [], /SessionStart/, withScripts(3)),
    setUp: async (sandbox, mcpctl) => {
      await approveAll(sandbox, mcpctl);
      const paths = { helper: sandbox.path('managed/mcpctl-guard'), dropIn: sandbox.path('managed/drop-in.json') };
      sandbox.write({ 'managed/mcpctl-guard': helperScript(mcpctl, process.getuid?.() ?? 0, paths) });
      chmodSync(paths.helper, 0o755);
      // The shell stands in for Claude Code, whose folder the helper looks up.
      return ['/bin/sh', '-c', `"$0"; :`, paths.helper];
    },
  },
  own('`guard sync`, holding 3 servers', ['guard', 'sync'], /^Held s0/),
  own('`guard install`', ['guard', 'install'], /^Installed/),
  own('`guard status`', ['guard', 'status'], /Launcher/),
];

export const TEAM_ROWS: readonly Row[] = [
  {
    ...own('`diff`, with a changed script', ['diff'], /console\.log\(0\)/, withScripts(3)),
    setUp: async (sandbox) => {
      const script = sandbox.read('project/s0.js');
      sandbox.write({ 'project/s0.js': '' });
      commit(sandbox);
      sandbox.write({ 'project/s0.js': script });
      sandbox.git('project', 'add', '--all');
      return undefined;
    },
  },
  projects('`audit` of 200 projects', 200, ['audit'], /603 servers/),
  projects('`audit` of 2,000 projects', 2000, ['audit'], /6,?003 servers/),
  projects('`block`, among 200 projects', 200, ['block', 'tool-199-mcp', '--yes'], /Blocked 1 server/, {
    [SETTINGS]: {},
  }),
  projects('`unblock`, likewise', 200, ['unblock', 'tool-199-mcp'], /Took back 1 rule/, {
    [SETTINGS]: { deniedMcpServers: [{ serverCommand: ['npx', 'tool-199-mcp'] }] },
  }),
];
