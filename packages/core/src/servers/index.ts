export { entryLikeNames, serverLists, type Definition } from './definitions.ts';
export { parseEntry, targetOf, type Entry } from './entry.ts';
export { fieldsOf } from './fields.ts';
export { isHelperWithheld, launchOf } from './launch.ts';
export { newNameProblem } from './names.ts';
export { enabledPluginIds } from './plugins.ts';
export { textsOf, unsetVariables } from './variables.ts';
export { SCOPES, WRITABLE_SCOPES, type Scope, type WritableScope } from './scopes.ts';
