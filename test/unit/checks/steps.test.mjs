import { expect, test } from 'vitest';
import { attentionOf, loadGoal, perform } from '../../../src/record';
import {
  acceptance,
  blocked,
  byHand,
  canceled,
  criterion,
  now,
  paused,
  pin,
  satisfied,
  usedUp,
  verified,
  writeGoal,
} from './support.mjs';

const actor = { channel: 'editor', direct: true };
const changed = {
  acceptance: acceptance([verified('AC1', { pins: [pin('out.txt', 'a')] })]),
  files: { 'out.txt': 'b' },
};
const overridden = { state: 'satisfied', history: [...paused.history, byHand(3, 'active -> satisfied')] };
const signOff = { acceptance: acceptance([verified('AC1'), criterion('AC2', { owner: 'lead' })]) };
const resumed = { history: [...paused.history, byHand(3, 'paused -> active')] };
const reason = 'As agreed';

// The step's label, the parts of the goal, what the person answers, and the state afterwards.
test.each([
  ['Restore Pause', overridden, {}, 'paused'],
  ['Confirm the resume', overridden, {}, 'active'],
  ['Restore Cancellation', { ...canceled, state: 'active' }, { reason }, 'canceled'],
  ['Confirm the restart', { ...canceled, state: 'active' }, {}, 'active'],
  ['Confirm the resume', resumed, {}, 'active'],
  ['Pause again', resumed, {}, 'paused'],
  ['Approve as lead', signOff, { satisfy: true }, 'satisfied'],
  [
    'Mark satisfied',
    { acceptance: acceptance([verified('AC1'), verified('AC2', { owner: 'lead' })]) },
    {},
    'satisfied',
  ],
  ['Reject', signOff, { reason }, 'active'],
  ['Recover', blocked, { evidence: 'The key arrived' }, 'active'],
  ['Raise budget', usedUp, { limit: 5 }, 'active'],
  ['Raise budget and resume', { ...paused, ...usedUp }, { limit: 5 }, 'active'],
  [
    'Record outcome of A1',
    { uncertain_actions: 'A1 publish' },
    { outcome: 'failed', evidence: 'Not listed' },
    'active',
  ],
  ['Verify AC1', changed, { evidence: 'out.txt' }, 'active'],
  ['Reopen', { ...satisfied, acceptance: acceptance([criterion('AC1')]) }, { reason }, 'active'],
  ['Reconcile', { revision: 1, history: [byHand(2, 'active -> canceled')] }, { choice: 'discarded', reason }, 'active'],
])('"%s" clears what asked for it', async (label, parts, answers, state) => {
  const place = writeGoal(parts);
  const [{ steps }] = attentionOf(await loadGoal(place), now);
  const { action, input } = steps.find((step) => step.label === label);
  const outcome = await perform(place, { action, input: { ...input, ...answers }, actor });
  expect(outcome.message).toBeUndefined();
  expect(outcome.goal.state).toBe(state);
  expect(attentionOf(outcome.goal, now)).toEqual([]);
});
