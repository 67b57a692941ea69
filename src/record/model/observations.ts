import type { Pin } from './snapshot';

/*
 * What an action needs to know of the world beyond its record. The action says what it wants, and the store looks.
 */

/** By pin path: the hashes that stand for what is there now; null when it is gone; `unchecked` when git cannot say. */
export type Hashes = ReadonlyMap<string, readonly string[] | null | 'unchecked'>;

export interface Wanted {
  /** Those of the files to pin that may be folders or globs. */
  covers?: string[];
  commits?: string[];
  startCommit?: boolean;
  review?: boolean;
}

/** A command that the product ran. */
export interface RunResult {
  command: string;
  /** The criterion's wording when the command started. */
  check: string;
  passed: boolean;
  /** Such as `exit 0` or `timed out after 600 s`. */
  outcome: string;
  commit?: string;
  /** From the goal's folder. */
  log: string;
  /** What it ran on. */
  pins: Pin[];
}

/** The delivered work at the moment of a verdict. */
export interface Reviewed {
  /** Changes with any change that a review would show. Absent without git. */
  id?: string;
  commit?: string;
  tree?: string;
  pins: Pin[];
}

export interface Observed {
  unknownCommits?: string[];
  /** The pinned files that git ignores. */
  ignored?: string[];
  startCommit?: string;
  reviewed?: Reviewed;
  ran?: RunResult;
}
