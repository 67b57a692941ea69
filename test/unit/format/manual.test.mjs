import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { detailLabels } from '../../../src/record/model/entry';
import { fieldNames } from '../../../src/record/model/fields';
import { read } from './records.mjs';

const manual = readFileSync(new URL('../../../docs/format.md', import.meta.url), 'utf8');
const firstCells = manual
  .match(/^\|[^|]+/gm)
  .flatMap((cell) => [...cell.matchAll(/`([^`]+)`/g)].map((match) => match[1]));

it('lists the fields in their order, and every label of an entry', () => {
  expect(firstCells.slice(firstCells.indexOf('id')).slice(0, fieldNames.length)).toEqual(fieldNames);
  expect(firstCells).toEqual(expect.arrayContaining(Object.values(detailLabels)));
});

it('reads the examples of the reading rule as it says', () => {
  const examples = firstCells.slice(firstCells.indexOf('HISTORY.md') + 1, firstCells.indexOf('id'));
  const meaningOf = (text) => {
    const goal = `- ID: g\n- Revision: 2\n\n## Acceptance\n\n- ${text}\n`;
    const { criteria, history } = read({ id: 'g', goal, tasks: '', history: `- 2030-01-01 r2 ${text}\n` });
    const [{ transition, mentions, verdicts }] = history;
    return transition?.to ?? (mentions && 'mention') ?? verdicts?.[0].owner ?? criteria[0].status;
  };
  expect(examples.map(meaningOf)).toEqual([
    'active',
    'mention',
    'mention',
    'paused',
    'verified',
    'unknown',
    'reviewer',
  ]);
});

it('shows a record that reads as the standard layout', () => {
  const [goal, tasks, history] = [...manual.matchAll(/^(`{3,4})markdown\n(.*?)^\1$/gms)].map((match) => match[2]);
  const example = read({ id: 'faster-search', goal, tasks, history });
  expect(example).toMatchObject({
    standard: true,
    problems: [],
    criteria: [{ pins: [{ path: 'bench/p95.txt' }] }],
    tasks: [{ id: 'T1' }],
  });
  expect(example.fields.map(({ name }) => name)).toEqual(fieldNames);
  expect(example.history.map(({ own }) => own.action)).toEqual(['create', 'verify']);
});
