/** Why only Claude Code can do what was asked. Nothing has been stored. */
export interface HandOn {
  readonly reason: string;
}

/** Ends a sign-in with a `HandOn`. The message is safe to print. */
export class NeedsClaude extends Error {}

export const NO_ROOM = 'the Keychain item would be over 4 KiB, which is more than mcpctl can write';
