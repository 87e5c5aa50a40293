import { UserError } from '@mcpctl/core';

export function diff(): number {
  throw new UserError('This command is not built yet.');
}
