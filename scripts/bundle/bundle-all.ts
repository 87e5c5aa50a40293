// Start-up time is mostly the time to parse the bin, and CommonJS starts faster than ES modules. So each `import()`
// becomes a `require` of a bundle of its own, which has its own copy of whatever it shares with its importer.
import { basename, dirname, extname, join, relative } from 'node:path';
import { build, type BuildOptions, type OutputFile, type Plugin } from 'esbuild';
import { deferredModules } from './deferred-modules.ts';
import { leanLibraries } from './lean-libraries.ts';
import { renderedHelp } from './rendered-help.ts';
import { substitutes } from './substitutes.ts';

/** ink awaits at its top level, which only an ES module can. */
const ES_MODULE_ENTRY = join('packages', 'dialog', 'src', 'index.ts');

const DIALOG_OPTIONS: BuildOptions = {
  format: 'esm',
  banner: { js: "import{createRequire as $r}from'node:module';const require=$r(import.meta.url);" },
  // ink's layout engine would load all of Node's `fetch`, only to decode a `data:` URL.
  define: { 'process.env.NODE_ENV': '"production"', fetch: 'undefined' },
  alias: { 'string-width': './packages/dialog/src/text/width.ts' },
};

export async function bundleAll(entry: string, outfile: string): Promise<OutputFile[]> {
  const queue = new Map<string, BuildOptions>();
  const enqueue = (name: string, input: BuildOptions): string => {
    queue.set(name, { ...input, outfile: join(dirname(outfile), name) });
    return `./${name}`;
  };
  const splitters = [
    deferredModules((name, stdin) => enqueue(name, { stdin })),
    lazyBundles((source) => enqueue(bundleName(source), { entryPoints: [`./${source}`] })),
  ];
  enqueue(basename(outfile), { entryPoints: [`./${entry}`] });
  const files: OutputFile[] = [];
  for (const options of queue.values()) files.push(...(await bundle(options, splitters)));
  return files;
}

async function bundle(options: BuildOptions, splitters: readonly Plugin[]): Promise<OutputFile[]> {
  const { outputFiles } = await build({
    ...options,
    bundle: true,
    write: false,
    minify: true,
    platform: 'node',
    target: 'node20.19',
    // jsonc-parser's `main` is a UMD file that cannot be bundled.
    mainFields: ['module', 'main'],
    ...(options.outfile?.endsWith('.mjs') ? DIALOG_OPTIONS : { format: 'cjs' }),
    // Node has these. Rewritten as calls, the unused ones in our libraries could not be dropped, and each takes 1 ms.
    supported: { 'regexp-unicode-property-escapes': true },
    plugins: [renderedHelp, leanLibraries, substitutes, ...splitters],
    logLevel: 'warning',
  });
  return outputFiles ?? [];
}

function lazyBundles(enqueue: (source: string) => string): Plugin {
  return {
    name: 'lazy-bundles',
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
      bundler.onResolve({ filter: /./ }, async ({ kind, path, importer, resolveDir }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined;
        const resolved = await bundler.resolve(path, { kind: 'import-statement', resolveDir });
        if (resolved.errors.length > 0) return { errors: resolved.errors };
        if (resolved.external) return { path, namespace: 'lazy' };
        const name = enqueue(relative('.', resolved.path));
        return name.endsWith('.mjs') ? { path: name, external: true } : { path: name, namespace: 'lazy' };
      });
      bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
    },
  };
}

/** `packages/connect/src/index.ts` gives `connect.cjs`, and `proxy.ts` beside it `connect-proxy.cjs`. So only
 * our own modules can be loaded with `import()`: wrap a library in one. */
function bundleName(source: string): string {
  const [, owner] = source.split(/[\\/]/);
  const stem = basename(source, extname(source));
  return `${stem === 'index' ? owner : `${owner}-${stem}`}${source === ES_MODULE_ENTRY ? '.mjs' : '.cjs'}`;
}
