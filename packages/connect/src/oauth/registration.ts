import type { SignIn } from '@mcpctl/core';
import {
  computeScopeUnion,
  isStrictScopeSuperset,
  registerClient,
  type OAuthClientInformation,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import type { Authority } from './discovery.ts';
import { withOAuthFetch } from './oauth-fetch.ts';

interface Needs {
  readonly redirectUri: string;
  readonly scope?: string;
}

/** In order of preference: a program on the user's machine is better off without a secret. */
const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'];

/** The port that a stored client was registered with. */
export function registeredPort({ redirectUri = '' }: SignIn = {}): number | undefined {
  return URL.canParse(redirectUri) ? Number(new URL(redirectUri).port) : undefined;
}

/** A stored client serves again only for the address and the scopes that it was registered with. */
export function storedClient(
  stored: SignIn | undefined,
  { redirectUri, scope }: Needs,
): OAuthClientInformation | undefined {
  if (!stored?.clientId || stored.redirectUri !== redirectUri) return undefined;
  // Servers often leave `offline_access` out when they say what they granted.
  if (isStrictScopeSuperset(scope, computeScopeUnion(stored.scope, 'offline_access'))) return undefined;
  return { client_id: stored.clientId, client_secret: stored.clientSecret };
}

export async function register(
  { url, metadata }: Authority,
  { redirectUri, scope }: Needs,
  endpoint: Endpoint,
  context: ConnectContext,
): Promise<OAuthClientInformation> {
  if (metadata && !metadata.registration_endpoint) {
    throw new Failure('the authorization server does not register clients; add the server again with --client-id');
  }
  const supported = metadata?.token_endpoint_auth_methods_supported;
  const clientMetadata = {
    client_name: `mcpctl (${endpoint.name})`,
    application_type: 'native',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: AUTH_METHODS.find((method) => supported?.includes(method)) ?? 'none',
  };
  const client = await withOAuthFetch(endpoint, context, (fetchFn) =>
    registerClient(url, { metadata, clientMetadata, scope, fetchFn }),
  );
  // The store has no place for the method, so a secret that is kept will be sent.
  return client.token_endpoint_auth_method === 'none' ? { ...client, client_secret: undefined } : client;
}
