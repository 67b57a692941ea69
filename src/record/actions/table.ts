import type * as z from 'zod';
import type { Definition, Presentation } from './action';
import { amend } from './amend';
import { answer, ask } from './asking';
import { budget, spend } from './budget';
import { reopen, satisfy } from './closing';
import { confirm } from './confirm';
import { convert } from './convert';
import { create } from './create';
import { unverify } from './criteria';
import { intent, obligation, result } from './effects';
import { describeInput, type Parameter } from './inputs';
import { checkpoint, note } from './journal';
import { adopt, handoff } from './ownership';
import { reconcile } from './reconcile';
import { restore } from './restore';
import { restart, resume } from './resuming';
import { cancel, pause } from './stopping';
import { task } from './task';
import { approve, reject } from './verdicts';
import { verify } from './verify';
import { block, observe, recover, wait, wake } from './waiting';

const table = {
  create,
  pause,
  resume,
  wait,
  wake,
  block,
  recover,
  satisfy,
  cancel,
  restart,
  reopen,
  verify,
  unverify,
  approve,
  reject,
  task,
  checkpoint,
  note,
  observe,
  intent,
  result,
  obligation,
  ask,
  answer,
  spend,
  budget,
  amend,
  handoff,
  adopt,
  reconcile,
  convert,
  confirm,
  restore,
};

export type ActionName = keyof typeof table;
export const actionNames = Object.keys(table) as ActionName[];
export const isActionName = (text: string): text is ActionName => Object.hasOwn(table, text);

export const definitions: Record<ActionName, Definition> = table;

/** What a host may know of an action: how to show it and what it takes, and none of its rules. */
export interface Action extends Presentation {
  name: ActionName;
  /** Needs the user's authorization whatever its input. Others may for some goals and inputs. */
  userOnly: boolean;
  input(): z.ZodObject;
}

export const actions = Object.fromEntries(
  actionNames.map((name): [ActionName, Action] => {
    const { title, label, description, icon, input, user, transition, destructive, previewed, ignoresRevision } =
      table[name];
    const userOnly = user === true && !table[name].ownWords;
    const traits = { transition, destructive, previewed, ignoresRevision, userOnly };
    return [name, { name, title, label, description, icon, input, ...traits }];
  }),
) as Record<ActionName, Action>;

export const parametersOf = (name: ActionName): Parameter[] => describeInput(table[name].input());
