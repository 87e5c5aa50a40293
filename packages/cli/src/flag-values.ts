// Checks the values of flags that several commands take.
import type { HealthOptions, SaveOptions, Transport } from '@mcpctl/commands';
import { UserError, type WritableScope } from '@mcpctl/core';
import type { Parsed } from './parse-words.ts';

export function scopeOf({ value }: Parsed): WritableScope | undefined {
  return oneOf('--scope', value('scope'), ['local', 'project', 'user']);
}

export function transportOf({ value }: Parsed): Transport | undefined {
  const transport = oneOf('--transport', value('transport'), ['stdio', 'http', 'sse', 'streamable-http']);
  return transport === 'streamable-http' ? 'http' : transport;
}

export function saveOptionsOf(parsed: Parsed): SaveOptions {
  return {
    scope: scopeOf(parsed) ?? 'local',
    replace: parsed.has('replace'),
    clientSecret: parsed.has('client-secret'),
  };
}

export function healthOptionsOf({ has, value }: Parsed): HealthOptions {
  const timeout = value('timeout');
  if (timeout !== undefined && !/^0*[1-9]\d*$/.test(timeout)) {
    throw new UserError(`--timeout takes a number of milliseconds above 0, but got "${timeout}".`);
  }
  const timeoutMs = timeout === undefined ? undefined : Number(timeout);
  return { json: has('json'), skipHealth: has('no-health'), check: has('check'), timeoutMs };
}

export function oneOf<const Choice extends string>(
  what: string,
  given: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((each) => each === given);
  if (given !== undefined && choice === undefined) {
    throw new UserError(`${what} takes one of ${choices.join(', ')}, but got "${given}".`);
  }
  return choice;
}
