import * as vscode from 'vscode';
import { type Place, resumePrompt, similarGoals } from '../../record';
import {
  type Created,
  draftSchema,
  type Faults,
  fromFormSchema,
  type GoalDraft,
  type ToForm,
} from '../../webview/protocol/new-goal';
import { refuseInRestrictedMode } from '../commands/dialogs';
import { Run } from '../commands/run';
import { loadInlinePage } from '../inline-page';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import type { PageHost } from '../single-page';
import { faultsOf, gapsIn, inputOf } from './draft';
import { absolutePathOf, freePlaceIn, homes, suggestId } from './homes';

const draftKey = 'newGoalDraft';
const mostSimilar = 3;

/** The New Goal form. Its draft is kept in the editor's storage until the goal is created. */
export class NewGoalForm implements PageHost {
  private homes = homes();
  private created?: Created;
  private closed = false;

  constructor(
    private readonly services: Services,
    private readonly panel: vscode.WebviewPanel,
  ) {
    panel.onDidDispose(() => (this.closed = true));
    loadInlinePage(panel.webview, services.context.extensionUri, { bundle: 'new-goal', title: 'New Goal' });
  }

  async receive(data: unknown): Promise<unknown> {
    const message = fromFormSchema.parse(data);
    switch (message.type) {
      case 'ready':
        return this.show();
      case 'draft':
        await this.keep(message.draft);
        return this.advise(message.draft);
      case 'create':
        return this.create(message.draft);
      case 'startOver':
        await this.keep(undefined);
        return this.reopen();
      case 'copyPrompt':
        if (!this.created) return;
        await vscode.env.clipboard.writeText(this.created.prompt);
        return this.post({ type: 'copied' });
      case 'openGoal':
        return vscode.commands.executeCommand('mosaicGoals.openGoal', { goal: message.goal });
    }
  }

  /** Leaves the last step, if the form has come to it, for a new draft. */
  reopen(): Promise<void> {
    this.created = undefined;
    return this.show();
  }

  private post(message: ToForm): void {
    if (!this.closed) void this.panel.webview.postMessage(message);
  }

  private keep(draft: GoalDraft | undefined): Thenable<void> {
    return this.services.context.workspaceState.update(draftKey, draft);
  }

  private async show(): Promise<void> {
    if (this.created) return this.post({ type: 'created', created: this.created });
    this.homes = homes();
    const choices = this.homes.map((home) => ({
      value: absolutePathOf(home),
      label: `${home.folder.name}/${home.path}`,
    }));
    const kept =
      draftSchema.safeParse(this.services.context.workspaceState.get(draftKey)).data ?? draftSchema.parse({});
    const draft = { ...kept, home: (choices.find(({ value }) => value === kept.home) ?? choices[0])?.value ?? '' };
    this.post({ type: 'form', draft, homes: choices });
    await this.advise(draft);
  }

  private placeOf({ home: path, id, objective }: GoalDraft): Place | { error: string } {
    const home = this.homes.find((each) => absolutePathOf(each) === path);
    if (!home) return { error: 'Open a folder to create a goal in it.' };
    const name = id.trim() || suggestId(objective);
    return name ? freePlaceIn(home, name) : { error: 'Give the goal a short id.' };
  }

  private async advise(draft: GoalDraft): Promise<void> {
    const { goals } = this.services;
    await goals.whenLoaded();
    const suggestedId = suggestId(draft.objective);
    const name = draft.id.trim() || suggestedId;
    const place = this.placeOf(draft);
    const similar = (name ? similarGoals(goals.goals, name, draft.objective) : [])
      .slice(0, mostSimilar)
      .map(({ id, state, objective, place }) => ({
        goal: place.folder,
        id,
        state,
        objective: plainText(objective, 160),
      }));
    const idFault = name && 'error' in place ? place.error : undefined;
    this.post({ type: 'advice', advice: { suggestedId, idFault, similar } });
  }

  private async create(draft: GoalDraft): Promise<void> {
    const refuse = (faults: Faults): void => this.post({ type: 'refused', faults });
    const [gaps, place] = [gapsIn(draft), this.placeOf(draft)];
    // Without an objective there is no suggested id, which is no second fault.
    if ('error' in place) return refuse(gaps.objective && !draft.id ? gaps : { ...gaps, id: place.error });
    if (Object.keys(gaps).length > 0) return refuse(gaps);
    const outcome =
      refuseInRestrictedMode(false) ??
      (await new Run(this.services, 'create', place, undefined, { input: inputOf(draft) }).quietly());
    if (!outcome.ok) return refuse(faultsOf(outcome));

    const prompt = resumePrompt(outcome.goal, new Date());
    this.created = { goal: place.folder, id: outcome.goal.id, path: place.path, prompt };
    await this.keep(undefined);
    await this.show();
  }
}
