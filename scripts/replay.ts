// Replays the recorded cases against an installed Claude Code, to show what a new release changed.
// Usage: npm run replay -- PATH_OF_CLAUDE [PATTERN_OF_CASE_NAMES]
import { resolve } from 'node:path';
import { hasManagedFiles, readCases } from '../e2e/conformance/case.ts';
import { play, type Runner } from '../e2e/conformance/play.ts';
import { asClaudeMcp, QUIET_CLAUDE } from './claude.ts';

/** Claude Code's output as the cases spell it. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\(run `claude` here and approve when asked\)/g, '(run `claude` to approve)'],
  [/claude mcp /g, 'mcpctl '],
  [/^\n*MCP config diagnostics[^]*/m, ''],
];

const [claude, pattern = ''] = process.argv.slice(2);
if (claude === undefined) {
  console.error('Usage: npm run replay -- PATH_OF_CLAUDE [PATTERN_OF_CASE_NAMES]');
  process.exit(2);
}

const runClaude: Runner = async (sandbox, args, options) => {
  const { exit, stdout, stderr } = await sandbox.run(asClaudeMcp(args), {
    ...options,
    env: { ...QUIET_CLAUDE, ...options.env },
    program: [resolve(claude)],
  });
  // Its diagnostics count as mentions, though they stand on stdout.
  return {
    exit,
    stdout: RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), stdout),
    stderr: stderr + stdout,
  };
};

const chosen = readCases().filter(({ name, differs }) => differs === undefined && new RegExp(pattern).test(name));
const playable = chosen.filter((c) => !hasManagedFiles(c));
let changed = 0;
for (const c of playable) {
  const differences = await play(c, runClaude);
  if (differences.length === 0) continue;
  changed++;
  console.log([`CHANGED ${c.name}`, ...differences].join('\n  '));
}
console.log(
  `${playable.length - changed} agree, ${changed} changed, ${chosen.length - playable.length} skipped because they need the machine's managed folder`,
);
process.exitCode = changed > 0 ? 1 : 0;
