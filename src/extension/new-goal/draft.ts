import type { Unmet } from '../../record';
import type { Faults, GoalDraft } from '../../webview/protocol/new-goal';

const isBlank = (text: string): boolean => text.trim() === '';
const filledCriteria = ({ criteria }: GoalDraft): GoalDraft['criteria'] =>
  criteria.filter(({ check, command }) => !isBlank(check + command));

/** What was left out, in the form's own words. The action judges everything else. */
export function gapsIn(draft: GoalDraft): Faults {
  const criteria = filledCriteria(draft);
  const limit = draft.limit.trim();
  return {
    ...(isBlank(draft.objective) && { objective: 'Say what outcome you want.' }),
    ...(criteria.length === 0 && { criteria: 'Give at least one check that shows the goal is met.' }),
    ...(criteria.some(({ check }) => isBlank(check)) && { criteria: 'Say what each command checks.' }),
    ...(isBlank(draft.scope) && { scope: 'Say what may be changed.' }),
    ...(isBlank(draft.owner) && { owner: 'Name who accepts the result.' }),
    ...(limit === '' && !isBlank(draft.unit) && { limit: 'Give the limit, or clear what it counts.' }),
    // "1,000" is a thousand in one country and one in another.
    ...(limit !== '' && !/^\d+(?:\.\d+)?$/.test(limit) && { limit: 'Give a number, such as 40 or 2.5.' }),
  };
}

/** The input of `create`. */
export function inputOf(draft: GoalDraft): Record<string, unknown> {
  const objective = draft.objective.trim();
  const criteria = filledCriteria(draft);
  const optional = (text: string): string | undefined => text.trim() || undefined;
  return {
    objective,
    authorization: `User request: ${objective}`,
    scope: draft.scope.trim(),
    criterion: criteria.map(({ check }) => check.trim()),
    run: criteria.some(({ command }) => !isBlank(command))
      ? criteria.map(({ command }) => command.trim() || 'none')
      : undefined,
    owner: draft.owner.trim(),
    directSignOff: draft.directSignOff,
    nextAction: optional(draft.firstStep),
    limit: isBlank(draft.limit) ? undefined : Number(draft.limit),
    unit: optional(draft.unit),
  };
}

const fields: Record<string, keyof Faults> = {
  objective: 'objective',
  scope: 'scope',
  criterion: 'criteria',
  run: 'criteria',
  owner: 'owner',
  nextAction: 'firstStep',
  limit: 'limit',
  unit: 'unit',
};

/** A fault of input opens with its parameter, as in "owner must be one name." */
export function faultsOf({ message, unmet }: { message: string; unmet: Unmet[] }): Faults {
  const faults: Faults = unmet.length === 0 ? { form: message } : {};
  for (const { message, remedy } of unmet) {
    const [, parameter = '', fault] = /^(\w+)\S* (.*)/s.exec(message) ?? [];
    const field = fields[parameter];
    if (field) faults[field] ??= `This ${fault}`;
    else faults.form ??= `${message} ${remedy}`;
  }
  return faults;
}
