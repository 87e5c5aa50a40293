export type {
  Environment,
  HeadersHelper,
  Health,
  Launch,
  Redactions,
  RemoteLaunch,
  StdioLaunch,
  Tool,
  ToolList,
} from './launch-types.ts';
export type { SignIn, TokenStorage } from './token-storage.ts';
