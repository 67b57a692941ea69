import type { FieldName } from '../../model/fields';
import { detailLabels } from '../../model/entry';
import { criterionExtras, extraLabels, goalExtras, itemExtras } from '../../model/extras';
import { wordKey } from '../../model/vocabulary';

const knownKeys = new Set<string>();
export const isKnownLabel = (key: string): boolean => knownKeys.has(key);

export type NameIn<L> = L extends Labels<infer Name> ? Name : never;

/** The labels that one kind of record uses. The first spelling of each is the one that we write, and ranks highest. */
export class Labels<Name extends string> {
  readonly #names = new Map<string, { name: Name; rank: number }>();
  readonly #spellings = new Map<Name, string>();

  constructor(table: Record<Name, string>) {
    for (const [name, list] of Object.entries(table) as [Name, string][]) {
      const spellings = list.split(', ');
      this.#spellings.set(name, spellings[0] ?? name);
      spellings.forEach((spelling, rank) => this.#names.set(wordKey(spelling), { name, rank }));
    }
    for (const key of this.#names.keys()) knownKeys.add(key);
  }

  nameOf(key: string): Name | undefined {
    return this.#names.get(key)?.name;
  }

  readonly knows = (key: string): boolean => this.#names.has(key);

  rankOf(key: string): number {
    return this.#names.get(key)?.rank ?? Infinity;
  }

  spelling(name: Name): string {
    return this.#spellings.get(name) ?? name;
  }
}

const completionOwner =
  'completion owner, completion owners, acceptance owner, acceptance owners, approver, approvers, sign off, owner, owners';
const notes = 'notes, note';

export const goalLabels = new Labels<
  FieldName | 'completionOwner' | 'workspace' | 'exclusions' | keyof typeof goalExtras
>({
  id: 'id, goal id, identifier',
  revision: 'revision, rev, record revision',
  context: 'context',
  objective: 'objective, outcome, goal',
  authorization: 'authorization, authorisation, authorized by, authority',
  scope: 'scope, in scope, allowed scope, scope and exclusions',
  acceptance: 'acceptance, acceptance criteria, criteria, success criteria, definition of done, done when',
  state: 'state, goal state, current state, status',
  state_reason: 'state reason, status reason, reason',
  tasks: 'tasks, task record, task list, tasks file',
  ownership: 'ownership, assigned writer, writer',
  budget: 'budget',
  checkpoint: 'checkpoint, last checkpoint',
  next_action: 'next action, next step, next actions, next steps, next',
  obligations: 'obligations, open obligations, open requests',
  wait: 'wait, waiting for, waiting on',
  uncertain_actions: 'uncertain actions, unknown outcomes, uncertain',
  updated_at: 'updated at, updated, last updated',
  history: 'history, history record, history file',
  completionOwner: completionOwner.replace(', owner, owners', ''),
  workspace: 'workspace',
  exclusions: 'exclusions, excluded, out of scope',
  ...extraLabels(goalExtras),
});

export const acceptanceLabels = new Labels({
  completionOwner,
  criteria: 'criteria, acceptance criteria, checks, items',
});

export const criterionLabels = new Labels({
  id: 'id, criterion id',
  check: 'check, observable check, description, criterion, text, statement, title, what',
  owner: 'owner, owners, completion owner, approver',
  status: 'status, state, result, verdict, verified, met, passed',
  evidence: 'evidence, evidence pointer, evidence pointers, proof, ev',
  pins: 'pins',
  ...extraLabels(criterionExtras),
  notes,
});

export const taskLabels = new Labels({
  id: 'id, task id',
  title: 'task, title, name, summary, description',
  criteria: 'criterion, criteria, goal criterion, goal criteria',
  owner: 'owner, assignee',
  dependencies: 'depends on, dependencies, deps, depends, blocked by',
  status: 'status, state',
  nextAction: 'next action, next, next step',
  evidence: 'evidence, ev',
  notes,
});

export const entryLabels = new Labels({
  time: 'time, at, timestamp, when, date, ts',
  revision: 'revision, rev',
  event: 'event, type, kind, entry, what, summary, what happened',
  subject: 'task / action, task / action id, subject, task, task id, action id, action',
  transition: 'transition, state, state change, state transition, goal state',
  from: 'from, from state, state from, previous state, prev state, prior state, old state, state before',
  to: 'to, to state, state to, new state, state after',
  actor: 'actor, by',
  channel: 'channel',
  authority: 'authority',
  reason: 'reason, why',
  evidence: 'evidence',
  ...detailLabels,
});

export const waitLabels = new Labels({
  condition: 'condition, return condition, waiting for, until',
  lastObservation: 'last observation, observation, last seen',
  wake: 'wake, wake mode',
  owner: 'owner',
  deadline: 'deadline, due, deadline and escalation',
  escalation: 'escalation, escalate',
  notes,
});

export const budgetLabels = new Labels({
  limit: 'limit, limits, max, maximum, cap',
  consumed: 'consumed, used, spent',
  remaining: 'remaining, left',
  unit: 'unit, units, resource',
  source: 'source, measurement source, measured by, measurement',
  notes,
});

export const itemLabels = new Labels({
  id: 'id, request id, action id',
  text: 'description, what, text, summary',
  ...extraLabels(itemExtras),
  status: 'status, state',
});

export const contextLabels = new Labels({
  agent: 'agent',
  workspace: 'workspace, absolute workspace, workspace path, workspace root, cwd',
  other: 'project, session, execution',
});

export const ownershipLabels = new Labels({
  writer: 'writer, assigned writer, sole writer, owner, agent',
  claim: 'claim, coordinator claim, coordinator',
});

const keys = new Map([['', '']]);

/** A label reduced for matching. A remark in brackets is no part of one that we know: "Budget (estimate)". */
export function keyOf(label: string): string {
  let key = keys.get(label);
  if (key !== undefined) return key;
  const short = wordKey(label.slice(0, Math.max(0, label.indexOf('('))));
  key = isKnownLabel(short) ? short : wordKey(label);
  if (keys.size > 2000) keys.clear();
  // A copy, since a slice would keep the whole file in memory.
  keys.set([...label].join(''), key);
  return key;
}
