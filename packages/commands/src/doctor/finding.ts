import type { Decision, Place } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { tell, warning } from '../terminal/output.ts';

/** Stable names, for scripts and for `--skip`. */
export const CHECK_NAMES = [
  'broken-file',
  'not-strict-json',
  'mistyped-setting',
  'no-mcp-servers',
  'misplaced-servers',
  'invalid-entry',
  'ignored-field',
  'unset-variable',
  'unexpanded-text',
  'command-not-found',
  'script-not-found',
  'literal-secret',
  'stray-whitespace',
  'hidden-server',
  'tracked-local-settings',
  'split-project',
  'changed-server',
  'pending-server',
  'stale-name',
  'blanket-approval',
  'unpinned-server',
  'floating-package',
  'broken-source',
] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export interface Finding {
  readonly check: CheckName;
  /** Only a problem makes `doctor` fail. */
  readonly severity: 'problem' | 'note';
  readonly place: Place;
  /** Where it is known without searching the file for the place. */
  readonly line?: number;
  readonly server?: string;
  readonly message: string;
  readonly details?: readonly string[];
  readonly remedy: string;
}

export type Check<Subject = Decision> = (subject: Subject) => Finding[];

/** The short form that other commands give. It looks up no line, which is slow in a large `.claude.json`. */
export function warnOf<Subject>(context: Context, subject: Subject, checks: readonly Check<Subject>[]): void {
  const findings = checks.flatMap((check) => check(subject));
  tell(
    context,
    findings.map(({ place, line, message }) =>
      warning(`${place.file.path}${line === undefined ? '' : `:${line}`}: ${message}.`),
    ),
  );
}
