import {
  DENIED,
  isSkippedByClaudeCode,
  maskText,
  mistypedKey,
  planBlock,
  UserError,
  type BlockPlan,
  type ConfigFile,
} from '@mcpctl/core';
import { readFile, required, transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, styled, type Line } from '../terminal/output.ts';
import { commandFor, count, someOf } from '../wording/phrases.ts';
import { whereSaved } from '../wording/writes.ts';
import { requireConsent } from './consent.ts';
import { brokenFiles } from './notices.ts';
import { ruleLines } from './rule-lines.ts';
import { requireText, survey } from './survey.ts';
import { table } from './table.ts';

export async function block(context: Context, text: string, { yes }: { readonly yes?: boolean }): Promise<number> {
  requireText(text);
  const { decisions, userSettings } = survey(context);
  const plan = planBlock(decisions, obeyed(userSettings), text);
  const { found, rules, missed, alsoCaught } = plan;
  if (found.length === 0) {
    throw new UserError(`No server's name, command or URL holds "${text}".`, ['`mcpctl audit` lists every server.']);
  }
  if (missed.length > 0) {
    const names = someOf([...new Set(missed.map(({ server }) => server.name))], 8);
    throw new UserError(`Nothing was changed, as a rule in ${userSettings.path} would not stop ${names}.`);
  }
  print(context, [...table(context, found, brokenFiles(decisions)), '', ...planLines(context, plan)]);
  if (rules.length === 0) return 0;

  const servers = count(found.length + alsoCaught.length, 'server');
  if (!yes) await requireConsent(context, 'Block', `${servers} in every project`);
  const saved = await transact(context, () => {
    const file = obeyed(readFile(userSettings.kind, userSettings.path));
    return { edits: [{ file, changes: [{ op: 'include', path: [DENIED], items: rules }] }] } as const;
  });
  print(context, [
    `Blocked ${servers}. Restart any session that is running. To undo this, run \`${commandFor('unblock', maskText(text))}\`.`,
    ...whereSaved(saved),
  ]);
  return 0;
}

/** A rule in a file that Claude Code skips would look like a block, and stop nothing. */
function obeyed(settings: ConfigFile): ConfigFile {
  if (!isSkippedByClaudeCode(required(settings))) return settings;
  const { path, notStrict } = settings;
  const cause = notStrict
    ? `the ${notStrict.what} on line ${notStrict.line}`
    : `its mistyped "${mistypedKey(settings)?.path.join('.')}"`;
  throw new UserError(`Claude Code skips ${path} for ${cause}, so a rule there would stop nothing.`, [
    'Nothing was changed. `mcpctl doctor` says how to repair the file.',
  ]);
}

function planLines(context: Context, { rules, alsoCaught }: BlockPlan): Line[] {
  if (rules.length === 0) return ['Your settings block these already.'];
  const others: Line[] = [[styled('yellow', 'The same rules also stop these:')], ...table(context, alsoCaught), ''];
  return [
    `New rules for ${DENIED} in your settings:`,
    ...ruleLines(rules),
    '',
    ...(alsoCaught.length > 0 ? others : []),
  ];
}
