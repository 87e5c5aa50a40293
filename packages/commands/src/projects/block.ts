import { UserError } from '@mcpctl/core';

export function block(): number {
  throw new UserError('This command is not built yet.');
}
