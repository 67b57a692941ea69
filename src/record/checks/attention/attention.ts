import type { Step } from '../../model/change';
import type { Location } from '../../model/location';

/** One reason why a goal needs the person. */
export interface Attention {
  /** Unique within the goal, and the same for as long as the cause lasts. */
  key: string;
  kind:
    | 'sign-off'
    | 'question'
    | 'quiet'
    | 'blocked'
    | 'overdue'
    | 'budget'
    | 'unknown-outcome'
    | 'stale-evidence'
    | 'hold-overridden'
    | 'relayed-resume'
    | 'relayed'
    | 'waits-on-you'
    | 'paused-by-agent'
    | 'ready-to-close'
    | 'diverged'
    | 'damaged';
  title: string;
  why: string;
  /** What clears it. Empty where only an edit of the files does. */
  steps: Step[];
  location: Location;
  /** It may be an agent's ordinary moment between two writes: do not notify until it lasts. */
  settling: boolean;
}

export type Details = Omit<Attention, 'key' | 'kind' | 'settling'> & { about?: string; settling?: boolean };

export function attention(kind: Attention['kind'], { about, settling = false, ...details }: Details): Attention {
  return { key: about === undefined ? kind : `${kind}:${about}`, kind, ...details, settling };
}
