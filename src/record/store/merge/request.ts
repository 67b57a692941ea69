import type { Choices } from '../../merge/fork';
import type { Joined } from '../../merge/join';
import type { Actor } from '../../model/change';
import type { Goal } from '../../model/goal';

export interface MergeRequest {
  actor: Actor;
  /** Which side to keep in each clash. Only the user decides that. */
  keep?: Choices;
  authorization?: string;
  expectRevision?: number;
  /** That of a preview, so that what is done is what was shown. */
  expectFingerprint?: string;
  /** Ends the wait for a lock. Once the first copy is written, the merge goes on to its end. */
  signal?: AbortSignal;
}

export interface MergePreview {
  ok: true;
  /**
   * - `conflict`: the sides of a conflict in git, or of its markers.
   * - `diverged`: the copies in two or more worktrees.
   * - `dropped`: a commit whose hold was left out when a conflict was resolved.
   * - `clear`: uncommitted entries that a branch holds, and that would stop git from merging it.
   * - `nothing`: there is nothing to do.
   */
  kind: 'conflict' | 'diverged' | 'dropped' | 'clear' | 'nothing';
  /** The branches or commits, as the person knows them. */
  ours: string;
  theirs: string;
  clashes: Joined['clashes'];
  notices: string[];
  files: { file: string; before: string; after: string }[];
  fingerprint: string;
}

export interface Merged extends Omit<MergePreview, 'files' | 'fingerprint'> {
  goal: Goal;
}

export interface MergePlan extends Omit<MergePreview, 'ok'> {
  /** Gives further notices. */
  carryOut(signal?: AbortSignal): Promise<string[]>;
}
