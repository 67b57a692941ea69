import { dirname, resolve } from 'node:path';
import { isActionName, keyOfGoal } from '../../record';
import { isTool } from '../clients';
import type { Membership, Stop } from '../sessions/session';
import type { OwnCall } from './own-command';
import type { ToolCall } from './tool-call';

/** Our commands that run other programs or change the hooks themselves. */
const doesWork = ({ command, options }: OwnCall): boolean =>
  ['recheck', 'init', 'doctor', 'hook', 'mcp'].includes(command) || (command === 'verify' && options.has('run'));

export const changesGoal = ({ command, options }: OwnCall): boolean =>
  (isActionName(command) || command === 'merge') && !options.has('dry-run') && !options.has('help');

/** Some agents can read only through their shell: "cat F", "tail -n 20 F", "sed -n 1,80p F". */
const reading = /^(?:cat|nl|ls|head|tail|sed -n \d+(?:,\d+)?p)(?: -(?:[alnb]+|ba|\d+)(?: \d+)?)*(?= |$)/;
/** The earlier text of a record is in git: "git diff -- F", "git restore --source=HEAD~1 F". */
const restoring =
  /^git (?:diff|log|show|restore|checkout)(?: (?:-p|--ours|--theirs|(?:--source=)?(?:HEAD(?:~\d*)?|[\da-f]{7,40})))*(?: --)?(?= |$)/;
/** A stash, a change of branch or a conflict can take a record away, and these bring it back. */
const undoing =
  /^git (?:status(?: -s| --short)?|stash (?:list|pop|apply)|(?:switch|checkout) -|(?:merge|rebase|cherry-pick) --abort)$/;

/** Whether a plain command starts as `pattern` says, and then names only paths that `accepts`. */
function isUseOf(pattern: RegExp, { plain }: ToolCall, accepts: (path: string) => boolean): boolean {
  const start = plain && pattern.exec(plain.words.map((word) => word.replaceAll(' ', '_')).join(' '))?.[0];
  const operands = start ? plain.words.slice(start.split(' ').length) : [];
  return (
    operands.length > 0 && operands.every((word) => !word.startsWith('-') && accepts(resolve(plain?.cwd ?? '', word)))
  );
}

function ownCommandDenial(call: ToolCall['own'][number], membership: Membership, stop: Stop): string | undefined {
  if (doesWork(call)) return `\`mosaic-goal ${call.command}\` cannot run like this until then.`;
  const elsewhere = call.place !== undefined && keyOfGoal(call.place) !== membership.key;
  const turnsAway = call.command === 'leave' || (elsewhere && changesGoal(call) && call.command !== 'pause');
  return turnsAway && !stop.spokenTo
    ? 'You can leave this goal, or take up another, only after the user has spoken to you again.'
    : undefined;
}

/** Why a stopped session may not use this tool. What is not listed here is denied. */
export function denialOf(
  tool: string,
  call: ToolCall,
  membership: Membership,
  recordPaths: string[],
): string | undefined {
  const { stop, place } = membership;
  if (!stop || isTool('reading', tool)) return undefined;
  const deny = (...more: string[]): string => [stop.message, ...more].join('\n');
  const [own] = call.own;
  if (own && call.alone) {
    const reason = ownCommandDenial(own, membership, stop);
    return reason && deny(reason);
  }
  const isRecord = (path: string): boolean =>
    recordPaths.includes(path) || (dirname(path) === place.folder && path.endsWith('.md'));
  if (isUseOf(reading, call, isRecord)) return undefined;
  if (stop.kind === 'unreadable') {
    if (isUseOf(restoring, call, isRecord) || undoing.test(call.plain?.words.join(' ') ?? '')) return undefined;
    if (call.written.length > 0 && call.written.every(isRecord)) return undefined;
  }
  return own ? deny('Run `mosaic-goal` by itself: no `cd`, `&&`, `;`, pipe, redirection or substitution.') : deny();
}
