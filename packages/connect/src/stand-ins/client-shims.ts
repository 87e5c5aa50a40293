// The client's own version of this module brings in Ajv, a third of its size, to check what tool calls return.
export const CORS_IS_POSSIBLE = false;

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error('mcpctl calls no tools, so it is built without a JSON Schema validator.');
  }
}
