export type { Interaction } from './oauth/authorize.ts';
export { signIn } from './oauth/sign-in.ts';
export { signOut } from './oauth/sign-out.ts';
