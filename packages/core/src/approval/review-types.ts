/** One labelled line of what a server would run, masked. Its text may still hold control characters. */
export interface Field {
  /** Such as `Command`, `URL`, `Env`, `Header` or `Headers helper`. Neighbours may share a label. */
  readonly label: string;
  readonly value: string;
}

export interface FieldChange extends Field {
  readonly change: 'removed' | 'added';
}

/** One server as the review shows it. */
export interface ReviewCard {
  readonly name: string;
  /** `FILE:LINE` of the definition. */
  readonly location: string;
  /** Unless it is `pending`, settings approve the server already and the choice cannot be put off. */
  readonly reason: 'pending' | 'changed' | 'approved-on-trust';
  readonly fields: readonly Field[];
  /** For a changed server. Empty if only masked text changed. */
  readonly changes?: readonly FieldChange[];
}

export interface Review {
  /** The folder to ask trust for, if it is not trusted yet. */
  readonly untrustedFolder?: string;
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
      /** By name. After Esc, the servers that were not reached are missing. */
      readonly answers: ReadonlyMap<string, Answer>;
      /** Whether `Approve all` was chosen; the names that it covered are in `answers`. */
      readonly approveFuture: boolean;
    };
