import { UserError, withSecrets, type RemoteLaunch, type TokenStorage } from '@mcpctl/core';
import { contextFrom, type ConnectOptions } from '../context.ts';
import { Failure } from '../failure.ts';
import { resolveEndpoint } from '../remote/endpoint.ts';
import { authorize, checkFlowIsOffered, type Interaction } from './authorize.ts';
import { listenForCallback, requiredPort, type Callback } from './callback.ts';
import { discover } from './discovery.ts';
import { isIssuedBy, sourceFields } from './issued-by.ts';
import { NeedsClaude, NO_ROOM, type LeftToClaude } from './needs-claude.ts';
import { configuredClient, redacting, withTokens } from './records.ts';
import { underRefreshLock } from './refresh-lock.ts';
import { register, registeredPort, storedClient } from './registration.ts';
import { askForChallenge, chooseScope } from './scope.ts';
import { reasonFor } from './reason.ts';

type SignInOptions = ConnectOptions & Interaction;

/** Nothing is stored, and so no earlier sign-in is lost, until there are new tokens. A `UserError` gives the reason. */
export async function signIn(
  launch: RemoteLaunch,
  tokens: TokenStorage,
  options: SignInOptions,
): Promise<LeftToClaude | undefined> {
  const context = contextFrom(options);
  let { redactions } = launch;
  let callback: Callback | undefined;
  try {
    const earlier = tokens.read();
    if (!(await tokens.hasRoomFor(earlier))) return { reason: NO_ROOM };
    const endpoint = await resolveEndpoint(launch, context);
    redactions = withSecrets(redacting(endpoint.redactions, earlier), [tokens.configuredSecret()]);
    if (endpoint.headers.authorization !== undefined) {
      throw new Failure('the server is configured with an Authorization header, which is used instead of a sign-in');
    }

    const challenge = await askForChallenge(endpoint, earlier, context);
    const discovery = await discover(endpoint, challenge.resourceMetadataUrl, context);
    const { authority } = discovery;
    checkFlowIsOffered(authority);
    const stored = earlier && isIssuedBy(earlier, authority, endpoint) ? earlier : undefined;
    const scope = chooseScope(endpoint, challenge, discovery);
    callback = await listenForCallback({
      required: requiredPort(launch, context.env),
      preferred: registeredPort(stored),
    });
    const { redirectUri } = callback;
    const configured = configuredClient(endpoint, tokens);
    const client =
      configured ??
      storedClient(stored, { redirectUri, scope }) ??
      (await register(authority, { redirectUri, scope }, endpoint, context));
    redactions = withSecrets(redactions, [client.client_secret]);

    const resource = discovery.resourceMetadata?.resource;
    const issued = await authorize({ authority, client, resource, scope, callback }, endpoint, context);
    const record = {
      serverName: launch.name,
      serverUrl: launch.url,
      scope,
      clientId: client.client_id,
      // A configured secret has its own place in the store.
      clientSecret: configured ? undefined : client.client_secret,
      mcpctlClientId: configured ? undefined : client.client_id,
      issuer: authority.metadata?.issuer ?? authority.url,
      redirectUri,
      discoveryState: { ...sourceFields(authority), resourceMetadataUrl: challenge.resourceMetadataUrl?.href },
    };
    const isStored = await underRefreshLock(tokens, context.signal, () => tokens.write(withTokens(record, issued)));
    return isStored ? undefined : { reason: NO_ROOM };
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof NeedsClaude) return { reason: error.message };
    throw new UserError(reasonFor(error, redactions));
  } finally {
    callback?.close();
  }
}
