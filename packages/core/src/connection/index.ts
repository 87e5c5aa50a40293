export type {
  Environment,
  HeadersHelper,
  Health,
  Launch,
  Redactions,
  RemoteLaunch,
  StdioLaunch,
} from './launch-types.ts';
export type { SignIn, TokenStorage } from './token-storage.ts';
