import { stringAt, type SignIn, type TokenStorage } from '@mcpctl/core';
import {
  assertSecureTokenEndpoint,
  selectClientAuthMethod,
  type OAuthClientInformation,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import { HttpRefusal } from '../remote/http-refusal.ts';
import { discoverAuthority, isIssuedBy, type Authority } from './discovery.ts';
import { withOAuthFetch } from './oauth-fetch.ts';
import { clientOf } from './records.ts';

/** Token revocation (RFC 7009), where the authorization server offers it. The MCP client has none. */
export async function revoke(
  signIn: SignIn,
  endpoint: Endpoint,
  tokens: TokenStorage,
  context: ConnectContext,
): Promise<void> {
  const authority = await discoverAuthority(endpoint, signIn.discoveryState?.resourceMetadataUrl, context);
  if (!isIssuedBy(signIn, authority)) throw new Failure('the server now names another authorization server');
  const address = await revocationEndpoint(authority, endpoint, context);
  if (!address) return;
  const url = assertSecureTokenEndpoint(address);
  const methods = authority.metadata?.token_endpoint_auth_methods_supported ?? [];
  const { headers, fields } = credentialsOf(clientOf(signIn, endpoint, tokens), methods);

  const held = { refresh_token: signIn.refreshToken, access_token: signIn.accessToken };
  const statuses: number[] = [];
  for (const [hint, token] of Object.entries(held)) {
    if (!token) continue;
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
      body: new URLSearchParams({ token, token_type_hint: hint, ...fields }),
    };
    statuses.push((await withOAuthFetch(endpoint, context, (fetchFn) => fetchFn(url, request))).status);
  }
  // The first is the one that lasts. Servers need not be able to revoke an access token beside it.
  const [status = 200] = statuses;
  if (status >= 300) throw new HttpRefusal(status);
}

async function revocationEndpoint(
  { issuer, metadata }: Authority,
  endpoint: Endpoint,
  context: ConnectContext,
): Promise<string | undefined> {
  const named = stringAt(metadata, ['revocation_endpoint']);
  if (named || !metadata || !('subject_types_supported' in metadata)) return named;
  // The client drops this field from an OpenID provider's metadata.
  return withOAuthFetch(endpoint, context, async (fetchFn) => {
    const response = await fetchFn(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
    return response.ok ? stringAt(await response.json(), ['revocation_endpoint']) : undefined;
  });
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
