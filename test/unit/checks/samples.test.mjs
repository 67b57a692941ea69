import { beforeAll, expect, test } from 'vitest';
import { attentionOf, briefOf, mayWork, unmetForSatisfy } from '../../../src/record/checks';
import { loadSamples } from './support.mjs';

const now = new Date('2026-12-26T12:00:00Z');
let goals;
beforeAll(async () => {
  goals = Object.values(await loadSamples());
});

/** What `describe` gives for each goal, leaving out the goals for which it gives nothing. */
const survey = (describe) =>
  Object.fromEntries(goals.map((goal) => [goal.id, describe(goal)]).filter(([, found]) => found.length > 0));

test('apart from their workspace and unquoted values, the samples have one error and one info', () => {
  expect(goals).toHaveLength(33);
  const usual = ['other-workspace', 'value-cut-short'];
  expect(survey(({ problems }) => problems.map(({ code }) => code).filter((code) => !usual.includes(code)))).toEqual({
    'dunning-emails': ['approval-unseen'],
    'soft-deletes': ['history-ahead'],
  });
});

test('what needs the person', () => {
  expect(survey((goal) => attentionOf(goal, now).map(({ kind }) => kind))).toEqual({
    'archive-to-parquet': ['unknown-outcome'],
    'baseline-repro': ['sign-off'],
    'invoice-backfill': ['unknown-outcome'],
    'revenue-report-v2': ['sign-off'],
    'customers-dedupe': ['sign-off'],
    'log-rotation': ['overdue', 'sign-off'],
    'march-events-backfill': ['budget'],
    'nightly-backup': ['blocked'],
    'onboarding-guide': ['sign-off'],
    'partner-eval': ['blocked'],
    'publish-1.4.0': ['unknown-outcome', 'blocked'],
    'send-test-report': ['unknown-outcome', 'blocked'],
    'site-alt-text': ['question', 'budget'],
    'soft-deletes': ['damaged'],
  });
});

test('who signs off', () => {
  expect(survey(({ approvals }) => approvals.map(({ owner, status }) => `${owner} ${status}`))).toEqual({
    'archive-to-parquet': ['user absent'],
    'baseline-repro': ['lab lead absent'],
    'dunning-emails': ['user absent'],
    'fix-utc-day-boundary': ['reviewer approved'],
    'invoice-backfill': ['finance absent'],
    'revenue-report-v2': ['reviewer absent'],
    'csv-to-json': ['user absent'],
    'customers-dedupe': ['finance owner absent'],
    'dark-mode': ['design owner absent'],
    'fehlermeldungen-de-ja': ['Produktleitung absent'],
    'log-rotation': ['platform owner absent'],
    'onboarding-guide': ['docs owner approved', 'security owner absent'],
    'rate-limiter-bursts': ['API owner approved'],
  });
});

test('exactly the satisfied samples meet every condition, but for an approval that is only quoted', () => {
  for (const goal of goals) {
    const unmet = unmetForSatisfy(goal).map(({ code }) => code);
    if (goal.id === 'dunning-emails') expect(unmet).toEqual(['approval-absent']);
    else expect(unmet.length === 0, goal.id).toBe(goal.state === 'satisfied');
  }
});

test('none may be worked on outside its workspace, and each brief is about a page', () => {
  for (const goal of goals) {
    expect(mayWork(goal).allowed, goal.id).toBe(false);
    expect(briefOf(goal, now).length, goal.id).toBeLessThan(5000);
  }
});
