import { UserError } from '@mcpctl/core';

export function unblock(): number {
  throw new UserError('This command is not built yet.');
}
