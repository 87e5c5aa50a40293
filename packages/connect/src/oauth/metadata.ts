// The MCP client's own look-ups follow no redirect to another origin, and do not say what is wrong with a document.
import { isObject } from '@mcpctl/core';
import {
  buildDiscoveryUrls,
  LATEST_PROTOCOL_VERSION,
  specTypeSchemas,
  type AuthorizationServerMetadata,
  type FetchLike,
  type OAuthProtectedResourceMetadata,
  type StandardSchemaV1Sync,
} from '@modelcontextprotocol/client';
import { Failure } from '../failure.ts';
import { parseJson } from '../parse-json.ts';
import { describeIssues } from './oauth-fetch.ts';

const HEADERS = { accept: 'application/json', 'mcp-protocol-version': LATEST_PROTOCOL_VERSION };
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 10;

export class InvalidMetadata extends Failure {}

/** What an MCP server publishes about itself. `hint` is where it said that is. */
export async function fetchResourceMetadata(
  server: URL,
  hint: URL | string | undefined,
  fetchFn: FetchLike,
): Promise<OAuthProtectedResourceMetadata | undefined> {
  const root = `${server.origin}/.well-known/oauth-protected-resource`;
  const places = hint ? [hint] : new Set([root + server.pathname.replace(/\/$/, '') + server.search, root]);
  for (const place of places) {
    const { document } = await fetchDocument(webUrl(place), fetchFn);
    if (document) return validated(document, specTypeSchemas.OAuthProtectedResourceMetadata, "the server's");
  }
  return undefined;
}

/** What an authorization server publishes at its well-known paths, whichever issuer it names there. */
export async function discoverMetadata(
  server: string,
  fetchFn: FetchLike,
): Promise<AuthorizationServerMetadata | undefined> {
  for (const { url, type } of buildDiscoveryUrls(webUrl(server))) {
    const { document, status } = await fetchDocument(url, fetchFn);
    if (document) return authorityMetadata(document, type);
    // Gateways answer 502 for a path that they do not know.
    if (status >= 500 && status !== 502) throw new Failure(`the OAuth metadata could not be fetched (HTTP ${status})`);
  }
  return undefined;
}

export async function fetchConfiguredMetadata(url: string, fetchFn: FetchLike): Promise<AuthorizationServerMetadata> {
  const { document, status } = await fetchDocument(webUrl(url), fetchFn);
  if (document) return authorityMetadata(document, 'oauth');
  throw new InvalidMetadata(`oauth.authServerMetadataUrl does not lead to OAuth metadata (HTTP ${status})`);
}

function authorityMetadata(document: object, type: 'oauth' | 'oidc'): AuthorizationServerMetadata {
  const { OAuthMetadata, OpenIdProviderDiscoveryMetadata } = specTypeSchemas;
  const schema = type === 'oauth' ? OAuthMetadata : OpenIdProviderDiscoveryMetadata;
  // The OpenID schema drops the fields that it does not know, `revocation_endpoint` among them.
  return { ...document, ...validated<AuthorizationServerMetadata>(document, schema, "the authorization server's") };
}

function validated<Metadata>(
  document: object,
  schema: StandardSchemaV1Sync<unknown, Metadata>,
  whose: string,
): Metadata {
  const result = schema['~standard'].validate(document);
  if (!result.issues) return result.value;
  throw new InvalidMetadata(`${whose} OAuth metadata is not valid`, describeIssues(result.issues));
}

/** Many sites answer any path with a web page, so only a JSON object counts as a document. */
async function fetchDocument(start: URL, fetchFn: FetchLike): Promise<{ document?: object; status: number }> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await fetchFn(url, { headers: HEADERS, redirect: 'manual' });
    const { ok, status } = response;
    const location = REDIRECTS.has(status) ? response.headers.get('location') : null;
    if (location === null) return { document: ok ? objectIn(await response.text()) : undefined, status };
    const next = webUrl(location, url);
    if (url.protocol === 'https:' && next.protocol !== 'https:') {
      throw new InvalidMetadata('the OAuth metadata redirects to an address without TLS');
    }
    url = next;
  }
  throw new InvalidMetadata(`the OAuth metadata redirects more than ${MAX_REDIRECTS} times`);
}

function objectIn(body: string): object | undefined {
  const json = parseJson(body);
  return isObject(json) ? json : undefined;
}

function webUrl(address: URL | string, base?: URL): URL {
  const url = URL.canParse(String(address), base?.href) ? new URL(address, base) : undefined;
  if ((url?.protocol === 'https:' || url?.protocol === 'http:') && !url.username && !url.password) return url;
  throw new InvalidMetadata('the address of the OAuth metadata is not a plain http or https URL');
}
