import { UserError } from '@mcpctl/core';

export function move(): number {
  throw new UserError('This command is not built yet.');
}
