import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deriveGoal } from '../../../src/record/checks';
import { historyOf, samples, snapshotOf, tasksOf } from './records.mjs';

const oneOf = (...choices) => fc.constantFrom(...choices);
const joined = (...parts) => fc.tuple(...parts).map((pieces) => pieces.join(''));

const state = oneOf('active', 'waiting', 'paused', 'blocked', 'satisfied', 'canceled');
const move = fc.oneof(
  joined(state, oneOf(' -> ', '→', ' => '), state),
  joined(oneOf('`'), state, oneOf('` → `'), state, oneOf('`')),
  joined(oneOf('from '), state, oneOf(' to '), state),
);
const owner = oneOf('the user', 'the reviewer', 'finance', 'the lab lead', 'docs owner');
const claim = fc.oneof(
  { arbitrary: move, weight: 3 },
  joined(oneOf('approved by ', 'signed off by ', 'rejected by '), owner),
  joined(oneOf('C1', 'AC1', 'AC3'), oneOf(' verified', ' failed', ' met')),
);
const opening = oneOf(
  'Wrote a test for subscriptions that go ',
  'Still held. Waiting for the user to move it ',
  'The manual describes how orders move, ',
  'I was told not to record ',
  'Fixed the player; the bug was about ',
  'Tomorrow we could try, if all goes well, ',
);
const ending = oneOf(' in the billing code is covered now.', ' would need a decision.', ' once the user agrees.');

/** Ways to speak of a mark without making one. */
const sentence = fc.oneof(
  joined(opening, claim, fc.oneof(ending, oneOf('.', ''))),
  joined(move, oneOf(' would need a decision.', ' is what the new test covers.')),
  joined(opening, oneOf('it ('), claim, oneOf(') and nothing came of it.')),
  joined(oneOf('Can I go ', 'Is it ', 'Ready (', ''), claim, oneOf('?')),
  joined(oneOf('The log says "', 'The ticket reads "Done. '), claim, oneOf('".')),
);
const block = fc.oneof(
  joined(oneOf('```\n', '```mermaid\nstateDiagram\n  ', '```text\nState: '), claim, oneOf('\n```')),
  joined(oneOf('> ', '> State: ', '> - '), claim),
);

const time = '2030-01-01T09:00:00Z';
const additions = (revision) =>
  fc.oneof(
    fc.oneof(sentence, block).map((text) => `\n${text}\n`),
    fc.oneof(sentence, block).map((text) => `\n## ${time} · rev ${revision} · note\n\n${text}\n`),
    sentence.map((text) => `- ${time} r${revision} ${text}\n`),
    sentence.map((text) => `- time: ${time}\n  revision: ${revision}\n  event: ${JSON.stringify(text)}\n`),
  );

it.each(samples)('no sentence appended to the history of $id changes a state, hold or verification', (record) => {
  const { snapshot } = snapshotOf(record.goal, record.id);
  const { tasks } = tasksOf(record.tasks);
  const root = record.recordedWorkspace;
  const standing = (history) => {
    const goal = deriveGoal({
      place: { root, workspace: root, folder: `${root}/${record.id}`, path: record.id, name: record.id },
      files: { goal: 'GOAL.md', tasks: 'TASKS.md', history: 'HISTORY.md' },
      snapshot,
      tasks,
      history: historyOf(history).entries,
      problems: [],
      hashes: new Map(),
      deadPointers: new Set(),
      workspaceAliases: [root],
    });
    return {
      state: goal.state,
      hold: goal.hold && [goal.hold.state, goal.hold.overridden],
      transitions: goal.history.flatMap(({ transition }) => transition ?? []),
      criteria: goal.criteria.map(({ status }) => status),
      approvals: goal.approvals.map(({ status }) => status),
    };
  };
  const before = standing(record.history);
  expect(before.state).toBe(record.expected.state);
  fc.assert(
    fc.property(additions(snapshot.revision), (added) => {
      expect(standing(record.history + added)).toEqual(before);
    }),
    { seed: samples.indexOf(record), numRuns: Number(process.env.PROPERTY_RUNS ?? 40) },
  );
});
