export { readDisabledPlugins } from './plugins.ts';
