// An MCP server that wants tokens from a real OpenID provider, and a browser for its sign-in pages.
import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import MemoryAdapter from 'oidc-provider/lib/adapters/memory_adapter.js';
import { httpServer, sendJson, speakMcp } from './http-server.ts';
import { listen } from './loopback.ts';

export const DISCOVERY = '/.well-known/openid-configuration';
const HOUR = 3600;
const SIGNING_KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

export async function protectedServer({ clients = [] as object[], registers = true } = {}) {
  /** A test may change these as it goes. */
  const behaviour = {
    userConsents: true,
    requiredScope: 'read',
    /** The rest of the challenge to a stranger. */
    challenge: '',
    /** What the MCP server's origin has at these paths: a document, or an address to redirect to. */
    published: {} as Record<string, object | string>,
    /** Runs before each request to the provider, and may give a status to answer with, or an address to redirect to. */
    intercept: async (_path: string): Promise<number | string | undefined> => undefined,
    /** Fields that replace those in the provider's answers, by path. */
    amendments: {} as Record<string, object>,
  };
  const front = createServer();
  const issuer = await listen(front);
  const mcp = await httpServer(async (request, response) => {
    const published = behaviour.published[request.path];
    if (typeof published === 'string') return response.writeHead(302, { location: published }).end();
    if (published) return sendJson(response, 200, published);
    const token = await provider.AccessToken.find(request.headers.authorization?.replace('Bearer ', '') ?? '');
    if (token?.aud === mcp.entry.url && token.scopes.has(behaviour.requiredScope)) return speakMcp(request, response);
    const rest = token ? `, error="insufficient_scope", scope="${behaviour.requiredScope}"` : behaviour.challenge;
    const challenge = `Bearer resource_metadata="${mcp.origin}/metadata"${rest}`;
    response.writeHead(token ? 403 : 401, { 'www-authenticate': challenge }).end();
  });
  const resourceMetadata = { resource: mcp.entry.url, authorization_servers: [issuer], scopes_supported: ['read'] };
  behaviour.published['/metadata'] = resourceMetadata;
  const provider = new Provider(issuer, configuration(clients, registers));
  provider.use(async (context, next) => {
    await next();
    const amendment = behaviour.amendments[context.path];
    if (amendment) context.body = { ...context.body, ...amendment };
  });
  const handle = provider.callback();
  const requests: { path: string; headers: object }[] = [];
  const refreshes: string[] = [];
  provider.on('refresh_token.consumed', ({ jti }) => refreshes.push(jti));

  async function serve(request, response) {
    const path = request.url.split('?')[0];
    requests.push({ path, headers: request.headers });
    const instead = await behaviour.intercept(path);
    if (typeof instead === 'string') return response.writeHead(307, { location: instead }).end();
    if (instead) return response.writeHead(instead).end();
    if (path !== '/consent') return handle(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const result = behaviour.userConsents ? await consent(provider, params) : { error: 'access_denied' };
    await provider.interactionFinished(request, response, result);
  }
  front.on('request', (request, response) => void serve(request, response));
  const metadata = async () => (await fetch(issuer + DISCOVERY)).json() as Promise<object>;
  const { entry, origin, seen: seenByServer } = mcp;
  return { entry, origin, seenByServer, resourceMetadata, issuer, metadata, provider, behaviour, requests, refreshes };
}

/** Follows the provider's redirects, and gives the address that it sends the browser back to. */
export async function approveInBrowser(authorizationUrl: string): Promise<string> {
  const cookies = new Map<string, string>();
  let url = new URL(authorizationUrl);
  while (url.pathname !== '/callback') {
    const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...cookies.values()].join('; ') } });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    const location = response.headers.get('location');
    if (!location) throw new Error(`The provider answered ${response.status}: ${await response.text()}`);
    url = new URL(location, url);
  }
  return url.href;
}

async function consent(provider, { client_id: clientId, resource, scope }) {
  const grant = new provider.Grant({ accountId: 'ada', clientId });
  grant.addOIDCScope(scope);
  grant.addResourceScope(resource, scope);
  return { login: { accountId: 'ada' }, consent: { grantId: await grant.save() } };
}

function configuration(clients: object[], registers: boolean) {
  return {
    clients,
    adapter: (model: string) => new MemoryAdapter(model),
    jwks: { keys: [SIGNING_KEY] },
    cookies: { keys: ['for tests'] },
    scopes: ['offline_access', 'read', 'write'],
    rotateRefreshToken: true,
    ttl: { AccessToken: HOUR, IdToken: HOUR, RefreshToken: HOUR, Grant: HOUR, Interaction: HOUR, Session: HOUR },
    findAccount: (_: unknown, accountId: string) => ({ accountId, claims: () => ({ sub: accountId }) }),
    interactions: { url: () => '/consent' },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: registers },
      revocation: { enabled: true },
      resourceIndicators: { enabled: true, getResourceServerInfo: () => ({ scope: 'read write' }) },
    },
  };
}
