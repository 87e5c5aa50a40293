// What is measured: the commands that `claude mcp` has too, answers, health checks and large files.
import { TRUSTED, type Files } from '../../e2e/support/sandbox.ts';
import { APPROVING_SCRIPTS, GUARD_ROWS, REPOSITORY_ROWS, TEAM_ROWS } from './own-rows.ts';
import { LOCAL, own, pending, servers, STATE, usual, type Row } from './row.ts';

function connectable(name: string, count: number, entry: (name: string) => object, isSlow = false): Row {
  const output = new RegExp(`(?:✔ Connected\\n[^✔]*){${count}}`);
  return { name, files: { [STATE]: { ...TRUSTED[STATE], ...servers(count, entry) } }, args: ['list'], output, isSlow };
}

/** Other projects' records, which is what makes a real `.claude.json` large. */
function largeState(megabytes: number, fileName: string = 'a-long-file-name-'): Files {
  const record = (index: number): object => ({
    allowedTools: ['Bash(npm test:*)', 'Read'],
    hasTrustDialogAccepted: true,
    lastCost: index / 7,
    exampleFiles: Array.from({ length: 20 }, (_, file) => `src/module-${index}/${fileName.repeat(5)}${file}.ts`),
  });
  const count = Math.round((megabytes * 1e6) / Buffer.byteLength(JSON.stringify({ a: { b: record(1000) } }, null, 2)));
  const others = Object.fromEntries(Array.from({ length: count }, (_, index) => [`/projects/${index}`, record(index)]));
  return { ...pending(3), [STATE]: { projects: { ...others, ...TRUSTED[STATE].projects } } };
}

const approved = { ...usual, [LOCAL]: { enabledMcpjsonServers: ['s0'] } };
const signIn = {
  [STATE]: { mcpServers: { web: { type: 'http', url: '{HTTP}/web/oauth', oauth: { clientId: 'app' } } } },
};
const stdio = (name: string): object => ({ command: 'node', args: ['{STUB}', name] });
const slowStdio = (name: string): object => ({ command: 'sh', args: ['-c', `sleep 1; exec node {STUB} ${name}`] });
const http =
  (mode: string) =>
  (name: string): object => ({ type: 'http', url: `{HTTP}/${name}/${mode}` });
const [large, larger] = [(): Files => largeState(2), (): Files => largeState(20)];
const beyondAscii = (): Files => largeState(20, 'a-long-naïve-名前-');

export const ROWS: readonly Row[] = [
  { name: '`list`, nothing to check', files: usual, args: ['list'], output: /s2: .* Pending/ },
  { name: '`get`, nothing to check', files: usual, args: ['get', 's1'], output: /Status: ⏸ Pending/ },
  { name: '`reset-project-choices`', files: approved, args: ['reset-project-choices'], output: /will be prompted/ },
  { name: '`add`', files: usual, args: ['add', 'docs', '--', 'npx', 'docs'], output: /^Added stdio/ },
  { name: '`add -s project`', files: usual, args: ['add', '-s', 'project', 'docs', 'docs'], output: /^Added stdio/ },
  { name: '`add-json`', files: usual, args: ['add-json', 'docs', '{"command":"docs"}'], output: /^Added stdio/ },
  { name: '`remove`', files: usual, args: ['remove', 's1'], output: /^Removed/ },
  {
    name: '`add-from-claude-desktop`, refusing Linux',
    files: usual,
    args: ['add-from-claude-desktop'],
    output: /WSL/,
  },
  {
    name: '`login`, until the URL',
    files: signIn,
    args: ['login', 'web', '--no-browser'],
    output: /authorize\?/,
    onTerminal: true,
  },
  { name: '`logout`, with no token stored', files: signIn, args: ['logout', 'web'], output: /Signed out/ },
  { name: '`--help`', files: usual, args: ['--help'], output: /add-json/ },
  own('`approve`', ['approve', 's1'], /^Approved s1/),
  own('`reject`', ['reject', 's1'], /^Rejected s1/),
  own('`trust`', ['trust'], /^Trusted/, { ...usual, [STATE]: {} }),
  own('`disable`', ['disable', 's1'], /^Disabled s1/),
  own('`enable`', ['enable', 's1'], /^Enabled s1/),
  own('`explain`', ['explain', 's1'], /Pending approval/),
  own('`doctor`', ['doctor'], /No problems/, {
    ...usual,
    'project/s0.js': '',
    'project/s1.js': '',
    'project/s2.js': '',
  }),
  own('`run`, with a `claude` that exits at once', ['run', '-p', 'hi'], /"s0","s1","s2"/),
  own('`serve`, likewise', ['serve'], /mcp serve/),
  own('`completion`, of a name', ['completion', '--', 'get', 's'], /s2/),
  { ...own('the review, until its first frame', [], /Decide later/), onTerminal: true },
  ...REPOSITORY_ROWS,
  ...GUARD_ROWS,
  ...TEAM_ROWS,
  connectable('1 stdio server', 1, stdio),
  { ...connectable('`tools`, of 1 stdio server', 1, stdio), args: ['tools'], output: /tokens/, againstList: true },
  connectable('20 stdio servers that take 1 s each', 20, slowStdio, true),
  connectable('1 instant HTTP server', 1, http('ok')),
  connectable('12 HTTP servers at 100 ms a request', 12, http('distant'), true),
  connectable('300 instant HTTP servers', 300, http('ok'), true),
  { name: '`list` of 1,000 pending servers', files: pending(1000), args: ['list'], output: /s1: .* Pending/ },
  { name: '`list` of 10,000 pending servers', files: () => pending(10_000), args: ['list'], output: /s1: .* Pending/ },
  own('`approve --all` of 100 servers', ['approve', '--all'], /Approved s99/, pending(100)),
  own('`approve --all` of 1,000 servers', ['approve', '--all'], /Approved s999/, pending(1000)),
  APPROVING_SCRIPTS,
  { name: '`list` with a 2 MB `.claude.json`', files: large, args: ['list'], output: /s2: .* Pending/ },
  { name: '`list` with a 20 MB `.claude.json`', files: larger, args: ['list'], output: /s2: .* Pending/ },
  { name: '`add` to a 2 MB `.claude.json`', files: large, args: ['add', 'docs', 'docs'], output: /^Added stdio/ },
  { name: '`add` to a 20 MB `.claude.json`', files: larger, args: ['add', 'docs', 'docs'], output: /^Added stdio/ },
  { name: '`list` with 20 MB that is not all ASCII', files: beyondAscii, args: ['list'], output: /s2: .* Pending/ },
  {
    name: '`add` to 20 MB that is not all ASCII',
    files: beyondAscii,
    args: ['add', 'docs', 'docs'],
    output: /^Added stdio/,
  },
];
