export { signIn, type SignInOptions } from './oauth/sign-in.ts';
export { signOut } from './oauth/sign-out.ts';
