// CommonJS has no `import.meta`. The bundler gives this to the libraries that ask where they are.
import { pathToFileURL } from 'node:url';

const url: string = /* @__PURE__ */ String(/* @__PURE__ */ pathToFileURL(__filename));

export { url as 'import.meta.url' };
