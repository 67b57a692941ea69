import type { ActionName } from '../../actions';
import type { Actor, Unmet } from '../../model/change';
import type { Goal, Place } from '../../model/goal';
import type { RunResult } from '../../model/observations';
import type { Contents } from '../content/contents';
import { causeOf } from '../paths';

export interface Request {
  action: ActionName;
  input: unknown;
  actor: Actor;
  /** What the caller saw. A goal that has moved on gives a conflict, except for a pause. */
  expectRevision?: number;
  expectFingerprint?: string;
  /** Ends the request if it has not begun to write. */
  signal?: AbortSignal;
  /** The caller's working folder, so that evidence is not taken from another worktree unnoticed. */
  cwd?: string;
  /** The look at the checkout that the whole request shares. */
  contents?: Contents;
  /** What became of the command that the input names, once `runCriterion` has run it. */
  ran?: RunResult;
  /** Set by `preview`, so that nothing is stored on the side. */
  rehearsal?: boolean;
}

export interface Failure {
  ok: false;
  kind: 'refused' | 'invalid' | 'conflict' | 'busy' | 'failed' | 'canceled';
  message: string;
  unmet: Unmet[];
}

/** `unreached` are those of the notices that name a worktree whose files could not be given the change. */
export type Outcome = { ok: true; goal: Goal; notices: string[]; run?: RunResult; unreached?: string[] } | Failure;

/** Ends a write from any depth, and becomes its outcome. */
export class Stop extends Error {
  constructor(
    readonly kind: Failure['kind'],
    message: string,
    readonly unmet: Unmet[] = [],
  ) {
    super(message);
  }
}

export function requireWanted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new Stop('canceled', 'The request was canceled. Nothing was changed.');
}

export const cannot = ({ action }: Pick<Request, 'action'>, { name }: Place): string =>
  `Refused ${action} on "${name}".`;

export const refusal = (message: string, unmet: Unmet): Stop => new Stop('refused', message, [unmet]);

export function failureOf(error: unknown, subject: string): Failure {
  if (error instanceof Stop) return { ok: false, kind: error.kind, message: error.message, unmet: error.unmet };
  const message = `Could not write ${subject}: ${causeOf(error)}. Nothing was changed.`;
  return { ok: false, kind: 'failed', message, unmet: [] };
}
