// Nothing here loads the MCP client until it is needed, and signing out with no token stored never needs it.
import type * as Flow from './oauth/sign-in.ts';

export type { Interaction } from './oauth/authorize.ts';
export { signOut } from './oauth/sign-out.ts';

export const signIn: typeof Flow.signIn = async (...args) => (await import('./oauth/sign-in.ts')).signIn(...args);
