// Server definitions that will not do what their author meant.
import {
  isObject,
  keyOf,
  launchOf,
  literalSecretFields,
  maskEntry,
  targetOf,
  textsOf,
  unsetVariables,
  type Decision,
  type Definition,
  type Server,
} from '@mcpctl/core';
import { commandExists } from '@mcpctl/store';
import { commandFor } from '../wording/phrases.ts';
import type { Finding } from './finding.ts';

/** Fields that other MCP clients obey, and what to do in their place. */
const IGNORED_FIELDS: Readonly<Record<string, (name: string) => string>> = {
  disabled: (name) => `Remove it. To switch the server off, run \`${commandFor('disable', name)}\`.`,
  cwd: () => 'Remove it. Servers start in the working folder, so give paths from there or use a wrapper script.',
  environment: () => 'Rename it to "env".',
  envFile: () => 'Remove it, and refer to the variables in "env" as ${NAME}.',
};

export function invalidEntries({ invalid }: Decision): Finding[] {
  return invalid.map((each) =>
    about(each, 'invalid-entry', `is skipped: ${each.problem}`, 'Correct the entry, or remove it.'),
  );
}

export function ignoredFields({ servers }: Decision): Finding[] {
  return servers.flatMap((server) =>
    Object.entries(IGNORED_FIELDS)
      .filter(([field]) => server.scope !== 'plugin' && isObject(server.raw) && field in server.raw)
      .map(([field, remedy]) =>
        about(server, 'ignored-field', `has "${field}", which Claude Code ignores`, remedy(server.name), field),
      ),
  );
}

export function missingVariables(decision: Decision): Finding[] {
  return inUse(decision).flatMap((server) =>
    unsetVariables(server.entry, decision.env).map((name) =>
      about(
        server,
        'unset-variable',
        `uses \${${name}}, which is not set`,
        `Set ${name}, or give a default: \${${name}:-value}.`,
      ),
    ),
  );
}

export function missingCommands(decision: Decision): Finding[] {
  const found = new Map<string, boolean>();
  return inUse(decision).flatMap((server) => {
    const [launch, shown] = [launchOf(server, decision), maskEntry(server.entry, 'listing')];
    if (launch.type !== 'stdio' || shown.type !== 'stdio') return [];
    const lookup = JSON.stringify([launch.command, launch.env.PATH]);
    found.set(lookup, found.get(lookup) ?? commandExists(launch.command, launch.env, launch.cwd));
    if (found.get(lookup)) return [];
    const remedy = /\s/.test(shown.command)
      ? 'No shell splits "command": move its arguments to "args".'
      : 'Install it, or give its full path.';
    return [
      about(
        server,
        'command-not-found',
        `runs "${shown.command}", which is not an executable on PATH`,
        remedy,
        'command',
      ),
    ];
  });
}

export function literalSecrets({ candidates }: Decision): Finding[] {
  const remedy = 'Refer to a variable in its place, as ${NAME}, and replace the secret if it was ever committed.';
  return candidates
    .filter(({ scope }) => scope === 'project')
    .flatMap((server) =>
      literalSecretFields(server.entry).map((field) =>
        about(
          server,
          'literal-secret',
          `has a secret in ${field}, in a file that is meant to be shared`,
          remedy,
          field,
        ),
      ),
    );
}

export function strayWhitespace(decision: Decision): Finding[] {
  return inUse(decision).flatMap((server) =>
    textsOf(server.entry)
      .filter(({ text }) => text !== text.trim())
      .map(({ field }): Finding => ({
        ...about(
          server,
          'stray-whitespace',
          `has whitespace around a value of ${field}, which is used as it is`,
          'Trim the value.',
          field,
        ),
        severity: 'note',
      })),
  );
}

export function conflictingScopes(decision: Decision): Finding[] {
  return decision.candidates.flatMap((server): Finding[] => {
    const winner = decision.hiddenBy(server);
    if (
      !winner ||
      winner.scope === server.scope ||
      winner.name !== server.name ||
      targetOf(winner.entry) === targetOf(server.entry)
    ) {
      return [];
    }
    const message = `of the ${server.scope} scope is overridden by a different one of the ${winner.scope} scope, in ${winner.file.path}`;
    return [{ ...about(server, 'hidden-server', message, 'Rename or remove one of them.'), severity: 'note' }];
  });
}

function inUse({ servers }: Decision): Server[] {
  return servers.filter(({ state }) => state !== 'rejected' && state !== 'disabled');
}

/** `field` is a key of the entry, or such as `env.PORT`. */
function about(definition: Definition, check: string, says: string, remedy: string, field?: string): Finding {
  const place = keyOf(definition, ...(field?.split(/\.(.*)/s, 2) ?? []));
  return {
    check,
    severity: 'problem',
    place,
    server: definition.name,
    message: `"${definition.name}" ${says}`,
    remedy,
  };
}
