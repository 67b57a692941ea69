import { briefOf, type Goal, goalExists, type Place } from '../../record';
import type { Workspace } from '../../report/workspace';
import { isOn, leaveGoal, observe, takeUp } from '../sessions/membership';
import type { Membership, Session } from '../sessions/session';
import type { Answer, HookEvent } from './adapters';
import { openGoals, tellNews, tellProblems, untoldNews, untoldProblems } from './context';
import { changesGoal, denialOf } from './gate';
import { type Look, lookAgain, lookAt, recordStamp } from './look';
import { readToolCall, type ToolCall } from './tool-call';

const placesChangedBy = ({ own }: ToolCall): Place[] => own.filter(changesGoal).flatMap(({ place }) => place ?? []);

function beforeTool(event: HookEvent, session: Session, call: ToolCall, look: Look | undefined): Answer {
  const { goal: membership } = session;
  const deny = membership && look && denialOf(event.tool, call, membership, look.recordPaths);
  if (deny) {
    if (membership.stop) membership.stop.reachedAt ??= Date.now();
    return { deny };
  }
  // Done here, since the command itself may be in a sandbox, or not know its session.
  for (const { command, goal, options } of call.own) {
    if (command === 'leave' && !options.has('help')) leaveGoal(session, goal);
  }
  for (const place of [...placesChangedBy(call), ...call.named]) {
    (session.watched ??= {})[place.folder] = recordStamp(place);
  }
  return undefined;
}

/** Puts the session on the goal that its tool changed or read the brief of. Gives the goals that it edited by hand. */
async function followTool(session: Session, call: ToolCall): Promise<Goal[]> {
  const { watched = {} } = session;
  const hasChanged = (place: Place): boolean => goalExists(place) && watched[place.folder] !== recordStamp(place);
  for (const own of call.own) {
    if (!own.place || isOn(session, own.place)) continue;
    if (own.command !== 'brief' && !(changesGoal(own) && hasChanged(own.place))) continue;
    const goal = await lookAt(own.place);
    if (own.command !== 'brief' || goal.state === 'active') takeUp(session, goal);
  }
  const edited: Goal[] = [];
  for (const place of call.named.filter(hasChanged)) {
    // Unless it was watched, a shell command that names a record may as well have read it.
    if (!(place.folder in watched) && call.written.length === 0) continue;
    if (edited.some((goal) => goal.place.folder === place.folder)) continue;
    const goal = await lookAt({ ...place, here: true });
    edited.push(goal);
    if (!isOn(session, place)) takeUp(session, goal, []);
  }
  for (const { folder } of [...placesChangedBy(call), ...call.named]) delete watched[folder];
  return edited;
}

function tellStop({ stop, place }: Membership, { moment, byPerson }: HookEvent): string[] {
  if (!stop || (stop.reachedAt !== undefined && moment === 'after-tool')) return [];
  stop.reachedAt ??= Date.now();
  const wayOut = `If the user now asks for unrelated work, run \`mosaic-goal leave ${place.name}\` first.`;
  return [byPerson ? `${stop.message}\n${wayOut}` : stop.message];
}

function tell(event: HookEvent, membership: Membership, goal: Goal, edited: Goal | undefined): string[] {
  if (event.moment === 'start') {
    const brief = `This session is on a goal (Mosaic Goals). Its brief:\n\n${briefOf(goal, new Date())}`;
    return [brief, ...tellStop(membership, event), ...tellNews(membership, goal, brief)];
  }
  const problems = tellProblems(membership, edited ?? goal, edited !== undefined);
  // What a subagent is told never reaches the agent that keeps the goal.
  return [...problems, ...tellStop(membership, event), ...(event.bySubagent ? [] : tellNews(membership, goal))];
}

/** Later calls need no look at the goal until its files change, unless something is still to be told. */
function remember(membership: Membership, { goal, stamps }: Look): void {
  const untold = untoldNews(membership, goal).length + untoldProblems(membership, goal, false).length;
  const settled = untold === 0 && (!membership.stop || membership.stop.reachedAt !== undefined);
  membership.restsOn = settled ? stamps : undefined;
}

/** What a hook answers, for every client. It updates `session`, and never writes a record or runs a command. */
export async function decide(event: HookEvent, session: Session, workspace: Workspace): Promise<Answer> {
  const call = readToolCall(event, workspace);
  const edited = event.moment === 'after-tool' ? await followTool(session, call) : [];
  const look = session.goal && (await lookAgain(session.goal, workspace));
  if (look && session.goal) observe(session.goal, look.goal);
  else delete session.goal;
  if (event.byPerson) {
    delete session.watched;
    if (session.goal?.stop) session.goal.stop.spokenTo = true;
  }

  const denial = event.moment === 'before-tool' ? beforeTool(event, session, call, look) : undefined;
  const { goal: membership } = session;
  const texts = edited
    .filter(({ place }) => !isOn(session, place))
    .flatMap((goal) => tellProblems({ problems: [] }, goal, true));
  if (membership && look) {
    const own = edited.find(({ place }) => isOn(session, place));
    if (event.takesContext) texts.push(...tell(event, membership, look.goal, own));
    remember(membership, look);
  } else if (event.moment === 'start') texts.push(...openGoals(workspace));
  return denial ?? (texts.length > 0 ? { context: texts.join('\n\n') } : undefined);
}
