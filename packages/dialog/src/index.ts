export { askSecret } from './ask-secret.tsx';
export { confirm } from './confirm.tsx';
export { pick } from './pick.tsx';
export { review } from './review/review.tsx';
export type { Terminal } from './terminal/prompt.ts';
