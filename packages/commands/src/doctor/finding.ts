import type { Decision, Place } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { tell, warning } from '../terminal/output.ts';

export interface Finding {
  /** A stable name for scripts. */
  readonly check: string;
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
