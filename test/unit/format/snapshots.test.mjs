import { describe, expect, it } from 'vitest';
import { read, snapshotOf, write } from './records.mjs';

const core = { id: 'g', revision: 3, state: 'waiting', objective: 'Ship it' };
const yaml = 'id: g\nrevision: 3\nstate: waiting\nobjective: Ship it\n';
const withField = (lines) => snapshotOf(`${yaml}${lines}\n`).snapshot;
const serious = (text) =>
  snapshotOf(text).problems.filter(({ code }) => !code.startsWith('field-') || code === 'field-invalid');

const layouts = {
  'whole-file YAML': yaml,
  'YAML with a comment and a document mark': `# Kept by agent-a\n---\n${yaml}`,
  'YAML beneath one key': `goal:\n${yaml.replace(/^(?=.)/gm, '  ')}`,
  'YAML with a title above it': `# Ship\n\n${yaml}`,
  'YAML with comments after values':
    'id: g # the folder\nrevision: 3 # rises\nstate: waiting # for now\nobjective: Ship it\n',
  'quoted values': 'id: "g"\nrevision: "3"\nstate: \'waiting\'\nobjective: "Ship it"\n',
  'camel case and capitals': 'ID: g\nRevision: 3\nSTATE: Waiting\nObjective: Ship it\nstateReason: why\n',
  'block scalars': 'id: g\nrevision: 3\nstate: waiting\nstate_reason: |\n  one\n  two\nobjective: >\n  Ship\n  it\n',
  'an empty reason': 'id: g\nrevision: 3\nstate: waiting\nstate_reason:\nobjective: Ship it\nupdated_at:\n',
  JSON: '```json\n{\n  "id": "g",\n  "revision": 3,\n  "state": "waiting",\n  "objective": "Ship it"\n}\n```\n',
  'front matter': `---\n${yaml}---\n\n# Ship\n\nStatus: going well\n`,
  'front matter and sections': '---\nid: g\nrevision: 3\nstate: waiting\n---\n\n## Objective\n\nShip it\n',
  'a tilde fence after an example': `# Ship\n\n\`\`\`yaml\nstate: on\n\`\`\`\n\n~~~yml\n${yaml}~~~\n`,
  'a fence with no language': `# Ship\n\n\`\`\`\n${yaml}\`\`\`\n`,
  'plain bullets': '# Ship\n\n- id: g\n- revision: 3\n- state: waiting\n- objective: Ship it\n',
  'star bullets with the colon outside':
    '* **ID**: `g`\n* **Revision**: 3\n* **State**: **WAITING**\n* **Objective**: Ship it\n',
  'bold lines':
    '# Ship\n\n**ID:** g  \n**Revision:** 3  \n**State:** waiting (for a review)  \n**Objective:** Ship it\n',
  'plain lines under a heading':
    '# Ship\n\n## Record\n\nID: g\nRevision: 3\nStatus: ⏳ waiting — for a review\nGoal: Ship it\n',
  'numbered lines': '1. ID: g\n2. Revision: 3\n3. State: waiting\n4. Objective: Ship it\n',
  'values on one line': '# Ship\n\n**ID:** g · **Revision:** 3 · **State:** waiting\n\n## Objective\n\nShip it\n',
  'a heading a field':
    '# Ship\n\n## ID\ng\n\n## Revision\n3\n\n## State\n\nwaiting\n\nFor a review.\n\n## Objective\n\nShip it\n',
  'values in headings': '## ID: g\n## Revision: 3\n## State: waiting\n## Objective\nShip it\n',
  'a heading over its own field':
    '## Identity\n- ID: g\n- Revision: 3\n## State\n- State: waiting\n- Reason: a review\n## Objective\nShip it\n',
  'a two-column table':
    '| Key | Value |\n|:--|:--|\n| **id** | g |\n| **revision** | 3 |\n| **state** | waiting |\n| **objective** | Ship it |\n',
  'a table with no header': '| id | g |\n|--|--|\n| revision | 3 |\n| state | waiting |\n| objective | Ship it |\n',
  'a table with a column a field':
    '| ID | Revision | State |\n|--|--|--|\n| g | 3 | waiting |\n\n## Objective\n\nShip it\n',
  'YAML with tabs and no-break spaces':
    'id:\tg\nrevision:\u00A03\nstate: waiting\nobjective:\n\tShip it\ncontext:\n\u00A0\u00A0agent: a\n',
  'YAML with notes beneath it':
    'id: g\nacceptance:\n  - id: C1\n    check: builds\n    status: pending\nrevision: 3\nstate: waiting\nobjective: "Ship it"\n\n## Notes\n\nNone.\n',
  'front matter beneath a comment':
    '<!-- Kept by agent-a -->\n---\nid: g\nrevision: 3\nstate: waiting\nobjective: >\n  Ship it\n---\n',
  'a fence beneath the front matter of a site': `---\ntitle: Ship\nstatus: draft\n---\n\n\`\`\`yaml\n${yaml}\`\`\`\n`,
  'two fences':
    '## Now\n\n```yaml\nid: g\nrevision: 3\nstate: waiting\n```\n\n## Assignment\n\n```yaml\nobjective: Ship it\n```\n',
  'an underlined title': 'Goal: ship\n====\n\n* id: g\n* revision: 3\n* state: waiting\n* objective: Ship it\n',
  'labels before a dash':
    '- **id** — g\n- **revision** — 3\n- **state** — waiting\n- **objective** — Ship it\n- **wait** — none\n',
  'labels above their paragraphs':
    '**ID**: g | **Revision**: 3 | **State**: waiting\n\n**Objective**\n\nShip it\n\n**Next action**\n\nRest\n',
  'a state in bold under its heading':
    '- ID: g\n- Revision: 3\n- Objective (agreed): Ship it\n\n## State\n\n**Waiting** — for a review\n',
  'a state within another field':
    '- ID: g\n- Revision: 3\n- Status: waiting\n- Objective: Ship it\n- Checkpoint:\n  - State: active on staging\n',
  'full-width colons': '- ID：g\n- Revision：3\n- State：waiting\n- Objective：Ship it\n',
};

describe.each(Object.entries(layouts))('%s', (_name, goal) => {
  it('is read', () => {
    expect(snapshotOf(goal).snapshot).toMatchObject(core);
    expect(serious(goal)).toEqual([]);
  });

  it('is paused, and made to wait, in place', () => {
    const wait = {
      condition: 'A review',
      lastObservation: '',
      wake: 'manual',
      owner: 'reviewer',
      deadline: '',
      escalation: '',
      notes: '',
    };
    const paused = write(
      { id: 'g', goal, tasks: '', history: '' },
      { snapshot: { state: 'paused', stateReason: 'Stop: now' } },
    );
    expect(paused.unmet).toBeUndefined();
    expect(read(paused)).toMatchObject({ ...core, revision: 4, state: 'paused', stateReason: 'Stop: now' });
    const waiting = write(paused, { snapshot: { state: 'waiting', stateReason: 'Again', wait, nextAction: 'Ask' } });
    expect(waiting.unmet).toBeUndefined();
    expect(read(waiting)).toMatchObject({ ...core, revision: 5, stateReason: 'Again', wait, nextAction: 'Ask' });
  });

  it('is converted', () => {
    const converted = write({ id: 'g', goal, tasks: '', history: '' }, { layout: 'convert' });
    expect(converted.unmet).toBeUndefined();
    expect(read(converted)).toMatchObject({ ...core, revision: 4, standard: true });
  });
});

it('updates a state that the text repeats from the YAML', () => {
  const goal = `---\n${yaml}---\n\n# Ship\n\n**State:** waiting\n`;
  expect(write({ id: 'g', goal, tasks: '', history: '' }, { snapshot: { state: 'paused' } }).goal).not.toContain(
    'waiting',
  );
});

describe('problems', () => {
  it.each([
    ['state: waiting', 'state: wating', 'state-unknown', 'wating'],
    ['state: waiting', 'state: done', 'state-unknown', 'done'],
    ['state: waiting', 'state: not active', 'state-unknown', 'not active'],
    ['state: waiting', 'state: active -> paused', 'state-unknown', 'active -> paused'],
    ['state: waiting', 'state: <active|waiting|paused>', 'state-unknown', '<active|waiting|paused>'],
    ['state: waiting', 'state: waiting\nstate: active', 'state-unknown', 'active'],
    ['revision: 3', 'revision: three', 'revision-unreadable', 'three'],
    ['revision: 3', 'revision: 3.5', 'revision-unreadable', '3.5'],
    ['revision: 3', 'revision: -3', 'revision-unreadable', '-3'],
    ['id: g', 'id: h', 'id-mismatch', 'h'],
    ['Ship it', 'Fix issue #482: the picker', 'value-cut-short', 'Fix issue #482: the picker'],
    ['Ship it', 'Ship it\nupdated_at: soon', 'field-invalid', 'soon'],
    ['Ship it', 'Ship it\nscope: [a, b', 'yaml-syntax', 'scope: [a, b'],
    [
      'state: waiting',
      '<<<<<<< ours\nstate: waiting\n=======\nstate: active\n>>>>>>> theirs',
      'conflict-markers',
      '<<<<<<< ours',
    ],
  ])('%s as %j is %s', (clean, spoiled, code, underlined) => {
    const text = yaml.replace(clean, spoiled);
    const { line, column, endColumn } = snapshotOf(text).problems.find((each) => each.code === code);
    expect(text.split('\n')[line - 1].slice(column - 1, endColumn - 1)).toBe(underlined);
  });

  it('offers the nearest state only when it is near', () => {
    const fixes = (state) => serious(yaml.replace('waiting', state))[0].fixes.map(({ text }) => text);
    expect([fixes('pasued'), fixes('finished')]).toEqual([['paused'], []]);
  });

  it.each(['unblocked', 'inactive', 'unsatisfied', 'unpaused', 'uncanceled', 'passed'])(
    'underlines %s alone, and offers no state that means something else',
    (word) => {
      const [{ column, endColumn, fixes }] = serious(yaml.replace('waiting', `${word} for now`));
      expect([column, endColumn, fixes]).toEqual([8, 8 + word.length, []]);
    },
  );

  it('reads the fields around a syntax error', () => {
    expect(snapshotOf(`scope: [a, b\n${yaml}`).snapshot).toMatchObject(core);
  });

  it('has a warning alone for a goal with no id, which goes by its folder', () => {
    const text = yaml.replace('id: g\n', '');
    expect(snapshotOf(text, 'folder').snapshot.id).toBe('folder');
    expect(serious(text)).toMatchObject([{ code: 'id-missing', severity: 'warning' }]);
  });

  it.each([
    '',
    '# Notes\n\nNothing here.\n',
    '# This quarter\n\n- Revision: final\n- Grow\n',
    '---\nid: task-1\nstatus: active\npriority: high\n---\n\nRun more.\n',
  ])('has one for %j, which is no goal', (text) => {
    expect(snapshotOf(text).problems.map(({ code }) => code)).toEqual(['not-a-goal']);
  });

  it.each([
    ['nested brackets', `${yaml}scope: ${'['.repeat(100_000)}`],
    ['nested YAML lists', `${yaml}scope:\n${'- '.repeat(200)}x`],
    ['nested Markdown lists', Array.from({ length: 80 }, (_, depth) => `${'  '.repeat(depth)}- A`).join('\n')],
    [
      'aliases',
      `${yaml}a0: &a0 [x, x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
    ],
  ])('refuses %s past the limit', (_name, text) => {
    expect(snapshotOf(text).problems.map(({ code }) => code)).toEqual(['limit-exceeded']);
  });
});

it.each([
  ['{limit: 10, used: 4}', [['', 6]]],
  ['{limit: 10.1, used: 10}', [['', 0.1]]],
  ['{remaining: 0}', [['', 0]]],
  ['{limit: "1,000 tokens", consumed: 1k}', [['tokens', 0]]],
  ['{limit: $20, spent: $2.50}', [['$', 17.5]]],
  ['"limit: 40 calls; consumed: 40"', [['calls', 0]]],
  ['{limit: 10, consumed: 10, remaining: 5}', [['', 0]]],
  ['"limit: 40 calls, consumed: 40"', [['calls', 0]]],
  ['{max_tokens: 9, tokens_used: 2}', [['tokens', 7]]],
  [
    '{limits: {runs: 5, hours: 2}, consumed: {runs: 5, hours: 1}}',
    [
      ['runs', 0],
      ['hours', 1],
    ],
  ],
  ['{runs: {limit: 5, used: 1}}', [['runs', 4]]],
  ['[{unit: runs, limit: 5, used: 1}]', [['runs', 4]]],
  ['{limit: 30 min, consumed: 240 s}', [['min', undefined]]],
  ['{limit: 1h 30m, consumed: unknown}', []],
  ['6 runs; 6 used', []],
])('reads the budget %s', (text, meters) => {
  expect(withField(`budget: ${text}`).budget.meters.map(({ unit, remaining }) => [unit, remaining])).toEqual(meters);
});

it.each([
  ['None.', []],
  ['n/a', []],
  ['No uncertain actions.', []],
  ['No answer to the request.', ['#1']],
  ['なし', []],
  ['~', []],
  ['none (R1 is closed)', []],
  ['none except A1', ['#1']],
  ['A1, A2', ['A1', 'A2']],
  ['[A1, deploy-2]', ['A1', 'deploy-2']],
  ['the deploy may have gone out', ['#1']],
  ['{A1: publish, A2: announce}', ['A1', 'A2']],
  ['{id: A1, description: publish}', ['A1']],
  ['[{id: A1, status: resolved}, {id: A2, status: unknown}]', ['A2']],
])('reads the uncertain actions %s', (text, ids) => {
  expect(withField(`uncertain_actions: ${text}`).uncertainActions.map(({ id }) => id)).toEqual(ids);
});

it.each([
  ['context: agent-a, /srv/my work/app, session 4', 'agent-a', '/srv/my work/app'],
  ['context: "agent: agent-a; workspace: /srv/app; session: 4"', 'agent-a', '/srv/app'],
  ['context: agent-a in D:\\My Work\\app (main)', 'agent-a', 'D:\\My Work\\app'],
  ['context: {agent: agent-a, workspace: "/srv/a, b"}\nownership: sole writer is agent-b', 'agent-b', '/srv/a, b'],
  ['context: {agent: agent-a}\nownership: single writer; no claim', 'agent-a', ''],
  ['ownership: {writer: Agent B, claim: none}', 'Agent B', ''],
])('reads writer and workspace from %j', (lines, writer, recordedWorkspace) => {
  expect(withField(lines)).toMatchObject({ writer, recordedWorkspace });
});
