export { checkServers, type ServerToCheck } from './check-servers.ts';
