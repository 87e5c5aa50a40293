import { UserError } from '@mcpctl/core';

export function freeze(): number {
  throw new UserError('This command is not built yet.');
}
