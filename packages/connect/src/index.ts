export { checkServers, type Check, type CheckOptions } from './check-servers.ts';
