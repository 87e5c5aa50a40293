import { UserError, type Decision } from '@mcpctl/core';
import { describeProblem } from '@mcpctl/store';
import { whereabouts } from '#whereabouts';
import { someOf } from './wording/phrases.ts';
import { suggestion } from './wording/suggestion.ts';

export function unknownServer(
  { snapshot }: Pick<Decision, 'snapshot'>,
  name: string,
  known: readonly string[],
): UserError {
  const broken = snapshot.mcpFiles.flatMap((file) => (file.problem ? [`${describeProblem(file, file.problem)}.`] : []));
  return new UserError(`No MCP server named "${name}". ${suggestion(name, known) ?? configured(known)}`.trim(), [
    ...whereabouts(snapshot, name),
    ...broken,
  ]);
}

function configured(known: readonly string[]): string {
  const names = [...new Set(known)].sort();
  return names.length > 0 ? `Configured servers: ${someOf(names, 8)}.` : '';
}
