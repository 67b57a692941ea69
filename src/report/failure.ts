import type { Outcome, Unmet } from '../record';

export type Failure = Extract<Outcome, { ok: false }> & {
  /** The goals to choose from, when the request did not single one out. */
  goals?: string[];
};

export const exitStatuses: Record<Failure['kind'], number> = {
  refused: 1,
  failed: 1,
  canceled: 1,
  invalid: 2,
  conflict: 3,
  busy: 3,
};

/** A request that cannot be understood, so no action was tried. */
export class UsageError extends Error {
  constructor(
    message: string,
    readonly goals?: string[],
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): Failure {
  const unmet: Unmet[] = [];
  if (error instanceof UsageError) {
    return { ok: false, kind: 'invalid', message: error.message, unmet, goals: error.goals };
  }
  return { ok: false, kind: 'failed', message: error instanceof Error ? error.message : String(error), unmet };
}

/** A failure in words. `spell` gives the command or call that meets a condition. */
export function explain(
  { message, unmet, goals = [] }: Failure,
  spell: (unmet: Unmet) => string | undefined,
): string[] {
  // The message sums up the conditions for hosts that have room for one line; here they are listed in full.
  const summary = unmet[0] ? message.indexOf(unmet[0].message) : -1;
  const heading = summary < 0 ? message : message.slice(0, summary).trim();
  const conditions = unmet.flatMap((condition) => {
    const step = spell(condition);
    const text = `- ${condition.message}\n${condition.remedy}`.trim().replaceAll('\n', '\n  ');
    return step ? [text, `    ${step}`] : [text];
  });
  return [heading || 'Nothing was changed:', ...conditions, ...goals.map((goal) => `  ${goal}`)];
}
