import type { Entry } from '../../model/entry';
import type { Event } from '../../model/events';
import type { CriterionRun } from '../../model/evidence';
import { nameKey } from '../../model/ids';
import { parsePins } from '../../model/pins';
import type { Pin } from '../../model/snapshot';
import type { Moment } from './lineage';

export interface Verification {
  entry: Entry;
  evidence: string;
  pins: Pin[];
  run?: CriterionRun;
  stillHolds?: string;
}

/** What our own entries say of each criterion's evidence and command, by the name key of its id. */
export class Verifications {
  /** Oldest first. */
  readonly given = new Map<string, Verification[]>();
  readonly commands = new Map<string, string>();

  take({ entry }: Moment, event?: Event): void {
    if (event && 'commands' in event) event.commands?.forEach((each) => this.#set(each));
    if (event?.action !== 'verify') return;
    const { command, status, outcome = '', commit, log, stillHolds } = event;
    const key = nameKey(entry.own?.subject ?? '');
    const exit = /^exit (\d+)$/.exec(outcome);
    const ended = { passed: status === 'verified', outcome, ...(exit && { exitStatus: Number(exit[1]) }) };
    const run = command ? { command, ...ended, time: entry.instant ?? entry.time, commit, log } : undefined;
    if (command) this.commands.set(key, command);
    const given = this.given.get(key) ?? [];
    given.push({ entry, evidence: entry.evidence, pins: parsePins(event.pins), run, stillHolds });
    this.given.set(key, given);
  }

  /** `AC1: npm test`, or `AC1:` alone where the command was taken away. */
  #set(spelled: string): void {
    const [, id = '', command] = /^(.+?):(?: (.+))?$/.exec(spelled) ?? [];
    if (command) this.commands.set(nameKey(id), command);
    else this.commands.delete(nameKey(id));
  }
}
