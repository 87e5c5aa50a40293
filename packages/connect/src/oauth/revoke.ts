import { stringAt, withSecrets, type RemoteLaunch, type SignIn, type TokenStorage } from '@mcpctl/core';
import {
  assertSecureTokenEndpoint,
  selectClientAuthMethod,
  type OAuthClientInformation,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import { resolveEndpoint, type Endpoint } from '../remote/endpoint.ts';
import { HttpRefusal } from '../remote/http-refusal.ts';
import { authorityOf } from './issued-by.ts';
import { askAuthority } from './oauth-fetch.ts';
import { clientOf, redacting } from './records.ts';
import { reasonFor } from './reason.ts';

/** Revokes tokens that are already deleted here, so a failure is only a warning. */
export async function revokeOrWarn(
  signIn: SignIn,
  launch: RemoteLaunch,
  tokens: TokenStorage,
  context: ConnectContext,
): Promise<void> {
  let { redactions } = launch;
  try {
    const endpoint = await resolveEndpoint(launch, context);
    redactions = withSecrets(endpoint.redactions, [tokens.configuredSecret()]);
    await revoke(signIn, endpoint, tokens, context);
  } catch (error) {
    context.signal.throwIfAborted();
    const reason = reasonFor(error, redacting(redactions, signIn));
    context.onWarning?.(`the tokens are deleted here, but could not be revoked: ${reason}`);
  }
}

/** Token revocation (RFC 7009), where the authorization server offers it. The MCP client has none. */
async function revoke(
  signIn: SignIn,
  endpoint: Endpoint,
  tokens: TokenStorage,
  context: ConnectContext,
): Promise<void> {
  const { metadata } = await authorityOf(signIn, endpoint, signIn.discoveryState?.resourceMetadataUrl, context);
  const address = stringAt(metadata, ['revocation_endpoint']);
  if (!address) return;
  if (!URL.canParse(address)) throw new Failure('"revocation_endpoint" in the OAuth metadata is not a URL');
  const methods = metadata?.token_endpoint_auth_methods_supported ?? [];
  const { headers, fields } = credentialsOf(clientOf(signIn, endpoint, tokens), methods);

  const held = { refresh_token: signIn.refreshToken, access_token: signIn.accessToken };
  const statuses: number[] = [];
  for (const [hint, token] of Object.entries(held)) {
    if (!token) continue;
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
      body: new URLSearchParams({ token, token_type_hint: hint, ...fields }),
      redirect: 'manual',
    } as const;
    const response = await askAuthority(endpoint, context, (fetchFn) =>
      fetchFn(assertSecureTokenEndpoint(address), request),
    );
    statuses.push(response.status);
  }
  // The first is the one that lasts. Servers need not be able to revoke an access token beside it.
  const [status = 200] = statuses;
  if (status >= 300) throw new HttpRefusal(status);
}

function credentialsOf(
  client: OAuthClientInformation | undefined,
  methods: string[],
): { headers?: Record<string, string>; fields?: Record<string, string> } {
  if (!client) return {};
  const { client_id, client_secret } = client;
  if (!client_secret) return { fields: { client_id } };
  if (selectClientAuthMethod(client, methods) !== 'client_secret_basic') {
    return { fields: { client_id, client_secret } };
  }
  return { headers: { authorization: `Basic ${Buffer.from(`${client_id}:${client_secret}`).toString('base64')}` } };
}
