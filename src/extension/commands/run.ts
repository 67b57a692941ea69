import * as vscode from 'vscode';
import {
  type ActionName,
  actions,
  type Actor,
  availableActions,
  cautionFor,
  commutes,
  type Goal,
  isActionName,
  loadGoal,
  nextQuestion,
  type Outcome,
  perform,
  type Place,
  preview,
  type Request,
  type Step,
} from '../../record';
import { standingOf, standings } from '../appearance';
import type { GoalArgument } from '../choose-goal';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import { ask } from './ask';
import { confirm, type Failure, failure } from './dialogs';
import { confirmDiff } from './diff';
import { announce } from './notices';
import { explain } from './refusal';
import { describeUnsaved, offerToSave, unsavedFiles } from './unsaved';
import { confirmVerdict } from './verdict';

export const actor: Actor = { channel: 'editor', direct: true };

/** One use of one action, from the first question to the outcome. What the person typed lasts as long as it does. */
export class Run {
  input: Record<string, unknown>;
  private ask: string[];
  private expectRevision: number | undefined;
  /** The answers that the person typed or picked, as opposed to those that came with the command. */
  private readonly answers = new Map<string, unknown>();
  private cautioned: string | undefined;

  constructor(
    private readonly services: Services,
    private readonly name: ActionName,
    public place: Place,
    /** The goal as the person saw it. Undefined when it is about to be created. */
    private goal: Goal | undefined,
    options: GoalArgument,
  ) {
    this.input = { ...options.input };
    this.ask = options.ask ?? [];
    this.expectRevision = options.expectRevision;
  }

  /** With no prompt and no message, on the goal as it is on disk. */
  async quietly(): Promise<Outcome> {
    const unsaved = unsavedFiles(this.goal ? [this.goal] : []);
    if (unsaved.length > 0 && !actions[this.name].ignoresRevision) {
      return failure('refused', `${describeUnsaved(unsaved)} Save them first.`);
    }
    const request = { ...this.request(), expectRevision: this.expectRevision, expectFingerprint: undefined };
    return (await this.commit(request, true)) ?? failure('canceled', 'The command did not run to its end.');
  }

  /** Resolves to the last outcome, or undefined if the person left before there was one. */
  async interactively(): Promise<Outcome | undefined> {
    let failed: Failure | undefined;
    for (;;) {
      const outcome = await this.attempt();
      if (!outcome) return failed;
      if (outcome.ok) {
        announce(this.services, this.name, this.goal, outcome);
        return outcome;
      }
      failed = outcome;
      if (!(await this.findWayOn(outcome))) return failed;
    }
  }

  /** Returns false when the person dismisses a question. `until` stops early, once it holds. */
  async askQuestions(until = (): boolean => false): Promise<boolean> {
    const { name, place } = this;
    const title = plainText(this.goal ? `${actions[name].title}: ${this.goal.id}` : actions[name].title);
    for (let question; !until() && (question = nextQuestion(name, this.goal, this.input, this.ask));) {
      const key = question.parameter.name;
      const answer = await ask(question, { title, place, earlier: this.answers.get(key) });
      if (!answer) return false;
      this.answers.set(key, answer.value);
      this.input[key] = answer.value;
    }
    return true;
  }

  private async attempt(): Promise<Outcome | undefined> {
    if (!(await this.saveFirst())) return undefined;
    if (!nextQuestion(this.name, this.goal, this.input, this.ask) && this.caution()) {
      // Nobody should confirm what is then refused: the refusal carries the caution instead.
      const rehearsal = await preview(this.place, this.request());
      if (!rehearsal.ok) return rehearsal;
    }
    if (!(await this.confirmCaution()) || !(await this.askQuestions())) return undefined;
    // An answer may call for a caution of its own, and a file may have been edited meanwhile.
    if (!(await this.confirmCaution()) || !(await this.saveFirst(true))) return undefined;

    if (this.name === 'approve' && this.goal) {
      delete this.input.reviewed;
      const rehearsal = await preview(this.place, this.request());
      if (!rehearsal.ok) return rehearsal;
      const reviewed = await (await import('../evidence/review')).afterReview(this.services, this.goal, this.input);
      const confirmed = reviewed && (await confirmVerdict(this.goal, reviewed));
      if (!confirmed) return undefined;
      this.input = confirmed;
    }
    const { previewed, title, label } = actions[this.name];
    if (previewed) {
      const changes = await preview(this.place, this.request());
      if (!changes.ok) return changes;
      const confirmed = await confirmDiff(`${title}: ${this.place.name}`, label, changes.files);
      if (!confirmed || !(await this.saveFirst(true))) return undefined;
    }
    return this.commit(this.request(), this.answers.has('run'));
  }

  private async saveFirst(again = false): Promise<boolean> {
    const { ignoresRevision, label } = actions[this.name];
    const unsaved = unsavedFiles(this.goal ? [this.goal] : []);
    if (unsaved.length === 0 || (again && ignoresRevision)) return true;
    if (!(await offerToSave(unsaved, ignoresRevision ? label : undefined))) return false;
    await this.lookAgain();
    return true;
  }

  /** The caution that the person has yet to see. */
  private caution(): ReturnType<typeof cautionFor> {
    const caution = this.goal && cautionFor(this.name, this.goal, this.input);
    return caution && caution.message + caution.detail !== this.cautioned ? caution : undefined;
  }

  private takeCaution(): ReturnType<typeof cautionFor> {
    const caution = this.caution();
    if (caution) this.cautioned = caution.message + caution.detail;
    return caution;
  }

  private async confirmCaution(): Promise<boolean> {
    const caution = this.takeCaution();
    const tone = actions[this.name].destructive ? 'warning' : 'information';
    return !caution || confirm(caution.message, caution.detail, caution.confirm, tone);
  }

  private request(): Request {
    const input = Object.fromEntries(Object.entries(this.input).filter(([, value]) => value !== undefined));
    const request = { action: this.name, input, actor };
    if (commutes(this.name, input)) return request;
    // A direct writer may change the text and leave the revision.
    return { ...request, expectRevision: this.expectRevision, expectFingerprint: this.goal?.fingerprint };
  }

  /** `ownsCommand`: a command in the input was given by the caller, and not taken from the record. */
  private async commit(request: Request, ownsCommand: boolean): Promise<Outcome | undefined> {
    if (this.name === 'verify' && this.goal && typeof this.input.run === 'string')
      return (await import('../evidence/runs')).runInTerminal(this.services, this.goal, request, ownsCommand);
    const { goals, log } = this.services;
    const options = { location: vscode.ProgressLocation.Window, title: actions[this.name].title };
    const outcome = await vscode.window.withProgress(options, () => perform(this.place, request));
    const result = outcome.ok ? `revision ${outcome.goal.revision}` : `${outcome.kind}: ${outcome.message}`;
    log.info(plainText(`${this.name} ${this.place.path}: ${result}`));
    if (outcome.ok) await goals.refresh(this.place.folder);
    return outcome;
  }

  private async lookAgain(): Promise<void> {
    if (!this.goal) return;
    const { goals } = this.services;
    await goals.refresh(this.place.folder);
    this.goal = goals.get(this.place.folder) ?? (await loadGoal(this.place));
    this.expectRevision = undefined;
  }

  /** Explains a failure and does what the person chooses. Returns whether to attempt the action again. */
  private async findWayOn(outcome: Failure): Promise<boolean> {
    let also = outcome.kind === 'refused' ? this.takeCaution()?.detail : undefined;
    if (outcome.kind === 'conflict') {
      await this.lookAgain();
      also = this.goal && describeNow(this.goal);
    }
    const next = await explain(this.name, this.place.name, outcome, this.answers.size > 0, also);
    if (next === 'edit') for (const key of this.answers.keys()) delete this.input[key];
    return typeof next === 'object' ? this.takeStep(next.step, outcome) : next !== undefined;
  }

  private async takeStep(step: Step, { unmet }: Failure): Promise<boolean> {
    if (step.action === this.name) {
      Object.assign(this.input, step.input);
      for (const key of step.ask ?? []) delete this.input[key];
      this.ask = [...this.ask, ...(step.ask ?? [])];
      return true;
    }
    if (!isActionName(step.action)) return false;
    const outcome = await new Run(this.services, step.action, this.place, this.goal, step).interactively();
    // Having left the step, the person is back at the refusal, with their answers still kept.
    if (!outcome?.ok) return this.answers.size > 0;
    await this.lookAgain();
    if (!this.goal || !availableActions(this.goal).includes(this.name)) return false;
    const { title, label } = actions[this.name];
    // An action that will ask for a confirmation of its own needs no second one.
    if (actions[step.action].previewed || unmet.length > 1 || this.caution() || this.name === 'approve') return true;
    return confirm(`Carry on with ${title}?`, `What held up ${this.goal.id} is resolved.`, label, 'information');
  }
}

function describeNow(goal: Goal): string {
  const latest = goal.history.at(-1)?.summary;
  const now = `Now: ${standings[standingOf(goal)].title}, revision ${goal.revision ?? 'unknown'}.`;
  return latest ? `${now}\nLatest entry: ${plainText(latest, 300)}` : now;
}
