/** The New Goal form, once it is on screen. */
export async function newGoalForm(editor) {
  await editor.activeTab().filter({ hasText: 'New Goal' }).waitFor();
  const view = await editor.onlyWebview();
  const field = (name) => view.getByRole('textbox', { name, exact: true });
  const button = (name) => view.getByRole('button', { name, exact: true });
  await field('Objective').waitFor();
  return {
    view,
    field,
    button,
    async fill(values) {
      for (const [name, value] of Object.entries(values)) await field(name).fill(value);
    },
  };
}
