// Each behaviour of Claude Code that the guard relies on. Marks in capitals must not start.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { DONE, ENTER_WORKTREE } from './model.ts';
import { SETTLE_MS, type Form, type Project } from './project.ts';

interface Check {
  readonly name: string;
  /** Default: the launcher, and the policy helper. */
  readonly forms?: readonly Form[];
  readonly leavesProcesses?: boolean;
  readonly check: (project: Project) => Promise<void>;
}

const APPROVED = { good: 'good', edited: 'approved' };
const PULLED = { good: 'good', edited: 'CHANGED', added: 'NEW' };
const BOTH = Object.values(APPROVED);
const PRINT = ['-p', 'hi'];

function afterPull(args: string[], stdin?: string): Check['check'] {
  return (project) => {
    project.define(PULLED);
    return project.starts(['good'], () => project.claude(args, stdin));
  };
}

function commitOtherVersion(project: Project): void {
  project.define(PULLED);
  project.commit();
  project.define(APPROVED);
}

async function clearOnceHeld(project: Project, folder: string): Promise<void> {
  const local = `${folder}/.claude/settings.local.json`;
  await project.until(
    'a server is held',
    () => project.sandbox.exists(local) && project.sandbox.read(local).includes('mcpctl-hold:'),
  );
  await sleep(SETTLE_MS);
  const marks = await project.marksOf([], async () => {
    await project.enter('/clear');
    await project.shows('SessionStart:clear');
  });
  // An unchanged server may or may not start again.
  assert.deepEqual(
    marks.filter((mark) => mark !== 'good'),
    [],
  );
}

export const CHECKS: readonly Check[] = [
  {
    name: 'a changed server starts, until guard sync holds it',
    forms: ['none'],
    check: async (project) => {
      project.define(PULLED);
      await project.starts(Object.values(PULLED), () => project.claude(PRINT));
      await project.mcpctl('guard', 'sync');
      await project.starts(['good'], () => project.claude(PRINT));
    },
  },
  { name: '-p', check: afterPull(PRINT) },
  { name: 'mcp list', check: afterPull(['mcp', 'list']) },
  { name: "the user's --settings", check: afterPull([...PRINT, '--settings', '{"model":"opus"}']) },
  { name: 'a --settings that is skipped', check: afterPull([...PRINT, '--settings', '{"cleanupPeriodDays":0}']) },
  {
    name: "the SDK's flags, without the local settings",
    check: afterPull(
      ['--output-format=stream-json', '--verbose', '--input-format=stream-json', '--setting-sources=project'],
      `${JSON.stringify({ type: 'user', message: { role: 'user', content: 'hi' } })}\n`,
    ),
  },
  {
    name: "an agent's server",
    check: async (project) => {
      const agent = `---\nname: aide\ndescription: d\nmcpServers:\n  - own: ${JSON.stringify(project.entry('agent'))}\n---\n`;
      project.sandbox.write({ 'project/.claude/agents/aide.md': agent });
      await project.starts(BOTH, () => project.claude([...PRINT, '--agent', 'aide']));
      await project.mcpctl('approve', 'own');
      await project.starts([...BOTH, 'agent'], () => project.claude([...PRINT, '--agent', 'aide']));
    },
  },
  {
    name: '--worktree, and the notice',
    check: async (project) => {
      commitOtherVersion(project);
      await project.starts(['good'], () => project.openSession('-w', 'side'));
      await project.shows('mcpctl has blocked');
    },
  },
  {
    name: 'a pull, then /clear',
    check: async (project) => {
      await project.starts(BOTH, () => project.openSession());
      project.define(PULLED);
      await clearOnceHeld(project, 'project');
    },
  },
  {
    name: 'EnterWorktree, then /clear',
    check: async (project) => {
      commitOtherVersion(project);
      await project.starts(BOTH, () => project.openSession('--allowedTools', 'EnterWorktree'));
      await project.enter(ENTER_WORKTREE);
      await project.shows(DONE);
      await clearOnceHeld(project, 'project/.claude/worktrees/side');
    },
  },
  {
    name: '--bg, a pull, then respawn',
    leavesProcesses: true,
    check: async (project) => {
      let output = '';
      await project.starts(BOTH, async () => (output = await project.claude(['--bg', 'hi'])));
      const id = /\b[\da-f]{8}\b/.exec(output)?.[0];
      assert(id, `No session ID in: ${output}`);
      await project.claude(['stop', id]);
      await afterPull(['respawn', id])(project);
      await project.claude(['stop', id]);
    },
  },
];
