import { describe, expect, it } from 'vitest';
import { snapshotOf, write } from './records.mjs';

const yaml = 'id: g\nrevision: 3\nstate: waiting\nobjective: Ship it\n';
const withField = (lines) => snapshotOf(`${yaml}${lines}\n`).snapshot;
const underHeading = (heading, lines) =>
  snapshotOf(`- ID: g\n- Revision: 3\n- State: waiting\n\n## ${heading}\n\n${lines}\n`).snapshot;

describe('criteria', () => {
  const brief = ({ criteria }) => criteria.map(({ id, check, status }) => `${id}|${check}|${status}`);
  const two = ['C1|builds|verified', 'C2|ships|pending'];

  it.each([
    'acceptance: C1 builds [verified log.txt]; C2 ships [pending]; owner user',
    'acceptance: C1 builds (passed). C2 ships (not verified). Completion owner: user',
    'acceptance: "C1: builds - met; C2: ships - unmet; completion owner: user"',
    'acceptance: |\n  C1 builds (verified)\n  C2 ships (pending)\n  Owner: user',
    'acceptance:\n  - C1 builds (verified)\n  - C2 ships (pending)\n  - owner: user',
    'acceptance:\n  - "[x] C1 builds"\n  - "[ ] C2 ships"\ncompletion_owner: user',
    'acceptance:\n  - C1 builds [verified: log.txt]\n  - C2 ships [pending]\n  - owner: user',
    'acceptance:\n  C1. builds [verified]\n  C2. ships [pending]\ncompletion_owner: user',
    'acceptance: see below\ncompletion_owner: user\ncontext:\n  agent: a\n\n## Acceptance (in full)\n\n- [x] C1 builds\n- [ ] C2 ships',
    'acceptance:\n  C1: builds (verified)\n  C2: ships (pending)\n  owner: user',
    'acceptance:\n  C1: {check: builds, status: passed}\n  C2: {check: ships, met: false}\n  completion_owner: user',
    'acceptance:\n- C1:\n    check: builds\n    status: Verified\n- C2:\n    check: ships\n    status: pending\n- completion_owner: user',
    'acceptance:\n  - C1: builds\n    status: verified\n  - C2: ships\n    status: pending\ncompletion_owner: user',
    'acceptance:\n  owners: [user]\n  criteria:\n    - {id: C1, description: builds, verified: true}\n    - {id: C2, description: ships, verified: false}',
  ])('in YAML %j', (lines) => {
    expect(brief(withField(lines))).toEqual(two);
    expect(withField(lines).completionOwners).toEqual(['user']);
  });

  it.each([
    '- [X] **C1** builds\n- [ ] **C2** ships\n\nCompletion owner: user',
    '- ✅ C1: builds\n- ⬜ C2: ships\n- Completion owner: user',
    '1. C1 — builds (verified)\n2. C2 — ships (pending)\n\n**Owner:** user',
    '- **C1:** builds\n  - Status: verified\n- **C2:** ships\n  - Status: pending\n\nSign-off: user',
    'Owner: user\n\n### C1: builds\n\nStatus: verified\n\n### C2: ships\n\nStatus: pending',
    'Owner: user\n\n| # | Criterion | Status |\n|-|-|-|\n| C1 | builds | ✅ |\n| C2 | ships | ⬜ |',
    'Owner: user\n\n| Criterion | Check | Result |\n|-|-|-|\n| C1 | builds | **passed** |\n| C2 | ships | pending |',
    '- [x] C1 builds (evidence: log.txt)\n- [ ] C2 ships — evidence: none\n\nOwner: user',
    '- C1 (verified; evidence: log.txt): builds\n- C2 (pending): ships\n\nOwner: user',
    '- C1：builds（verified）\n- **C2** : ships — status : pending\n\nOwner: user',
    '- C1: builds. *Result: PASSED.* Evidence: log.txt\n- C2: ships. *Status: not met.*\n\nOwner: user',
    'C1 builds (verified).\nC2 ships (pending).\nCompletion owner: user.',
  ])('in Markdown %j', (lines) => {
    expect(brief(underHeading('Acceptance criteria', lines))).toEqual(two);
    expect(underHeading('Acceptance criteria', lines).completionOwners).toEqual(['user']);
  });

  it.each([
    ['- [x] C1 builds (failed)', 'unknown'],
    ['- [ ] C1 builds (failed)', 'failed'],
    ['- [ ] C1 builds\n  - Status: verified', 'unknown'],
    ['- C1 builds\n  - Status: partially verified', 'unknown'],
    ['- C1 builds\n  - Status: verified?', 'unknown'],
    ['- C1 builds\n  - Status: ~~verified~~ pending', 'unknown'],
    ['- C1 the tests have passed', 'unknown'],
    ['- C1 builds (pass rate above 90%)', 'unknown'],
    ['- ❌ C1 builds', 'failed'],
    ['- [ ] C1 the build is verified by CI', 'pending'],
  ])('takes %j as %s', (lines, status) => {
    expect(underHeading('Acceptance', lines).criteria.map((each) => each.status)).toEqual([status]);
  });

  it.each([
    ['- [x] C1 builds. Verified: 14 s', { evidence: '14 s' }],
    ['- [x] C1 builds. Verified: by hand on staging', { evidence: 'by hand on staging' }],
    ['- [x] C1 builds. Verified by the tests', { evidence: 'by the tests' }],
    ['- [x] C1 (owner: user): builds', { owners: ['user'] }],
  ])('reads all of %j', (lines, more) => {
    const { criteria } = underHeading('Acceptance', lines);
    expect(criteria).toMatchObject([{ check: 'builds', status: 'verified', ...more }]);
  });

  it('starts an item only at an id that opens a clause for the first time', () => {
    const goal = withField(
      'acceptance: C1 works in UTC-8 [verified]; C2 comes after C1 [pending]. C1 stays as it is; owner user',
    );
    expect(goal.criteria.map(({ id }) => id)).toEqual(['C1', 'C2']);
  });

  it.each([
    ['a, b and c', ['a', 'b', 'c'], true],
    ['agent-a for C1-C2; user for C3', ['agent-a', 'user'], true],
    ['user (both docs, and code)', ['user'], true],
    ['none', [], true],
    ['reviewer, 6 Nov', ['reviewer'], true],
    ['reviewer — "Looks good, ship it"', ['reviewer'], true],
    ['lab lead (security), approved 2030-01-02', ['lab lead'], true],
    ['@lead', ['@lead'], true],
    ['[@lead, @qa]', ['@lead', '@qa'], true],
    ['either the lead or the user', [], false],
    ['whoever happens to be on call that week', [], false],
  ])('reads the owners %j', (text, completionOwners, ownersReadable) => {
    expect(withField(`completion_owner: ${text}`)).toMatchObject({ completionOwners, ownersReadable });
  });
});

it('gives a status to a criterion in a YAML line that has none', () => {
  const goal = `${yaml}acceptance:\n  - C1 builds\n`;
  const criteria = [{ ...snapshotOf(goal).snapshot.criteria[0], status: 'verified', evidence: 'log' }];
  const changed = write({ id: 'g', goal, tasks: '', history: '' }, { snapshot: { criteria } });
  expect(changed.goal).toContain('C1 builds (verified, log)');
});

it.each([
  ['- ⬜ C1 builds', '- ✅ C1 builds\n  - Evidence: log'],
  ['- C1 builds - pending, not sent', '- C1 builds - verified, log\n'],
  ['- C1 builds', '- C1 builds\n  - Status: verified\n  - Evidence: log'],
  ['- C1 builds. **Pending.**', '- C1 builds. **Verified.**\n  - Evidence: log'],
  ['| ID | Evidence | Met |\n|-|-|-|\n| C1 | | No |', '| ID | Evidence | Met |\n|-|-|-|\n| C1 | log | Yes |'],
])('verifies %j in its own manner', (before, after) => {
  const goal = `- ID: g\n- Revision: 3\n- State: active\n\n## Acceptance\n\n${before}\n`;
  const criteria = [{ ...snapshotOf(goal).snapshot.criteria[0], status: 'verified', evidence: 'log' }];
  expect(write({ id: 'g', goal, tasks: '', history: '' }, { snapshot: { criteria } }).goal).toContain(after);
});
