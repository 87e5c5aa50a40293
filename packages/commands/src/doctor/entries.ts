// Server definitions that will not do what their author meant.
import { literalSecretFields, SCOPES, targetOf, textsOf, type Decision } from '@mcpctl/core';
import { about, asNote, inUse } from './about-server.ts';
import type { Finding } from './finding.ts';
import { translationOf } from './other-clients.ts';

export function invalidEntries({ invalid }: Decision): Finding[] {
  return invalid.map((each) => {
    const remedy = translationOf(each.raw) ?? 'Correct the entry, or remove it.';
    return about(each, 'invalid-entry', `is skipped: ${each.problem}`, remedy);
  });
}

export function literalSecrets({ candidates }: Decision): Finding[] {
  const remedy = 'Refer to a variable in its place, as ${NAME}, and replace the secret if it was ever committed.';
  return candidates
    .filter(({ scope }) => SCOPES[scope].owner === 'repository')
    .flatMap((server) =>
      literalSecretFields(server.entry).map((field) => {
        const says = `has a secret in ${field}, in a file that is meant to be shared`;
        return about(server, 'literal-secret', says, remedy, field);
      }),
    );
}

export function strayWhitespace(decision: Decision): Finding[] {
  return inUse(decision).flatMap((server) =>
    textsOf(server.entry)
      .filter(({ text }) => text !== text.trim())
      .map(({ field }) => {
        const says = `has whitespace around a value of ${field}, which is used as it is`;
        return asNote(about(server, 'stray-whitespace', says, 'Trim the value.', field));
      }),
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
    return [asNote(about(server, 'hidden-server', message, 'Rename or remove one of them.'))];
  });
}
