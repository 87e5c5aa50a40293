// What the review asks, and what each way through it writes.
import { describe, expect, test } from '@jest/globals';
import { contents, LOCAL, PINS, STATE } from './support/files.ts';
import { TRUSTED, type Files, type Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal, type TerminalRun } from './support/terminal.ts';

const EXCLUDES = 'home/.config/git/ignore';
const APPROVES_DOCS = { 'project/.claude/settings.json': { enabledMcpjsonServers: ['docs'] } };

function servers(docsVersion = '1.0'): Files {
  const mcpServers = {
    docs: { command: 'npx', args: ['-y', `docs@${docsVersion}`] },
    db: { command: 'db-server' },
    web: { command: 'web-server' },
  };
  return { 'project/.mcp.json': { mcpServers } };
}

async function startReview(sandbox: Sandbox): Promise<TerminalRun> {
  const run = onTerminal(sandbox, [], { columns: 120, rows: 40 });
  await run.waitFor('Enter choose');
  return run;
}

function expectLocalSettings(sandbox: Sandbox, settings: object): void {
  expect(sandbox.read(LOCAL)).toBe(`${JSON.stringify(settings, null, 2)}\n`);
}

function written(sandbox: Sandbox, ...paths: string[]): string[] {
  return paths.filter((path) => sandbox.exists(path));
}

function isTrusted(sandbox: Sandbox): boolean {
  return sandbox.exists(STATE) && sandbox.json(STATE).projects[sandbox.path('project')].hasTrustDialogAccepted;
}

describe('in a trusted folder', () => {
  test('Approve, Reject and Decide later are saved together after the last server', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    sandbox.git('project', 'init');
    const run = await startReview(sandbox);
    expect(run.screen()).toContain(`Command    npx -y docs@1.0\n  File       ${sandbox.path('project/.mcp.json')}:3\n`);
    run.press('down', 'enter', 'up', 'enter');
    await run.waitFor('✓ docs  ✗ db  ▸ web');
    expect(written(sandbox, LOCAL, PINS)).toEqual([]);
    run.press('enter');

    expect(await run.exit).toBe(0);
    expectLocalSettings(sandbox, { enabledMcpjsonServers: ['docs'], disabledMcpjsonServers: ['db'] });
    expect(run.screen()).toMatch(/Approved docs\n.+Rejected db\n.+Still pending web\n/);
    expect(run.screen()).toContain(sandbox.path(LOCAL));
    expect(run.screen()).not.toContain('Decide later');
    expect(sandbox.read(EXCLUDES)).toBe('**/.claude/settings.local.json\n');
    expect(sandbox.git('project', 'status', '--porcelain')).toBe('?? .mcp.json\n');
  });

  test('Approve all covers the rest and future servers, but not an earlier rejection', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    const run = await startReview(sandbox);
    run.press('up', 'enter', 'down', 'down');
    await run.waitFor(/❯ Approve all +this, 1 more and all future servers/);
    run.press('enter');

    expect(await run.exit).toBe(0);
    expectLocalSettings(sandbox, {
      enabledMcpjsonServers: ['db', 'web'],
      disabledMcpjsonServers: ['docs'],
      enableAllProjectMcpServers: true,
    });
  });

  test('Left shows the earlier answer, and Esc saves the answers so far', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    const run = await startReview(sandbox);
    run.press('up', 'enter', 'left');
    await run.waitFor(/docs \(1 of 3\)[^]+❯ Reject/);
    run.press('up', 'up', 'enter', 'down', 'escape');

    expect(await run.exit).toBe(0);
    expectLocalSettings(sandbox, { enabledMcpjsonServers: ['docs'] });
  });

  test('putting every server off writes nothing', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    const run = await startReview(sandbox);
    run.press('enter', 'enter', 'enter');

    expect(await run.exit).toBe(0);
    expect(written(sandbox, LOCAL, PINS, EXCLUDES)).toEqual([]);
  });

  test('text that is typed ahead or pasted approves nothing', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    const run = onTerminal(sandbox);
    run.type('yes\n1\na\n');
    await run.waitFor('❯ Decide later');
    run.press('down');
    await run.waitFor('❯ Approve');
    run.paste('y\n\n\n');
    await run.waitFor(/docs \(1 of 3\)[^]+❯ Decide later/);
    run.type('y\r1\ra\r');

    expect(await run.exit).toBe(0);
    expect(written(sandbox, LOCAL, PINS)).toEqual([]);
  });

  test('a changed server shows the difference, and putting it off keeps the version that was approved', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    await sandbox.run(['approve', '--all']);
    sandbox.write(servers('6.6'));
    const before = contents(sandbox);
    const putOff = await startReview(sandbox);
    expect(putOff.screen()).toContain('- Command  npx -y docs@1.0\n+ Command  npx -y docs@6.6\n');
    expect(putOff.screen()).toContain('❯ Decide later  keep it blocked');
    putOff.press('enter');
    expect(await putOff.exit).toBe(0);
    expect(putOff.screen()).toContain('Still changed docs');
    expect(contents(sandbox)).toEqual(before);

    const run = await startReview(sandbox);
    run.press('down', 'enter');
    expect(await run.exit).toBe(0);
    expect((await sandbox.run(['list', '--no-health'])).stdout).not.toContain('Pending');
  });

  test('a definition that changes while it is on screen is asked about again', async () => {
    const sandbox = scratch({ ...TRUSTED, ...servers() });
    const run = await startReview(sandbox);
    sandbox.write(servers('6.6'));
    run.press('down', 'enter', 'down', 'enter', 'enter');
    await run.waitFor(/A definition changed[^]+docs@6\.6[^]+❯ Decide later/);
    expect(written(sandbox, LOCAL, PINS)).toEqual([]);
    run.press('up', 'enter');

    expect(await run.exit).toBe(0);
    expectLocalSettings(sandbox, { enabledMcpjsonServers: ['db'], disabledMcpjsonServers: ['docs'] });
  });

  test('with nothing to ask, it prints each state and starts nothing', async () => {
    const settings = { enableAllProjectMcpServers: true, disabledMcpjsonServers: ['web'] };
    const sandbox = scratch({ ...TRUSTED, ...servers(), [LOCAL]: settings });
    sandbox.install('db-server', `require('node:fs').writeFileSync('started', '')`);
    const run = onTerminal(sandbox);

    expect(await run.exit).toBe(0);
    expect(run.screen()).toMatch(/^docs: .+\ndb: .+\nweb: .+Rejected/);
    expect(written(sandbox, 'project/started', PINS)).toEqual([]);
  });
});

describe('in an untrusted folder', () => {
  test.each(['enter', 'escape'] as const)('%s declines trust and writes nothing', async (key) => {
    const sandbox = scratch(servers());
    const run = await startReview(sandbox);
    expect(run.screen()).toMatch(/settings and\shooks[^]+❯ Don't trust .+\n {2}Trust this folder/);
    run.press(key);

    expect(await run.exit).toBe(1);
    expect(written(sandbox, STATE, LOCAL, PINS)).toEqual([]);
  });

  test('trust is saved with the answers, among them one for a server that trust approves', async () => {
    const sandbox = scratch({ ...servers(), ...APPROVES_DOCS });
    const run = await startReview(sandbox);
    expect(run.screen()).toMatch(/Name +docs\n +Command +npx -y docs@1\.0\n/);
    run.press('down', 'enter');
    await run.waitFor('❯ Decide later  leave the folder untrusted');
    run.press('up', 'enter', 'down', 'enter', 'enter');

    expect(await run.exit).toBe(0);
    expect(isTrusted(sandbox)).toBe(true);
    expectLocalSettings(sandbox, { enabledMcpjsonServers: ['db'], disabledMcpjsonServers: ['docs'] });
  });

  test.each([
    ['saves trust if no server would start through it', {}, true],
    ['drops trust if a server would start unreviewed', APPROVES_DOCS, false],
  ])('Esc %s', async (_, settings, isSaved) => {
    const sandbox = scratch({ ...servers(), ...settings });
    const run = await startReview(sandbox);
    run.press('down', 'enter', 'escape');

    expect(await run.exit).toBe(0);
    expect(isTrusted(sandbox)).toBe(isSaved);
    expect(written(sandbox, LOCAL, PINS)).toEqual([]);
  });

  test('putting off a server that trust would approve leaves trust unsaved', async () => {
    const sandbox = scratch({ ...servers(), ...APPROVES_DOCS });
    const run = await startReview(sandbox);
    run.press('down', 'enter', 'enter', 'up', 'enter', 'enter');

    expect(await run.exit).toBe(0);
    expect(run.screen()).toContain('Trust was not saved');
    expect(isTrusted(sandbox)).toBe(false);
    expectLocalSettings(sandbox, { disabledMcpjsonServers: ['db'] });
  });

  test('Ctrl-C saves neither trust nor answers', async () => {
    const sandbox = scratch(servers());
    const run = await startReview(sandbox);
    run.press('down', 'enter', 'down', 'enter');
    await run.waitFor('✓ docs');
    run.press('ctrlC');

    expect(await run.exit).toBe(130);
    expect(written(sandbox, STATE, LOCAL, PINS)).toEqual([]);
  });
});
