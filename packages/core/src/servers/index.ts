export { entryLikeNames, serverLists, type Definition, type InvalidDefinition } from './definitions.ts';
export { parseEntry, targetOf, type Entry } from './entry.ts';
export { fieldsOf } from './fields.ts';
export { isHelperWithheld, launchOf } from './launch.ts';
export { newNameProblem } from './names.ts';
export { isEnabled, mentionedPluginIds } from './plugins.ts';
export { textsOf, unsetVariables } from './variables.ts';
export {
  isApprovedByPin,
  isFromRepository,
  isWritable,
  SCOPES,
  WRITABLE_SCOPES,
  type PluginScope,
  type Scope,
  type WritableScope,
} from './scopes.ts';
export { environmentOf, isSwitchedOn, joinEnvironments } from './environment.ts';
export type { Package } from './launchers.ts';
