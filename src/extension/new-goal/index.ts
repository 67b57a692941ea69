import type { Services } from '../services';
import { registerSinglePage } from '../single-page';
import type { NewGoalForm } from './form';

/** Returns the function that shows the New Goal form. */
export function registerNewGoalForm(services: Services): () => Promise<void> {
  let form: NewGoalForm | undefined;
  const show = registerSinglePage(services, {
    viewType: 'mosaicGoals.newGoal',
    title: 'New Goal',
    async load() {
      const { NewGoalForm } = await import('./form');
      return (panel) => (form = new NewGoalForm(services, panel));
    },
  });
  return async () => {
    await form?.reopen();
    await show();
  };
}
