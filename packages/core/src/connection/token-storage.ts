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
  readonly issuer?: string;
  readonly redirectUri?: string;
  readonly discoveryState?: {
    readonly authorizationServerUrl?: string;
    readonly resourceMetadataUrl?: string;
    readonly oauthMetadataFound?: boolean;
  };
}

/** Where one server's sign-in is kept. A store that is corrupt or stays locked throws a `UserError`. */
export interface TokenStorage {
  /** Reads afresh. */
  read(): SignIn | undefined;
  /** The secret given with `--client-secret`. */
  configuredSecret(): string | undefined;
  /** Throws unless a record like this one could be written now. */
  checkRoomFor(signIn: SignIn | undefined): Promise<void>;
  /** Replaces the record, or deletes it. */
  write(signIn: SignIn | undefined): Promise<void>;
  /** Holds the server's refresh lock, so that no two processes spend one rotating token. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
}
