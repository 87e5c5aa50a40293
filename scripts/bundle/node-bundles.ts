// On Node, start-up time is mostly the time to parse, and CommonJS starts faster than ES modules. So each `import()`
// becomes a `require` of a bundle of its own, which has its own copy of whatever it shares with its importer.
import { isBuiltin } from 'node:module';
import { join, relative } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { bundle, type Bundle } from './bundle.ts';
import { deferredModules } from './deferred-modules.ts';

/** CommonJS has no `import.meta`. A getter spares the libraries that never ask where they are. */
const LIBRARY: BuildOptions = {
  define: { 'import.meta.url': '$meta.url' },
  banner: { js: "const $meta={get url(){return require('node:url').pathToFileURL(__filename).href}};" },
};
const ES_MODULE: BuildOptions = {
  format: 'esm',
  banner: { js: "import{createRequire as $r}from'node:module';const require=$r(import.meta.url);" },
};

/** ink awaits at its top level, which only an ES module can. */
const DIALOG = join('packages', 'dialog', 'src', 'entry.ts');

export async function nodeBundles(entry: string, folder: string): Promise<Bundle[]> {
  const queue = new Map<string, { source: string; input: BuildOptions }>();
  const enqueue = (name: string, source: string, input: BuildOptions): string => {
    const taken = queue.get(name)?.source ?? source;
    if (taken !== source) throw new Error(`${taken} and ${source} would both be bundled as ${name}.`);
    queue.set(name, { source, input });
    return `./${name}`;
  };
  const ownModule = (source: string): string =>
    enqueue(bundleName(source), source, { entryPoints: [`./${source}`], ...(source === DIALOG && ES_MODULE) });
  const library = (name: string, resolveDir: string): string =>
    enqueue(`library-${name.match(/\w+/g)?.join('-')}.cjs`, name, {
      ...LIBRARY,
      stdin: { contents: `import * as library from '${name}'; module.exports = library;`, resolveDir },
    });

  enqueue('mcpctl.cjs', entry, { entryPoints: [entry] });
  const plugins = [deferredModules(library), lazyBundles(ownModule, library)];
  const bundles: Bundle[] = [];
  for (const [name, { input }] of queue) {
    const options: BuildOptions = { format: 'cjs', ...input, outfile: join(folder, name) };
    bundles.push(await bundle({ ...options, plugins, minify: true, target: 'node20.19' }));
  }
  return bundles;
}

function lazyBundles(
  ownModule: (source: string) => string,
  library: (name: string, resolveDir: string) => string,
): Plugin {
  return {
    name: 'lazy-bundles',
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
      bundler.onResolve({ filter: /./ }, async ({ kind, path, importer, resolveDir }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined;
        const resolved = await bundler.resolve(path, { kind: 'import-statement', resolveDir });
        if (resolved.errors.length > 0) return { errors: resolved.errors };
        if (resolved.external) return { path, namespace: 'lazy' };
        const source = relative('.', resolved.path);
        const name = source.includes('node_modules') ? library(path, resolveDir) : ownModule(source);
        return source === DIALOG ? { path: name, external: true } : { path: name, namespace: 'lazy' };
      });
      // Through `then`, the importer gets a bundle's exports as they are. Otherwise the bundler would overwrite `default`.
      bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
        contents: isBuiltin(path)
          ? `module.exports = require('${path}');`
          : `exports.then = (resolve) => resolve(require('${path}'));`,
      }));
    },
  };
}

/** `packages/connect/src/remote/proxy.ts` gives `connect-remote-proxy.cjs`. */
function bundleName(source: string): string {
  const words = source.replace(/^packages.(\w+).src|(?:.index)?\.tsx?$/g, '$1').match(/\w+/g) ?? [];
  return `${words.join('-')}${source === DIALOG ? '.mjs' : '.cjs'}`;
}
