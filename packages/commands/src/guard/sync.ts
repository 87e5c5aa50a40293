import type { Context } from '../context.ts';
import { releaseHoldsAbove, storeHolds } from '../gate/store-holds.ts';
import { print, styled, tell, warning } from '../terminal/output.ts';
import { heldNames, opaqueReasons } from '../wording/holds.ts';

export async function guardSync(context: Context): Promise<number> {
  const { added, released, edit, policy, snapshot } = await storeHolds(context);
  await releaseHoldsAbove(context, snapshot);
  print(context, [
    ...heldNames(added).map((name) => `Held ${name}`),
    ...heldNames(released).map((name) => `Released ${name}`),
    ...(added.length + released.length > 0 ? [[styled('dim', `File modified: ${edit.file.path}`)]] : []),
  ]);
  tell(context, [
    ...(added.length > 0 ? ['Claude Code will not start a held server. Run `mcpctl` to review.'] : []),
    ...opaqueReasons(policy).map((reason) => warning(`${reason}, so its servers cannot be held.`)),
  ]);
  return policy.opaque.length > 0 ? 1 : 0;
}
