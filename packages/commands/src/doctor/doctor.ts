import { applyEdits, decide, isUserError, UserError, withdrawalEdits, type FileEdit } from '@mcpctl/core';
import { lineOf, readFile, transact } from '@mcpctl/store';
import { configFilesOf } from './files.ts';
import { CHECK_NAMES, type CheckName, type Finding } from './finding.ts';
import { DOCTOR_CHECKS } from './checks.ts';
import type { Context } from '../context.ts';
import { loadEvenIfBroken } from '../load.ts';
import { print, printJson, styled, tell, warning, type Line } from '../terminal/output.ts';
import { count } from '../wording/phrases.ts';
import { suggestion } from '../wording/suggestion.ts';

export interface DoctorOptions {
  readonly fix?: boolean;
  readonly json?: boolean;
  /** The names of checks to leave out. */
  readonly skip?: readonly string[];
}

interface Fix {
  readonly check: CheckName;
  readonly file: string;
  readonly message: string;
}

export async function doctor(context: Context, { fix, json, skip = [] }: DoctorOptions): Promise<number> {
  refuseUnknownChecks(skip);
  const fixes = [
    ...(fix && !skip.includes('changed-server') ? await withdrawChanged(context) : []),
    ...(fix && !skip.includes('not-strict-json') ? await dropTrailingCommas(context) : []),
  ];
  const decision = loadEvenIfBroken(context);
  const findings = DOCTOR_CHECKS.flatMap((check) => check(decision)).filter(({ check }) => !skip.includes(check));
  const problems = findings.filter(({ severity }) => severity === 'problem');
  const notes = findings.filter(({ severity }) => severity === 'note');
  if (json) {
    printJson(context, [{ problems: problems.map(findingJson), notes: notes.map(findingJson), fixed: fixes }]);
  } else {
    print(context, [
      ...fixes.flatMap(({ file, message }): Line[] => [[styled('green', '✔ fixed'), ` ${file}`], `  ${message}.`, '']),
      ...[...problems, ...notes].flatMap(findingLines),
      `${problems.length > 0 ? count(problems.length, 'problem') : 'No problems'}${notes.length > 0 ? `, ${count(notes.length, 'note')}` : ''}.`,
    ]);
  }
  return problems.length > 0 ? 1 : 0;
}

function refuseUnknownChecks(names: readonly string[]): void {
  const unknown = names.find((name) => !CHECK_NAMES.some((known) => known === name));
  if (unknown === undefined) return;
  throw new UserError(`There is no check named "${unknown}". ${suggestion(unknown, CHECK_NAMES) ?? ''}`.trim(), [
    `The checks are: ${CHECK_NAMES.toSorted().join(', ')}.`,
  ]);
}

function withdrawChanged(context: Context): Promise<Fix[]> {
  return attempt(context, 'changed-server', () => {
    const { snapshot, projectServers } = loadEvenIfBroken(context);
    const changed = projectServers.filter(({ state }) => state === 'changed').map(({ name }) => name);
    const edits = changed.length > 0 ? withdrawalEdits(snapshot, changed) : [];
    const stillChanged = decide(applyEdits(snapshot, edits)).projectServers.some(({ state }) => state === 'changed');
    const effect = stillChanged ? '' : ', so that Claude Code asks again';
    return { edits, message: `Withdrew the local approval of what has changed (${changed.join(', ')})${effect}` };
  });
}

async function dropTrailingCommas(context: Context): Promise<Fix[]> {
  const fixes: Fix[] = [];
  for (const { kind, path } of configFilesOf(loadEvenIfBroken(context)).filter(({ notStrict }) => notStrict)) {
    const plan = (): { edits: FileEdit[]; message: string } => {
      const file = readFile(kind, path);
      return {
        edits: file.notStrict ? [{ file, changes: [], dropTrailingCommas: true }] : [],
        message: 'Dropped its trailing commas',
      };
    };
    fixes.push(...(await attempt(context, 'not-strict-json', plan)));
  }
  return fixes;
}

/** Each fix stands alone: a file that cannot be written must not keep a changed server approved. */
async function attempt(
  context: Context,
  check: CheckName,
  plan: () => { edits: FileEdit[]; message: string },
): Promise<Fix[]> {
  try {
    const { written, message } = await transact(context, plan);
    return written.map(({ path }) => ({ check, file: path, message }));
  } catch (error) {
    if (!isUserError(error)) throw error;
    tell(context, [warning(error.message), ...error.details]);
    return [];
  }
}

function lineOfFinding({ line, place }: Finding): number {
  return line ?? lineOf(place) ?? 1;
}

function findingLines(finding: Finding): Line[] {
  const { severity, place, message, details = [], remedy } = finding;
  const mark = severity === 'problem' ? styled('red', '✘ problem') : styled('dim', '• note');
  return [
    [mark, ` ${place.file.path}:${lineOfFinding(finding)}`],
    `  ${message.replace(/^(?:the|a|git) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`,
    ...details.map((detail) => `    ${detail}`),
    [styled('dim', `  → ${remedy}`)],
    '',
  ];
}

function findingJson(finding: Finding): object {
  const { check, place, server, message, details, remedy } = finding;
  return { check, file: place.file.path, line: lineOfFinding(finding), server, message, details, remedy };
}
