import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { read, samples, unplaced } from './records.mjs';

const eachFile = (record, change) => ({
  id: record.id,
  goal: change(record.goal),
  tasks: change(record.tasks),
  history: change(record.history),
});

const ways = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\uFEFF${text}`,
  'no final newline': (text) => text.trimEnd(),
  'blank lines around': (text) => `\n\n${text}\n\n`,
  'trailing spaces': (text) => text.replace(/(?<!>-)$/gm, '  ').replace(/^( {2}\S.*| {4}.*) {2}$/gm, '$1'),
};

describe.each(samples)('$id', (record) => {
  it('agrees with expected.json', () => {
    const goal = read(record);
    const tasks = {};
    for (const { status } of goal.tasks) tasks[status] = (tasks[status] ?? 0) + 1;
    expect({
      state: goal.state,
      revision: goal.revision,
      criteria: goal.criteria.length,
      verified: goal.criteria.filter(({ status }) => status === 'verified').length,
      tasks,
      history: goal.history.length,
      obligations: goal.obligations.length,
      uncertainActions: goal.uncertainActions.length,
    }).toEqual(record.expected);
    expect(goal.recordedWorkspace).toBe(record.recordedWorkspace);
    const { line, column, endColumn } = goal.workspaceLocation;
    expect(record.goal.split('\n')[line - 1].slice(column - 1, endColumn - 1)).toBe(record.recordedWorkspace);
    expect(goal.writer).toMatch(/^(\w+[- ])?agent$/);
    expect(goal.problems.filter(({ code }) => code !== 'value-cut-short')).toEqual([]);
  });

  it('has the same states, ids and owners with no-break spaces', () => {
    const facts = ({ state, criteria, completionOwners, tasks, history, problems }) => [
      state,
      completionOwners,
      [...criteria, ...tasks].map(({ id, status, dependencies }) => [id, status, dependencies?.length]),
      history.map(({ revision, kind, transition }) => [revision, kind, transition]),
      problems.map(({ code }) => code),
    ];
    expect(facts(read(eachFile(record, (text) => text.replace(/(?<=\S) /g, '\u00A0'))))).toEqual(facts(read(record)));
  });

  it.each(Object.keys(ways))('reads the same with %s', (way) => {
    const meaning = (goal) => unplaced({ ...goal, problems: goal.problems.map(({ code }) => code) });
    expect(meaning(read(eachFile(record, ways[way])))).toEqual(meaning(read(record)));
  });
});

it('never throws on a mutated sample, and places every problem inside its file', () => {
  const piece = fc.oneof(
    fc.constantFrom(...'\n|:#-*`[]{}"\'&!>\t;\\', '```', '---', '\n\n', '- ', '## ', '<!--'),
    fc.string({ unit: 'binary', maxLength: 5 }),
  );
  const mutation = fc.record({ at: fc.double({ min: 0, max: 1, noNaN: true }), cut: fc.nat(60), piece });
  fc.assert(
    fc.property(
      fc.constantFrom(...samples),
      fc.array(mutation, { minLength: 1, maxLength: 6 }),
      (record, mutations) => {
        const mutated = eachFile(record, (original) =>
          mutations.reduce((text, { at, cut, piece }, index) => {
            const start = Math.floor(((at * 7919 + index * 0.37) % 1) * text.length);
            return text.slice(0, start) + piece + text.slice(start + cut);
          }, original),
        );
        for (const { file, line, endLine } of read(mutated).problems) {
          expect(line).toBeLessThanOrEqual(endLine);
          expect(endLine).toBeLessThanOrEqual(mutated[file.replace('.md', '').toLowerCase()].split(/\r\n?|\n/).length);
        }
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
