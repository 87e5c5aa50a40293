// Stored credentials go only to the authorization server that issued them, whichever one the MCP server names today.
import type { SignIn } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import { authorityAt, configuredAuthority, discover, type Authority, type Hint } from './discovery.ts';

/** Fetches the metadata from where it came from at the sign-in. A record that does not say is taken on trust. */
export async function authorityOf(
  signIn: SignIn,
  endpoint: Endpoint,
  hint: Hint,
  context: ConnectContext,
): Promise<Authority> {
  const { url, metadataUrl } = sourceOf(signIn, endpoint);
  if (metadataUrl) {
    const authority = await configuredAuthority(metadataUrl, endpoint, context);
    if (isIssuedBy(signIn, authority, endpoint)) return authority;
  }
  if (url) return authorityAt(url, endpoint, context);
  return (await discover(endpoint, hint, context)).authority;
}

export function isIssuedBy(signIn: SignIn, authority: Authority, endpoint: Endpoint): boolean {
  const { url, metadataUrl } = sourceOf(signIn, endpoint);
  if (metadataUrl !== authority.metadataUrl) return false;
  if (signIn.discoveryState?.authServerMetadataUrl) return true;
  return url === undefined || url.replace(/\/$/, '') === authority.url.replace(/\/$/, '');
}

/** The fields of a record that say where its credentials are from. */
export function sourceFields({ url, metadataUrl, metadata }: Authority): NonNullable<SignIn['discoveryState']> {
  return {
    authorizationServerUrl: url,
    authServerMetadataUrl: metadataUrl ?? null,
    oauthMetadataFound: metadata !== undefined,
  };
}

/** An older record does not name the configured URL. The entry's then counts, if it leads to the record's issuer. */
function sourceOf({ discoveryState = {}, issuer }: SignIn, { oauth }: Endpoint): Partial<Authority> {
  const { authorizationServerUrl = issuer, authServerMetadataUrl = oauth?.authServerMetadataUrl } = discoveryState;
  return { url: authorizationServerUrl ?? undefined, metadataUrl: authServerMetadataUrl || undefined };
}
