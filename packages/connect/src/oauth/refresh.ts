import { UserError, type SignIn, type TokenStorage } from '@mcpctl/core';
import { OAuthError, OAuthErrorCode, refreshAuthorization } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn, Timeout, within } from '../deadline.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import type { Challenge } from '../remote/http-refusal.ts';
import { discoverResource } from './discovery.ts';
import { authorityOf, sourceFields } from './issued-by.ts';
import { NO_ROOM } from './needs-claude.ts';
import { askAuthority } from './oauth-fetch.ts';
import { clientOf, withoutTokens, withTokens } from './records.ts';
import { underRefreshLock } from './refresh-lock.ts';

/** How long a request for tokens may outlast Ctrl-C. Its answer may hold the only refresh token that still works. */
const ABORT_GRACE_MS = 2000;
/** Not the limit for connecting, which may be too short for that reason, or outlast the lock's minute. */
const LONGEST_REQUEST_MS = 30_000;

/** Replaces the tokens of `stale`, unless another process has, and gives the record as it then stands. */
export async function refreshSignIn(
  stale: SignIn,
  challenge: Challenge,
  endpoint: Endpoint,
  tokens: TokenStorage,
  context: ConnectContext,
): Promise<SignIn | undefined> {
  const hint = challenge.resourceMetadataUrl ?? stale.discoveryState?.resourceMetadataUrl;
  const [authority, resource] = await Promise.all([
    authorityOf(stale, endpoint, hint, context),
    discoverResource(endpoint, hint, context),
  ]);
  const { url, metadata } = authority;

  const outcome = await underRefreshLock(tokens, context.signal, async () => {
    const current = tokens.read();
    if (!current?.refreshToken || current.accessToken !== stale.accessToken) return current;
    const { refreshToken } = current;
    const clientInformation = clientOf(current, endpoint, tokens);
    if (!clientInformation) return current;
    const discoveryState = { ...current.discoveryState, ...sourceFields(authority) };
    // A rotating token dies on use, so the sign-in would be lost if its successor could not be stored.
    if (!(await tokens.hasRoomFor({ ...current, discoveryState }))) return 'no-room';

    const limits = { signal: delayed(context.signal), timeoutMs: LONGEST_REQUEST_MS };
    const next = await askAuthority(endpoint, { ...context, ...limits }, (fetchFn) =>
      refreshAuthorization(url, { metadata, clientInformation, refreshToken, resource, fetchFn }),
    ).then(
      (issued) => withTokens({ ...current, discoveryState }, issued),
      (error: unknown) => {
        if (error instanceof OAuthError && error.code === OAuthErrorCode.InvalidGrant) return withoutTokens(current);
        throw error;
      },
    );
    if (await tokens.write(next)) return next;
    throw new UserError(`The new tokens were not stored: ${NO_ROOM}.`);
  });
  return outcome === 'no-room' ? refreshThroughClaude(stale, tokens, context) : outcome;
}

async function refreshThroughClaude(
  stale: SignIn,
  tokens: TokenStorage,
  { signal }: ConnectContext,
): Promise<SignIn | undefined> {
  // Only our wait ends. If Claude Code is in the middle of the refresh by then, it holds the lock.
  await within(deadlineIn(LONGEST_REQUEST_MS), [signal], async () => tokens.refreshThroughClaude?.()).catch(
    (error: unknown) => {
      if (!(error instanceof Timeout)) throw error;
    },
  );
  const current = await underRefreshLock(tokens, signal, async () => tokens.read());
  if (current?.accessToken !== stale.accessToken || current?.expiresAt !== stale.expiresAt) return current;
  throw new UserError(`Claude Code did not renew it, and ${NO_ROOM}.`);
}

function delayed(signal: AbortSignal): AbortSignal {
  const later = new AbortController();
  signal.addEventListener('abort', () => setTimeout(() => later.abort(signal.reason), ABORT_GRACE_MS).unref());
  return later.signal;
}
