export { clientSecretEdit, clientSecretIn, forgetCredentialsEdit, readCredentials } from './credentials.ts';
export { clearNeedsAuth } from './needs-auth.ts';
export { credentialsAsLastRead, tokenStorage } from './token-storage.ts';
