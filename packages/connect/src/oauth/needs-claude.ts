/** Why only Claude Code can do what was asked. Nothing has been stored. */
export interface LeftToClaude {
  readonly reason: string;
}

/** Ends a sign-in that only Claude Code can make. The message gives the reason, and is safe to print. */
export class NeedsClaude extends Error {}

export const NO_ROOM = 'the Keychain item would be over 4 KiB, which is more than mcpctl can write';
