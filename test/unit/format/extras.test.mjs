import { expect, it } from 'vitest';
import { criterionExtras, goalExtras, itemExtras } from '../../../src/record/model/extras';
import { written } from './edits.mjs';
import { read, sample } from './records.mjs';

const filledIn = (table) =>
  Object.fromEntries(
    Object.entries(table).map(([name, { kind }]) => [name, kind === 'list' ? ['src/**', 'a, b'] : 'x | y; z: "1"']),
  );

it.each(['csv-to-json', 'onboarding-guide', 'search-p95', 'customers-dedupe', 'lint-migration'].map(sample))(
  'writes, converts and removes every extra value in the layout of $id',
  (record) => {
    const before = read(record);
    const [first, ...others] = before.criteria;
    const request = { id: 'Q9', text: 'Which?', ...filledIn(itemExtras) };
    const snapshot = {
      ...filledIn(goalExtras),
      criteria: [{ ...first, ...filledIn(criterionExtras) }, ...others],
      obligations: [...before.obligations, request],
    };
    const changed = written(record, { snapshot });
    for (const goal of [changed, written(changed, { layout: 'convert' })].map(read)) {
      expect(goal).toMatchObject(filledIn(goalExtras));
      expect(goal.criteria[0]).toMatchObject(filledIn(criterionExtras));
      expect(goal.obligations.at(-1)).toMatchObject(request);
    }
    const [cleared] = read(written(changed, { snapshot: { criteria: before.criteria } })).criteria;
    expect(Object.keys(criterionExtras).filter((name) => name in cleared)).toEqual([]);
  },
);
