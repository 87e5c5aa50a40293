import type { SignIn } from '@mcpctl/core';
import {
  checkResourceAllowed,
  discoverOAuthProtectedResourceMetadata,
  discoverOAuthServerInfo,
  isSpecType,
  IssuerMismatchError,
  type AuthorizationServerMetadata,
  type FetchLike,
  type OAuthServerInfo,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import { HttpRefusal, type Challenge } from '../remote/http-refusal.ts';
import { withOAuthFetch } from './oauth-fetch.ts';

/** The authorization server that guards an MCP server. */
export interface Authority {
  readonly url: string;
  readonly issuer: string;
  /** Absent if it publishes none: its endpoints are then at their customary paths. */
  readonly metadata?: AuthorizationServerMetadata;
  /** The MCP server's name for itself, to which tokens are bound. */
  readonly resource?: string;
  readonly resourceScopes?: readonly string[];
}

/** `hint` is where the MCP server said, now or at the last sign-in, that its metadata is. */
export async function discoverAuthority(
  endpoint: Endpoint,
  hint: URL | string | undefined,
  context: ConnectContext,
): Promise<Authority> {
  const info = await findServers(endpoint, hint, context);
  const { authorizationServerUrl: url, authorizationServerMetadata: metadata, resourceMetadata } = info;
  const resource = resourceMetadata?.resource;
  // Otherwise a server could collect tokens that are good for another.
  if (resource && !checkResourceAllowed({ requestedResource: endpoint.url, configuredResource: resource })) {
    throw new Failure("the server's OAuth metadata is for another resource", resource);
  }
  return {
    url,
    issuer: metadata?.issuer ?? url,
    metadata,
    resource,
    resourceScopes: resourceMetadata?.scopes_supported,
  };
}

/** Whether signing in is a way past this server's 401. */
export async function offersOAuth(endpoint: Endpoint, challenge: Challenge, context: ConnectContext): Promise<boolean> {
  if (endpoint.oauth?.clientId) return true;
  return findServers(endpoint, challenge.resourceMetadataUrl, context).then(
    (info) => Boolean(info.resourceMetadata ?? info.authorizationServerMetadata),
    () => false,
  );
}

/** Stored credentials are shown only to the server that issued them. A record that names none is taken on trust. */
export function isIssuedBy(signIn: SignIn, authority: Authority): boolean {
  const issuer = signIn.issuer ?? signIn.discoveryState?.authorizationServerUrl;
  const bare = (url: string): string => url.replace(/\/$/, '');
  return issuer === undefined || [authority.issuer, authority.url].map(bare).includes(bare(issuer));
}

function findServers(
  endpoint: Endpoint,
  hint: URL | string | undefined,
  context: ConnectContext,
): Promise<OAuthServerInfo> {
  return withOAuthFetch(endpoint, context, async (fetchFn) => {
    const options = { resourceMetadataUrl: hint ? new URL(hint) : undefined, fetchFn };
    const configured = endpoint.oauth?.authServerMetadataUrl;
    if (!configured) {
      return discoverOAuthServerInfo(endpoint.url, options).catch((error: unknown) => {
        if (!isOwnIssuerWithPath(error, endpoint.url)) throw error;
        return discoverOAuthServerInfo(endpoint.url, { ...options, skipIssuerMetadataValidation: true });
      });
    }
    const metadata = await fetchMetadata(configured, fetchFn);
    const resourceMetadata = await discoverOAuthProtectedResourceMetadata(endpoint.url, options, fetchFn).catch(
      () => undefined,
    );
    return { authorizationServerUrl: metadata.issuer, authorizationServerMetadata: metadata, resourceMetadata };
  });
}

/** Under protocol 2025-03-26 a server publishes its metadata at its root, even if its issuer has a path. */
function isOwnIssuerWithPath(error: unknown, { origin }: URL): boolean {
  const root = `${origin}/`;
  return error instanceof IssuerMismatchError && error.expected === root && Boolean(error.received?.startsWith(root));
}

async function fetchMetadata(url: string, fetchFn: FetchLike): Promise<AuthorizationServerMetadata> {
  const response = await fetchFn(url, { headers: { accept: 'application/json' } });
  if (!response.ok) throw new HttpRefusal(response.status);
  const metadata = await response.json();
  if (isSpecType.OAuthMetadata(metadata)) return metadata;
  throw new Failure('oauth.authServerMetadataUrl does not lead to OAuth metadata');
}
