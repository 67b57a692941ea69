/** What is wrong with one goal as one checkout reads it, given what its writers were told. */
export function audit(goal, ledger, mayWork) {
  const faults = goal.problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  const entries = goal.history.filter(({ discarded }) => !discarded);
  const counts = new Map();
  for (const { text, own } of entries) {
    // An entry may quote another's reason, as that of an earlier state.
    const [token] = own?.action === 'merge' ? [] : (/reason: (change \d+)\W*$/i.exec(text) ?? []).slice(1);
    counts.set(token, (counts.get(token) ?? 0) + 1);
  }
  for (const [token, { action, answer }] of ledger.changes) {
    const count = counts.get(token) ?? 0;
    const due = { acknowledged: [1], completed: [0, 1], killed: [0, 1], refused: [0] }[answer];
    if (!due.includes(count)) faults.push(`${token} (${action}, ${answer}) is in the history ${count} times.`);
    if (action === 'task' && goal.tasks.filter(({ title }) => title === token).length !== count)
      faults.push(`The tasks and the history disagree on ${token}.`);
  }
  const spent = entries.reduce((sum, { own }) => sum + Number(own?.details.amount ?? 0), 0);
  const { consumed } = goal.budget.meters[0];
  if (consumed !== spent) faults.push(`The entries spend ${spent}, and GOAL.md has ${consumed}.`);
  if (ledger.held && (goal.state !== 'paused' || mayWork(goal).allowed)) faults.push('Its pause was lifted.');
  return faults;
}
