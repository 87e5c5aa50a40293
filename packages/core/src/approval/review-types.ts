/** One labelled line of what a server would run. Its text may still hold control characters. */
export interface Field {
  /** Such as `Command`, `URL`, `Env`, `Header` or `Headers helper`. Neighbours may share a label. */
  readonly label: string;
  readonly value: string;
}

export interface FieldChange extends Field {
  readonly change: 'removed' | 'added';
}

/** How a file that an entry names has changed. */
export interface FileDiff {
  readonly path: string;
  /** Those of a unified diff, masked, each starting with `@`, `+`, `-` or a space. */
  readonly lines: readonly string[];
  /** Why there are no lines, or what they do not say. */
  readonly note?: string;
}

/** One definition as the review shows it. */
export interface ShownDefinition {
  /** `FILE:LINE`. */
  readonly location: string;
  readonly fields: readonly Field[];
  /** What its pin would cover beside the entry, and what it would not fix. */
  readonly notes: readonly Field[];
  /** Since it was approved. Empty if only masked text changed. */
  readonly changes?: readonly FieldChange[];
  readonly diffs?: readonly FileDiff[];
}

export type ReviewReason =
  | 'pending'
  | 'changed'
  /** Several servers are asked about together, as only the repository's `env` has changed. */
  | 'changed-variables'
  | 'unpinned'
  | 'approved-by-repository'
  | 'approved-on-trust';

/** One question of the review. It is usually about one definition, but an answer reaches all that share a name. */
export interface ReviewCard {
  readonly name: string;
  readonly reason: ReviewReason;
  readonly definitions: readonly ShownDefinition[];
  /** The variables that changed, for `changed-variables`. */
  readonly changes?: readonly FieldChange[];
  /** A remark, such as another way to answer. */
  readonly hint?: string;
  /** Once it is put off, a later `Approve all` leaves it as it is. */
  readonly needsOwnAnswer?: boolean;
  /** The same with nothing masked, for when the user asks. Absent if nothing is masked. */
  readonly unmasked?: ReviewCard;
}

export interface Review {
  /** The folder to ask trust for, if it is not trusted yet. */
  readonly untrustedFolder?: string;
  /** The hooks and other commands in the repository's settings, which trust lets run. */
  readonly commands?: readonly Field[];
  /** Absent if none of them is masked. */
  readonly unmaskedCommands?: readonly Field[];
  /** The servers to ask about, once the folder is trusted. */
  readonly cards: readonly ReviewCard[];
}

export type Answer = 'approve' | 'reject' | 'later';

export type ReviewOutcome =
  | { readonly kind: 'interrupted' }
  | { readonly kind: 'trust-declined' }
  | {
      readonly kind: 'answered';
      /** Whether `Trust this folder` was chosen. */
      readonly trust: boolean;
      /** By the card's name. After Esc, the cards that were not reached are missing. */
      readonly answers: ReadonlyMap<string, Answer>;
      /** Whether `Approve all` was chosen; the cards that it covered are in `answers`. */
      readonly approveFuture: boolean;
    };
