import { APPROVAL_CHECKS } from './approvals.ts';
import {
  conflictingScopes,
  ignoredFields,
  invalidEntries,
  literalSecrets,
  missingCommands,
  missingVariables,
  strayWhitespace,
} from './entries.ts';
import { brokenServerFiles, brokenSettings, missingServerLists, mistypedSettings, notStrictJson } from './files.ts';
import type { Check } from './finding.ts';
import { misplacedServers } from './misplaced.ts';

/** What every command warns of, because it may explain the result. */
export const FILE_CHECKS: readonly Check[] = [brokenSettings, notStrictJson, mistypedSettings];

// Marked pure, so that a command's bundle holds only the checks that it runs.
export const LIST_CHECKS: readonly Check[] = /* @__PURE__ */ FILE_CHECKS.concat(
  brokenServerFiles,
  missingServerLists,
  invalidEntries,
  missingVariables,
  strayWhitespace,
  conflictingScopes,
);

export const DOCTOR_CHECKS: readonly Check[] = /* @__PURE__ */ LIST_CHECKS.concat(
  misplacedServers,
  ignoredFields,
  missingCommands,
  literalSecrets,
  APPROVAL_CHECKS,
);
