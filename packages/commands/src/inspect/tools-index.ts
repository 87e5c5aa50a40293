import { onDemand } from '../on-demand.ts';

export const tools = onDemand('tools', () => import('./tools.ts'));
