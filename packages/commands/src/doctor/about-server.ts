// What the checks of server definitions share.
import { keyOf, type Decision, type Definition, type Server } from '@mcpctl/core';
import type { CheckName, Finding } from './finding.ts';

export function inUse({ servers }: Decision): Server[] {
  return servers.filter(({ state }) => state !== 'rejected' && state !== 'disabled');
}

/** A problem of a server. `field` is a key of the entry, or such as `env.PORT`. */
export function about(definition: Definition, check: CheckName, says: string, remedy: string, field?: string): Finding {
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

export function asNote(finding: Finding): Finding {
  return { ...finding, severity: 'note' };
}
