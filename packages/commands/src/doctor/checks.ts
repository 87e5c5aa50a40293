import { APPROVAL_CHECKS } from './approvals.ts';
import { conflictingScopes, invalidEntries, literalSecrets, strayWhitespace } from './entries.ts';
import {
  brokenServerFiles,
  brokenSettings,
  brokenSources,
  packedBundles,
  missingServerLists,
  mistypedSettings,
  notStrictJson,
} from './files.ts';
import type { Check } from './finding.ts';
import { misplacedServers } from './misplaced.ts';
import { ignoredFields } from './other-clients.ts';
import { missingPrograms } from './programs.ts';
import { unexpandedText } from './unexpanded.ts';
import { missingVariables, missingVariablesWithCauses } from './variables.ts';

/** What every command warns of, because it may explain the result. */
export const FILE_CHECKS: readonly Check[] = [brokenSettings, brokenSources, notStrictJson, mistypedSettings];

// Marked pure, so that a command's bundle holds only the checks that it runs.
const LOADING_CHECKS: readonly Check[] = /* @__PURE__ */ FILE_CHECKS.concat(
  brokenServerFiles,
  packedBundles,
  missingServerLists,
  invalidEntries,
);

export const LIST_CHECKS: readonly Check[] = /* @__PURE__ */ LOADING_CHECKS.concat(
  missingVariables,
  strayWhitespace,
  conflictingScopes,
);

export const DOCTOR_CHECKS: readonly Check[] = /* @__PURE__ */ LOADING_CHECKS.concat(
  missingVariablesWithCauses,
  unexpandedText,
  strayWhitespace,
  conflictingScopes,
  misplacedServers,
  ignoredFields,
  missingPrograms,
  literalSecrets,
  APPROVAL_CHECKS,
);
