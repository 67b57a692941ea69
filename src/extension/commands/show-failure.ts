import type { Step } from '../../record';
import { choose, type Failure } from './dialogs';

/** Says why a command that is no action did nothing. Gives the step that the person takes next, if any. */
export async function showFailure(heading: string, { message, unmet }: Failure): Promise<Step | undefined> {
  const detail = unmet.map((each) => `${each.message} ${each.remedy}`).join('\n\n') || message;
  return choose(heading, detail, unmet.flatMap(({ step }) => step ?? []).slice(0, 3));
}
