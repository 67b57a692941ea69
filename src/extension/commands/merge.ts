import * as vscode from 'vscode';
import {
  describeMerge,
  type Goal,
  type Merged,
  mergeGoal,
  type MergePreview,
  type MergeRequest,
  needsMerge,
  previewMerge,
} from '../../record';
import { chooseGoal, type CommandArgument, goalsNamed, optionsOf } from '../choose-goal';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import { type Failure, failure, refuseInRestrictedMode } from './dialogs';
import { confirmDiff } from './diff';
import { showFailure } from './show-failure';
import { offerToSave, unsavedFiles } from './unsaved';

type Clash = MergePreview['clashes'][number];

async function askSide(preview: MergePreview, clash: Clash): Promise<'ours' | 'theirs' | undefined> {
  const items = (['ours', 'theirs'] as const).map((side) => ({
    side,
    label: plainText(`Keep ${preview[side]}`),
    detail: plainText(clash[side] || 'none', 600),
  }));
  const title = plainText(`Both sides changed ${clash.what}`);
  const placeHolder = 'Which do you keep? The other is saved in the history.';
  return (await vscode.window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true }))?.side;
}

/** Puts each clash to the person and shows the result. Gives the request that they agreed to. */
async function agree(goal: Goal, request: MergeRequest): Promise<MergeRequest | Failure | undefined> {
  const preview = await previewMerge(goal.place, request);
  if (!preview.ok) return preview;
  const { kind, clashes, ours, theirs } = preview;
  if (kind === 'nothing') return request;
  const open = clashes.find(({ kept }) => !kept);
  if (open) {
    const side = await askSide(preview, open);
    return side && agree(goal, { ...request, keep: { ...request.keep, [open.id]: side } });
  }
  const [title, label] =
    kind === 'clear'
      ? [`Clear the uncommitted entries of ${goal.id}, which ${theirs} holds`, 'Clear']
      : [`Merge ${goal.id}: ${theirs} into ${ours}`, 'Merge'];
  const isConfirmed = await confirmDiff(title, label, preview.files);
  return isConfirmed ? { ...request, expectFingerprint: preview.fingerprint } : undefined;
}

async function carryOut({ goals }: Services, { place }: Goal, request: MergeRequest): Promise<Merged | Failure> {
  const outcome = await mergeGoal(place, request);
  if (outcome.ok) await goals.refresh(place.folder);
  return outcome;
}

export async function merge(services: Services, argument: CommandArgument): Promise<Merged | Failure | undefined> {
  const { interactive = true, input, expectRevision } = optionsOf(argument);
  const restricted = refuseInRestrictedMode(interactive);
  if (restricted) return restricted;
  const keep = input?.keep as MergeRequest['keep'];
  const request: MergeRequest = { actor: { channel: 'editor', direct: true }, keep, expectRevision };
  if (!interactive) {
    const [goal, ...others] = (await goalsNamed(services, argument)) ?? [];
    if (!goal || others.length > 0) return failure('invalid', 'Name exactly one goal, by its id or its folder.');
    if (unsavedFiles([goal]).length > 0) return failure('refused', 'The goal has unsaved edits.');
    return carryOut(services, goal, request);
  }

  // Only git knows of uncommitted entries, so with no conflict in sight any goal may be meant.
  const goal = await chooseGoal(
    services,
    argument,
    'Merge Goal',
    services.goals.goals.some(needsMerge) ? needsMerge : undefined,
  );
  if (!goal) return undefined;
  const unsaved = unsavedFiles([goal]);
  if (unsaved.length > 0 && !(await offerToSave(unsaved))) return undefined;
  const agreed = await agree(goal, request);
  if (!agreed) return undefined;
  const outcome = 'ok' in agreed ? agreed : await carryOut(services, goal, agreed);
  if (!outcome.ok) await showFailure(`${goal.id} was not merged.`, outcome);
  else {
    const state = outcome.kind === 'nothing' ? [] : [`${goal.id} is ${outcome.goal.state}.`];
    void vscode.window.showInformationMessage(
      plainText([describeMerge(outcome), ...state, ...outcome.notices].join(' '), 900),
    );
  }
  return outcome;
}
