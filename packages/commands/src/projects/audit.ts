import { UserError } from '@mcpctl/core';

export function audit(): number {
  throw new UserError('This command is not built yet.');
}
