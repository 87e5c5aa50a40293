import { isObject, newNameProblem, parseEntry, REDACTED, UserError, type Entry, type JsonObject } from '@mcpctl/core';

export interface NewServer {
  readonly name: string;
  readonly raw: JsonObject;
  readonly entry: Entry;
}

export function newServer(name: string, raw: JsonObject): NewServer {
  const nameProblem = newNameProblem(name);
  if (nameProblem !== undefined) throw new UserError(`Cannot add "${name}": ${nameProblem}.`);
  const { entry, problem } = parseEntry(raw);
  if (!entry) throw new UserError(`Cannot add "${name}": ${problem}.`);
  // An entry that was copied from our own output would replace a real secret with its mask.
  const masked = Object.keys(raw).find((key) => JSON.stringify(raw[key]).includes(REDACTED));
  if (masked !== undefined) {
    throw new UserError(`Cannot add "${name}": "${masked}" holds a mask where a secret was hidden.`, [
      'Give the real value, or refer to a variable as ${NAME}.',
    ]);
  }
  return { name, raw, entry };
}

/** An entry in the form in which Claude Code stores it. A client secret belongs in the token store. */
export function asStored(given: JsonObject): JsonObject {
  const { type, args = [], oauth } = given;
  const { clientSecret: _secret, ...oauthSettings } = isObject(oauth) ? oauth : {};
  return {
    ...given,
    ...(type === 'streamable-http' ? { type: 'http' } : {}),
    ...(type === undefined || type === 'stdio' ? { args } : {}),
    ...(isObject(oauth) ? { oauth: oauthSettings } : {}),
  };
}
