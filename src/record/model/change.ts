import type { channels, NewEntry } from './entry';
import type { EventFields } from './events';
import type { ExtraValues, goalExtras } from './extras';
import type { CriterionValues, ItemValues, Meter, Wait } from './snapshot';
import type { KnownState } from './states';
import type { TaskValues } from './task';

export interface Actor {
  /** The name that the agent gave, which must be the writer's. Absent when the command acts for the user. */
  agent?: string;
  /** The agent's program and its session, as a host detected them. They are recorded, and restrict nothing. */
  client?: string;
  session?: string;
  channel: (typeof channels)[number];
  /** The person asked for this themselves: in the editor, or by accepting an elicitation. */
  direct: boolean;
  /** Typed at a terminal that shows no sign of an agent. That is enough to confirm what an agent relayed. */
  attended?: boolean;
}

/** New values for GOAL.md. What is left out stays as it is. */
export interface SnapshotChange extends ExtraValues<typeof goalExtras> {
  state?: KnownState;
  stateReason?: string;
  objective?: string;
  scope?: string;
  checkpoint?: string;
  nextAction?: string;
  writer?: string;
  wait?: Wait | null;
  meters?: Meter[];
  /** How consumption was measured; written beside changed meters. */
  budgetSource?: string;
  criteria?: CriterionValues[];
  obligations?: ItemValues[];
  uncertainActions?: ItemValues[];
}

/** What an action decided, in terms of the model alone. */
export interface Change {
  entry: Pick<NewEntry, 'reason'> &
    Partial<Pick<NewEntry, 'subject' | 'transition' | 'evidence'>> & { details?: EventFields };
  snapshot?: SnapshotChange;
  /** Tasks to add or to update. */
  tasks?: TaskValues[];
  /** Write the files anew: from nothing, or from the text that they hold in another layout. */
  layout?: { create: NewGoal } | 'convert';
  /** The change used an authority that only the user has. */
  byUser?: boolean;
  /** What the person should be told afterwards. */
  notices?: string[];
}

export interface NewGoal {
  objective: string;
  authorization: string;
  scope: string;
  exclusions: string[];
  owners: string[];
  criteria: CriterionValues[];
  writer: string;
  meters: Meter[];
  nextAction: string;
}

/** An action that a host can start for the person, with what is already known of its input. */
export interface Step {
  label: string;
  action: string;
  input?: Record<string, unknown>;
  /** Optional parameters that must be asked for this time. */
  ask?: string[];
}

/** A condition that an action needs and the goal does not meet. */
export interface Unmet {
  code: string;
  message: string;
  /** The way to meet it, in words that hold in every host. */
  remedy: string;
  /** The same as a step. When it names the refused action, add its input to the earlier input and try again. */
  step?: Step;
}

/** A change with its revision, time and history entry filled in: all that is needed to edit the text. */
export interface Edit extends Pick<Change, 'snapshot' | 'tasks' | 'layout'> {
  /** Its `revision` and `time` also become the snapshot's revision and time of update. */
  entry: NewEntry;
}
