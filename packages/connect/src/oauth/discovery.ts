// Which authorization server guards an MCP server now.
import {
  checkResourceAllowed,
  resourceUrlFromServerUrl,
  type AuthorizationServerMetadata,
  type OAuthProtectedResourceMetadata,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import type { Challenge } from '../remote/http-refusal.ts';
import { discoverMetadata, fetchConfiguredMetadata, fetchResourceMetadata, InvalidMetadata } from './metadata.ts';
import { withOAuthFetch } from './oauth-fetch.ts';
import { reasonFor } from './reason.ts';

/** An authorization server. It is known by where its metadata came from, since that may name any issuer. */
export interface Authority {
  /** Where the metadata was looked up. With a `metadataUrl`, only the issuer that it names. */
  readonly url: string;
  /** Set if the metadata came from an `oauth.authServerMetadataUrl`. */
  readonly metadataUrl?: string;
  /** Absent if it publishes none: its endpoints are then at their customary paths. */
  readonly metadata?: AuthorizationServerMetadata;
}

export interface Discovery {
  readonly authority: Authority;
  readonly resourceMetadata?: OAuthProtectedResourceMetadata;
}

/** Where the MCP server said, now or at the last sign-in, that its metadata is. */
export type Hint = URL | string | undefined;

export async function discover(endpoint: Endpoint, hint: Hint, context: ConnectContext): Promise<Discovery> {
  const configured = endpoint.oauth?.authServerMetadataUrl;
  const { resourceMetadata, fault } = await findResourceMetadata(endpoint, hint, context);
  const url = resourceMetadata?.authorization_servers?.[0] ?? `${endpoint.url.origin}/`;
  const authority = await (configured
    ? configuredAuthority(configured, endpoint, context)
    : authorityAt(url, endpoint, context));
  // As in Claude Code, faulty resource metadata is passed over. It is the cause only if nothing else leads anywhere.
  if (fault && !authority.metadata) throw fault;
  return { authority, resourceMetadata };
}

export async function authorityAt(url: string, endpoint: Endpoint, context: ConnectContext): Promise<Authority> {
  return { url, metadata: await withOAuthFetch(endpoint, context, (fetchFn) => discoverMetadata(url, fetchFn)) };
}

export async function configuredAuthority(
  metadataUrl: string,
  endpoint: Endpoint,
  context: ConnectContext,
): Promise<Authority> {
  const metadata = await withOAuthFetch(endpoint, context, (fetchFn) => fetchConfiguredMetadata(metadataUrl, fetchFn));
  return { url: metadata.issuer, metadataUrl, metadata };
}

/** The MCP server's name for itself, to which tokens are bound. Its URL stands in for metadata that is out of reach. */
export async function discoverResource(
  endpoint: Endpoint,
  hint: Hint,
  context: ConnectContext,
): Promise<string | undefined> {
  const { resourceMetadata, fault } = await findResourceMetadata(endpoint, hint, context);
  return resourceMetadata?.resource ?? (hint || fault ? resourceUrlFromServerUrl(endpoint.url).href : undefined);
}

/** Whether signing in is the way past this server's 401. If its metadata would stop that, a warning says how. */
export async function offersOAuth(endpoint: Endpoint, challenge: Challenge, context: ConnectContext): Promise<boolean> {
  try {
    const { authority, resourceMetadata } = await discover(endpoint, challenge.resourceMetadataUrl, context);
    return Boolean(endpoint.oauth?.clientId ?? resourceMetadata ?? authority.metadata);
  } catch (error) {
    context.signal.throwIfAborted();
    context.onWarning?.(`a sign-in to "${endpoint.name}" would fail: ${reasonFor(error, endpoint.redactions)}`);
    return error instanceof InvalidMetadata || Boolean(endpoint.oauth?.clientId ?? challenge.resourceMetadataUrl);
  }
}

async function findResourceMetadata(
  endpoint: Endpoint,
  hint: Hint,
  context: ConnectContext,
): Promise<{ resourceMetadata?: OAuthProtectedResourceMetadata; fault?: Failure }> {
  const { url } = endpoint;
  let resourceMetadata;
  try {
    resourceMetadata = await withOAuthFetch(endpoint, context, (fetchFn) => fetchResourceMetadata(url, hint, fetchFn));
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof InvalidMetadata) return { fault: error };
    const cause = reasonFor(error, endpoint.redactions);
    return { fault: new Failure(`the server's OAuth metadata could not be fetched: ${cause}`) };
  }
  const resource = resourceMetadata?.resource;
  // Otherwise a server could collect tokens that are good for another.
  if (resource && !checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
    throw new InvalidMetadata("the server's OAuth metadata is for another resource", resource);
  }
  return { resourceMetadata };
}
