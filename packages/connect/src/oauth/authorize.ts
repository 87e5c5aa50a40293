import {
  exchangeAuthorization,
  IssuerMismatchError,
  OAuthError,
  startAuthorization,
  validateAuthorizationResponseIssuer,
  type AuthorizationServerMetadata,
  type OAuthClientInformation,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn, within } from '../deadline.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import { openBrowser } from './browser.ts';
import type { Callback } from './callback.ts';
import type { Authority } from './discovery.ts';
import { askAuthority } from './oauth-fetch.ts';

/** The user's part in signing in. */
export interface Interaction {
  readonly opensBrowser: boolean;
  /**
   * Shows the address to visit. Until `signal` aborts, it may offer pasted redirects to `accept`, which says whether
   * one belongs to this sign-in.
   */
  readonly present: (url: string, accept: (pasted: string) => boolean, signal: AbortSignal) => void;
}

export interface Grant {
  readonly authority: Authority;
  readonly client: OAuthClientInformation;
  readonly resource?: string;
  readonly scope?: string;
  readonly callback: Callback;
}

const USER_TIMEOUT_MS = 10 * 60 * 1000;

/** The authorization code flow with PKCE: sends the user off, waits for the code and trades it for tokens. */
export async function authorize(
  grant: Grant,
  endpoint: Endpoint,
  context: ConnectContext & Interaction,
): Promise<OAuthTokens> {
  const { authority, client: clientInformation, resource, scope, callback } = grant;
  const { url, metadata } = authority;
  const { redirectUri, state } = callback;
  const common = { metadata, clientInformation, resource };
  const start = await startAuthorization(url, { ...common, redirectUrl: redirectUri, scope, state });

  const answer = await askUser(start.authorizationUrl, callback, context);
  const iss = answer.get('iss') ?? undefined;
  // Before anything else of the answer is believed, even its error.
  checkIssuer(iss, metadata);
  const error = answer.get('error');
  if (error) throw new OAuthError(error, answer.get('error_description') ?? error);
  const authorizationCode = answer.get('code');
  if (!authorizationCode) throw new Failure('the redirect holds no authorization code');

  const { codeVerifier } = start;
  return askAuthority(endpoint, context, (fetchFn) =>
    exchangeAuthorization(url, { ...common, authorizationCode, iss, codeVerifier, redirectUri, fetchFn }),
  );
}

/** Refuses a server whose metadata rules this flow out, before anything is registered there. */
export function checkFlowIsOffered({ metadata }: Authority): void {
  const needs = { response_types_supported: 'code', code_challenge_methods_supported: 'S256' } as const;
  for (const [field, value] of Object.entries(needs)) {
    if (metadata?.[field as keyof typeof needs]?.includes(value) === false) {
      throw new Failure(`the authorization server's OAuth metadata lacks "${value}" in "${field}"`);
    }
  }
}

function checkIssuer(iss: string | undefined, metadata: AuthorizationServerMetadata | undefined): void {
  const issParameterSupported = metadata?.authorization_response_iss_parameter_supported === true;
  try {
    validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata?.issuer, issParameterSupported });
  } catch (error) {
    if (!(error instanceof IssuerMismatchError)) throw error;
    const quote = `"iss" is ${iss ?? 'missing'}, and should be ${metadata?.issuer}`;
    throw new Failure('the redirect is not from the authorization server that was asked', quote);
  }
}

async function askUser(
  url: URL,
  { answer, accept }: Callback,
  context: ConnectContext & Interaction,
): Promise<URLSearchParams> {
  // The server chose this address, and the system would open any scheme with some program.
  if (url.protocol !== 'https:' && url.protocol !== 'http:') {
    throw new Failure('the authorization endpoint is not an http or https URL');
  }
  const over = new AbortController();
  try {
    return await within(deadlineIn(USER_TIMEOUT_MS), [context.signal], () => {
      context.present(url.href, accept, over.signal);
      if (context.opensBrowser) openBrowser(url, context);
      return answer;
    });
  } finally {
    over.abort();
  }
}
