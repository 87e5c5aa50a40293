/** One server's record in Claude Code's token store. An empty `accessToken` means signed out. */
export interface SignIn {
  readonly serverName?: string;
  readonly serverUrl?: string;
  readonly accessToken?: string;
  readonly refreshToken?: string;
  /** Milliseconds since the epoch. */
  readonly expiresAt?: number;
  readonly scope?: string;
  readonly clientId?: string;
  readonly clientSecret?: string;
  /** Repeats `clientId` if mcpctl registered that client. Claude Code keeps the field, even when it changes the client. */
  readonly mcpctlClientId?: string;
  /** What the authorization server calls itself. Any server can claim any name. */
  readonly issuer?: string;
  readonly redirectUri?: string;
  readonly discoveryState?: {
    /** Where the metadata was looked up, unless there is an `authServerMetadataUrl`. */
    readonly authorizationServerUrl?: string;
    /** The entry's setting at the time, or `null` if it had none. Older records do not say. */
    readonly authServerMetadataUrl?: string | null;
    readonly resourceMetadataUrl?: string;
    readonly oauthMetadataFound?: boolean;
  };
}

/**
 * Where one server's sign-in is kept. A store that is corrupt or stays locked throws a `UserError`. A Keychain item can
 * also be too large for anyone but Claude Code to write, and that is an answer of `false`.
 */
export interface TokenStorage {
  /** The store is read once for a command, and again after each write and each time the refresh lock is taken. */
  read(): SignIn | undefined;
  /** The secret given with `--client-secret`. */
  configuredSecret(): string | undefined;
  /** Whether this record could be written now with new tokens in it. Throws what the write would throw. */
  hasRoomFor(signIn: SignIn | undefined): Promise<boolean>;
  /** Replaces the record, or deletes it, and says whether it did. */
  write(signIn: SignIn | undefined): Promise<boolean>;
  /** Holds the server's refresh lock, so that no two processes spend one rotating token. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Has Claude Code refresh the tokens, for when there is no room. It takes the refresh lock itself. */
  readonly refreshThroughClaude?: () => Promise<void>;
}
