import { UserError, withSecrets, type RemoteLaunch, type TokenStorage } from '@mcpctl/core';
import { contextFrom, type ConnectOptions } from '../context.ts';
import { describeFailure } from '../describe-failure.ts';
import { Failure } from '../failure.ts';
import { resolveEndpoint } from '../remote/endpoint.ts';
import { authorize, type Interaction } from './authorize.ts';
import { listenForCallback, type Callback } from './callback.ts';
import { discoverAuthority, isIssuedBy } from './discovery.ts';
import { configuredClient, redacting, withTokens } from './records.ts';
import { underRefreshLock } from './refresh-lock.ts';
import { register, registeredPort, storedClient } from './registration.ts';
import { askForChallenge, chooseScope } from './scope.ts';

type SignInOptions = ConnectOptions & Interaction;

/** Nothing is stored, and so no earlier sign-in is lost, until there are new tokens. A `UserError` gives the reason. */
export async function signIn(launch: RemoteLaunch, tokens: TokenStorage, options: SignInOptions): Promise<void> {
  const context = contextFrom(options);
  let { redactions } = launch;
  let callback: Callback | undefined;
  try {
    const earlier = tokens.read();
    await tokens.checkRoomFor(earlier);
    const endpoint = await resolveEndpoint(launch, context);
    redactions = withSecrets(redacting(endpoint.redactions, earlier), [tokens.configuredSecret()]);
    if (endpoint.headers.authorization !== undefined) {
      throw new Failure('the server is configured with an Authorization header, which is used instead of a sign-in');
    }

    const challenge = await askForChallenge(endpoint, earlier, context);
    const authority = await discoverAuthority(endpoint, challenge.resourceMetadataUrl, context);
    const stored = earlier && isIssuedBy(earlier, authority) ? earlier : undefined;
    const scope = chooseScope(endpoint, challenge, authority);
    callback = await listenForCallback({ required: launch.oauth?.callbackPort, preferred: registeredPort(stored) });
    const { redirectUri } = callback;
    const configured = configuredClient(endpoint, tokens);
    const client =
      configured ??
      storedClient(stored, { redirectUri, scope }) ??
      (await register(authority, { redirectUri, scope }, endpoint, context));
    redactions = withSecrets(redactions, [client.client_secret]);

    const issued = await authorize({ authority, client, scope, callback }, endpoint, context);
    const record = {
      serverName: launch.name,
      serverUrl: launch.url,
      scope,
      clientId: client.client_id,
      // A configured secret has its own place in the store.
      clientSecret: configured ? undefined : client.client_secret,
      issuer: authority.issuer,
      redirectUri,
      discoveryState: {
        authorizationServerUrl: authority.url,
        resourceMetadataUrl: challenge.resourceMetadataUrl?.href,
        oauthMetadataFound: authority.metadata !== undefined,
      },
    };
    await underRefreshLock(tokens, context.signal, () => tokens.write(withTokens(record, issued)));
  } catch (error) {
    context.signal.throwIfAborted();
    throw new UserError(describeFailure(error, redactions));
  } finally {
    callback?.close();
  }
}
