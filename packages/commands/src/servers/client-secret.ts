// `--client-secret`: asks for the secret, and puts it in the token store.
import { launchOf, UserError, type Conditions, type Config, type FileEdit, type WritableScope } from '@mcpctl/core';
import { clientSecretEdit, readCredentials } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { tell, warning } from '../terminal/output.ts';
import { isInteractive, prompt } from '../terminal/prompts.ts';
import type { NewServer } from './new-server.ts';

type SecretEdits = (scope: WritableScope, conditions: Conditions<Config>) => FileEdit[];

/** `check` throws if the server cannot be added. */
export async function takeClientSecret(
  context: Context,
  server: NewServer,
  check: () => unknown,
): Promise<SecretEdits> {
  const secret = await clientSecretFor(context, server, check);
  return (scope, conditions) => {
    const launch = launchOf({ ...server, scope }, conditions);
    if (secret === undefined || launch.type === 'stdio') return [];
    return [clientSecretEdit(readCredentials(context), launch, secret)];
  };
}

async function clientSecretFor(context: Context, server: NewServer, check: () => unknown): Promise<string | undefined> {
  if (server.entry.type === 'stdio' || !server.entry.oauth?.clientId) {
    tell(context, [warning('--client-secret is ignored, because the server has no OAuth client ID.')]);
    return undefined;
  }
  if (context.env.MCP_CLIENT_SECRET) return context.env.MCP_CLIENT_SECRET;
  if (!isInteractive(context)) {
    throw new UserError('--client-secret needs a terminal to ask on, or the secret in MCP_CLIENT_SECRET.');
  }
  // Nobody should type a secret only to hear that the name is taken.
  check();
  const { secret } = await prompt(context, ({ askSecret }, terminal) => askSecret('OAuth client secret:', terminal));
  if (secret === '') throw new UserError('The client secret is empty.');
  return secret;
}
