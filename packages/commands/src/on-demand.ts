type AnyFunction = (...args: never[]) => unknown;
type Deferred<Export extends AnyFunction> = (...args: Parameters<Export>) => Promise<Awaited<ReturnType<Export>>>;

/** A function of a module that is loaded at the first call, so that no run parses another command's code. */
export function onDemand<Name extends string, Module extends Record<Name, AnyFunction>>(
  name: Name,
  load: () => Promise<Module>,
): Deferred<Module[Name]> {
  return async (...args): Promise<Awaited<ReturnType<Module[Name]>>> =>
    (await (await load())[name](...args)) as Awaited<ReturnType<Module[Name]>>;
}
