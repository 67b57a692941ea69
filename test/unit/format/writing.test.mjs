import { describe, expect, it } from 'vitest';
import { emptyWait, newTask, pause, written } from './edits.mjs';
import { read, samples, time, unplaced, write } from './records.mjs';

const pin = { path: 'a b/c_d, e.txt', sha256: 'ab'.repeat(32) };
const linesNotIn = (text, other) => text.split('\n').filter((line) => !other.split('\n').includes(line));

describe.each(samples)('$id', (record) => {
  const before = read(record);

  it('changes only state, reason, revision and time on a pause', () => {
    const result = written(record, pause('Hold on'));
    const after = read(result);
    const rest = (goal) =>
      unplaced({ ...goal, state: 0, stateReason: 0, revision: 0, updatedAt: 0, history: 0, fields: 0, problems: 0 });
    expect(after).toMatchObject({
      state: 'paused',
      stateReason: 'Hold on',
      revision: before.revision + 1,
      updatedAt: time,
    });
    expect(rest(after)).toEqual(rest(before));
    for (const line of linesNotIn(result.goal, record.goal))
      expect(line).toMatch(/(^|·)\W*(state|reason|revision|updated)/i);
    expect(result.tasks).toBe(record.tasks);
    expect(after.history).toHaveLength(before.history.length + 1);
    expect(after.history.at(-1)).toMatchObject({
      revision: before.revision + 1,
      reason: 'Hold on',
      transition: { from: 'active', to: 'paused' },
    });
  });

  it('keeps CRLF and a byte-order mark', () => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const edit = {
      ...pause('Hold on'),
      tasks: [newTask()],
      snapshot: { wait: { ...emptyWait, condition: 'x', wake: 'manual' } },
    };
    const clean = written(record, edit);
    const result = written(
      { id: record.id, goal: saved(record.goal), tasks: saved(record.tasks), history: saved(record.history) },
      edit,
    );
    expect(result).toEqual({
      id: record.id,
      goal: saved(clean.goal),
      tasks: saved(clean.tasks),
      history: saved(clean.history),
    });
  });

  const changes = {
    'a new wait': {
      wait: { ...emptyWait, condition: 'An answer', owner: 'reviewer', wake: 'manual', deadline: '2030-02-01' },
    },
    'an observation': before.wait && { wait: { ...before.wait, lastObservation: 'Still nothing; asked again' } },
    'no wait': { wait: null },
    'a next action and a checkpoint': { nextAction: 'T2: go on', checkpoint: 'Half done' },
    'a new objective and scope': { objective: 'Something else', scope: 'Only docs' },
    'a new writer': { writer: 'agent-b' },
    'one more obligation': { obligations: [...before.obligations, { id: 'REQ-9', text: 'Ask again' }] },
    'an obligation with a plain name': { obligations: [...before.obligations, { id: 'review', text: 'Ask again' }] },
    'one obligation less': { obligations: before.obligations.slice(1) },
    'no uncertain actions': { uncertainActions: [] },
  };
  it.each(Object.keys(changes).filter((name) => changes[name]))('writes %s in place', (name) => {
    expect(unplaced(read(written(record, { snapshot: changes[name] })))).toMatchObject(unplaced(changes[name]));
  });

  it('sets a budget, spends from it and adds a second one', () => {
    const first = { unit: before.budget.meters[0]?.unit ?? 'runs', limit: 5000, consumed: 100, remaining: 4900 };
    let current = record;
    for (const meters of [
      [first],
      [{ ...first, consumed: 101.5, remaining: 4898.5 }],
      [first, { unit: 'tokens', limit: 9, consumed: 0, remaining: 9 }],
    ]) {
      if (meters.length > 1 && /^\| \W*Budget/m.test(record.goal)) {
        expect(write(current, { snapshot: { meters } }).unmet.code, 'one cell holds one meter').toBe(
          'needs-conversion',
        );
        current = written(current, { layout: 'convert' });
      }
      current = written(current, { snapshot: { meters, budgetSource: 'estimated' } });
      expect(read(current).budget.meters).toEqual(meters);
    }
  });

  it('adds a task and changes every value of another', () => {
    const values = {
      title: 'Renamed',
      status: 'canceled',
      criteria: ['C1', 'C2'],
      owner: 'agent-b',
      dependencies: ['T90', 'a key, or a copy'],
      nextAction: 'Dropped: not needed',
      evidence: 'log.txt',
    };
    const tasks = [{ ...before.tasks[0], ...values }, newTask({ dependencies: ['T2'], owner: 'agent-b' })];
    const after = read(written(record, { tasks }));
    expect(after.tasks[0]).toMatchObject(values);
    expect(after.tasks.at(-1)).toMatchObject(tasks[1]);
    expect(unplaced(after.tasks.slice(1, -1))).toEqual(unplaced(before.tasks.slice(1)));
  });

  it('fails a criterion in place as part of a transition', () => {
    const criteria = before.criteria.map((each, index) =>
      index === 0 ? { ...each, status: 'failed', evidence: 'new.log', pins: [pin] } : each,
    );
    const after = read(
      written(record, { snapshot: { criteria }, entry: { transition: { from: 'satisfied', to: 'active' } } }),
    );
    expect(after.criteria.map(({ status }) => status)).toEqual(criteria.map(({ status }) => status));
  });

  it('pins, rewords, adds and removes criteria, after a conversion where they are prose', () => {
    const added = {
      id: 'AC9',
      check: 'One more: thing',
      status: 'pending',
      owners: ['reviewer'],
      evidence: '',
      pins: [],
      notes: '',
    };
    const criteria = [
      ...before.criteria.slice(-2).map((each) => ({
        ...each,
        check: 'Reworded',
        status: 'verified',
        evidence: 'new.log',
        pins: [pin, { ...pin, path: 'f' }],
      })),
      added,
    ];
    const direct = write(record, { snapshot: { criteria } });
    const isProse = /^acceptance: \S|^ {2}- (AC1:|C1) /m.test(record.goal);
    expect(direct.unmet?.code).toBe(isProse ? 'needs-conversion' : undefined);
    const result = isProse ? written(written(record, { layout: 'convert' }), { snapshot: { criteria } }) : direct;
    expect(read(result).criteria).toMatchObject(unplaced(criteria.map((each) => ({ ...each, notes: undefined }))));
  });

  it('converts to the standard layout with the same model and all of its words', () => {
    const result = written(record, { layout: 'convert', entry: { action: 'convert' } });
    const after = read(result);
    const model = ({
      id,
      state,
      stateReason,
      objective,
      authorization,
      scope,
      checkpoint,
      nextAction,
      criteria,
      completionOwners,
      ownersReadable,
      writer,
      recordedWorkspace,
      wait,
      obligations,
      uncertainActions,
      tasks,
      budget,
    }) =>
      unplaced([
        id,
        state,
        stateReason,
        objective,
        authorization,
        scope,
        checkpoint,
        nextAction,
        criteria,
        completionOwners,
        ownersReadable,
        writer,
        recordedWorkspace,
        wait,
        obligations,
        uncertainActions,
        tasks,
        budget.meters,
      ]);
    expect(model(after)).toEqual(model(before));
    expect(after).toMatchObject({ standard: true, problems: [] });
    expect(after.fields.filter(({ name }) => name)).toHaveLength(19);
    const labels =
      /^(field|value|observable|check|request|what|things|stand|measured|by|updated|open|true|false|null|none|nothing|unverified|deps|dependencies|criteria|title|owners|and|x|deadline|escalation|due|last|seen|is|owed|ev|dep)$/;
    for (const file of ['goal', 'tasks']) {
      const words = (text) =>
        text
          .replace(/(^|·)\W*(revision|updated).*/gim, '')
          .replace(/in progress|not started|not verified|none yet|failing/gi, '')
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu);
      const kept = new Set(words(result[file].replaceAll('\\n', ' ')));
      expect(words(record[file]).filter((word) => !kept.has(word) && !labels.test(word))).toEqual([]);
    }
  });
});
