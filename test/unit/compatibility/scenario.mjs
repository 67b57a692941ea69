// What a program written against the first release does: every action, every reading and each kind of failure.

export const files = { 'run.log': 'ok\n', 'page.md': '# Page\n' };

const asked = ['--authorization', 'Please do'];
const agent = ['--as', 'agent-a'];
const create = (id, ...more) => [
  ...['create', id, '--objective', 'Publish the *report*', '--scope', 'docs', '--writer', 'agent-a', ...asked],
  ...['--criterion', 'It renders', 'Links work', '--owner', 'reviewer', ...more],
];
const on = (goal, steps) => steps.map(([command, ...rest]) => [command, goal, ...rest]);

export const steps = [
  create('delivered', '--exclude', 'billing', '--approver', 'editor', '--limit', '10', '--unit', 'runs'),
  ...on('delivered', [
    ['task', '--title', 'Publish', '--depends-on', 'T1', '--criterion', 'AC1', '--owner', 'agent-a', ...agent],
    ['task', 'T1', '--status', 'done', '--evidence', 'run.log', ...agent],
    ['checkpoint', '--text', 'Drafted', '--evidence', 'run.log', '--next-action', 'T2: publish', ...agent],
    ['note', '--text', 'Go from active -> canceled?\n\n- a list\n- `code` and <b>', ...agent],
    ['intent', '--text', 'Upload the page', ...agent],
    ['result', 'ACT-1', '--outcome', 'succeeded', '--evidence', 'run.log', ...agent],
    ['spend', '--amount', '2.5', '--source', 'measured', ...agent],
    ['budget', '--limit', '20', ...asked],
    ['amend', '--add', 'It prints', '--reason', 'Paper too', ...asked],
    ['task', 'T2', '--status', 'done', ...agent],
    ['satisfy', ...agent],
    ['verify', 'AC1', '--evidence', 'run.log', '--covers', 'page.md', ...agent],
    ['unverify', 'AC1', '--failed', '--reason', 'A page is blank', ...agent],
    ['verify', 'AC1', '--evidence', 'run.log', '--covers', 'page.md', ...agent],
    ['verify', 'AC2', '--evidence', 'https://example.com/check', ...agent],
    ['verify', 'AC3', '--evidence', 'Printed it', ...agent],
    ['reject', '--owner', 'editor', '--reason', 'Too long', ...asked],
    ['approve', '--owner', 'editor', ...asked],
    ['approve', '--owner', 'reviewer', '--evidence', 'Read it', ...asked],
    ['satisfy', ...agent],
    ['reopen', '--reason', 'One more look', '--add-task', 'Look again', ...asked],
    ['satisfy', ...agent],
  ]),
  create('held', '--limit', '3', '--unit', 'hours'),
  ...on('held', [
    ['pause', '--reason', 'Release freeze'],
    ['may-work'],
    ['resume'],
    ['resume', ...asked],
    ['may-work'],
    ['intent', 'ACT-7', '--text', 'Deploy', ...agent],
    ['result', 'ACT-7', '--outcome', 'unknown', '--evidence', 'Timed out', ...agent],
    ['spend', '--amount', '3', ...agent],
    ['note', '--text', 'Late', '--expect-revision', '1'],
    ['note', '--text', 'Not mine', '--as', 'agent-b'],
  ]),
  create('waiting'),
  ...on('waiting', [
    ['obligation', '--open', 'Ask for the logo', ...agent],
    ['obligation', '--open', 'Ask for the font', ...agent],
    ['obligation', '--close', 'REQ-1', '--reason', 'It came', ...agent],
    ['task', 'T1', '--status', 'waiting', ...agent],
    ['wait', '--condition', 'The font', '--owner', 'design', '--deadline', '2099-01-01', ...agent],
    ['wake', '--event', 'A draft came', '--ready', 'T1', ...agent],
    ['task', 'T1', '--status', 'blocked', ...agent],
    ['block', '--blocker', 'No licence', '--recovery', 'A licence', ...agent],
    ['recover', '--evidence', 'Licence bought', '--ready', 'T1', ...agent],
    ['task', 'T1', '--status', 'waiting', ...agent],
    ['wait', '--condition', 'The final font', '--owner', 'design', ...agent],
    ['observe', '--text', 'Not yet', ...agent],
    ['handoff', '--writer', 'agent-b', ...asked],
  ]),
  create('ended'),
  ...on('ended', [
    ['amend', '--criterion', 'AC1', '--check', 'It renders fast', '--remove', 'AC2', '--scope', 'site', ...asked],
    ['cancel', '--reason', 'Not needed', ...asked],
    ['restart', ...asked],
    ['note', '--text', 'Only shown', '--dry-run'],
    ['cancel', '--reason', 'Really not needed', ...asked],
  ]),
  ['list'],
  ['check'],
  ['check', 'held', '--strict'],
  ['show', 'no-such-goal'],
  ['pause'],
  ...['delivered', 'held', 'waiting', 'ended'].flatMap((goal) => on(goal, [['show', '--history', 'all'], ['brief']])),
];

/** "criteria[].pins[].path: string" for each value in a JSON result. */
export function shapeOf(value, path = '') {
  if (value === null) return [];
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => shapeOf(item, `${path}[]`)))];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => shapeOf(item, path ? `${path}.${key}` : key));
}

const pick = (object, keys) => object && Object.fromEntries(keys.split(' ').map((key) => [key, object[key]]));
const pickEach = (list, keys) => list.map((item) => pick(item, keys));

/** What a record means, from the JSON of `show`. */
export const meaningOf = (goal) => ({
  ...pick(goal, 'id revision state stateReason objective authorization scope writer checkpoint nextAction'),
  hold: pick(goal.hold, 'state reason overridden'),
  wait: pick(goal.wait, 'condition owner deadline'),
  meters: pickEach(goal.budget.meters, 'unit limit consumed'),
  criteria: pickEach(goal.criteria, 'id check status freshness'),
  approvals: pickEach(goal.approvals, 'owner status authority'),
  tasks: pickEach(goal.tasks, 'id title status owner dependencies'),
  obligations: goal.obligations.map(({ id }) => id),
  uncertainActions: goal.uncertainActions.map(({ id }) => id),
  history: pickEach(goal.history, 'revision kind transition discarded own'),
  allowed: goal.mayWork.allowed,
});
