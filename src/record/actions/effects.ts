import { describeUnknownOutcome } from '../checks/acceptance';
import { pairIntents } from '../checks/intents';
import { replay } from '../checks/replay';
import { resultStep } from '../checks/steps';
import type { Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { findById, isId, leadingId, sameName } from '../model/ids';
import { lazy } from '../model/lazy';
import type { Item, ItemValues } from '../model/snapshot';
import { goalStates, isOpen, isWorking } from '../model/states';
import { defineAction, invalid, unmet, when } from './action';
import { unmetForBudget, unmetForWorkspace } from './activation';
import { endQuestion } from './asking';
import { choice, oneLine, positional, text } from './inputs';
import { describeItem, existing, itemOption, unusedId, notFound } from './items';

const newId = lazy(() => oneLine().refine(isId, 'must be letters and a number, such as A1 or REQ-2'));

export const unmetForOutcomes = (actions: Item[]): Unmet[] =>
  actions.map((item) =>
    unmet(
      'outcome-unknown',
      describeUnknownOutcome(item),
      'Look at the live system, then record the result.',
      resultStep(item.id),
    ),
  );

export const intent = defineAction({
  title: 'Record Intent',
  label: 'Record intent',
  description: 'Record an external effect before starting it. Its outcome is unknown until a result is recorded.',
  icon: 'rocket',
  from: ['active'],
  input: () => ({
    id: positional(
      text('Action id', 'An id for the effect, such as ACT-1. Defaults to a new one.', newId()).optional(),
    ),
    text: text('Effect', 'What is about to be done outside the workspace.'),
  }),
  guard: (goal, { id = '', text }) => [
    ...unmetForWorkspace(goal),
    ...unmetForBudget(goal),
    ...unmetForOutcomes(
      goal.uncertainActions.filter(
        (item) => sameName(item.id, id) || sameName(item.text, text) || sameName(item.text, `${item.id} ${text}`),
      ),
    ),
  ],
  change: (goal, { id = unusedId(goal, goal.uncertainActions, 'ACT-'), text }) => ({
    entry: { subject: id, reason: text },
    notices: [`Record the result of ${id} as soon as it is known.`],
  }),
  questions: () => ({ text: { prompt: 'What is about to be done outside the workspace?' } }),
});

/** Uncertain actions, and intents written by hand that seem to have no result. */
function awaitingResult(goal: Goal): ItemValues[] {
  const paired = pairIntents(goal.history);
  const handWritten = goal.history
    .filter((entry, index) => entry.kind === 'intent' && !entry.own && !entry.discarded && !paired.has(index))
    .flatMap((entry) => entry.ids.map((id) => ({ id, text: entry.summary })));
  return [...goal.uncertainActions, ...handWritten.filter(({ id }) => !findById(goal.uncertainActions, id))];
}

const outcomes = {
  succeeded: 'It took effect.',
  failed: 'It did not take effect, and may be tried again.',
  unknown: 'It cannot be told yet. The action stays uncertain.',
  unknowable: 'It will never be known. Only the user closes an action so.',
};

export const result = defineAction({
  title: 'Record Result',
  label: 'Record result',
  description: 'Record how an external effect turned out, as seen in the live system.',
  icon: 'output',
  from: goalStates,
  offered: (goal) => goal.uncertainActions.length > 0,
  user: (_goal, { outcome }) => outcome === 'unknowable',
  input: () => ({
    id: positional(text('Action id', 'The id of the intent or uncertain action.', oneLine())),
    outcome: choice('Outcome', 'How it turned out. Unknown keeps it uncertain; unknowable needs the user.', [
      'succeeded',
      'failed',
      'unknown',
      'unknowable',
    ]),
    evidence: text('Evidence', 'What shows the outcome, or why it cannot be told.'),
  }),
  guard: (goal, { id }) =>
    awaitingResult(goal).length
      ? notFound('id', 'action awaiting a result called', awaitingResult(goal), [id])
      : [unmet('not-found', 'id: no action awaits a result.', 'Record an intent before the effect, or add a note.')],
  change(goal, { id, outcome, evidence }) {
    const action = existing(awaitingResult(goal), id);
    // The others come from open intents in the history, and are not in the snapshot's list.
    const listed: ItemValues[] = goal.uncertainActions.filter((item) => item.location.file === goal.files.goal);
    const isListed = listed.includes(action);
    let uncertainActions: ItemValues[] | undefined;
    if (outcome === 'unknown' && !isListed) uncertainActions = [...listed, action];
    if (outcome !== 'unknown' && isListed) uncertainActions = listed.filter((item) => item !== action);
    return {
      entry: { subject: action.id, reason: describeItem(action), evidence, details: { outcome } },
      snapshot: { uncertainActions },
    };
  },
  questions: (goal, { outcome = '' }) => ({
    id: { prompt: 'Which action?', options: awaitingResult(goal).map(itemOption) },
    outcome: {
      prompt: 'How did it turn out?',
      options: Object.entries(outcomes).map(([value, detail]) => ({ value, label: value, detail })),
    },
    evidence: outcome.startsWith('unknow')
      ? { prompt: 'Why can it not be told?' }
      : { prompt: 'What shows the outcome?', files: true },
  }),
});

export const obligation = defineAction({
  title: 'Open or Close Obligation',
  label: 'Obligation',
  description: 'Open a request that someone must answer, or close one. Open ones outlast a pause or a cancellation.',
  icon: 'mail',
  from: goalStates,
  offered: (goal) => isOpen(goal.state) || goal.obligations.length > 0,
  commutes: ({ open }) => open !== undefined,
  input: () => ({
    open: text('Request', 'Open a request: what is asked, and of whom.').optional(),
    id: text('Request id', 'An id for the new request. Defaults to the next free one.', newId()).optional(),
    close: text('Obligation to close', 'Close the open request with this id.', oneLine()).optional(),
    reason: text('Outcome', 'How the closed request ended.').optional(),
  }),
  guard: (goal, { open, id, close, reason }) => [
    ...when(!open === !close, invalid('open or close', 'is required, and only one of them')),
    ...when(close && id, invalid('id', 'goes with open; close takes the id itself')),
    ...when(open && reason, invalid('reason', 'goes with close')),
    ...notFound('close', 'open obligation', goal.obligations, [close]),
    ...when(
      id && findById(goal.obligations, id),
      unmet('duplicate-id', `id: ${id} is open already.`, 'Leave id out to get a new one.'),
    ),
    ...when(
      open && !isOpen(goal.state),
      unmet(
        'wrong-state',
        `The goal is ${goal.state}, so it can close requests and open none.`,
        `${goal.state === 'canceled' ? 'Restart' : 'Reopen'} it first.`,
      ),
    ),
  ],
  change(goal, { open = '', id = unusedId(goal, goal.obligations, 'REQ-'), close, reason = 'The request is closed.' }) {
    if (close === undefined) {
      return {
        entry: { subject: id, reason: open, details: { changes: `opened ${id}` } },
        snapshot: { obligations: [...goal.obligations, { id, text: leadingId(open) === id ? open : `${id} ${open}` }] },
      };
    }
    const closed = existing(goal.obligations, close);
    // Otherwise the goal would wait for an answer that nobody is asked for.
    if (isWorking(goal.state) && findById(replay(goal.history).questions, closed.id))
      return endQuestion(goal, closed, 'withdrawn', reason);
    return {
      entry: { subject: closed.id, reason, details: { changes: `closed ${describeItem(closed)}` } },
      snapshot: { obligations: goal.obligations.filter((item) => item !== closed) },
    };
  },
  menu: (goal, { open, close }) => [
    ...when(!open && !close && isOpen(goal.state), { label: 'Open a request', ask: ['open'] }),
    ...when(!open && !close && goal.obligations.length, { label: 'Close a request', ask: ['close'] }),
  ],
  questions: (goal, { close }) => ({
    open: { prompt: 'What is asked, and of whom?' },
    close: { prompt: 'Which request?', options: goal.obligations.map(itemOption) },
    reason: { when: !!close, optional: true, prompt: 'How did it end?' },
  }),
});
