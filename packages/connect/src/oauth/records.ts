// Between the token store's records and the MCP client's types.
import { withSecrets, type Redactions, type SignIn, type TokenStorage } from '@mcpctl/core';
import type { OAuthClientInformation, OAuthTokens } from '@modelcontextprotocol/client';
import type { Endpoint } from '../remote/endpoint.ts';

/** The client that `oauth.clientId` names, if any. */
export function configuredClient({ oauth }: Endpoint, tokens: TokenStorage): OAuthClientInformation | undefined {
  return oauth?.clientId ? { client_id: oauth.clientId, client_secret: tokens.configuredSecret() } : undefined;
}

/** The client that a record's tokens were issued to. */
export function clientOf(signIn: SignIn, endpoint: Endpoint, tokens: TokenStorage): OAuthClientInformation | undefined {
  const configured = configuredClient(endpoint, tokens);
  if (!signIn.clientId) return configured;
  const secret = configured?.client_id === signIn.clientId ? configured.client_secret : undefined;
  return { client_id: signIn.clientId, client_secret: secret ?? signIn.clientSecret };
}

export function withTokens(signIn: SignIn, tokens: OAuthTokens): SignIn {
  return {
    ...signIn,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    expiresAt: tokens.expires_in === undefined ? undefined : Date.now() + tokens.expires_in * 1000,
    scope: tokens.scope ?? signIn.scope,
  };
}

export function withoutTokens(signIn: SignIn): SignIn {
  return { ...signIn, accessToken: '', refreshToken: undefined, expiresAt: undefined };
}

export function redacting(redactions: Redactions, signIn: SignIn | undefined): Redactions {
  return withSecrets(redactions, [signIn?.accessToken, signIn?.refreshToken, signIn?.clientSecret]);
}
