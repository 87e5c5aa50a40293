import type { SignIn } from '@mcpctl/core';
import { computeScopeUnion } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { withToken, type Endpoint } from '../remote/endpoint.ts';
import { greetRemote } from '../remote/greet-remote.ts';
import { asDenial, type Challenge } from '../remote/http-refusal.ts';
import type { Discovery } from './discovery.ts';

/** What the server asks of us: of a stranger, and beyond that of the token that we already hold. */
export async function askForChallenge(
  endpoint: Endpoint,
  stored: SignIn | undefined,
  context: ConnectContext,
): Promise<Challenge> {
  const challengeTo = async (token?: string): Promise<Challenge> =>
    asDenial((await greetRemote(withToken(endpoint, token), context))?.error)?.challenge ?? {};
  const first = await challengeTo();
  if (!stored?.accessToken) return first;
  const further = await challengeTo(stored.accessToken);
  if (further.error !== 'insufficient_scope') return first;
  return {
    ...further,
    resourceMetadataUrl: first.resourceMetadataUrl ?? further.resourceMetadataUrl,
    scope: computeScopeUnion(first.scope, stored.scope, further.scope),
  };
}

export function chooseScope({ oauth }: Endpoint, challenge: Challenge, discovery: Discovery): string | undefined {
  const { authority } = discovery;
  const scope = oauth?.scopes || publishedScope(challenge, discovery);
  // OpenID servers give a refresh token only for this scope.
  const canStayOffline = authority.metadata?.scopes_supported?.includes('offline_access');
  return scope && canStayOffline ? computeScopeUnion(scope, 'offline_access') : scope;
}

/** All that the configured metadata lists, or else the resource. Only a lacking scope is added to the former. */
function publishedScope(challenge: Challenge, { authority, resourceMetadata }: Discovery): string | undefined {
  const configured = authority.metadataUrl && authority.metadata?.scopes_supported?.join(' ');
  if (!configured) return computeScopeUnion(resourceMetadata?.scopes_supported?.join(' '), challenge.scope);
  return computeScopeUnion(configured, challenge.error === 'insufficient_scope' ? challenge.scope : undefined);
}
