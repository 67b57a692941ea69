import * as vscode from 'vscode';
import type { Attention, Goal } from '../../record';
import { notify } from '../notify';
import type { Overview, OverviewChange, Summary } from '../overview';
import { needYou } from '../plain-text';
import type { Services } from '../services';
import { settings } from '../workspace';
import { isLostHold } from './hold-memory';
import { remediesFor } from './resolve';

/** News that arrives together, as after a `git pull`, is told together. */
const gatheringTime = 500;
const quietTime = 5000;
const mostAtOnce = 2;
const mostOptions = 5;
const toldOverridesKey = 'toldOverrides';

const isOverride = ({ kind }: Attention): boolean => kind === 'hold-overridden';

/** A second pause that is overridden is news again. */
const newsKey = (goal: Goal, reason: Attention): string =>
  isOverride(reason) ? `${reason.key}:${goal.hold?.location.line}` : reason.key;

function isOwnDoing(before: Summary | undefined, { goal }: Summary): boolean {
  return goal.history.length > (before?.goal.history.length ?? 0) && goal.history.at(-1)?.own?.channel === 'editor';
}

function tell(overview: Overview, goal: Goal, reason: Attention): void {
  const { folder } = goal.place;
  const open = {
    label: 'Open Goal',
    run: () => vscode.commands.executeCommand('mosaicGoals.openGoal', { goal: folder }),
  };
  // Nobody should sign off from a notification without having seen the evidence.
  const all = reason.kind === 'sign-off' ? [] : remediesFor(goal, reason);
  // Some of a question's options would pass for all of them, and its last step offers them all.
  const remedies = reason.kind !== 'question' ? all.slice(0, 2) : all.slice(all.length > mostOptions + 1 ? -1 : 0);
  notify({
    slot: folder,
    message: `${goal.id}: ${reason.title}. ${reason.why}`,
    buttons: [...remedies, open],
    urgent: isOverride(reason),
    isTrue: () => overview.needing.get(folder)?.attention.some(({ key }) => key === reason.key) ?? false,
  });
}

function tellOfMany({ needing }: Overview): void {
  const count = needing.size;
  const show = { label: 'Show', run: () => vscode.commands.executeCommand('mosaicGoals.showNeedsYou') };
  notify({ slot: 'many', message: `${needYou(count)}.`, buttons: [show], isTrue: () => needing.size >= count });
}

export function registerNotifications({ context }: Services, overview: Overview): void {
  const known = new Map<string, Set<string>>();
  const untold = new Map<string, Set<string>>();
  // An overridden hold is told even if it happened while the window was closed, so it is remembered across reloads.
  const toldOverrides = new Map(context.workspaceState.get<[string, string][]>(toldOverridesKey, []));
  let timer: NodeJS.Timeout | undefined;
  let quietUntil = 0;

  function rememberOverride(folder: string, key: string | undefined): void {
    if (toldOverrides.get(folder) === key) return;
    if (key === undefined) toldOverrides.delete(folder);
    else toldOverrides.set(folder, key);
    void context.workspaceState.update(toldOverridesKey, [...toldOverrides]);
  }

  function newsOf({ folder, before, after }: OverviewChange['goals'][number], initial: boolean): string[] {
    const earlier = known.get(folder) ?? new Set();
    known.delete(folder);
    if (!after) return [];
    const keys = after.attention.map((reason) => newsKey(after.goal, reason));
    // A record that is unreadable for a moment has not lost its other reasons.
    const unreadable = after.standing === 'recovery';
    if (keys.length > 0 || unreadable) known.set(folder, new Set([...keys, ...(unreadable ? earlier : [])]));

    const override = keys[after.attention.findIndex(isOverride)];
    const toldOverride = toldOverrides.get(folder);
    if (override || !unreadable) rememberOverride(folder, override);
    // A hold that is gone leaves no sign in the files, so it is told until it is settled.
    const isLost = after.attention.some(isLostHold);
    if (initial) return override && (isLost || override !== toldOverride) ? [override] : [];
    return isOwnDoing(before, after) ? [] : keys.filter((key) => !earlier.has(key));
  }

  function flush(): void {
    timer = undefined;
    const news = [...untold].flatMap(([folder, keys]) => {
      const summary = overview.needing.get(folder);
      const reason = summary?.attention.find((each) => keys.has(newsKey(summary.goal, each)));
      return summary && reason ? { goal: summary.goal, reason } : [];
    });
    untold.clear();
    if (news.length === 0) return;
    quietUntil = Date.now() + quietTime;
    const many = news.length > mostAtOnce;
    const single = many ? news.filter(({ reason }) => isOverride(reason)).slice(0, mostAtOnce) : news;
    if (many) tellOfMany(overview);
    for (const { goal, reason } of single) tell(overview, goal, reason);
  }

  context.subscriptions.push(
    overview.onChange(({ goals, initial }) => {
      for (const change of goals) {
        const keys = newsOf(change, initial);
        if (keys.length > 0 && settings().get('notifications'))
          untold.set(change.folder, new Set([...keys, ...(untold.get(change.folder) ?? [])]));
      }
      if (untold.size > 0) timer ??= setTimeout(flush, Math.max(gatheringTime, quietUntil - Date.now()));
    }),
    { dispose: () => clearTimeout(timer) },
  );
}
