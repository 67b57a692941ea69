import { expect, test } from 'vitest';
import { holdToRemember, lostHold } from '../../../src/record';
import { byHand, canceled, goalWith, ours, paused } from './support.mjs';

/** What a host that has seen each of these in turn says of the last. */
async function afterSeeing(...records) {
  let mark, goal;
  for (const record of records) mark = holdToRemember(mark, (goal = await goalWith(record)));
  return lostHold(mark, goal);
}

const earlier = {};
const resumed = { history: [...paused.history, ours(3, 'resume', { transition: 'paused -> active' })] };
const damaged = { files: { 'work/goals/ship/GOAL.md': '' } };
const byAgent = {
  state: 'paused',
  history: [ours(2, 'pause', { actor: 'agent-a', channel: 'cli', transition: 'active -> paused' })],
};

test('a pause that goes with the files is missed, and can be restored with its reason', async () => {
  expect(await afterSeeing({ ...paused, state_reason: 'Hands off' }, earlier)).toMatchObject({
    title: 'Your pause is gone',
    steps: [{ label: 'Restore Pause', action: 'pause', input: { reason: 'Hands off' } }],
  });
});

test.each([
  ['a cancellation goes', [canceled, earlier], 'Your cancellation is gone'],
  ['the agent works on', [paused, earlier, { history: [byHand(2, 'T1 is done')] }], 'Your pause is gone'],
  ['the record is unreadable in between', [paused, damaged, earlier], 'Your pause is gone'],
  ['the history goes first', [paused, { state: 'paused' }, earlier], 'Your pause is gone'],
  ['the files come back', [paused, earlier, paused], undefined],
  ['the pause was lifted', [paused, resumed], undefined],
  ['the files go back to before a pause that was lifted', [paused, resumed, earlier], undefined],
  ['the record is still unreadable', [paused, damaged], undefined],
  ['the pause was an agent’s own', [byAgent, earlier], undefined],
])('when %s', async (_name, records, title) => {
  expect((await afterSeeing(...records))?.title).toBe(title);
});
