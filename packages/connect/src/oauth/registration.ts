import type { SignIn } from '@mcpctl/core';
import {
  computeScopeUnion,
  isStrictScopeSuperset,
  registerClient,
  RegistrationRejectedError,
  type OAuthClientInformation,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import type { Authority } from './discovery.ts';
import { NeedsClaude } from './needs-claude.ts';
import { askAuthority } from './oauth-fetch.ts';
import { reasonFor } from './reason.ts';

interface Needs {
  readonly redirectUri: string;
  readonly scope?: string;
}

/** In order of preference: a program on the user's machine is better off without a secret. */
const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'];

/** These do not depend on who asks. */
const NO_REFUSALS = new Set([404, 405, 429]);

/** The port that a stored client was registered with. */
export function registeredPort({ redirectUri = '' }: SignIn = {}): number | undefined {
  return URL.canParse(redirectUri) ? Number(new URL(redirectUri).port) : undefined;
}

/**
 * A stored client serves again only for the address and the scopes that it was registered with, and only if it is ours:
 * Claude Code's would ask for the user's consent in Claude Code's name.
 */
export function storedClient(
  stored: SignIn | undefined,
  { redirectUri, scope }: Needs,
): OAuthClientInformation | undefined {
  if (!stored?.clientId || stored.clientId !== stored.mcpctlClientId || stored.redirectUri !== redirectUri) {
    return undefined;
  }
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
  const takesDocuments = metadata?.client_id_metadata_document_supported === true;
  if (metadata && !metadata.registration_endpoint) {
    if (takesDocuments) {
      throw new NeedsClaude('the authorization server takes only clients that publish a metadata document');
    }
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
  const client = await askAuthority(endpoint, context, (fetchFn) =>
    registerClient(url, { metadata, clientMetadata, scope, fetchFn }),
  ).catch((error: unknown) => {
    if (!(error instanceof RegistrationRejectedError) || (NO_REFUSALS.has(error.status) && !takesDocuments)) {
      throw error;
    }
    throw new NeedsClaude(reasonFor(error, endpoint.redactions));
  });
  // Some servers say `none`, issue a secret all the same, and then want to see it.
  const isPublic = client.token_endpoint_auth_method === 'none';
  return isPublic ? { client_id: client.client_id, client_secret: client.client_secret || undefined } : client;
}
