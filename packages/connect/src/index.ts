export { checkServers, type Check } from './check-servers.ts';
