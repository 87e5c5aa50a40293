// Variables that have no value, and why.
import { join } from 'node:path';
import {
  isSkippedByClaudeCode,
  objectAt,
  settingsFilesOf,
  unsetVariables,
  type Decision,
  type Entry,
} from '@mcpctl/core';
import { readFile } from '@mcpctl/store';
import { about, inUse } from './about-server.ts';
import type { Finding } from './finding.ts';

const FROM_THE_WORKING_FOLDER = 'Servers start in the working folder, so give the path from there.';
/** Variables that only something else sets. */
const FOREIGN = new Map([
  ['workspaceFolder', `Only editors set it. ${FROM_THE_WORKING_FOLDER}`],
  ['workspaceRoot', `Only editors set it. ${FROM_THE_WORKING_FOLDER}`],
  ['userHome', 'Only editors set it. Write ${HOME}.'],
  ['CLAUDE_PROJECT_DIR', `It is set for the server, after the entry is expanded. ${FROM_THE_WORKING_FOLDER}`],
  ['CLAUDE_PLUGIN_ROOT', `It is set only for the servers of a plugin. ${FROM_THE_WORKING_FOLDER}`],
]);

/** As a warning of `list`, which prints no remedy and so looks for no cause. */
export function missingVariables(decision: Decision): Finding[] {
  return findingsOf(decision, usualRemedy);
}

export function missingVariablesWithCauses(decision: Decision): Finding[] {
  const dotEnv = readFile('other', join(decision.snapshot.folders.cwd, '.env'));
  const inDotEnv = new Set(dotEnv.text?.match(/(?<=^(?:export )?)\w+(?= ?=)/gm));
  const spellings = new Map(Object.keys(decision.env).map((name) => [name.toLowerCase(), name]));
  const setInFiles = new Map(
    settingsFilesOf(decision.snapshot).flatMap((file) =>
      Object.keys(objectAt(file.value, ['env'])).map((name) => [name, file]),
    ),
  );
  return findingsOf(decision, (name) => {
    const instead = `Export it in your shell, or set it in "env" of ${decision.snapshot.settings.user.path}.`;
    const file = setInFiles.get(name);
    if (file && file.kind !== 'project-settings' && isSkippedByClaudeCode(file)) {
      return `${file.path} sets it, but Claude Code skips that file. Correct the file.`;
    }
    if (file?.kind === 'project-settings') {
      return `${file.path} sets it, but a project's settings do not count when servers are listed or checked. ${instead}`;
    }
    if (inDotEnv.has(name)) return `${dotEnv.path} sets it, but Claude Code does not read that file. ${instead}`;
    const spelling = spellings.get(name.toLowerCase());
    return FOREIGN.get(name) ?? (spelling ? `${spelling} is set, and letter case counts.` : usualRemedy(name));
  });
}

function findingsOf(decision: Decision, remedyFor: (name: string) => string): Finding[] {
  return inUse(decision).flatMap((server) =>
    unsetVariables(server.entry, decision.env)
      .filter((name) => !isLeftToServer(server.entry, name))
      .map((name) => about(server, 'unset-variable', `uses \${${name}}, which is not set`, remedyFor(name))),
  );
}

/** An unset variable reaches the server as it is written, and some expand their arguments from their own `env`. */
function isLeftToServer(entry: Entry, name: string): boolean {
  if (entry.type !== 'stdio' || !Object.hasOwn(entry.env, name)) return false;
  return !unsetVariables({ ...entry, args: [] }, {}).includes(name);
}

function usualRemedy(name: string): string {
  return `Set ${name}, or give a default: \${${name}:-value}.`;
}
