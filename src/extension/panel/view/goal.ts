import { posix } from 'node:path';
import {
  actions,
  asksForWords,
  attentionOf,
  type FieldName,
  type Goal,
  isActionName,
  type Item,
  likelyStep,
  locationOf,
  needsRecovery,
  otherCheckouts,
  startOf,
  stepsFor,
  whereNewest,
} from '../../../record';
import type { ButtonView, GoalView, ItemView } from '../../../webview/protocol/view';
import { actionPlaces } from '../../declarations';
import { acceptanceView } from './acceptance';
import { changesView } from './changes';
import { type ViewContext, viewContext, type ViewOptions, withAction } from './context';
import { meterViews } from './figures';
import { sayOnce } from './say-once';
import { tasksView } from './tasks';
import { sentenceCase, shorten } from './text';
import { timelineView } from './timeline';

/** `limit: 12` or `unit: runs`, which the meter already shows. */
const meterLines = /^(?:(?:limit|consumed|remaining): [\d.]+|unit: .*)$\n?/gim;
const mostProblems = 30;
const severities = ['error', 'warning', 'info'];

/** The fields that have a place of their own on the page. The rest are listed as details. */
const placedFields = new Set<FieldName | undefined>([
  'id',
  'revision',
  'state',
  'state_reason',
  'objective',
  'next_action',
  'checkpoint',
  'acceptance',
  'budget',
  'wait',
  'obligations',
  'uncertain_actions',
  'tasks',
  'history',
]);

/** An item may be its id alone, or start with it, as `REQ-2: ask legal` does. The id stands before it anyway. */
const withoutId = ({ id, text }: Item): string =>
  text.startsWith(id) && !/^\w/.test(text.slice(id.length)) ? text.slice(id.length).replace(/^[\s:,–—-]+/, '') : text;

function headerView({ goal, now, buttons, available }: ViewContext): GoalView['header'] {
  const [likely] = buttons([likelyStep(goal, now)]);
  const rest = available.filter(({ action }) => action !== likely?.action || likely.input !== undefined);
  const hold = likely && withAction([likely], 'pause', 'resume') ? undefined : withAction(rest, 'pause', 'resume');
  const group = (transitions: boolean): ButtonView[] =>
    rest.flatMap((button) => {
      const action = button !== hold && isActionName(button.action) && actions[button.action];
      const isListed = action && action.transition === transitions && actionPlaces[button.action] !== 'itemsOnly';
      return isListed ? [{ ...button, label: action.title }] : [];
    });
  const worktree =
    otherCheckouts(goal).length > 0 ? [buttons([{ label: 'Open Worktree', action: 'openWorktree' }])] : [];
  return { likely, hold, menu: [group(true), group(false), ...worktree] };
}

function waitView({ goal, facts, buttons }: ViewContext, overdue: boolean): GoalView['wait'] {
  const { wait } = goal;
  if (!wait) return undefined;
  return {
    location: locationOf(goal, 'wait'),
    overdue,
    facts: facts([
      ['Condition', wait.condition],
      ['Owner', wait.owner],
      ['Deadline', wait.deadline],
      ['Escalation', wait.escalation],
      ['Last observation', wait.lastObservation],
      ['Wake', wait.wake],
      ['Notes', wait.notes],
    ]),
    buttons: buttons(stepsFor(goal, { kind: 'wait' })),
  };
}

function budgetView({ goal, text, buttons }: ViewContext): GoalView['budget'] {
  const [only, second] = goal.budget.meters;
  const drawn = !second && only?.remaining !== undefined && only.limit !== undefined && only.consumed !== undefined;
  return {
    location: locationOf(goal, 'budget'),
    text: text(drawn ? goal.budget.text.replace(meterLines, '').trim() : goal.budget.text),
    meters: meterViews(goal),
    buttons: buttons(stepsFor(goal, { kind: 'budget' })),
  };
}

function problemsView({ goal: { problems }, available }: ViewContext): GoalView['problems'] {
  const worstFirst = problems.toSorted((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  return {
    total: problems.length,
    items: worstFirst
      .slice(0, mostProblems)
      .map(({ code, severity, message, file, line, column, endLine, endColumn, fixes = [] }) => ({
        code,
        severity,
        message: shorten(message),
        location: { file, line, column, endLine, endColumn },
        buttons: fixes.flatMap((fix) => ('action' in fix && withAction(available, fix.action)) || []),
      })),
  };
}

/** All that the webview draws. Every rule is asked of the record module here, so the webview holds none. */
export function goalView(goal: Goal, options: ViewOptions): GoalView {
  const context = viewContext(goal, options);
  const { now, text, facts, buttons } = context;
  const itemViews = (kind: 'obligation' | 'uncertain', items: Item[]): ItemView[] =>
    items.map((item) => ({
      ...item,
      text: text(withoutId(item)),
      buttons: buttons(stepsFor(goal, { kind, id: item.id })),
    }));
  const hold = goal.hold && (goal.hold.overridden || goal.state !== goal.recordedState) ? goal.hold : undefined;
  const attention = options.attention ?? attentionOf(goal, now);
  const damaged = needsRecovery(goal);

  return sayOnce({
    path: goal.place.path,
    id: shorten(goal.id, 200),
    title: shorten(goal.title, 200),
    revision: goal.revision,
    readOnly: options.readOnly,
    damaged,
    files: Object.values(goal.files).flatMap((file) =>
      file === null ? [] : [{ name: posix.basename(file), location: startOf(file) }],
    ),
    state: {
      name: goal.state,
      recorded: goal.recordedState,
      reason: text(hold?.reason ?? goal.stateReason),
      location: hold?.location ?? locationOf(goal, 'state'),
    },
    header: headerView(context),
    presence: options.presence,
    attention: attention.map(({ key, kind, title, why, location, steps }) => ({
      key,
      title,
      // The state's reason stands right above, and for a blocked goal it is the blocker.
      why: why === goal.stateReason || (kind === 'blocked' && goal.stateReason) ? '' : shorten(why),
      location,
      buttons: buttons(steps.filter((step) => !asksForWords(step))),
      question: buttons(steps.filter(asksForWords))[0],
    })),
    changes: damaged ? undefined : changesView(goal, options.seen),
    overview: facts([
      ['Objective', goal.objective, locationOf(goal, 'objective')],
      ['Next action', goal.nextAction, locationOf(goal, 'next_action')],
      ['Checkpoint', goal.checkpoint, locationOf(goal, 'checkpoint')],
      ['Newest copy', whereNewest(goal), startOf(goal.files.goal)],
    ]),
    ...acceptanceView(context),
    wait: waitView(
      context,
      attention.some(({ kind }) => kind === 'overdue'),
    ),
    budget: damaged && !goal.budget.text ? undefined : budgetView(context),
    obligations: itemViews('obligation', goal.obligations),
    uncertain: itemViews('uncertain', goal.uncertainActions),
    tasks: tasksView(context),
    timeline: timelineView(context),
    problems: problemsView(context),
    details: facts(
      goal.fields
        .filter(({ name }) => !placedFields.has(name))
        .map(({ label, text, location }) => [sentenceCase(label), text, location]),
    ),
  });
}
