export {
  clearNeedsAuth,
  clientSecretEdit,
  clientSecretIn,
  forgetCredentialsEdit,
  readCredentials,
  tokenStorage,
} from './credentials.ts';
