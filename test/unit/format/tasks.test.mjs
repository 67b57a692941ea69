import { describe, expect, it } from 'vitest';
import { nextId } from '../../../src/record/model/ids';
import { read, tasksOf, write } from './records.mjs';

const goal = 'id: g\nrevision: 1\nstate: active\n';
const added = {
  id: 'T3',
  title: 'Tell',
  status: 'ready',
  criteria: ['C1'],
  owner: 'agent-a',
  dependencies: ['T2'],
  nextAction: 'Write',
  evidence: '',
  notes: '',
};

const layouts = {
  'a table without outer bars': 'ID | Task | Status\n--|--|--\nT1 | Build | Done\nT2 | Ship | In Flight\n',
  'a table with the id in the title':
    '| Task | State |\n|--|--|\n| T1 Build | ✅ done |\n| T2 Ship | **in_progress** |\n',
  'a table with a blank line in it':
    '| # | Title | Status |\n|--|--|--|\n| T1 | Build | done |\n\n| T2 | Ship | in-flight |\n',
  'a table beside one of requests':
    '| ID | Task | Status |\n|--|--|--|\n| T1 | Build | done |\n| T2 | Ship | in-flight |\n\n## Requests\n\n| Request | Owner | Status |\n|--|--|--|\n| R1 | user | waiting |\n',
  checkboxes: '- [x] T1: Build\n- [ ] T2: Ship (in-flight)\n',
  'bullets with a marker': '* T1 Build — done\n* T2 Ship [in flight]\n',
  'bullets with parts': '- T1: Build; status: done; owner: agent-a\n- T2: Ship; status: in-flight\n',
  'bullets of values':
    '# Tasks\n\n- ID: T1\n  - Title: Build\n  - Status: done\n- ID: T2\n  - Title: Ship\n  - Status: in-flight\n',
  'a subtask': '- [x] T1 Build\n  - [ ] T2 Ship (in-flight)\n',
  headings:
    '# Tasks\n\n### Task T1: Build\n- **Status:** done\n\n### Task T2: Ship\n- **Status:** in-flight\n\n## Notes\n\n- T1 took long\n',
  'headings with tables':
    '## T1 Build\n\n| Field | Value |\n|-|-|\n| Status | done |\n\n## T2 Ship\n\n| Field | Value |\n|-|-|\n| Status | in-flight |\n',
  'groups by status': '## Done\n\n- T1 Build\n\n## In progress\n\n- T2 Ship\n',
  'a YAML list': '- id: T1\n  title: Build\n  status: done\n- id: T2\n  title: Ship\n  status: in-flight\n',
  'a YAML list beneath a heading':
    '## Tasks\n\n- {id: T1, title: Build, status: done}\n- {id: T2, title: Ship, status: in-flight}\n',
  'a fenced YAML map':
    '# Tasks\n\n```yaml\ntasks:\n  T1: {title: Build, status: done}\n  T2: {title: Ship, status: in-flight}\n```\n',
  'front matter':
    '---\ntasks:\n  - {id: T1, title: Build, status: done}\n  - {id: T2, title: Ship, status: in-flight}\n---\n',
  'plain lines': 'T1 [done] Build\nT2 [in-flight] Ship\n',
  'pasted bullets': '• T1 Build (done)\n• T2 Ship (in\u00A0flight)\n',
  'bullets with dots':
    '- **T1** · Build · **done** · owner: agent-a\n- **T2** · Ship · **in-flight** · owner: agent-a\n',
  'values in brackets': '- T1: Build (status: done, owner: agent-a)\n- T2: Ship (status: in-flight)\n',
  'blocks of labelled lines': 'id: T1\ntitle: Build\nstatus: done\n\nid: T2\ntitle: Ship\nstatus: in-flight\n',
  'a table of one row under each heading':
    '## Closed\n\n| ID | Task | Status |\n|-|-|-|\n| ~~T1~~ | Build | done |\n\n## Open\n\n| ID | Task | Status |\n|-|-|-|\n| T2 | Ship | in-flight |\n',
  'a table with headings in another language':
    '| 编号 | Title | 状态 |\n|-|-|-|\n| T1 | Build | done |\n| T2 | Ship | in-flight |\n',
  'YAML indented with tabs': 'T1:\n\ttitle: Build\n\tstatus: done\nT2:\n\ttitle: Ship\n\tstatus: in-flight\n',
  'YAML beneath a comment, with no-break spaces':
    '<!-- Kept by agent-a -->\nT1: {title:\u00A0Build,\u00A0status:\u00A0done}\nT2: {title: Ship, status: in-flight}\n',
  'bullets beneath labelled lines':
    '## Plan\n\nID: g\nUpdated: today\nTasks:\n- T1 Build (done)\n- T2 Ship (in-flight)\n',
  'a fence a task':
    '## T1 Build\n\n```yaml\nstatus: done\nowner: agent-a\n```\n\n## T2 Ship\n\n```yaml\nstatus: in-flight\n```\n',
};

describe.each(Object.entries(layouts))('%s', (_name, tasks) => {
  const record = { id: 'g', goal, tasks, history: '' };
  const brief = (list) => list.map(({ id, title, status }) => `${id}|${title}|${status}`);

  it('is read', () => {
    expect(brief(tasksOf(tasks).tasks)).toEqual(['T1|Build|done', 'T2|Ship|in-flight']);
    expect(tasksOf(tasks).problems).toEqual([]);
  });

  it('takes a new status and a new task in place', () => {
    const result = write(record, {
      tasks: [{ ...tasksOf(tasks).tasks[1], status: 'done', evidence: 'log.txt' }, added],
    });
    expect(result.unmet).toBeUndefined();
    expect(read(result).tasks).toMatchObject([{ id: 'T1' }, { status: 'done', evidence: 'log.txt' }, added]);
  });

  it('is converted', () => {
    const result = write(record, { layout: 'convert' });
    expect(result.unmet).toBeUndefined();
    expect(brief(read(result).tasks)).toEqual(['T1|Build|done', 'T2|Ship|in-flight']);
    expect(read(result).standard).toBe(true);
  });
});

it.each(['', '# Tasks\n', '# Tasks\n\nNone yet.', 'tasks: []\n', 'goal: g\n', '# Tasks\n\n| ID | Status |\n|--|--|\n'])(
  'adds a first task to %j',
  (tasks) => {
    expect(read(write({ id: 'g', goal, tasks, history: '' }, { tasks: [added] })).tasks).toMatchObject([added]);
  },
);

it.each([
  ['- [ ] T1 Build', 'unknown'],
  ['- [~] Build', 'unknown'],
  ['- T1 Build; status: todo', 'unknown'],
  ['- [x] T1 Build (waiting)', 'unknown'],
  ['- [x] T1 Build (cancelled)', 'canceled'],
  ['- T1 Build; status: not done', 'unknown'],
])('takes %j as %s', (text, status) => {
  expect(tasksOf(text).tasks.map((task) => task.status)).toEqual([status]);
  expect(tasksOf(text).problems.map(({ code }) => code)).toEqual(status === 'unknown' ? ['status-unknown'] : []);
});

it('keeps an item whose status is unclear, when its neighbours are tasks', () => {
  const { tasks } = tasksOf('- T1: Build — done\n- T2: Ship — later\n- T1 took long\n');
  expect(tasks.map(({ id, status }) => `${id} ${status}`)).toEqual(['T1 done', 'T2 unknown']);
});

it('keeps JSON valid', () => {
  const tasks = '```json\n[\n  { "id": "T2", "status": "ready", "evidence": null }\n]\n```\n';
  const result = write(
    { id: 'g', goal, tasks, history: '' },
    { tasks: [{ ...tasksOf(tasks).tasks[0], evidence: 'log' }, added] },
  );
  expect(JSON.parse(result.tasks.replace(/```\w*/g, ''))).toMatchObject([{ evidence: 'log' }, { id: 'T3' }]);
});

it.each([
  [['T-001', 'T-009'], 'T-010'],
  [['t1', 't2'], 'T3'],
  [['build'], 'T1'],
])('follows %j with %s', (taken, next) => {
  expect(nextId(taken, 'T')).toBe(next);
});

it.each([
  ['AC1-AC3', ['AC1', 'AC2', 'AC3']],
  ['T1–T2, T4', ['T1', 'T2', 'T4']],
  ['T1 and T2', ['T1', 'T2']],
  ['`T1`, `T2`', ['T1', 'T2']],
  ['R1 (key, or token)', ['R1 (key, or token)']],
  ['—', []],
])('reads the list %j', (text, dependencies) => {
  expect(tasksOf(`| ID | Deps | Status |\n|-|-|-|\n| T9 | ${text} | ready |`).tasks[0].dependencies).toEqual(
    dependencies,
  );
});
